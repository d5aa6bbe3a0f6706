/* Opening a lobby on the present server, and filling its seats as the options' mode says. */
#pragma once

#include "client/app/app.h"

/* Appends the CREATE command. This needs no server, and settles the rules if there is a --from. */
bool create_write_command(struct app *app, struct options *options, struct buffer *out);

/* Sends that command, and shows the lobby. */
bool create_lobby(struct app *app, const struct options *options, const char *command);

/* Both of the above. */
bool create_game(struct app *app, struct options *options);

/* Shows a lobby of the user's; if it invites, with what a friend should type to join. */
void create_show_lobby(struct app *app, int64_t id, bool invites);

/* The user's symbol, from these options or the command line; or NULL. */
const char *create_symbol(const struct app *app, const struct options *options);

/* Everything that a user can type, in either mode: a move, an answer, a record or a /command. */
#pragma once

#include "client/app/app.h"

/* Takes one clean line. What goes wrong is shown to the user. */
void dispatch_run(struct app *app, const char *line);

/* Whether the line is a command that a script may give while it is not the player's turn. */
bool dispatch_is_timely(const struct app *app, const char *line);

/* A row for each command. */
void dispatch_add_help(struct page *page, bool shows_board);

/* 1 for yes or y, 0 for no or n, and -1 for anything else. */
int dispatch_read_consent(const char *line);

/* The one command that starts so, without its slash, or NULL. */
const char *dispatch_complete(const char *start);

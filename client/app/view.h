/* Which board is on show, and at which move. */
#pragma once

#include "client/app/app.h"
#include "client/present/scene.h"

/* The lobby on show; the lobby or the record on show. NULL if there is none. */
struct lobby *view_lobby(const struct app *app);
struct lobby *view_shown(const struct app *app);

/* How many moves of that lobby are on the board. */
int view_ply(const struct app *app);

static inline bool view_is_live(const struct app *app)
{
    return app->view.ply == LIVE;
}

/* There must be a lobby on show. */
void view_scene(const struct app *app, struct scene *scene);

/* These two first leave whatever else was on show. The record is taken over. */
void view_show_lobby(struct app *app, int64_t id);
void view_show_record(struct app *app, struct lobby *record, const char *text);

/* Goes to the menu. A seat in a running game is kept, and any other lobby is left. */
void view_leave(struct app *app);

/* Goes to the menu, and tells the server nothing. */
void view_clear(struct app *app);

/* The lobby on show has closed. Its lobby is taken over, and stays on show if it has a game. */
void view_lose_lobby(struct app *app, struct lobby *lobby);

/* After an event of the lobby on show; after a reconnect; after any wait. */
void view_follow(struct app *app, const struct line *event);
void view_resume(struct app *app);
void view_keep_up(struct app *app);

/* Answers that turn of the lobby on show, now or once the link is back, and never twice. */
bool view_answer(struct app *app, int64_t turn, const char *verb, const char *answer);

/* Reads the whole list of lobbies, which then stays fresh while the menu is on show. */
bool view_list_lobbies(struct app *app);

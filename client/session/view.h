/* Which board is on show, and at which move. */
#pragma once

#include "client/session/session.h"
#include "client/words/scene.h"

/* The lobby on show; the lobby or the record on show. NULL if there is none. */
struct table *view_lobby(const struct session *session);
struct table *view_table(const struct session *session);

/* How many moves of that table are on the board. */
int view_ply(const struct session *session);

static inline bool view_is_live(const struct session *session)
{
    return session->view.ply == LIVE;
}

/* There must be a table on show. */
void view_scene(const struct session *session, struct scene *scene);

/* These two first leave whatever else was on show. The record is taken over. */
void view_show_lobby(struct session *session, int64_t id);
void view_show_record(struct session *session, struct table *record, const char *text);

/* Goes to the menu. A seat in a running game is kept, and any other lobby is left. */
void view_leave(struct session *session);

/* Goes to the menu, and tells the server nothing. */
void view_clear(struct session *session);

/* The lobby on show has closed. Its table is taken over, and stays on show if it has a game. */
void view_lose_lobby(struct session *session, struct table *table);

/* After an event of the lobby on show; after a reconnect; after any wait. */
void view_follow(struct session *session, const struct line *event);
void view_resume(struct session *session);
void view_keep_up(struct session *session);

/* Answers that turn of the lobby on show, now or once the link is back, and never twice. */
bool view_answer(struct session *session, int64_t turn, const char *verb, const char *answer);

/* Reads the whole list of lobbies, which then stays fresh while the menu is on show. */
bool view_list_lobbies(struct session *session);

/* One connection's conversation. Each command ends in exactly one reply, and a session that closes
 * while it waits lives on until that reply, which must therefore be its last use. */
#pragma once

#include "server/net/connection.h"
#include "server/session/id_index.h"
#include "server/session/player.h"

/* A hint, a review or an analysis that is being thought about. */
struct session_analysis {
    struct ai_job *job; /* NULL if none is */
    int64_t id;         /* the lobby's for a hint; otherwise its own */
    int64_t turn;
};

struct session {
    struct sessions *sessions;
    struct connection *connection; /* NULL once closed */
    struct player *player;         /* NULL without a name, and once closed */
    int64_t serial;
    bool waiting;
    bool dismissed;
    int round_trip_ms;
    int round_trip_uses_left;
    struct rate_limit commands;
    struct rate_limit guesses;
    struct session_analysis hint;
    struct session_analysis review;
    struct session_analysis analysis;
    struct session_analysis attempt; /* of TRY or MISSED, whose reply waits for it */
    char **muted_keys;
    int muted_count;
};

/* How sessions report to whatever is built on them. */
struct session_handlers {
    /* The session is about to lose its player: what was started for it must stop. */
    void (*signing_out)(void *context, struct session *session);
    /* The player has connected, has gone, or has moved to another session. */
    void (*presence_changed)(void *context, struct player *player);
    void *context;
};

/* Set the first two fields, and zero the rest. Free `online` once every session has closed. */
struct sessions {
    const struct config *config;
    struct session_handlers handlers;
    struct players players;
    struct id_index online; /* the sessions that have a player, by serial */
    int64_t last_serial;
    int64_t errors_total[ERROR_COUNT];
};

struct session *session_open(struct sessions *sessions, struct connection *connection);
void session_closed(struct session *session);

/* False once it is closing: a command that comes back from another thread must then do no more. */
bool session_is_open(const struct session *session);

/* Of a session that has its player. It may be a few calls old. */
int session_round_trip_ms(struct session *session);

/* Becomes the player, who is taken from any other session. */
void session_become(struct session *session, struct player *player);

/* Gives up the name at once, sends this last line unless it is NULL, and closes. */
void session_dismiss(struct session *session, const struct message *last);

/* False for NULL. */
bool session_has_muted(const struct session *session, const struct player *speaker);

/* Events. NULL is ignored. */
void session_send(struct session *session, const struct buffer *lines, enum urgency urgency);
void session_send_event(struct session *session, const struct message *event);

/* What a command produces for its sender. */
void session_answer(struct session *session, const struct buffer *lines);

/* As session_answer, for one message. */
void session_answer_row(struct session *session, const struct message *row);

/* As session_answer, with each line of the text made a TEXT event. */
void session_answer_text(struct session *session, const char *text);

/* Counts a command, and says whether it may run. */
bool session_check_pace(struct session *session, int64_t now_ms, struct problem *problem);

/* Of a session that has not closed. */
static inline struct budget *session_budget(const struct session *session)
{
    return connection_budget(session->connection);
}

/* The reply will come later; no other command is taken until then. */
void session_wait(struct session *session);

void session_ok(struct session *session);
void session_ok_with(struct session *session, struct ok_message keys);
void session_refuse(struct session *session, const struct problem *problem);

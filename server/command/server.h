/* Everything that the commands work on: sessions, rooms, and the threads that work for them. It
 * all belongs to the event loop's thread. */
#pragma once

#include "server/director/director.h"
#include "server/room/room.h"

struct server {
    const struct config *config; /* may change between any two passes of the loop */
    struct event_base *base;
    struct identity identity;
    struct budget budget;
    struct meter meter;
    struct store *store;
    struct job_thread *passwords;
    struct ai_pool *ai;
    struct expiry *expiry;
    struct eraser *eraser;
    struct sessions sessions;
    struct rooms rooms;
    struct directors directors;

    int64_t commands_total;
};

/* Hashing or checking a password, for the `passwords` thread. */
struct password_job {
    struct job job;
    void (*run)(struct password_job *job);
};

/* Brings back what the database holds, and starts the threads. The database is lent until
 * server_close. On failure there is nothing to close. */
bool server_open(struct server *server, struct event_base *base, const struct config *config,
                 struct database *database, struct problem *problem);

/* Answers every command that is in flight, and from then on starts nothing of its own. */
void server_wind_down(struct server *server);

/* After server_wind_down, and once every session has closed. */
void server_close(struct server *server);

static inline struct server *server_of(const struct session *session)
{
    return session->sessions->handlers.context;
}

static inline bool server_is_admin(const struct server *server, const struct player *player)
{
    return player->is_account && config_names_admin(server->config, player->name);
}

/* Stops a session's hint, review or analysis, if it is still being thought about. */
void server_cancel_analysis(struct session *session, struct session_analysis *analysis);

/* Everything that is live on one server: players, rooms, and the threads that work for them.
 * It all belongs to the event loop's thread. */
#pragma once

#include "server/config/config.h"
#include "server/room/listing.h"
#include "server/store/schema.h"
#include "server/store/store.h"

struct server {
    const struct config *config; /* may change between any two passes of the loop */
    struct event_base *base;
    struct identity identity;
    struct store *store;
    struct job_thread *passwords;
    struct ai_pool *ai;
    struct event *expiry;
    bool stopping;

    struct player *players_by_id;
    struct player *players_by_name;
    struct id_index online; /* sessions that have a name, by serial */
    int64_t last_serial;
    struct room *rooms;
    struct listing listing;

    int ai_games; /* those in which an AI may be thinking */
    int analysis_jobs;
    int password_attempts;

    struct {
        int64_t commands;
        int64_t errors[ERROR_COUNT];
        int64_t actions;
        int64_t games_ended;
        int64_t failed_commits;
    } totals;
};

/* Slow work with a password, on the thread that `passwords` is. */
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

/* The configuration has changed: deadlines may have moved. */
void server_reconfigure(struct server *server);

#include "server/session/server.h"

#include <event2/event.h>

#include "server/room/recovery.h"
#include "server/room/room.h"
#include "server/session/expiry.h"

static void run_password_job(void *context, struct job *job)
{
    (void)context;
    struct password_job *password_job = (struct password_job *)job;
    password_job->run(password_job);
}

static void free_rooms(struct server *server)
{
    for (struct room *room = server->rooms, *next; room; room = next) {
        next = room->hh.next;
        room_free(room);
    }
    listing_free(&server->listing);
    id_index_free(&server->online);
}

bool server_open(struct server *server, struct event_base *base, const struct config *config,
                 struct database *database, struct problem *problem)
{
    *server = (struct server){.config = config, .base = base};
    listing_init(&server->listing, server);
    if (!rooms_recover(server, database, problem)) {
        free_rooms(server);
        return false;
    }
    server->store = store_start(base, database);
    server->passwords =
        job_thread_start(base, (struct job_thread_options){.work = run_password_job});
    server->ai = ai_pool_new(base, &(struct ai_options){
                                       .threads = config->ai.threads,
                                       .table_mb = config->ai.table_mb,
                                       .move_ms = config->ai.move_ms,
                                       .programs = config->engines,
                                       .program_count = config->engine_count,
                                   });
    server->expiry = expiry_start(server);
    server_reconfigure(server);
    return true;
}

void server_reconfigure(struct server *server)
{
    for (struct room *room = server->rooms; room; room = room->hh.next)
        room_advance(room);
}

void server_wind_down(struct server *server)
{
    server->stopping = true;
    /* Each hands work to the other. */
    while (store_backlog(server->store) > 0 || job_thread_backlog(server->passwords) > 0) {
        store_drain(server->store);
        job_thread_drain(server->passwords);
    }
}

void server_close(struct server *server)
{
    event_free(server->expiry);
    job_thread_stop(server->passwords);
    store_stop(server->store);
    free_rooms(server);
    ai_pool_free(server->ai);
}

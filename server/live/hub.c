#include "server/live/hub.h"

#include <event2/event.h>

#include "server/live/recovery.h"
#include "server/live/room.h"
#include "server/live/upkeep.h"

static void run_password_task(void *context, struct task *task)
{
    (void)context;
    struct password_task *password_task = (struct password_task *)task;
    password_task->run(password_task);
}

static void free_rooms(struct hub *hub)
{
    for (struct room *room = hub->rooms, *next; room; room = next) {
        next = room->hh.next;
        room_free(room);
    }
    listing_free(&hub->listing);
    roster_free(&hub->online);
}

bool hub_open(struct hub *hub, struct event_base *base, const struct config *config,
              struct database *database, struct problem *problem)
{
    *hub = (struct hub){.config = config, .base = base};
    listing_init(&hub->listing, hub);
    if (!recover(hub, database, problem)) {
        free_rooms(hub);
        return false;
    }
    hub->store = store_start(base, database);
    hub->passwords = worker_start(base, (struct worker_options){.work = run_password_task});
    hub->ai = ai_pool_new(base, &(struct ai_options){
                                    .threads = config->ai.threads,
                                    .table_mb = config->ai.table_mb,
                                    .move_ms = config->ai.move_ms,
                                    .programs = config->engines,
                                    .program_count = config->engine_count,
                                });
    hub->upkeep = upkeep_start(hub);
    hub_reconfigure(hub);
    return true;
}

void hub_reconfigure(struct hub *hub)
{
    for (struct room *room = hub->rooms; room; room = room->hh.next)
        room_settle(room);
}

void hub_wind_down(struct hub *hub)
{
    hub->stopping = true;
    /* Each hands work to the other. */
    while (store_backlog(hub->store) > 0 || worker_backlog(hub->passwords) > 0) {
        store_drain(hub->store);
        worker_drain(hub->passwords);
    }
}

void hub_close(struct hub *hub)
{
    event_free(hub->upkeep);
    worker_stop(hub->passwords);
    store_stop(hub->store);
    free_rooms(hub);
    ai_pool_free(hub->ai);
}

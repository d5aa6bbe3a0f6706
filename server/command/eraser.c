#include "server/command/eraser.h"

#include <event2/event.h>
#include <stdio.h>

#include "common/base/memory.h"
#include "common/sys/loop.h"
#include "common/sys/now.h"
#include "server/store/erasures.h"

/* The rest between two steps leaves the store's thread to the players nearly all the time. */
enum { REST_MS = 20, RETRY_MS = MINUTE_MS };

struct eraser {
    struct store_job job;
    struct store *store;
    struct event *timer;
    bool is_in_store;
    bool has_more;     /* an account was deleted while the job was in the store */
    int64_t failed_at; /* the last player whose step failed, who must not hold up the later ones */
    int64_t player;    /* whom the step was about, or 0 */
};

static void run_step(struct store_job *job, struct database *database)
{
    struct eraser *eraser = (struct eraser *)job;
    eraser->player = erasures_step(database, eraser->failed_at);
}

static void on_step_done(struct job *job)
{
    struct eraser *eraser = (struct eraser *)job;
    bool has_failed = eraser->job.fault;
    eraser->is_in_store = false;
    if (has_failed && eraser->player != 0)
        eraser->failed_at = eraser->player;
    if (eraser->player != 0 || eraser->has_more) {
        timer_start(eraser->timer, REST_MS);
    } else if (has_failed || eraser->failed_at != 0) {
        eraser->failed_at = 0;
        timer_start(eraser->timer, RETRY_MS);
    }
}

static void on_due(evutil_socket_t fd, short what, void *argument)
{
    (void)fd;
    (void)what;
    struct eraser *eraser = argument;
    eraser->job = (struct store_job){{.done = on_step_done}, run_step, .writes = true};
    eraser->is_in_store = true;
    eraser->has_more = false;
    eraser->player = 0;
    store_submit(eraser->store, &eraser->job);
}

struct eraser *eraser_start(struct event_base *base, struct store *store)
{
    struct eraser *eraser = memory_alloc(1, sizeof *eraser);
    *eraser = (struct eraser){.store = store, .timer = evtimer_new(base, on_due, eraser)};
    timer_start(eraser->timer, 0);
    return eraser;
}

void eraser_stop(struct eraser *eraser)
{
    event_free(eraser->timer);
    free(eraser);
}

/* Whoever has left a lobby is still in its last game, and by their stones if that is running. */
static void erase_from_seat(struct lobby *lobby, int seat)
{
    snprintf(lobby->lineup[seat].name, NAME_BYTES, "%s", ANONYMOUS);
    lobby->lineup[seat].player = NO_PLAYER;
    if (lobby->state == LOBBY_PLAYING)
        snprintf(lobby->seats[seat].occupant.name, NAME_BYTES, "%s", ANONYMOUS);
}

void eraser_erase(struct eraser *eraser, const struct rooms *rooms, int64_t player)
{
    for (struct room *room = rooms->by_id; room; room = room->hh.next)
        for (int seat = 1; seat <= lobby_seat_count(&room->lobby); seat++)
            if (room->lobby.lineup[seat].player == player)
                erase_from_seat(&room->lobby, seat);
    eraser->has_more = true;
    if (!eraser->is_in_store)
        timer_start(eraser->timer, REST_MS);
}

void eraser_erase_recovered(const struct rooms *rooms, struct database *database)
{
    for (struct room *room = rooms->by_id; room; room = room->hh.next) {
        for (int seat = 1; seat <= lobby_seat_count(&room->lobby); seat++) {
            int64_t player = room->lobby.lineup[seat].player;
            if (player != NO_PLAYER && !player_by_id(rooms->players, player) &&
                !players_find_by_id(database, player, &(struct stored_player){0}))
                erase_from_seat(&room->lobby, seat);
        }
    }
    database_finish(database, &(struct problem){0});
}

#include "server/live/upkeep.h"

#include <event2/event.h>

#include "common/base/memory.h"
#include "server/host/now.h"
#include "server/live/player.h"
#include "server/store/bans.h"

enum { UPKEEP_MS = 60 * MINUTE_MS };

struct upkeep {
    struct store_job job;
    bool expires;
    int guest_days; /* 0 for ever */
    size_t seen_count;
    int64_t seen[];
};

static void run(struct store_job *job, struct database *database)
{
    const struct upkeep *upkeep = (struct upkeep *)job;
    int64_t now = now_unix_seconds();
    for (size_t i = 0; i < upkeep->seen_count; i++)
        players_note_seen(database, upkeep->seen[i], now);
    if (upkeep->expires)
        bans_expire(database, now);
    if (upkeep->expires && upkeep->guest_days > 0)
        players_expire_guests(database, now - (int64_t)upkeep->guest_days * DAY_SECONDS);
}

static void done(struct task *task)
{
    free(task);
}

static struct upkeep *upkeep_new(size_t players)
{
    struct upkeep *upkeep = memory_alloc(1, sizeof *upkeep + players * sizeof *upkeep->seen);
    upkeep->job = (struct store_job){{.done = done}, run, .writes = true};
    return upkeep;
}

void upkeep_note_seen(struct hub *hub, int64_t player)
{
    struct upkeep *upkeep = upkeep_new(1);
    upkeep->seen[upkeep->seen_count++] = player;
    store_submit(hub->store, &upkeep->job);
}

static void on_due(evutil_socket_t fd, short what, void *argument)
{
    (void)fd;
    (void)what;
    struct hub *hub = argument;
    struct upkeep *upkeep = upkeep_new(HASH_CNT(by_id, hub->players_by_id));
    upkeep->expires = true;
    upkeep->guest_days = hub->config->accounts.guest_days;
    /* Whoever is connected or seated is not idle, however long ago they entered. */
    for (const struct player *player = hub->players_by_id; player; player = player->by_id.next)
        upkeep->seen[upkeep->seen_count++] = player->id;
    store_submit(hub->store, &upkeep->job);
    timer_start(hub->upkeep, UPKEEP_MS);
}

struct event *upkeep_start(struct hub *hub)
{
    struct event *timer = evtimer_new(hub->base, on_due, hub);
    timer_start(timer, 0);
    return timer;
}

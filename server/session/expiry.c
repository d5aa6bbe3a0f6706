#include "server/session/expiry.h"

#include <event2/event.h>

#include "common/base/memory.h"
#include "server/runtime/now.h"
#include "server/session/player.h"
#include "server/store/bans.h"

enum { EXPIRY_PERIOD_MS = 60 * MINUTE_MS };

struct expiry {
    struct store_job job;
    bool expires;
    int guest_days; /* 0 for ever */
    size_t seen_count;
    int64_t seen[];
};

static void run(struct store_job *job, struct database *database)
{
    const struct expiry *expiry = (struct expiry *)job;
    int64_t now = now_unix_seconds();
    for (size_t i = 0; i < expiry->seen_count; i++)
        players_note_seen(database, expiry->seen[i], now);
    if (expiry->expires)
        bans_expire(database, now);
    if (expiry->expires && expiry->guest_days > 0)
        players_expire_guests(database, now - (int64_t)expiry->guest_days * DAY_SECONDS);
}

static void done(struct job *job)
{
    free(job);
}

static struct expiry *expiry_new(size_t players)
{
    struct expiry *expiry = memory_alloc(1, sizeof *expiry + players * sizeof *expiry->seen);
    expiry->job = (struct store_job){{.done = done}, run, .writes = true};
    return expiry;
}

void expiry_note_seen(struct server *server, int64_t player)
{
    struct expiry *expiry = expiry_new(1);
    expiry->seen[expiry->seen_count++] = player;
    store_submit(server->store, &expiry->job);
}

static void on_due(evutil_socket_t fd, short what, void *argument)
{
    (void)fd;
    (void)what;
    struct server *server = argument;
    struct expiry *expiry = expiry_new(HASH_CNT(by_id, server->players_by_id));
    expiry->expires = true;
    expiry->guest_days = server->config->accounts.guest_days;
    /* Whoever is connected or seated is not idle, however long ago they entered. */
    for (const struct player *player = server->players_by_id; player; player = player->by_id.next)
        expiry->seen[expiry->seen_count++] = player->id;
    store_submit(server->store, &expiry->job);
    timer_start(server->expiry, EXPIRY_PERIOD_MS);
}

struct event *expiry_start(struct server *server)
{
    struct event *timer = evtimer_new(server->base, on_due, server);
    timer_start(timer, 0);
    return timer;
}

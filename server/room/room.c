#include "server/room/room.h"

#include <event2/event.h>
#include <inttypes.h>

#include "common/base/memory.h"
#include "server/lobby/clock.h"
#include "server/room/members.h"
#include "server/room/requests.h"
#include "server/room/room_ai.h"
#include "server/room/room_time.h"
#include "server/runtime/now.h"

static void on_timer(evutil_socket_t fd, short what, void *argument)
{
    (void)fd;
    (void)what;
    struct room *room = argument;
    room->timer_at_ms = NEVER_MS;
    room_advance(room);
}

struct room *room_new(struct server *server, const struct lobby *lobby, struct peer_address *peer)
{
    struct room *room = memory_alloc(1, sizeof *room);
    room->server = server;
    room->peer = peer;
    room->lobby = *lobby;
    room->timer = evtimer_new(server->base, on_timer, room);
    room->timer_at_ms = NEVER_MS;
    room->retry_at_ms = NEVER_MS;
    room->watchers_news_at_ms = NEVER_MS;
    room->deserted_since_ms = NEVER_MS;
    if (peer)
        peer->lobbies++;
    HASH_ADD(hh, server->rooms, lobby.id, sizeof lobby->id, room);
    return room;
}

void room_free(struct room *room)
{
    struct server *server = room->server;
    room->is_closing = true;
    HASH_DEL(server->rooms, room);
    requests_refuse_all(room);
    room_ai_release(room);
    listing_update(&server->listing, room);
    members_clear(room);
    if (room->peer)
        room->peer->lobbies--;
    event_free(room->timer);
    lobby_free(&room->lobby);
    free(room);
}

struct room *room_by_id(const struct server *server, int64_t id)
{
    struct room *room;
    HASH_FIND(hh, server->rooms, &id, sizeof id, room);
    return room;
}

static bool is_open(const struct room *room)
{
    return room && room->is_stored && !room->is_closing;
}

struct room *room_find(const struct server *server, int64_t id, struct problem *problem)
{
    struct room *room = room_by_id(server, id);
    if (is_open(room))
        return room;
    problem_describe(problem, ERROR_NO_LOBBY,
                     "there is no lobby %" PRId64 "; LIST shows the open ones", id);
    return NULL;
}

/* Among thousands of rooms, each one that the hash table passes on the way is a cache miss. */
struct room *room_find_for(const struct player *player, int64_t id, struct problem *problem)
{
    struct room *last = player->memberships ? player->memberships->prev_of_player->room : NULL;
    return is_open(last) && last->lobby.id == id ? last : room_find(player->server, id, problem);
}

void room_advance(struct room *room)
{
    int64_t now = now_ms();
    /* What time has brought about comes first, so that a late move cannot slip in before a flag. */
    room_time_act(room, now);
    requests_decide(room, now);
    clock_run(&room->lobby, !room->commit && !room->is_stalled && clock_is_attended(&room->lobby),
              now);
    room_ai_update(room, now);
    listing_update(&room->server->listing, room);
    room_time_set_timer(room, now);
}

#include "server/room/room.h"

#include <event2/event.h>
#include <inttypes.h>
#include <utlist.h>

#include "common/base/memory.h"
#include "common/sys/now.h"
#include "server/lobby/clock.h"
#include "server/room/bar.h"
#include "server/room/charges.h"
#include "server/room/code.h"
#include "server/room/fair_play.h"
#include "server/room/invitations.h"
#include "server/room/listing.h"
#include "server/room/members.h"
#include "server/room/pairing.h"
#include "server/room/requests.h"
#include "server/room/room_ai.h"
#include "server/room/room_time.h"

_Static_assert(sizeof(struct room) - offsetof(struct room, lobby.game.board.colors) <
                   MAX_POINTS + _Alignof(struct room),
               "a room must end with its board");

static commit_callback on_committed;

/* Does whatever is due. It frees no room, so it is safe inside a walk over rooms or members. */
static void advance(struct room *room)
{
    int64_t now = now_ms();
    /* Deadlines come first, so that a late move cannot slip in before a flag. */
    do
        room_time_act(room, now);
    while (requests_decide_next(room, on_committed));
    clock_update(&room->lobby, room->commit ? &room->commit->decision : NULL, now);
    fair_play_update(room);
    room_ai_update(room, now);
    bar_update(room);
    invitations_update(room);
    pairing_update(room);
    charges_update(room);
    listing_update(room->rooms->listing, room);
    room_time_set_timer(room, now);
}

static void on_timer(evutil_socket_t fd, short what, void *argument)
{
    (void)fd;
    (void)what;
    struct room *room = argument;
    room->timer_at_ms = NEVER_MS;
    advance(room);
}

static struct room *room_new(struct rooms *rooms, const struct lobby *lobby,
                             struct peer_address *peer)
{
    struct room *room = memory_alloc(1, offsetof(struct room, lobby) + lobby_bytes(lobby));
    room->rooms = rooms;
    memcpy(&room->lobby, lobby, lobby_bytes(lobby));
    room->timer = evtimer_new(rooms->base, on_timer, room);
    room->opened_ms = now_ms();
    room->timer_at_ms = NEVER_MS;
    room->retry_at_ms = NEVER_MS;
    room->watchers_news_at_ms = NEVER_MS;
    room->deserted_since_ms = NEVER_MS;
    charges_open(room, peer);
    HASH_ADD(hh, rooms->by_id, lobby.id, sizeof lobby->id, room);
    return room;
}

static void room_free(struct room *room)
{
    struct rooms *rooms = room->rooms;
    room->is_closing = true;
    HASH_DEL(rooms->by_id, room);
    requests_refuse_all(room);
    room_ai_release(room);
    bar_update(room);
    fair_play_update(room);
    invitations_update(room);
    pairing_update(room);
    listing_update(rooms->listing, room);
    members_clear(room);
    charges_close(room);
    event_free(room->timer);
    lobby_free(&room->lobby);
    free(room);
}

static void on_committed(struct commit *commit)
{
    struct room *room = commit->room;
    struct meter *meter = room->rooms->meter;
    meter_start(meter, charges_add_commit(commit));
    /* The commit still counts as in flight, so whatever a callback submits only queues. */
    requests_finish(commit);
    room->commit = NULL;
    if (room->is_closing)
        members_say_goodbye(room, NULL);
    if (room_is_open(room))
        advance(room);
    else
        room_free(room);
    meter_stop(meter);
}

void rooms_init(struct rooms *rooms)
{
    rooms->listing = listing_new(rooms);
}

void rooms_free(struct rooms *rooms)
{
    for (struct room *room = rooms->by_id, *next; room; room = next) {
        next = room->hh.next;
        room_free(room);
    }
    listing_free(rooms->listing);
    free(rooms->hooks);
}

void rooms_add_hook(struct rooms *rooms, struct game_end_hook hook)
{
    rooms->hooks = memory_resize(rooms->hooks, (size_t)rooms->hook_count + 1, sizeof hook);
    rooms->hooks[rooms->hook_count++] = hook;
}

void rooms_advance_all(struct rooms *rooms)
{
    for (struct room *room = rooms->by_id; room; room = room->hh.next)
        advance(room);
}

void rooms_update_presence(struct player *player)
{
    struct member *member, *next;
    DL_FOREACH_SAFE2 (player->memberships, member, next, next_of_player) {
        struct room *room = member->room;
        if (lobby_is_held_by(&room->lobby, player->id))
            members_refresh(member);
        else
            members_remove(member);
        advance(room);
    }
    invitations_repeat(player);
}

void room_submit(struct room *room, struct room_request request)
{
    struct room_request *copy = room_request_copy(request);
    DL_APPEND(room->requests, copy);
    advance(room);
}

void room_open(struct rooms *rooms, const struct room_options *options, struct room_request first)
{
    char code[CODE_LENGTH + 1] = "";
    if (options->settings.is_private && !options->code)
        code_make(code);
    struct lobby lobby;
    lobby_init(&lobby, ++rooms->identity->last_lobby_id, options->owner,
               options->code ? options->code : code, options->settings);
    memcpy(lobby.reserved, options->reserved, sizeof lobby.reserved);
    lobby.bots = options->bots;
    struct room *room = room_new(rooms, &lobby, options->peer);
    for (int seat = 1; seat <= lobby_seat_count(&lobby); seat++)
        if (options->invitees[seat])
            invitations_add(room, seat, options->invitees[seat]);
    room_submit(room, first);
    /* The lobby refused the request, so there is nothing to store. */
    if (!room->commit)
        room_free(room);
}

void room_restore(struct rooms *rooms, const struct lobby *lobby)
{
    room_new(rooms, lobby, NULL)->is_stored = true;
}

void room_discard(struct room *room)
{
    room_free(room);
}

void room_dismiss(struct room *room)
{
    room->is_dismissed = true;
    advance(room);
}

struct room *room_find(const struct rooms *rooms, int64_t id, struct problem *problem)
{
    struct room *room = room_by_id(rooms, id);
    if (room_is_open(room))
        return room;
    problem_describe(problem, ERROR_NO_LOBBY,
                     "there is no lobby %" PRId64 "; LIST shows the open ones", id);
    return NULL;
}

/* Among thousands of rooms, each one that the hash table passes on the way is a cache miss. */
struct room *room_find_for(const struct rooms *rooms, const struct player *player, int64_t id,
                           struct problem *problem)
{
    struct room *last = player->memberships ? player->memberships->prev_of_player->room : NULL;
    return room_is_open(last) && last->lobby.id == id ? last : room_find(rooms, id, problem);
}

void room_watch(struct room *room, struct player *player)
{
    members_enter(room, player);
    advance(room);
}

void room_stop_watching(struct room *room, struct player *player)
{
    members_leave(room, player);
    advance(room);
}

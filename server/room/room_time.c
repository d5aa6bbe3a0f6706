#include "server/room/room_time.h"

#include "common/sys/loop.h"
#include "common/sys/now.h"
#include "server/lobby/clock.h"
#include "server/room/members.h"
#include "server/room/request_queue.h"
#include "server/room/room_ai.h"

static int64_t earlier(int64_t a_ms, int64_t b_ms)
{
    return a_ms < b_ms ? a_ms : b_ms;
}

static int64_t after_idling(const struct room *room, int seconds)
{
    if (seconds == 0 || room->deserted_since_ms == NEVER_MS)
        return NEVER_MS;
    return room->deserted_since_ms + (int64_t)seconds * SECOND_MS;
}

static struct deadline forfeit_deadline(const struct room *room)
{
    const struct config *config = room->rooms->config;
    const struct lobby *lobby = &room->lobby;
    struct deadline deadline = clock_deadline(
        lobby, (struct timeouts){
                   .first_move_ms = (int64_t)config->games.first_move_seconds * SECOND_MS,
                   .away_ms = (int64_t)config->games.away_seconds * SECOND_MS,
               });
    if (deadline.at_ms != NEVER_MS || lobby->state != LOBBY_PLAYING || clock_is_attended(lobby))
        return deadline;
    return (struct deadline){after_idling(room, config->games.idle_game_seconds),
                             lobby_seat_on_turn(lobby), END_ABORTED};
}

static int64_t closing_time_ms(const struct room *room)
{
    const struct lobby *lobby = &room->lobby;
    if (lobby->state == LOBBY_PLAYING)
        return NEVER_MS;
    /* Spectators may still be looking at a finished game; nothing can come of a waiting one. */
    if (lobby->owner.kind == OWNER_NOBODY && (lobby->state == LOBBY_WAITING || !room->watchers))
        return 0;
    return after_idling(room, room->rooms->config->games.idle_lobby_seconds);
}

static bool can_store(const struct room *room)
{
    return room->is_stored && !room->commit && !room->rooms->stopping;
}

void room_time_act(struct room *room, int64_t now_ms)
{
    if (members_has_holder_present(room))
        room->deserted_since_ms = NEVER_MS;
    else
        room->deserted_since_ms = earlier(room->deserted_since_ms, now_ms);
    if (room->watchers_news_at_ms <= now_ms)
        members_tell_of_watchers(room);
    if (!can_store(room))
        return;

    struct deadline deadline = forfeit_deadline(room);
    if (room->is_stalled) {
        if (room->retry_at_ms <= now_ms)
            request_queue_add_first(room, (struct lobby_request){.kind = decide_nothing});
    } else if (deadline.at_ms <= now_ms) {
        request_queue_add_first(room, (struct lobby_request){decide_forfeit, .seat = deadline.seat,
                                                             .reason = deadline.reason});
    } else if (closing_time_ms(room) <= now_ms) {
        room->is_closing = true;
        request_queue_add_first(room, (struct lobby_request){.kind = decide_nothing});
    }
}

void room_time_set_timer(struct room *room, int64_t now_ms)
{
    int64_t next_ms = room->watchers_news_at_ms;
    if (can_store(room) && room->is_stalled)
        next_ms = earlier(next_ms, room->retry_at_ms);
    if (can_store(room) && !room->is_stalled)
        next_ms = earlier(earlier(next_ms, room_ai_start_time_ms(room)),
                          earlier(forfeit_deadline(room).at_ms, closing_time_ms(room)));
    /* A timer that is early does no harm, so it is only ever brought forward. */
    if (next_ms >= room->timer_at_ms)
        return;
    room->timer_at_ms = next_ms;
    timer_start(room->timer, next_ms - now_ms);
}

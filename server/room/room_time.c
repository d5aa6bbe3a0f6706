#include "server/room/room_time.h"

#include "common/sys/loop.h"
#include "common/sys/now.h"
#include "server/lobby/clock.h"
#include "server/room/members.h"
#include "server/room/request_queue.h"
#include "server/room/room_ai.h"

/* The warning comes with this part of the time left. */
enum { WARNING_SHARES = 4 };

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

/* A round cannot wait, so whoever stays away loses. The game is called off only if both do. */
static struct deadline for_tournament(const struct room *room, struct deadline deadline)
{
    const struct lobby *lobby = &room->lobby;
    seat_set away = lobby_seats_away(lobby);
    int64_t deserted_ms = after_idling(room, room->rooms->config->games.away_seconds);
    if (away && deserted_ms < deadline.at_ms)
        deadline = (struct deadline){deserted_ms, seat_first(away), END_ABORTED};
    if (deadline.reason == END_ABORTED && away != seats_up_to(2))
        deadline.reason = END_ABANDONED;
    return deadline;
}

static struct deadline forfeit_deadline(const struct room *room)
{
    const struct config *config = room->rooms->config;
    const struct lobby *lobby = &room->lobby;
    struct deadline deadline = clock_deadline(
        lobby, (struct timeouts){
                   .first_move_ms = (int64_t)config->games.first_move_seconds * SECOND_MS,
                   .away_ms = (int64_t)config->games.away_seconds * SECOND_MS,
                   .rated_move_ms = (int64_t)config->games.rated_move_seconds * SECOND_MS,
               });
    if (lobby_is_tournament_game(lobby) && lobby->state == LOBBY_PLAYING)
        return for_tournament(room, deadline);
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
    if (room->is_dismissed || (lobby_is_tournament_game(lobby) && lobby->state == LOBBY_OVER &&
                               !room->watchers && !members_has_holder_present(room)))
        return 0;
    int seconds = room->rooms->config->games.idle_lobby_seconds;
    if (seconds > 0 && lobby_seats_invited(lobby))
        return room->opened_ms + (int64_t)seconds * SECOND_MS;
    return after_idling(room, seconds);
}

static int64_t warning_ms(const struct room *room)
{
    const struct config *config = room->rooms->config;
    int seconds = lobby_is_tournament_game(&room->lobby) ? config->games.first_move_seconds
                                                         : config->games.rated_move_seconds;
    return (int64_t)seconds * SECOND_MS / WARNING_SHARES;
}

/* No clock shows the time that a rated move may take, or a first move in a tournament, so the
 * players are told. */
static int64_t warning_time_ms(const struct room *room, struct deadline deadline)
{
    const struct lobby *lobby = &room->lobby;
    if (deadline.at_ms == NEVER_MS || room->warned_turn == lobby->turn)
        return NEVER_MS;
    bool is_due = lobby_is_tournament_game(lobby)
                      ? warning_ms(room) > 0 && !lobby_seat_is_engaged(lobby, deadline.seat)
                      : deadline.reason == END_TIME && lobby->settings.clock.base_ms == 0;
    return is_due ? deadline.at_ms - warning_ms(room) : NEVER_MS;
}

static void warn(struct room *room, int seat)
{
    room->warned_turn = room->lobby.turn;
    members_note(room, "ai-referee", "%s must move within %g s, or loses %s",
                 room->lobby.seats[seat].occupant.name, (double)warning_ms(room) / SECOND_MS,
                 lobby_is_tournament_game(&room->lobby) ? "by forfeit" : "on time");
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
    /* A request that came in time is not made late by its wait for the disk. */
    int64_t reached_ms = room->requests ? room->requests->arrived_ms : now_ms;
    if (room->lobby.is_stalled) {
        if (room->retry_at_ms <= now_ms)
            request_queue_add_first(room, (struct lobby_request){.kind = decide_nothing});
    } else if (deadline.at_ms <= reached_ms) {
        request_queue_add_first(room, (struct lobby_request){decide_forfeit, .seat = deadline.seat,
                                                             .reason = deadline.reason});
    } else if (warning_time_ms(room, deadline) <= now_ms) {
        warn(room, deadline.seat);
    } else if (closing_time_ms(room) <= now_ms) {
        room->is_closing = true;
        request_queue_add_first(room, (struct lobby_request){.kind = decide_nothing});
    }
}

static int64_t next_event_ms(const struct room *room)
{
    struct deadline deadline = forfeit_deadline(room);
    return earlier(earlier(deadline.at_ms, warning_time_ms(room, deadline)),
                   earlier(room_ai_start_time_ms(room), closing_time_ms(room)));
}

void room_time_set_timer(struct room *room, int64_t now_ms)
{
    int64_t next_ms = room->watchers_news_at_ms;
    if (can_store(room))
        next_ms =
            earlier(next_ms, room->lobby.is_stalled ? room->retry_at_ms : next_event_ms(room));
    /* A timer that is early does no harm, so it is only ever brought forward. */
    if (next_ms >= room->timer_at_ms)
        return;
    room->timer_at_ms = next_ms;
    timer_start(room->timer, next_ms - now_ms);
}

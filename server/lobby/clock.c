#include "server/lobby/clock.h"

#include "common/base/number.h"

static bool has_clock(const struct lobby *lobby)
{
    return lobby->settings.clock.base_ms > 0;
}

bool clock_is_charging(const struct lobby *lobby)
{
    return has_clock(lobby) && lobby->seats[lobby_seat_on_turn(lobby)].has_acted;
}

static int64_t elapsed_ms(const struct stopwatch *stopwatch, int64_t now_ms)
{
    return stopwatch->earlier_ms + (stopwatch->running ? now_ms - stopwatch->since_ms : 0);
}

int64_t clock_left_ms(const struct lobby *lobby, int seat, int64_t now_ms)
{
    int64_t left_ms = lobby->seats[seat].left_ms;
    if (seat != lobby_seat_on_turn(lobby) || !clock_is_charging(lobby))
        return left_ms;
    int64_t used_ms = elapsed_ms(&lobby->stopwatch, now_ms) - lobby->stopwatch.lag_ms;
    return left_ms - number_clamp(used_ms, 0, left_ms);
}

void clock_run(struct lobby *lobby, bool running, int64_t now_ms)
{
    struct stopwatch *stopwatch = &lobby->stopwatch;
    stopwatch->earlier_ms = elapsed_ms(stopwatch, now_ms);
    stopwatch->since_ms = now_ms;
    stopwatch->running = running;
}

static seat_set people_in_play(const struct lobby *lobby)
{
    return lobby_seats_of_kind(lobby, SEAT_HUMAN) & lobby_seats_in_play(lobby);
}

bool clock_is_attended(const struct lobby *lobby)
{
    seat_set people = people_in_play(lobby);
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++)
        if (seat_in(people, seat) && !lobby->seats[seat].away)
            return true;
    return people == 0;
}

void clock_set_away(struct lobby *lobby, int64_t player, bool away, int64_t now_ms)
{
    /* The others' grace begins when somebody is there to wait for them. */
    bool restarts_grace = !clock_is_attended(lobby);
    seat_set own = lobby_seats_of(lobby, player);
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++) {
        if (seat_in(own, seat))
            lobby->seats[seat].away = away;
        if (seat_in(own, seat) || restarts_grace)
            lobby->seats[seat].away_since_ms = now_ms;
    }
}

static bool anyone_has_acted(const struct lobby *lobby)
{
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++)
        if (lobby->seats[seat].has_acted)
            return true;
    return false;
}

static int64_t when_turn_has_taken(const struct stopwatch *stopwatch, int64_t allowed_ms)
{
    int64_t remaining_ms = allowed_ms + stopwatch->lag_ms - stopwatch->earlier_ms;
    return stopwatch->running || remaining_ms <= 0 ? stopwatch->since_ms + remaining_ms : NEVER_MS;
}

static struct deadline turn_deadline(const struct lobby *lobby, struct timeouts timeouts)
{
    const struct stopwatch *stopwatch = &lobby->stopwatch;
    int seat = lobby_seat_on_turn(lobby);
    if (clock_is_charging(lobby))
        return (struct deadline){when_turn_has_taken(stopwatch, lobby->seats[seat].left_ms), seat,
                                 END_TIME};
    if (!has_clock(lobby) || timeouts.first_move_ms == 0)
        return (struct deadline){.at_ms = NEVER_MS};
    if (!anyone_has_acted(lobby))
        return (struct deadline){when_turn_has_taken(stopwatch, timeouts.first_move_ms), seat,
                                 END_ABORTED};
    /* A first answer can be a hard swap decision, so it may take as long as the clock holds. */
    int64_t allowed_ms = number_clamp(lobby->seats[seat].left_ms, timeouts.first_move_ms, NEVER_MS);
    return (struct deadline){when_turn_has_taken(stopwatch, allowed_ms), seat,
                             lobby_seat_count(lobby) == 2 ? END_ABORTED : END_TIME};
}

struct deadline clock_deadline(const struct lobby *lobby, struct timeouts timeouts)
{
    if (lobby->state != LOBBY_PLAYING)
        return (struct deadline){.at_ms = NEVER_MS};
    struct deadline first = turn_deadline(lobby, timeouts);
    if (timeouts.away_ms == 0 || !clock_is_attended(lobby))
        return first;
    seat_set people = people_in_play(lobby);
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++) {
        int64_t at_ms = lobby->seats[seat].away_since_ms + timeouts.away_ms;
        if (seat_in(people, seat) && lobby->seats[seat].away && at_ms < first.at_ms)
            first = (struct deadline){at_ms, seat,
                                      anyone_has_acted(lobby) ? END_ABANDONED : END_ABORTED};
    }
    return first;
}

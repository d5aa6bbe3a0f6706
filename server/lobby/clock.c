#include "server/lobby/clock.h"

#include "common/base/memory.h"
#include "common/base/number.h"

enum {
    AI_TURNS_PER_CLOCK = 10,
    LEAST_AFTER_UNDO_MS = 1000, /* or granting an undo could be a way to win on time */
};

static const struct deadline NO_DEADLINE = {.at_ms = NEVER_MS};

static bool has_clock(const struct lobby *lobby)
{
    return lobby->settings.clock.base_ms > 0;
}

bool clock_is_charging(const struct lobby *lobby)
{
    return has_clock(lobby) && lobby->state == LOBBY_PLAYING &&
           lobby_seat_is_engaged(lobby, lobby_seat_on_turn(lobby));
}

static bool is_built_in_ai(const struct seat *seat)
{
    return seat->occupant.kind == SEAT_AI && !*seat->occupant.ai.engine;
}

/* The built-in AI never thinks this long, so the rest was a wait for one of the server's threads.
 */
static int64_t most_charged_ms(const struct lobby *lobby, const struct seat *seat)
{
    if (!is_built_in_ai(seat))
        return seat->left_ms;
    return number_clamp(seat->left_ms / AI_TURNS_PER_CLOCK + lobby->settings.clock.increment_ms, 0,
                        seat->left_ms / 2);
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
    return left_ms - number_clamp(used_ms, 0, most_charged_ms(lobby, &lobby->seats[seat]));
}

void clock_run(struct lobby *lobby, bool running, int64_t now_ms)
{
    struct stopwatch *stopwatch = &lobby->stopwatch;
    stopwatch->earlier_ms = number_clamp(elapsed_ms(stopwatch, now_ms), 0, NEVER_MS);
    stopwatch->since_ms = now_ms;
    stopwatch->running = running;
    lobby->has_run |= running;
}

void clock_note_action(struct lobby *lobby, int index, int seat, int64_t gained_ms)
{
    struct timed_action action = {(uint16_t)index, (uint8_t)seat,
                                  (int32_t)number_clamp(gained_ms, INT32_MIN, INT32_MAX)};
    lobby->timed_actions =
        memory_resize(lobby->timed_actions, (size_t)lobby->timed_action_count + 1, sizeof action);
    lobby->timed_actions[lobby->timed_action_count++] = action;
}

static int64_t left_after_undo_ms(const struct lobby *lobby, int seat, bool pays, int actions_kept,
                                  int64_t now_ms)
{
    int64_t earned_ms = 0;
    int64_t gained_ms = 0;
    for (int i = lobby->timed_action_count - 1;
         i >= 0 && lobby->timed_actions[i].index >= actions_kept; i--) {
        if (lobby->timed_actions[i].seat == seat) {
            earned_ms += lobby->settings.clock.increment_ms;
            gained_ms += lobby->timed_actions[i].gained_ms;
        }
    }
    int64_t left_ms = pays ? clock_left_ms(lobby, seat, now_ms) : lobby->seats[seat].left_ms;
    int64_t most_taken_ms = number_clamp(left_ms - LEAST_AFTER_UNDO_MS, 0, NEVER_MS);
    return left_ms - number_clamp(pays ? earned_ms : gained_ms, INT64_MIN, most_taken_ms);
}

struct numbers clock_after_undo(const struct lobby *lobby, int asker, int actions_kept,
                                int64_t now_ms)
{
    struct numbers clocks = {0};
    for (int seat = 1; has_clock(lobby) && seat <= lobby_seat_count(lobby); seat++)
        clocks.items[clocks.count++] =
            left_after_undo_ms(lobby, seat, seat == asker, actions_kept, now_ms);
    return clocks;
}

static seat_set people_in_play(const struct lobby *lobby)
{
    return lobby_seats_of_kind(lobby, SEAT_HUMAN) & lobby_seats_in_play(lobby);
}

bool clock_is_attended(const struct lobby *lobby)
{
    seat_set people = people_in_play(lobby);
    return people == 0 || (people & ~lobby_seats_away(lobby));
}

bool clock_may_run(const struct lobby *lobby)
{
    return !lobby->is_stalled &&
           (clock_is_attended(lobby) || (lobby_is_competitive(lobby) && lobby->has_run));
}

void clock_update(struct lobby *lobby, const struct decision *storing, int64_t now_ms)
{
    clock_run(lobby, clock_may_run(lobby) && !(storing && decision_ends_turn(storing)), now_ms);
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

static int64_t when_turn_has_taken(const struct stopwatch *stopwatch, int64_t allowed_ms)
{
    int64_t remaining_ms = allowed_ms + stopwatch->lag_ms - stopwatch->earlier_ms;
    return stopwatch->running || remaining_ms <= 0 ? stopwatch->since_ms + remaining_ms : NEVER_MS;
}

static struct deadline after(const struct lobby *lobby, int64_t allowed_ms, enum end_reason reason)
{
    return (struct deadline){when_turn_has_taken(&lobby->stopwatch, allowed_ms),
                             lobby_seat_on_turn(lobby), reason};
}

static struct deadline first_action_deadline(const struct lobby *lobby, int64_t first_move_ms)
{
    if (first_move_ms == 0 || !(has_clock(lobby) || lobby->settings.rated))
        return NO_DEADLINE;
    /* A whole round would wait for whoever has not come. */
    if (!lobby->acted || lobby_is_tournament_game(lobby))
        return after(lobby, first_move_ms, END_ABORTED);
    int64_t left_ms = lobby->seats[lobby_seat_on_turn(lobby)].left_ms;
    return after(lobby, number_clamp(left_ms, first_move_ms, NEVER_MS),
                 lobby_seat_count(lobby) == 2 ? END_ABORTED : END_TIME);
}

static struct deadline turn_deadline(const struct lobby *lobby, struct timeouts timeouts)
{
    int seat = lobby_seat_on_turn(lobby);
    if (is_built_in_ai(&lobby->seats[seat]))
        return NO_DEADLINE;
    if (!lobby_seat_is_engaged(lobby, seat))
        return first_action_deadline(lobby, timeouts.first_move_ms);
    if (has_clock(lobby))
        return after(lobby, lobby->seats[seat].left_ms, END_TIME);
    if (lobby->settings.rated && timeouts.rated_move_ms > 0)
        return after(lobby, timeouts.rated_move_ms, END_TIME);
    return NO_DEADLINE;
}

struct deadline clock_deadline(const struct lobby *lobby, struct timeouts timeouts)
{
    if (lobby->state != LOBBY_PLAYING)
        return NO_DEADLINE;
    struct deadline first = turn_deadline(lobby, timeouts);
    if (timeouts.away_ms == 0 || !clock_is_attended(lobby))
        return first;
    seat_set people = people_in_play(lobby);
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++) {
        int64_t at_ms = lobby->seats[seat].away_since_ms + timeouts.away_ms;
        if (seat_in(people, seat) && lobby->seats[seat].away && at_ms < first.at_ms)
            first = (struct deadline){at_ms, seat, lobby->acted ? END_ABANDONED : END_ABORTED};
    }
    return first;
}

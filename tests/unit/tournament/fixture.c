#include "tests/unit/tournament/fixture.h"

#include <stdio.h>

#include "common/base/memory.h"
#include "server/tournament/apply.h"
#include "server/tournament/journal.h"
#include "tests/support/test.h"

enum { NOON = 1700049600 }; /* of 2023/11/15 */

static void replay(struct event_fixture *event, struct buffer *line)
{
    if (!tournament_replay(line->bytes, &event->replayed, &event->problem))
        fail_because("%s", event->problem.text);
    buffer_free(line);
}

struct event_fixture *event_open(enum system system, int rounds, int players)
{
    struct event_fixture *event = memory_alloc(1, sizeof *event);
    event->tournament =
        (struct tournament){1, ORGANISER, "org", "Club night", .system = system, .rounds = rounds};
    assert_true(settings_read(&(struct line){0}, &event->tournament.settings, &event->problem));
    struct buffer header = {0};
    tournament_write_header(&header, &event->tournament);
    replay(event, &header);
    for (int player = 1; player <= players; player++)
        assert_true(event_enter(event, player));
    return event;
}

static void assert_same_entrant(const struct entrant *a, const struct entrant *b, int rounds)
{
    assert_int_equal(a->who.player, b->who.player);
    assert_int_equal(a->is_withdrawn, b->is_withdrawn);
    for (int round = 1; round <= rounds; round++) {
        const struct slot *x = &a->rounds[round], *y = &b->rounds[round];
        assert_true(x->result == y->result && x->on_board == y->on_board && x->opens == y->opens &&
                    x->opponent == y->opponent && x->game_id == y->game_id);
    }
}

void event_close(struct event_fixture *event)
{
    const struct tournament *a = &event->tournament, *b = &event->replayed;
    assert_int_equal(tournament_state(a), tournament_state(b));
    assert_int_equal(a->round, b->round);
    assert_int_equal(a->barred_count, b->barred_count);
    assert_int_equal(a->entrant_count, b->entrant_count);
    for (int i = 1; i <= a->entrant_count; i++)
        assert_same_entrant(&a->entrants[i], &b->entrants[i], a->round);
    tournament_free(&event->tournament);
    tournament_free(&event->replayed);
    free(event);
}

void event_apply(struct event_fixture *event, const struct tournament_change *change)
{
    tournament_apply(&event->tournament, change);
    if (change->kind == TOURNAMENT_UNCHANGED)
        return;
    struct buffer line = {0};
    tournament_write_change(&line, change);
    replay(event, &line);
}

bool event_ask(struct event_fixture *event, struct tournament_request request)
{
    if (!tournament_decide(&event->tournament, &request, NOON, &event->change, &event->problem))
        return false;
    event_apply(event, &event->change);
    return true;
}

bool event_enter(struct event_fixture *event, int player)
{
    struct tournament_request request = {tournament_enter, player, .who = {SEAT_HUMAN, player}};
    snprintf(request.who.name, NAME_BYTES, "p%d", player);
    return event_ask(event, request);
}

bool event_withdraw(struct event_fixture *event, int player)
{
    return event_ask(event, (struct tournament_request){tournament_withdraw, .player = player});
}

bool event_start_round(struct event_fixture *event)
{
    return event_ask(event,
                     (struct tournament_request){tournament_start_round, .player = ORGANISER});
}

void event_score(struct event_fixture *event, int entrant, enum result result)
{
    static const enum result OTHERS[RESULT_COUNT] = {
        [RESULT_WIN] = RESULT_LOSS,
        [RESULT_DRAW] = RESULT_DRAW,
        [RESULT_LOSS] = RESULT_WIN,
        [RESULT_FORFEIT_WIN] = RESULT_FORFEIT_LOSS,
        [RESULT_FORFEIT_LOSS] = RESULT_FORFEIT_WIN,
    };
    struct score score = {event->tournament.round, result, OTHERS[result], .game_id = entrant};
    event_apply(event,
                &(struct tournament_change){TOURNAMENT_SCORED, NOON, entrant, .score = score});
}

void event_finish_round(struct event_fixture *event)
{
    for (int i = 1; i <= event->tournament.entrant_count; i++) {
        const struct slot *slot = tournament_slot(&event->tournament, i, event->tournament.round);
        if (slot->result == RESULT_PLAYING && slot->opens)
            event_score(event, i, RESULT_WIN);
    }
}

const char *event_pairs(const struct event_fixture *event)
{
    static char text[MAX_BOARDS * sizeof "256-256"];
    const struct pairing *pairing = &event->change.pairing;
    for (int i = 0, length = 0; i < pairing->count; i++)
        length += snprintf(text + length, sizeof text - (size_t)length, "%s%d-%d", i ? " " : "",
                           pairing->pairs[i].opener, pairing->pairs[i].second);
    return text;
}

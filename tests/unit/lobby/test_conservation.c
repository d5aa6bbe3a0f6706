/* Time is conserved. Random requests meet a slow and failing disk, while players come and go, and
 * every clock must agree with a ledger that is kept here from the rules alone. */
#include <stdio.h>

#include "common/base/memory.h"
#include "tests/support/test.h"
#include "tests/unit/game/games.h"
#include "tests/unit/lobby/fixture.h"

enum { GAMES = 120, STEPS = 150, BASE_MS = 600000, INCREMENT_MS = 5000 };

struct ledger {
    struct fixture fixture;
    struct random random;
    int64_t left_ms[MAX_PLAYERS + 1];
    bool has_acted[MAX_PLAYERS + 1];
    int64_t turn_ms; /* charged in this turn */
    struct entry {
        int seat;
        int64_t used_ms;
        int64_t earned_ms;
    } entries[STEPS]; /* by action */
    int asker;
    int undos;
};

static bool is_on_the_clock(const struct ledger *ledger, int seat)
{
    const struct lobby *lobby = &ledger->fixture.lobby;
    return ledger->has_acted[seat] ||
           (lobby->settings.opening != OPENING_FREE && lobby->game.ply >= 3);
}

static bool is_anyone_there(const struct lobby *lobby)
{
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++)
        if (!lobby->seats[seat].away)
            return true;
    return false;
}

static void pass_time(struct ledger *ledger, bool can_think)
{
    const struct lobby *lobby = &ledger->fixture.lobby;
    int seat = lobby_seat_on_turn(lobby);
    int64_t ms = random_below(&ledger->random, 1000);
    ledger->fixture.moment.now_ms += ms;
    if (can_think && !lobby->is_stalled && (lobby->settings.rated || is_anyone_there(lobby))) {
        ledger->turn_ms += ms;
        ledger->left_ms[seat] -= is_on_the_clock(ledger, seat) ? ms : 0;
    }
}

static void enter_action(struct ledger *ledger, int seat)
{
    struct entry *entry = &ledger->entries[ledger->fixture.lobby.game.action_count];
    *entry = is_on_the_clock(ledger, seat) ? (struct entry){seat, ledger->turn_ms, INCREMENT_MS}
                                           : (struct entry){.seat = seat};
    ledger->left_ms[seat] += entry->earned_ms;
    ledger->has_acted[seat] = true;
}

static void enter_undo(struct ledger *ledger, int kept)
{
    const struct lobby *lobby = &ledger->fixture.lobby;
    int on_turn = lobby_seat_on_turn(lobby);
    if (on_turn != ledger->asker && is_on_the_clock(ledger, on_turn))
        ledger->left_ms[on_turn] += ledger->turn_ms;
    for (int i = kept; i < lobby->game.action_count; i++) {
        const struct entry *entry = &ledger->entries[i];
        ledger->left_ms[entry->seat] -= entry->earned_ms;
        ledger->left_ms[entry->seat] += entry->seat == ledger->asker ? 0 : entry->used_ms;
    }
    ledger->undos++;
}

static void enter(struct ledger *ledger, const struct decision *decision)
{
    const struct lobby *lobby = &ledger->fixture.lobby;
    const struct change *asked = decision_find(decision, CHANGE_ASKED);
    const struct change *played = decision_find(decision, CHANGE_PLAYED);
    const struct change *undone = decision_find(decision, CHANGE_UNDONE);
    if (asked && !(lobby->proposal.agreed && lobby->proposal.what == asked->what))
        ledger->asker = asked->seat;
    if (played)
        enter_action(ledger, played->action.seat);
    if (undone)
        enter_undo(ledger, undone->undo.actions_kept);
    if (played || undone)
        ledger->turn_ms = 0;
}

static struct lobby_request random_request(struct ledger *ledger)
{
    const struct lobby *lobby = &ledger->fixture.lobby;
    int64_t player = 1 + random_below(&ledger->random, lobby_seat_count(lobby));
    int roll = random_below(&ledger->random, 20);
    if (roll < 1)
        return asking(player, PROPOSAL_DRAW);
    if (roll < 3)
        return simply(player, decide_decline);
    if (roll < 4)
        return simply(player, decide_nothing);
    if (roll < 11)
        return asking(player, PROPOSAL_UNDO);
    return (struct lobby_request){decide_act, player,
                                  .action = random_action(&lobby->game, &ledger->random)};
}

/* As a room does it. */
static void submit(struct ledger *ledger, struct lobby_request request)
{
    struct fixture *fixture = &ledger->fixture;
    struct lobby *lobby = &fixture->lobby;
    struct decision decision;
    if (!lobby_decide(lobby, &request, &fixture->moment, &decision, &fixture->problem) ||
        decision_find(&decision, CHANGE_ENDED))
        return;
    clock_update(lobby, &decision, fixture->moment.now_ms);
    pass_time(ledger,
              !decision_find(&decision, CHANGE_PLAYED) && !decision_find(&decision, CHANGE_UNDONE));
    lobby->is_stalled = random_below(&ledger->random, 10) == 0;
    if (lobby->is_stalled)
        return;
    enter(ledger, &decision);
    fixture_apply(fixture, &decision);
}

static void step(struct ledger *ledger)
{
    struct lobby *lobby = &ledger->fixture.lobby;
    pass_time(ledger, true);
    if (random_below(&ledger->random, 4) == 0)
        clock_set_away(lobby, 1 + random_below(&ledger->random, lobby_seat_count(lobby)),
                       random_below(&ledger->random, 2), ledger->fixture.moment.now_ms);
    else
        submit(ledger, random_request(ledger));
    clock_update(lobby, NULL, ledger->fixture.moment.now_ms);
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++)
        assert_int_equal(clock_left_ms(lobby, seat, ledger->fixture.moment.now_ms),
                         ledger->left_ms[seat]);
}

TEST(a_clock_loses_the_time_to_think_and_gains_only_increments)
{
    static const char *const KINDS[] = {"",
                                        "rated=yes",
                                        "players=3",
                                        "opening=swap2",
                                        "rule=renju opening=soosyrv8 rated=yes",
                                        "opening=taraguchi10"};
    int undos = 0;
    for (int game = 0; game < GAMES; game++) {
        struct ledger ledger = {.random = {(uint64_t)game}};
        char settings[100];
        snprintf(settings, sizeof settings, "clock=10+5 %s", KINDS[game % COUNT_OF(KINDS)]);
        fixture_start(&ledger.fixture, settings);
        for (int seat = 1; seat <= MAX_PLAYERS; seat++)
            ledger.left_ms[seat] = BASE_MS;
        for (int i = 0; i < STEPS; i++)
            step(&ledger);
        undos += ledger.undos;
        fixture_close(&ledger.fixture);
    }
    assert_true(undos > GAMES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clock_loses_the_time_to_think_and_gains_only_increments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

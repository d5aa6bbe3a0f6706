#include "common/base/random.h"
#include "server/tournament/berger.h"
#include "tests/support/test.h"
#include "tests/unit/tournament/fixture.h"

enum { SMALL_EVENT = 10, NO_PAIRING = 1 << 20 };

/* The rules, as this test reads them, for the round after tournament->round. */

static bool may_take_side(const struct tournament *tournament, int entrant, bool opens)
{
    int imbalance = opens ? 1 : -1, run = 1;
    bool is_running = true;
    for (int round = tournament->round; round >= 1; round--) {
        const struct slot *slot = tournament_slot(tournament, entrant, round);
        if (!result_was_played(slot->result))
            continue;
        imbalance += slot->opens ? 1 : -1;
        is_running &= slot->opens == opens;
        run += is_running;
    }
    return run < 3 && abs(imbalance) <= 2;
}

static bool is_allowed(const struct tournament *tournament, struct pair pair, bool minds_sides)
{
    for (int round = 1; round <= tournament->round; round++) {
        const struct slot *slot = tournament_slot(tournament, pair.opener, round);
        if (pair.second ? slot->opponent == pair.second
                        : slot->result == RESULT_BYE || slot->result == RESULT_FORFEIT_WIN)
            return false;
    }
    return !pair.second || !minds_sides ||
           (may_take_side(tournament, pair.opener, true) &&
            may_take_side(tournament, pair.second, false));
}

static int half_points(const struct tournament *tournament, int entrant)
{
    int sum = 0;
    for (int round = 1; round <= tournament->round; round++)
        sum += result_half_points(tournament_slot(tournament, entrant, round)->result);
    return sum;
}

/* The bye stands just below the lowest score. */
static int squared_gap(const struct tournament *tournament, struct pair pair)
{
    int lowest = NO_PAIRING;
    for (int i = 1; !pair.second && i <= tournament->entrant_count; i++)
        if (!tournament->entrants[i].is_withdrawn && half_points(tournament, i) < lowest)
            lowest = half_points(tournament, i);
    int gap = half_points(tournament, pair.opener) -
              (pair.second ? half_points(tournament, pair.second) : lowest - 1);
    return gap * gap;
}

/* Over every pairing of a set of entrants, in which bit 0 is the bye. */
static int least_gaps(const struct tournament *tournament, unsigned set, bool minds_sides)
{
    if (set == 0)
        return 0;
    int least = NO_PAIRING;
    int a = __builtin_ctz(set);
    for (int b = a + 1; set >> b; b++) {
        if (!(set >> b & 1) || !(is_allowed(tournament, (struct pair){b, a}, minds_sides) ||
                                 (a && is_allowed(tournament, (struct pair){a, b}, minds_sides))))
            continue;
        int gaps = squared_gap(tournament, (struct pair){b, a}) +
                   least_gaps(tournament, set & ~(1U << a | 1U << b), minds_sides);
        least = gaps < least ? gaps : least;
    }
    return least;
}

static int brute_force(const struct tournament *tournament, bool minds_sides)
{
    int active = tournament_count_active(tournament);
    unsigned set = (unsigned)active % 2;
    for (int i = 1; i <= tournament->entrant_count; i++)
        set |= (unsigned)!tournament->entrants[i].is_withdrawn << i;
    return active < 2 ? NO_PAIRING : least_gaps(tournament, set, minds_sides);
}

/* Returns the sum of the squared gaps. */
static int check_pairing(const struct tournament *before, const struct pairing *pairing,
                         bool minds_sides)
{
    int appearances[MAX_ENTRANTS + 1] = {0};
    int gaps = 0;
    for (int i = 0; i < pairing->count; i++) {
        assert_true(is_allowed(before, pairing->pairs[i], minds_sides));
        appearances[pairing->pairs[i].opener]++;
        appearances[pairing->pairs[i].second]++;
        gaps += squared_gap(before, pairing->pairs[i]);
    }
    assert_int_equal(appearances[NO_ENTRANT], tournament_count_active(before) % 2);
    for (int i = 1; i <= before->entrant_count; i++)
        assert_int_equal(appearances[i], !before->entrants[i].is_withdrawn);
    return gaps;
}

static void start_and_check_round(struct event_fixture *event)
{
    struct tournament before;
    tournament_copy(&before, &event->tournament);
    bool is_small = before.entrant_count <= SMALL_EVENT;
    bool minds_sides =
        before.round + 1 < before.rounds || (is_small && brute_force(&before, true) != NO_PAIRING);
    assert_true(event_start_round(event));
    int gaps = event->change.kind == TOURNAMENT_PAIRED
                   ? check_pairing(&before, &event->change.pairing, minds_sides)
                   : NO_PAIRING;
    if (is_small)
        assert_int_equal(gaps, brute_force(&before, minds_sides));
    tournament_free(&before);
}

static void play_round_at_random(struct event_fixture *event, struct random *random)
{
    static const enum result RESULTS[] = {RESULT_WIN, RESULT_LOSS, RESULT_WIN, RESULT_DRAW};
    const struct tournament *tournament = &event->tournament;
    for (int i = 1; i <= tournament->entrant_count; i++) {
        if (tournament_slot(tournament, i, tournament->round)->result == RESULT_PLAYING)
            event_score(event, i,
                        random_below(random, 20) ? RESULTS[random_below(random, 4)]
                                                 : RESULT_FORFEIT_LOSS);
        if (random_below(random, 25) == 0)
            event_withdraw(event, i);
        if (random_below(random, 4) == 0)
            event_enter(event, i);
    }
    if (random_below(random, 3) == 0)
        event_enter(event, tournament->entrant_count + 1);
}

/* Returns whether it was cut short. */
static bool play_swiss_at_random(uint64_t seed, int players)
{
    struct random random = {seed};
    struct event_fixture *event = event_open(SYSTEM_SWISS, 1 + random_below(&random, 11), players);
    while (tournament_state(&event->tournament) != LOBBY_OVER) {
        start_and_check_round(event);
        play_round_at_random(event, &random);
    }
    bool is_cut_short = event->tournament.is_cut_short;
    assert_true(is_cut_short || event->tournament.round == event->tournament.rounds);
    event_close(event);
    return is_cut_short;
}

TEST(every_swiss_rule_holds_for_2_to_64_players)
{
    for (int players = 2; players <= 64; players++)
        play_swiss_at_random((uint64_t)players, players);
}

TEST(a_small_event_has_the_closest_scores_that_brute_force_finds_and_ends_only_if_that_finds_none)
{
    int cut_short = 0;
    for (int seed = 0; seed < 400; seed++)
        cut_short += play_swiss_at_random((uint64_t)seed, 2 + seed % 8);
    assert_in_range(cut_short, 50, 350);
}

TEST(the_top_half_of_a_score_group_meets_its_bottom_half)
{
    struct event_fixture *event = event_open(SYSTEM_SWISS, 5, 9);
    assert_true(event_start_round(event));
    assert_string_equal(event_pairs(event), "1-5 6-2 3-7 8-4 9-0");
    event_close(event);

    event = event_open(SYSTEM_SWISS, 5, 8);
    assert_true(event_start_round(event));
    for (int i = 1; i <= 4; i++)
        event_score(event, i, RESULT_WIN);
    assert_true(event_start_round(event));
    assert_string_equal(event_pairs(event), "4-1 2-3 5-8 7-6");
    event_close(event);
}

TEST(players_are_seeded_by_rating)
{
    struct event_fixture *event = event_open(SYSTEM_SWISS, 3, 4);
    for (int i = 1; i <= 4; i++)
        event->tournament.entrants[i].who.rating = 1500 + i;
    assert_true(event_start_round(event));
    assert_string_equal(event_pairs(event), "4-2 1-3");
    event_close(event);
}

TEST(a_round_robin_of_ten_starts_as_the_berger_table_does)
{
    struct event_fixture *event = event_open(SYSTEM_ROUND_ROBIN, 0, 10);
    assert_true(event_start_round(event));
    assert_string_equal(event_pairs(event), "1-10 2-9 3-8 4-7 5-6");
    event_finish_round(event);
    assert_true(event_start_round(event));
    assert_string_equal(event_pairs(event), "10-6 7-5 8-4 9-3 1-2");
    assert_int_equal(event->tournament.rounds, 9);
    event_close(event);
}

static void check_berger_pair(struct pair pair, int round, int last)
{
    int a = pair.opener, b = pair.second ? pair.second : last;
    if (a == last || b == last) {
        int other = a + b - last;
        assert_int_equal(2 * other % (last - 1), (round + 1) % (last - 1));
        assert_true(!pair.second || (a == other) == (other <= last / 2));
        return;
    }
    assert_int_equal((a + b) % (last - 1), (round + 1) % (last - 1));
    assert_int_equal(a < b, (a + b) % 2);
}

TEST(every_berger_table_follows_the_formula_and_everyone_meets_once)
{
    for (int players = 2; players <= MAX_ROUNDS + 1; players++) {
        int meetings[MAX_ROUNDS + 2][MAX_ROUNDS + 2] = {0};
        for (int round = 1; round <= berger_count_rounds(players); round++) {
            struct pairing pairing;
            berger_pair(players, round, &pairing);
            for (int i = 0; i < pairing.count; i++) {
                check_berger_pair(pairing.pairs[i], round, players + players % 2);
                meetings[pairing.pairs[i].opener][pairing.pairs[i].second]++;
            }
        }
        for (int a = 1; a <= players; a++)
            for (int b = 0; b < a; b++)
                assert_int_equal(meetings[a][b] + meetings[b][a], b ? 1 : players % 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_swiss_rule_holds_for_2_to_64_players),
        cmocka_unit_test(
            a_small_event_has_the_closest_scores_that_brute_force_finds_and_ends_only_if_that_finds_none),
        cmocka_unit_test(the_top_half_of_a_score_group_meets_its_bottom_half),
        cmocka_unit_test(players_are_seeded_by_rating),
        cmocka_unit_test(a_round_robin_of_ten_starts_as_the_berger_table_does),
        cmocka_unit_test(every_berger_table_follows_the_formula_and_everyone_meets_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

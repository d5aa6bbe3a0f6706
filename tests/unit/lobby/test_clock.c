#include "tests/support/test.h"
#include "tests/unit/lobby/fixture.h"

static const struct timeouts PATIENCE = {.first_move_ms = 5000, .away_ms = 3000};

static const char *play_after(struct fixture *fixture, int64_t ms, const char *words)
{
    fixture->moment.now_ms += ms;
    return fixture_play(fixture, words);
}

static void assert_deadline(const struct fixture *fixture, int64_t in_ms, int seat,
                            enum end_reason reason)
{
    struct deadline deadline = clock_deadline(&fixture->lobby, PATIENCE);
    assert_int_equal(deadline.at_ms - fixture->moment.now_ms, in_ms);
    assert_int_equal(deadline.seat, seat);
    assert_int_equal(deadline.reason, reason);
}

static void assert_no_deadline(const struct fixture *fixture)
{
    assert_int_equal(clock_deadline(&fixture->lobby, PATIENCE).at_ms, NEVER_MS);
}

TEST(no_clock_runs_before_its_owners_first_move)
{
    struct fixture fixture;
    fixture_start(&fixture, "clock=10s+2");
    assert_contains(play_after(&fixture, 3000, "h8"), "clocks=10000,10000 ticking=no\n");
    assert_contains(play_after(&fixture, 3000, "h9"), "clocks=10000,10000\n");
    assert_contains(play_after(&fixture, 3000, "h10"), "clocks=9000,10000\n");
    fixture.moment.now_ms += 400;
    assert_contains(fixture_snapshot(&fixture), "clocks=9000,9600\n");
    assert_deadline(&fixture, 9600, 2, END_TIME);
    fixture_close(&fixture);
}

TEST(a_flag_loses_with_nothing_on_the_clock)
{
    struct fixture fixture;
    fixture_start(&fixture, "clock=10s+2");
    fixture_play(&fixture, "h8 h9");
    fixture.moment.now_ms += 10500;
    assert_string_equal(
        fixture_do(&fixture, (struct lobby_request){decide_forfeit, .seat = 1, .reason = END_TIME}),
        "END 7 winner=2 reason=time clocks=0,10000\n");
    assert_no_deadline(&fixture);
    fixture_close(&fixture);
}

TEST(a_game_that_nobody_starts_is_called_off)
{
    struct fixture fixture;
    fixture_start(&fixture, "clock=10s+0");
    assert_deadline(&fixture, 5000, 1, END_ABORTED);
    fixture_play(&fixture, "h8");
    assert_deadline(&fixture, 10000, 2, END_ABORTED);
    fixture_close(&fixture);
}

TEST(lag_is_given_back_but_earns_nothing)
{
    struct fixture fixture;
    fixture_start(&fixture, "clock=10s+0");
    fixture_play(&fixture, "h8 h9");
    fixture.lobby.stopwatch.lag_ms = 300;
    assert_deadline(&fixture, 10300, 1, END_TIME);
    assert_contains(play_after(&fixture, 1000, "a1"), "clocks=9300,10000");
    fixture.lobby.stopwatch.lag_ms = 300;
    assert_contains(play_after(&fixture, 100, "a2"), "clocks=9300,10000");
    fixture_close(&fixture);
}

TEST(a_stopped_clock_keeps_what_was_used)
{
    struct fixture fixture;
    fixture_start(&fixture, "clock=10s+0");
    fixture_play(&fixture, "h8 h9");
    clock_run(&fixture.lobby, false, fixture.moment.now_ms += 1000);
    assert_no_deadline(&fixture);
    clock_run(&fixture.lobby, true, fixture.moment.now_ms += 60000);
    assert_contains(play_after(&fixture, 500, "a1"), "clocks=8500,10000");
    fixture_close(&fixture);
}

TEST(an_undo_charges_the_turn_that_it_interrupts)
{
    struct fixture fixture;
    fixture_start(&fixture, "clock=10s+1");
    fixture_play(&fixture, "h8 h9");
    fixture.moment.now_ms += 2000;
    fixture_do(&fixture, asking(BOB, PROPOSAL_UNDO));
    assert_contains(fixture_do(&fixture, asking(ANN, PROPOSAL_UNDO)),
                    "seat=2 do=move clocks=8000,10000\n");
    fixture_close(&fixture);
}

TEST(grace_runs_only_while_someone_waits)
{
    struct fixture fixture;
    fixture_start(&fixture, "");
    fixture_play(&fixture, "h8");
    assert_no_deadline(&fixture);
    clock_set_away(&fixture.lobby, ANN, true, fixture.moment.now_ms);
    assert_deadline(&fixture, 3000, 1, END_ABANDONED);
    clock_set_away(&fixture.lobby, BOB, true, fixture.moment.now_ms += 1000);
    assert_no_deadline(&fixture);
    clock_set_away(&fixture.lobby, BOB, false, fixture.moment.now_ms += 60000);
    assert_deadline(&fixture, 3000, 1, END_ABANDONED);
    fixture_close(&fixture);
}

TEST(a_game_against_the_ai_just_waits)
{
    struct fixture fixture;
    fixture_open(&fixture, "first=1");
    fixture_do(&fixture, joining(ANN));
    fixture_do(&fixture, adding_ai(1, NO_SEAT));
    fixture_play(&fixture, "h8 h9");
    clock_set_away(&fixture.lobby, ANN, true, fixture.moment.now_ms);
    assert_false(clock_is_attended(&fixture.lobby));
    assert_no_deadline(&fixture);
    fixture_close(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_clock_runs_before_its_owners_first_move),
        cmocka_unit_test(a_flag_loses_with_nothing_on_the_clock),
        cmocka_unit_test(a_game_that_nobody_starts_is_called_off),
        cmocka_unit_test(lag_is_given_back_but_earns_nothing),
        cmocka_unit_test(a_stopped_clock_keeps_what_was_used),
        cmocka_unit_test(an_undo_charges_the_turn_that_it_interrupts),
        cmocka_unit_test(grace_runs_only_while_someone_waits),
        cmocka_unit_test(a_game_against_the_ai_just_waits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

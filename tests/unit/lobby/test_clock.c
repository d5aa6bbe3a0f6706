#include "tests/support/test.h"
#include "tests/unit/lobby/fixture.h"

static const struct timeouts PATIENCE = {
    .first_move_ms = 5000, .away_ms = 3000, .rated_move_ms = 2000};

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

static const char *undo_after(struct fixture *fixture, int64_t ms, int asker)
{
    fixture_do(fixture, asking(asker, PROPOSAL_UNDO));
    fixture->moment.now_ms += ms;
    return fixture_do(fixture, asking(ANN + BOB - asker, PROPOSAL_UNDO));
}

TEST(an_undo_takes_the_increments_back_and_only_the_asker_pays)
{
    struct fixture fixture;
    fixture_start(&fixture, "clock=20s+5");
    fixture_play(&fixture, "h8 h9");
    assert_contains(play_after(&fixture, 1000, "a1"), "clocks=24000,20000\n");
    assert_contains(undo_after(&fixture, 7000, ANN), "clocks=19000,20000\n");
    play_after(&fixture, 3000, "a1");
    assert_contains(play_after(&fixture, 9000, "a2"), "clocks=21000,16000\n");
    assert_contains(undo_after(&fixture, 2000, ANN), "clocks=14000,20000\n");
    fixture_close(&fixture);
}

TEST(granting_an_undo_does_not_win_on_time)
{
    struct fixture fixture;
    fixture_start(&fixture, "clock=2s+5");
    fixture_play(&fixture, "h8 h9 a1 a2");
    assert_contains(undo_after(&fixture, 4000, ANN), "clocks=1000,2000\n");
    fixture_close(&fixture);
}

TEST(a_proposed_opening_is_answered_on_the_clock)
{
    struct fixture fixture;
    fixture_start(&fixture, "clock=10s+0 opening=swap2");
    assert_contains(fixture_play(&fixture, "h8 h9 h10"), "clocks=10000,10000\n");
    assert_deadline(&fixture, 10000, 2, END_TIME);
    fixture_close(&fixture);
}

TEST(an_opening_binds_nobody_who_was_away_from_the_start)
{
    struct fixture fixture;
    fixture_open(&fixture, "clock=1s+0 opening=swap2 first=2 rated=yes");
    fixture_do(&fixture, joining(ANN));
    clock_set_away(&fixture.lobby, ANN, true, fixture.moment.now_ms);
    fixture_do(&fixture, joining(BOB));
    fixture_play(&fixture, "h8 h9 h10");
    assert_false(lobby_seat_is_engaged(&fixture.lobby, 1));
    fixture_close(&fixture);
}

TEST(a_rated_move_has_a_limit_which_going_away_does_not_stop)
{
    struct fixture fixture;
    fixture_start(&fixture, "rated=yes");
    assert_deadline(&fixture, 5000, 1, END_ABORTED);
    fixture_play(&fixture, "h8 h9");
    assert_deadline(&fixture, 2000, 1, END_TIME);
    clock_set_away(&fixture.lobby, BOB, true, fixture.moment.now_ms);
    clock_set_away(&fixture.lobby, ANN, true, fixture.moment.now_ms);
    clock_update(&fixture.lobby, NULL, fixture.moment.now_ms += 500);
    assert_deadline(&fixture, 1500, 1, END_TIME);
    fixture_close(&fixture);
}

TEST(the_ai_never_loses_by_waiting_for_a_thread)
{
    struct fixture fixture;
    fixture_open(&fixture, "clock=2s+0 first=1");
    fixture_do(&fixture, joining(ANN));
    fixture_do(&fixture, adding_ai(10, NO_SEAT));
    fixture_play(&fixture, "h8 h9 a1");
    assert_no_deadline(&fixture);
    assert_contains(play_after(&fixture, 50, "a2"), "clocks=2000,1950\n");
    fixture_play(&fixture, "b1");
    assert_contains(play_after(&fixture, 60000, "b2"), "clocks=2000,1755\n");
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
        cmocka_unit_test(an_undo_takes_the_increments_back_and_only_the_asker_pays),
        cmocka_unit_test(granting_an_undo_does_not_win_on_time),
        cmocka_unit_test(a_proposed_opening_is_answered_on_the_clock),
        cmocka_unit_test(an_opening_binds_nobody_who_was_away_from_the_start),
        cmocka_unit_test(a_rated_move_has_a_limit_which_going_away_does_not_stop),
        cmocka_unit_test(the_ai_never_loses_by_waiting_for_a_thread),
        cmocka_unit_test(grace_runs_only_while_someone_waits),
        cmocka_unit_test(a_game_against_the_ai_just_waits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

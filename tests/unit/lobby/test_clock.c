#include "tests/support/test.h"
#include "tests/unit/lobby/table.h"

static const struct patience PATIENCE = {.first_move_ms = 5000, .away_ms = 3000};

static const char *play_after(struct table *table, int64_t ms, const char *words)
{
    table->moment.now_ms += ms;
    return table_play(table, words);
}

static void assert_deadline(const struct table *table, int64_t in_ms, int seat,
                            enum end_reason reason)
{
    struct deadline deadline = clock_deadline(&table->lobby, PATIENCE);
    assert_int_equal(deadline.at_ms - table->moment.now_ms, in_ms);
    assert_int_equal(deadline.seat, seat);
    assert_int_equal(deadline.reason, reason);
}

static void assert_no_deadline(const struct table *table)
{
    assert_int_equal(clock_deadline(&table->lobby, PATIENCE).at_ms, NEVER_MS);
}

TEST(no_clock_runs_before_its_owners_first_move)
{
    struct table table;
    table_start(&table, "clock=10s+2");
    assert_contains(play_after(&table, 3000, "h8"), "clocks=10000,10000 ticking=no\n");
    assert_contains(play_after(&table, 3000, "h9"), "clocks=10000,10000\n");
    assert_contains(play_after(&table, 3000, "h10"), "clocks=9000,10000\n");
    table.moment.now_ms += 400;
    assert_contains(table_snapshot(&table), "clocks=9000,9600\n");
    assert_deadline(&table, 9600, 2, END_TIME);
    table_close(&table);
}

TEST(a_flag_loses_with_nothing_on_the_clock)
{
    struct table table;
    table_start(&table, "clock=10s+2");
    table_play(&table, "h8 h9");
    table.moment.now_ms += 10500;
    assert_string_equal(
        table_do(&table, (struct request){REQUEST_FORFEIT, .seat = 1, .reason = END_TIME}),
        "END 7 winner=2 reason=time clocks=0,10000\n");
    assert_no_deadline(&table);
    table_close(&table);
}

TEST(a_game_that_nobody_starts_is_called_off)
{
    struct table table;
    table_start(&table, "clock=10s+0");
    assert_deadline(&table, 5000, 1, END_ABORTED);
    table_play(&table, "h8");
    assert_deadline(&table, 10000, 2, END_ABORTED);
    table_close(&table);
}

TEST(lag_is_given_back_but_earns_nothing)
{
    struct table table;
    table_start(&table, "clock=10s+0");
    table_play(&table, "h8 h9");
    table.lobby.stopwatch.lag_ms = 300;
    assert_deadline(&table, 10300, 1, END_TIME);
    assert_contains(play_after(&table, 1000, "a1"), "clocks=9300,10000");
    table.lobby.stopwatch.lag_ms = 300;
    assert_contains(play_after(&table, 100, "a2"), "clocks=9300,10000");
    table_close(&table);
}

TEST(a_stopped_clock_keeps_what_was_used)
{
    struct table table;
    table_start(&table, "clock=10s+0");
    table_play(&table, "h8 h9");
    clock_run(&table.lobby, false, table.moment.now_ms += 1000);
    assert_no_deadline(&table);
    clock_run(&table.lobby, true, table.moment.now_ms += 60000);
    assert_contains(play_after(&table, 500, "a1"), "clocks=8500,10000");
    table_close(&table);
}

TEST(an_undo_charges_the_turn_that_it_interrupts)
{
    struct table table;
    table_start(&table, "clock=10s+1");
    table_play(&table, "h8 h9");
    table.moment.now_ms += 2000;
    table_do(&table, asking(BOB, PROPOSAL_UNDO));
    assert_contains(table_do(&table, asking(ANN, PROPOSAL_UNDO)),
                    "seat=2 do=move clocks=8000,10000\n");
    table_close(&table);
}

TEST(grace_runs_only_while_someone_waits)
{
    struct table table;
    table_start(&table, "");
    table_play(&table, "h8");
    assert_no_deadline(&table);
    clock_set_away(&table.lobby, ANN, true, table.moment.now_ms);
    assert_deadline(&table, 3000, 1, END_ABANDONED);
    clock_set_away(&table.lobby, BOB, true, table.moment.now_ms += 1000);
    assert_no_deadline(&table);
    clock_set_away(&table.lobby, BOB, false, table.moment.now_ms += 60000);
    assert_deadline(&table, 3000, 1, END_ABANDONED);
    table_close(&table);
}

TEST(a_game_against_the_ai_just_waits)
{
    struct table table;
    table_open(&table, "first=1");
    table_do(&table, joining(ANN));
    table_do(&table, adding_ai(1, NO_SEAT));
    table_play(&table, "h8 h9");
    clock_set_away(&table.lobby, ANN, true, table.moment.now_ms);
    assert_false(clock_is_attended(&table.lobby));
    assert_no_deadline(&table);
    table_close(&table);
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

#include <stdio.h>

#include "common/base/memory.h"
#include "server/tournament/export.h"
#include "server/tournament/journal.h"
#include "server/tournament/standings.h"
#include "tests/support/test.h"
#include "tests/unit/tournament/fixture.h"

static void assert_refused(const struct event_fixture *event, bool granted, const char *why)
{
    assert_false(granted);
    assert_contains(event->problem.text, why);
}

static void assert_written(const struct event_fixture *event,
                           void (*write)(struct buffer *, const struct tournament *),
                           const char *part)
{
    struct buffer text = {0};
    write(&text, &event->tournament);
    assert_contains(text.bytes, part);
    buffer_free(&text);
}

static void play_round(struct event_fixture *event)
{
    assert_true(event_start_round(event));
    event_finish_round(event);
}

static bool organise(struct event_fixture *event, tournament_decider *kind, const char *name,
                     enum result result)
{
    struct tournament_request request = {kind, ORGANISER, .who.kind = SEAT_AI, .result = result};
    snprintf(request.who.name, NAME_BYTES, "%s", name);
    request.who.ai.level = 4;
    return event_ask(event, request);
}

TEST(a_late_entrant_gets_half_a_point_once_and_only_in_the_first_half)
{
    struct event_fixture *event = event_open(SYSTEM_SWISS, 5, 8);
    play_round(event);
    play_round(event);
    assert_true(event_enter(event, 9));
    assert_true(event_withdraw(event, 9));
    play_round(event);
    assert_true(event_enter(event, 9));
    assert_written(event, csv_write_standings, ",p9,0.5,1.5,0.25,H,U,U\n");
    assert_refused(event, event_enter(event, 10), "too late");
    event_close(event);
}

TEST(a_no_show_is_withdrawn_and_may_come_back_but_one_who_is_removed_may_not)
{
    struct event_fixture *event = event_open(SYSTEM_SWISS, 3, 6);
    assert_true(event_start_round(event));
    event_score(event, 1, RESULT_FORFEIT_LOSS);
    assert_false(tournament_is_entered_by(&event->tournament, 1));
    assert_true(event_enter(event, 1));
    assert_true(tournament_is_entered_by(&event->tournament, 1));
    assert_true(organise(event, tournament_remove, "P1", RESULT_ABSENT));
    assert_refused(event, event_enter(event, 1), "removed you");
    event_close(event);
}

TEST(one_who_leaves_before_the_start_leaves_no_trace)
{
    struct event_fixture *event = event_open(SYSTEM_ROUND_ROBIN, 0, 3);
    assert_true(event_withdraw(event, 1));
    assert_written(event, csv_write_standings, "berger\n1,p2,0,0,0\n2,p3,0,0,0\n");
    assert_true(event_withdraw(event, 2));
    assert_refused(event, event_start_round(event), "at least two");
    event_close(event);
}

TEST(only_the_organiser_starts_a_round_and_only_once)
{
    struct event_fixture *event = event_open(SYSTEM_SWISS, 3, 4);
    struct tournament_request start = {tournament_start_round, .player = 1};
    assert_refused(event, event_ask(event, start), "only the organiser, org,");
    assert_true(event_start_round(event));
    assert_refused(event, event_start_round(event), "still being played");
    event_finish_round(event);
    start = (struct tournament_request){tournament_start_round, .round = 1};
    assert_refused(event, event_ask(event, start), "the next round is 2");
    event_close(event);
}

TEST(a_tournament_that_is_cut_short_finishes_its_round)
{
    struct event_fixture *event = event_open(SYSTEM_SWISS, 3, 4);
    assert_true(event_start_round(event));
    assert_true(organise(event, tournament_cut_short, "", RESULT_ABSENT));
    assert_int_equal(tournament_state(&event->tournament), LOBBY_PLAYING);
    event_finish_round(event);
    assert_refused(event, event_start_round(event), "is over");
    event_close(event);
}

TEST(a_correction_changes_both_scores_and_keeps_what_the_board_said)
{
    struct event_fixture *event = event_open(SYSTEM_SWISS, 1, 3);
    assert_true(event_start_round(event));
    assert_refused(event, organise(event, tournament_correct, "p1", RESULT_LOSS), "still being");
    event_finish_round(event);
    assert_refused(event, organise(event, tournament_correct, "p3", RESULT_LOSS), "has no game");
    assert_refused(event, organise(event, tournament_correct, "p1", RESULT_BYE), "win, draw or");
    assert_true(organise(event, tournament_correct, "p1", RESULT_LOSS));
    assert_int_equal(tournament_slot(&event->tournament, 2, 1)->result, RESULT_WIN);
    assert_int_equal(tournament_slot(&event->tournament, 2, 1)->on_board, RESULT_LOSS);
    event_close(event);
}

TEST(one_who_keeps_coming_and_going_locks_out_nobody_else)
{
    struct event_fixture *event = event_open(SYSTEM_SWISS, 3, 4);
    play_round(event);
    for (int i = 0; i < MAX_ROUNDS; i++)
        assert_true(event_withdraw(event, 1) && event_enter(event, 1));
    assert_true(event_withdraw(event, 1) && event_withdraw(event, 2));
    assert_refused(event, event_enter(event, 1), "at most 63 returns from one player");
    assert_true(event_enter(event, 2) && event_enter(event, 5));
    assert_true(organise(event, tournament_correct, "p1", RESULT_DRAW));
    event_close(event);
}

TEST(in_a_round_robin_one_who_has_withdrawn_forfeits_and_nobody_enters_late)
{
    struct event_fixture *event = event_open(SYSTEM_ROUND_ROBIN, 0, 3);
    play_round(event);
    assert_refused(event, event_enter(event, 4), "once it has started");
    assert_true(event_withdraw(event, 2));
    assert_true(event_start_round(event));
    assert_true(event_ask(event, (struct tournament_request){tournament_walk_over, .entrant = 1}));
    assert_written(event, csv_write_standings, "1,p1,1,2,1,R,X2\n2,p2,1,1,0,W3,F1\n");
    event_close(event);
}

TEST(places_are_limited_and_ais_get_names_of_their_own)
{
    struct event_fixture *event = event_open(SYSTEM_ROUND_ROBIN, 0, 64);
    assert_refused(event, event_enter(event, 65), "at most 64");
    event_close(event);

    event = event_open(SYSTEM_SWISS, 3, 0);
    for (int i = 0; i < MAX_AI_ENTRANTS; i++)
        assert_true(organise(event, tournament_add_ai, "ai-4", RESULT_ABSENT));
    assert_string_equal(event->tournament.entrants[3].who.name, "ai-4c");
    assert_refused(event, organise(event, tournament_add_ai, "ai-4", RESULT_ABSENT), "at most 16");
    event_close(event);
}

TEST(the_game_between_two_players_decides_when_all_else_is_equal)
{
    struct event_fixture *event = event_open(SYSTEM_SWISS, 3, 2);
    struct tournament *tournament = &event->tournament;
    tournament->round = 2;
    tournament->entrants[1].rounds[1] = (struct slot){RESULT_FORFEIT_LOSS, .opponent = 2};
    tournament->entrants[2].rounds[1] = (struct slot){RESULT_FORFEIT_WIN, .opponent = 1};
    tournament->entrants[1].rounds[2].result = RESULT_BYE;
    assert_written(event, csv_write_standings, "\n1,p2,1,2,1,X2,U\n2,p1,1,2,1,F1,B\n");
    tournament->round = 0;
    event_close(event);
}

TEST(names_stay_text_and_in_their_columns)
{
    static const char *const NAMES[] = {"Zoë", "张三", "-A1"};
    struct event_fixture *event = event_open(SYSTEM_SWISS, 2, 3);
    for (int i = 0; i < COUNT_OF(NAMES); i++)
        snprintf(event->tournament.entrants[i + 1].who.name, NAME_BYTES, "%s", NAMES[i]);
    event->tournament.entrants[1].who.rating = 1712;
    play_round(event);
    assert_true(event_start_round(event));
    assert_written(event, csv_write_standings, ",'-A1,1,");
    // clang-format off
    /*  Columns: 5-8       15                                49-52                           81-84 86-89 92-95 */
    assert_written(event, trf_write,
        "012 Club night\n042 2023/11/15\n062 3\n092 Individual: Swiss-System\nXXR 2\nXXC white1\n"
        "001    1      Zoe                               1712                             1.0    2     2 w 1\n"
        "001    2      ??                                                                 0.0    3     1 b 0\n"
        "001    3      -A1                                                                1.0    1  0000 - U\n"
        "###    1 is Zoë\n###    2 is 张三\n");
    // clang-format on
    event_close(event);
}

TEST(a_damaged_journal_line_is_refused)
{
    static const char *const LINES[] = {
        "DANCED at=1",
        "WITHDREW entrant=5",
        "WITHDREW",
        "PAIRED pairs=1-2,3-4",
        "SCORED entrant=1 round=1 own=win other=loss",
        "SCORED entrant=2 round=2 own=win other=loss",
        "SCORED entrant=2 round=1 own=playing other=loss",
        "CORRECTED entrant=2 round=1 own=win other=loss",
    };
    struct event_fixture *event = event_open(SYSTEM_SWISS, 3, 4);
    assert_true(event_start_round(event));
    event_score(event, 1, RESULT_WIN);
    for (int i = 0; i < COUNT_OF(LINES); i++) {
        char *line = memory_copy_text(LINES[i]);
        assert_false(tournament_replay(line, &event->replayed, &event->problem));
        free(line);
    }
    event_close(event);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_late_entrant_gets_half_a_point_once_and_only_in_the_first_half),
        cmocka_unit_test(a_no_show_is_withdrawn_and_may_come_back_but_one_who_is_removed_may_not),
        cmocka_unit_test(one_who_leaves_before_the_start_leaves_no_trace),
        cmocka_unit_test(only_the_organiser_starts_a_round_and_only_once),
        cmocka_unit_test(a_tournament_that_is_cut_short_finishes_its_round),
        cmocka_unit_test(a_correction_changes_both_scores_and_keeps_what_the_board_said),
        cmocka_unit_test(one_who_keeps_coming_and_going_locks_out_nobody_else),
        cmocka_unit_test(in_a_round_robin_one_who_has_withdrawn_forfeits_and_nobody_enters_late),
        cmocka_unit_test(places_are_limited_and_ais_get_names_of_their_own),
        cmocka_unit_test(the_game_between_two_players_decides_when_all_else_is_equal),
        cmocka_unit_test(names_stay_text_and_in_their_columns),
        cmocka_unit_test(a_damaged_journal_line_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

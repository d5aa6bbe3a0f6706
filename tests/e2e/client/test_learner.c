/* Help for a learner, and for someone who cannot see the board. */
#include "tests/e2e/client/match.h"

#define LOCAL(...) ARGV(CLIENT, "local", "--names", "ann,bob", "--first", "1", __VA_ARGS__)

/* Long enough to count, and too short for the AI to win. */
#define LOSE "a1\no1\na15\n/resign\n"

TEST(a_skill_is_named_and_kept_for_a_rematch_and_for_playing_on)
{
    assert_run(ARGV(CLIENT, "ai", "--skill", "3", "--as", "black"),
               LOSE "/rematch\n/resign\n/play\n",
               ARGV("ai-skill3 is White", "ai-skill3 is Black", "Lobby 2", "ai-skill3", "!easier"));
    assert_fails(ARGV(CLIENT, "ai", "--skill", "26"), 2, "from 1 to 25");
    assert_fails(ARGV(CLIENT, "ai", "--skill", "2", "--level", "2"), 2, "not both");
}

TEST(a_newcomer_has_black_at_a_low_skill_and_a_loss_is_remembered)
{
    assert_run(ARGV(CLIENT, "ai", "--skill", "auto"), LOSE "/rematch\n",
               ARGV("ann (you) is Black, ai-skill2 is White", "for a first game", "easier: skill 1",
                    "ai-skill1 is Black"));
    assert_run(ARGV(CLIENT, "ai", "--skill", "auto"), "/skills\n", ARGV("ai-skill1", "(yours)"));
}

TEST(the_stride_halves_when_the_results_turn_and_a_win_with_help_moves_nobody_up)
{
    /* With this seed, skill 2 overlooks the row. */
    const char *const *argv = ARGV(CLIENT, "ai", "--skill", "auto", "--seed", "1", "--as", "black");
    assert_run(argv, "h8\n/undo\na1\nb1\nc1\nd1\ne1\n", ARGV("You win", "no hint or undo"));
    assert_run(argv, "a1\nb1\nc1\nd1\ne1\n", ARGV("ai-skill2", "You win", "harder: skill 6"));
    assert_run(argv, LOSE, ARGV("ai-skill6", "easier: skill 4"));
}

TEST(the_menu_takes_numbers_and_whoever_picks_a_level_keeps_it)
{
    struct viewer viewer = viewer_start(ARGV(CLIENT, "--plain"), ROWS, COLUMNS);
    viewer_await(&viewer, "1. Play the computer");
    viewer_type(&viewer, "1\r");
    viewer_await(&viewer, "ai-skill2 is White");
    viewer_type(&viewer, "/ai level=3\r");
    viewer_await(&viewer, "ai-3 is");
    viewer_quit(&viewer);

    viewer = viewer_start(ARGV(CLIENT, "--plain"), ROWS, COLUMNS);
    viewer_await(&viewer, "Quit");
    viewer_type(&viewer, "/ai\r");
    viewer_await(&viewer, "ai-3 is");
    viewer_quit(&viewer);
}

TEST(the_coach_speaks_only_when_asked_to_and_is_remembered)
{
    assert_run(LOCAL("--plain"), "g9\na1\nh8\na3\ni7\n", ARGV("played I7", "!three"));
    assert_run(LOCAL("--plain"), "/coach\ng9\na1\nh8\na3\ni7\n",
               ARGV("played I7", "Coach: Black has an open three, G9 to I7. Block it"));
    assert_run(LOCAL("--from", "h8 g8 i8 a1 j8 a3 k8"), "", ARGV("a four, H8 to K8. Block L8."));
    assert_run(LOCAL("--from", "h8 a1 i8 a3 j8 a5 k8"), "", ARGV("an open four", "cannot block"));
}

TEST(a_hint_and_a_foul_give_their_reasons)
{
    assert_run(LOCAL("--from", "h8 g8 i8 i9 j8 j10 k8"), "/hint\n",
               ARGV("Hint: L8", "It blocks a four, H8 to K8."));
    assert_run(LOCAL("--rule", "renju", "--from", "f8 a1 g8 a3 h6 a5 h7 a7"), "h8\nno\n",
               ARGV("H8 would make a double-three: ", "F8 to H8", "H6 to H8", "anyway?"));
}

TEST(plain_mode_answers_questions_about_the_board)
{
    assert_run(LOCAL("--from", "f8 h8 g8 i9", "--clock", "5+0"),
               "/row 8\n/column i\n/around\n/last\n/threats\n/clock\n/row 16\n",
               ARGV("Row 8: Black F8 G8, White H8.", "Column I: White I9.",
                    "I9 is White. Rising diagonal: White H8 I9.\n", "4. bob played I9.",
                    "Nobody has a threat.\nann has ", "rows are 1 to 15"));
}

TEST(a_terminal_in_plain_mode_is_warned_of_its_time_and_gets_no_large_grid_unasked)
{
    struct viewer viewer =
        viewer_start(LOCAL("--plain", "--from", "h8 i9", "--clock", "25s+0"), ROWS, COLUMNS);
    viewer_await(&viewer, "to move");
    viewer_type(&viewer, "a1\ra2\r");
    viewer_await(&viewer, "seconds left.");
    viewer_type(&viewer, "/draw\r");
    viewer_await(&viewer, "/rematch");
    assert_lacks(viewer.output.bytes, "A B C");
    viewer_type(&viewer, "/board\r");
    viewer_await(&viewer, "A B C");
    viewer_quit(&viewer);
}

TEST(tic_tac_toe_has_x_and_o_in_nine_cells_that_take_clicks)
{
    struct viewer viewer = viewer_start(LOCAL("--size", "3", "--ascii"), ROWS, COLUMNS);
    viewer_await(&viewer, "to move");
    VTermPos lines = viewer_await(&viewer, "---------+---------+---------");
    viewer_type(&viewer, "b2\r");
    viewer_await(&viewer, "|[   X   ]|");
    for (int click = 0; click < 2; click++)
        viewer_click(&viewer, lines.row - 1, lines.col);
    viewer_await(&viewer, "bob played A3");
    assert_true(viewer_await(&viewer, "| O |").row < lines.row);
    viewer_quit(&viewer);
}

TEST(a_long_status_does_not_hide_the_latest_news)
{
    struct viewer viewer =
        viewer_start(LOCAL("--from", "h8 i7 a1 i8 a3 g6 a5 h7 o1 f7 o3 j9"), ROWS, COLUMNS);
    viewer_await(&viewer, "to move");
    for (int i = 0; i < ROWS / 2; i++)
        viewer_type(&viewer, "/say well\r");
    viewer_type(&viewer, "/say the last word\r");
    viewer_await(&viewer, ": the last word");
    viewer_type(&viewer, "/coach\r");
    viewer_await(&viewer, "cannot block");
    assert_contains(viewer.text.bytes, ": the last word");
    viewer_quit(&viewer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(a_skill_is_named_and_kept_for_a_rematch_and_for_playing_on),
        HOME_TEST(a_newcomer_has_black_at_a_low_skill_and_a_loss_is_remembered),
        HOME_TEST(the_stride_halves_when_the_results_turn_and_a_win_with_help_moves_nobody_up),
        HOME_TEST(the_menu_takes_numbers_and_whoever_picks_a_level_keeps_it),
        HOME_TEST(the_coach_speaks_only_when_asked_to_and_is_remembered),
        HOME_TEST(a_hint_and_a_foul_give_their_reasons),
        HOME_TEST(plain_mode_answers_questions_about_the_board),
        HOME_TEST(a_terminal_in_plain_mode_is_warned_of_its_time_and_gets_no_large_grid_unasked),
        HOME_TEST(tic_tac_toe_has_x_and_o_in_nine_cells_that_take_clicks),
        HOME_TEST(a_long_status_does_not_hide_the_latest_news),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

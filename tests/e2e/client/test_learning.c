/* Lessons, puzzles and /rules, in both modes. */
#include <stdio.h>
#include <stdlib.h>

#include "server/exercise/puzzles.h"
#include "tests/e2e/client/viewer.h"

TEST(a_wrong_move_is_refuted_and_a_solved_lesson_is_remembered)
{
    assert_run(ARGV(CLIENT, "learn"), "h8\nz99\npass\nj8\nk8\n/next\n",
               ARGV("Lesson 1 of", "H8 is not an empty point", "not on the board",
                    "a pass solves nothing", "You win!", "this one is solved", "Lesson 2 of"));
    assert_run(ARGV(CLIENT, "learn"), "/learn 3\na1\n/hint\nk9\n/lessons\n/learn 99\n",
               ARGV("Lesson 2 of", "A1 loses: White wins at K9.", "Try K9.", "That stops it!",
                    "Five in a row (done)", "Any direction: /learn 2", "Stop a four (done)",
                    "the lessons are numbered"));
    assert_run(ARGV(CLIENT, "learn", "10"), "i8\n/rules\n",
               ARGV("Forbidden: I8", "I8 would make a double-three", "Double four"));
}

/* Returns the puzzle's number. */
static int await_puzzle(struct process *client, int grade)
{
    char part[32];
    snprintf(part, sizeof part, "grade %d of", grade);
    return (int)strtol(player_await(client, part) + strlen("Puzzle "), NULL, 10);
}

TEST(the_grade_follows_the_results_and_is_kept_and_no_puzzle_repeats)
{
    struct process client = process_start(ARGV(CLIENT, "puzzle"), NULL);
    int first = await_puzzle(&client, 1);
    struct buffer puzzle = {0};
    puzzle_write_position(&puzzle, PUZZLES[first - 1]);
    struct run_result answer =
        process_run(ARGV(PROGRAM_DIR "/fiveline-engine", "solve"), puzzle.bytes);
    peer_send(&client.input, "%s/next", answer.output.bytes + strlen("win "));
    player_await(&client, "You have solved 1 of 1");
    await_puzzle(&client, 2);
    player_kill(&client);

    client = process_start(ARGV(CLIENT, "puzzle"), NULL);
    await_puzzle(&client, 2);
    peer_send(&client.input, "/hint\n/next");
    assert_int_not_equal(await_puzzle(&client, 1), first);
    peer_send(&client.input, "/puzzle rule=renju grade=9\n/next");
    player_await(&client, "Renju");
    assert_int_not_equal(await_puzzle(&client, 9), await_puzzle(&client, 9));
    player_kill(&client);
    run_result_free(&answer);
    buffer_free(&puzzle);
}

TEST(a_win_missed_in_a_game_comes_back_until_it_is_solved)
{
    assert_run(ARGV(CLIENT, "ai", "--level=3", "--as=black", "--from=h8 a1 i8 a15 j8 g8 k8 o1"),
               "b2\n/resign\n", ARGV("played L8"));
    assert_run(ARGV(CLIENT, "puzzle"), "c3\n/next\n",
               ARGV("You had a forced win at move 9", "C3 ", "Puzzle "));
    assert_run(ARGV(CLIENT, "puzzle"), "l8\n", ARGV("From a game of yours", "You win!"));
    assert_run(ARGV(CLIENT, "puzzle"), "", ARGV("Puzzle ", "!game of yours"));
}

TEST(the_full_screen_plays_a_lesson_with_the_keys)
{
    struct viewer viewer = viewer_start(ARGV(CLIENT, "learn", "4"), 24, 80);
    viewer_await(&viewer, "Lesson 4 of");
    viewer_type(&viewer, "a1\r");
    viewer_await(&viewer, "A1 lets the win go");
    viewer_type(&viewer, "\r");
    viewer_await(&viewer, "Your move");
    viewer_type(&viewer, "j8\r");
    viewer_await(&viewer, "White answers F8");
    viewer_type(&viewer, "/hint\r");
    viewer_await(&viewer, "Try ");
    viewer_type(&viewer, "\r");
    viewer_await(&viewer, "You win!");
    viewer_type(&viewer, "\r");
    viewer_await(&viewer, "Lesson 5 of");
    viewer_quit(&viewer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(a_wrong_move_is_refuted_and_a_solved_lesson_is_remembered),
        HOME_TEST(the_grade_follows_the_results_and_is_kept_and_no_puzzle_repeats),
        HOME_TEST(a_win_missed_in_a_game_comes_back_until_it_is_solved),
        HOME_TEST(the_full_screen_plays_a_lesson_with_the_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

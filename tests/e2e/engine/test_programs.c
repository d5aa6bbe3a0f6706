#include <stdio.h>

#include <string.h>

#include "common/base/memory.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

static const char ENGINE[] = PROGRAM_DIR "/fiveline-engine";
static const char PBRAIN[] = PROGRAM_DIR "/pbrain-fiveline";

static void assert_prints(const char *const *argv, const char *input, int status,
                          const char *output)
{
    struct run_result result = process_run(argv, input);
    assert_string_equal(buffer_text(&result.output), output);
    assert_int_equal(result.status, status);
    run_result_free(&result);
}

TEST(each_line_gets_its_answer)
{
    assert_prints(ARGV(ENGINE, "fouls"), "moves=f8,a1,g8,a3,h6,a5,h7,a7\nrule=renju\n", 0,
                  "h8:double-three\n-\n");
    assert_prints(ARGV(ENGINE, "move", "--level=4"),
                  "black=a1,a2,a3,a4 white=b1,b2,b3,b4 turn=white", 0, "b5\n");
    assert_prints(ARGV(ENGINE, "move", "--skill=10"), "black=a1,a2,a3,a4 turn=white", 0, "a5\n");
    assert_prints(ARGV(ENGINE, "solve", "--fours-only"), "black=a1,a2,a3,a4 turn=black\nmoves=h8\n",
                  0, "win a5\nnone\n");
    assert_prints(ARGV(ENGINE, "solve", "--exact"), "size=3 moves=a1\nsize=3 moves=b2,b1,a1\n", 0,
                  "draw b2\nloss\n");
    assert_prints(ARGV(ENGINE, "analyse", "--lines=2", "--ms=100000"),
                  "black=b1,c1,d1,e1 turn=black\nsize=3 moves=a1,b2,a2,a3,c1,b1,b3\n", 0,
                  "a1:100 f1:100\nc2:50 c3:50\n");
    assert_prints(ARGV(ENGINE, "verdict"), "[[0,0,0],[1,0,0],[2,0,0]]\n", 0, "Black\n");
}

TEST(a_game_gives_one_puzzle_and_its_mirror_image_no_other)
{
    assert_prints(ARGV(ENGINE, "puzzles", "h8 a1 i8 a15 j8 o1", "h8 o1 g8 o15 f8 a1", "h8 i9"), "",
                  0, "rule=freestyle size=15 moves=h8,a1,i8,a15,j8,o1 kind=vcf plies=3\n");
    assert_prints(ARGV(ENGINE, "solve"), "moves=h8,a1,i8,a15,j8,o1,g8,f8 kind=vcf plies=1\n", 0,
                  "win k8\n");
    assert_prints(ARGV(ENGINE, "puzzles", "/nowhere/games.txt"), "", 1, "");
}

TEST(even_openings_differ_even_when_turned_or_mirrored)
{
    struct run_result result =
        process_run(ARGV(ENGINE, "openings", "--opening=rif", "--count=30", "--nodes=1"), "");
    int lines = 0;
    for (const char *rest = buffer_text(&result.output); (rest = strchr(rest, '\n')); rest++)
        lines++;
    assert_int_equal(lines, 26);
    run_result_free(&result);
    assert_prints(ARGV(ENGINE, "openings", "--opening=pro"), "", 1, "");
}

TEST(a_bad_line_is_explained_and_the_rest_are_answered)
{
    assert_prints(ARGV(ENGINE, "move", "--level", "4"),
                  "moves=h8,h8\nblack=z9\nblack=a1,a2,a3,a4,a5\nsize=3\n", 1,
                  "error: move 2: h8 already has a stone\n"
                  "error: black: z9 is off the board, which runs from a1 to o15\n"
                  "error: the game is over: a1 is in a winning line\nb2\n");
}

TEST(input_reads_the_same_however_it_was_saved)
{
    assert_prints(ARGV(ENGINE, "move", "--level", "4"), "\xef\xbb\xbfSIZE=3\tk=3 \r\n\r\n size=5\r",
                  0, "b2\nc3\n");
    assert_prints(ARGV(PBRAIN, "--level", "4"), "START 15\r\nBEGIN\r\nEND\r\n", 0, "OK\n7,7\n");
}

TEST(a_line_over_16_mib_gets_one_error)
{
    enum { LENGTH = 17 * 1024 * 1024 };
    char *input = memory_alloc(LENGTH + 100, 1);
    memset(input, 'x', LENGTH);
    snprintf(input + LENGTH, 100, "\nSTART 15\n");
    assert_prints(ARGV(PBRAIN), input, 0, "ERROR the line is longer than 16 MiB\nOK\n");
    snprintf(input + LENGTH, 100, "\nmoves=h8\n");
    assert_prints(ARGV(ENGINE, "fouls"), input, 1, "error: the line is longer than 16 MiB\n-\n");
    free(input);
}

/* It would think for an hour. The OK shows that it has read its way up to the request. */
static struct process start_thinking(void)
{
    struct process pbrain = process_start(ARGV(PBRAIN), NULL);
    peer_send(&pbrain.input, "INFO timeout_turn 3600000\r\nSTART 15 15\r\n"
                             "board\r\n12,8,2\r\n7,7,1\r\n9,6,2\r\ndone\r");
    peer_await(&pbrain.output, "OK");
    return pbrain;
}

TEST(end_stops_the_thinking_silently)
{
    struct process pbrain = start_thinking();
    peer_send(&pbrain.input, "END\r");
    assert_null(peer_read(&pbrain.output));
    assert_int_equal(process_finish(&pbrain, NULL), 0);
}

TEST(yxstop_gets_the_move_at_once_and_does_not_hurry_the_next)
{
    struct process pbrain = start_thinking();
    peer_send(&pbrain.input, "yxquerydatabaseall\n7,7\ndone\nyxstop");
    assert_contains(peer_read(&pbrain.output), ",");
    peer_send(&pbrain.input, "yxstop\nSTART 15\nBOARD\n12,8,2\n7,7,1\n9,6,2\nDONE\nEND");
    peer_await(&pbrain.output, "OK");
    assert_null(peer_read(&pbrain.output));
    assert_int_equal(process_finish(&pbrain, NULL), 0);
}

TEST(a_script_that_ends_with_end_gets_its_move)
{
    struct run_result result =
        process_run(ARGV(PBRAIN, "--ms=400"), "START 15\nBOARD\n12,8,2\n7,7,1\n9,6,2\nDONE\nEND\n");
    assert_contains(buffer_text(&result.output), ",");
    run_result_free(&result);
}

TEST(wrong_usage_exits_with_2)
{
    const char *const *const CASES[] = {
        ARGV(ENGINE),
        ARGV(ENGINE, "fly"),
        ARGV(ENGINE, "move", "--level", "11"),
        ARGV(ENGINE, "move", "--skill", "26"),
        ARGV(ENGINE, "move", "--skill", "3", "--level", "3"),
        ARGV(ENGINE, "move", "--ms"),
        ARGV(ENGINE, "fouls", "--seed=1"),
        ARGV(PBRAIN, "x"),
        ARGV(ENGINE, "match", "level=1"),
        ARGV(ENGINE, "match", "level=1", "level=2", "--games=3"),
    };
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_prints(CASES[i], "", 2, "");
    assert_prints(ARGV(ENGINE, "--version"), "", 0, "fiveline-engine " FIVELINE_VERSION "\n");
}

TEST(a_wrong_option_is_named_with_what_is_wrong)
{
    static const char *const CASES[][3] = {
        {"--colour=red", "--exact", "there is no option --colour here"},
        {"--exact", "-x", "there is no option -x here"},
        {"--exact=4", "--ms=1", "--exact takes no value"},
        {"--exact", "--ms", "--ms needs a value"},
        {"--ms=1", "--ms=2", "--ms is given twice"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        struct run_result result = process_run(ARGV(ENGINE, "solve", CASES[i][0], CASES[i][1]), "");
        assert_contains(buffer_text(&result.errors), CASES[i][2]);
        run_result_free(&result);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_line_gets_its_answer),
        cmocka_unit_test(a_game_gives_one_puzzle_and_its_mirror_image_no_other),
        cmocka_unit_test(even_openings_differ_even_when_turned_or_mirrored),
        cmocka_unit_test(a_bad_line_is_explained_and_the_rest_are_answered),
        cmocka_unit_test(input_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_line_over_16_mib_gets_one_error),
        cmocka_unit_test(end_stops_the_thinking_silently),
        cmocka_unit_test(yxstop_gets_the_move_at_once_and_does_not_hurry_the_next),
        cmocka_unit_test(a_script_that_ends_with_end_gets_its_move),
        cmocka_unit_test(wrong_usage_exits_with_2),
        cmocka_unit_test(a_wrong_option_is_named_with_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

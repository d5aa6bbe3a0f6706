#include <signal.h>

#include "common/base/memory.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static const char ENGINE[] = PROGRAM_DIR "/fiveline-engine";
static const char LEVEL_4_OUTSIDE[] = "'" PROGRAM_DIR "/pbrain-fiveline' --level 4";

static void assert_match(const char *const *argv, int status, const char *report,
                         const char *errors)
{
    struct run_result result = process_run(argv, "");
    assert_contains(buffer_text(&result.errors), errors);
    assert_contains(buffer_text(&result.output), report);
    assert_int_equal(result.status, status);
    run_result_free(&result);
}

TEST(a_level_against_itself_as_a_program_scores_a_half)
{
    assert_match(ARGV(ENGINE, "match", "level=4", LEVEL_4_OUTSIDE, "--games=4", "--rule=renju",
                      "--size=9x8", "--ms=20000"),
                 0, ", 50.0% +/- ", "game 4 of 4");
}

TEST(a_program_is_told_the_rule_and_its_limits)
{
    static const char *const CASES[][2] = {
        {"'" FAKE_ENGINE "' 'INFO rule'", "INFO rule 9\""},
        {"'" FAKE_ENGINE "' 'INFO timeout_match'", "INFO timeout_match 0\""},
        {"'" FAKE_ENGINE "' 'INFO max_memory'", "INFO max_memory 3145728\""},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_match(ARGV(ENGINE, "match", "level=1", CASES[i][0], "--rule=caro5", "--games=2",
                          "--memory-mb=3", "--size=5x4"),
                     1, CASES[i][1], "");
}

TEST(a_strict_program_finishes_a_match_whatever_it_makes_of_restart)
{
    static const char *const PROGRAMS[] = {"'" FAKE_ENGINE "'", "'" FAKE_ENGINE "' no-restart",
                                           "'" FAKE_ENGINE "' deaf"};
    for (int i = 0; i < COUNT_OF(PROGRAMS); i++)
        assert_match(ARGV(ENGINE, "match", "level=1", PROGRAMS[i], "--games=6", "--size=5x4",
                          "--grace=30000"),
                     0, "6 played, 6 scored", "");
}

TEST(the_sequential_test_ends_a_match_early)
{
    assert_match(ARGV(ENGINE, "match", "level=3", "level=1", "--size=4", "--k=3", "--games=9000",
                      "--sprt=0,50"),
                 0, "accepted 50 Elo", "llr");
}

TEST(a_forfeit_is_explained_and_not_scored)
{
    static const char *const CASES[][3] = {
        {"'" FAKE_ENGINE "' crash", "b crashed with signal 9", "--grace=30000"},
        {"'" FAKE_ENGINE "' hang", "b did not answer in time", "--grace=1"},
        {"'" FAKE_ENGINE "' flood", "b wrote 4 MiB without answering", "--grace=30000"},
        {"'" FAKE_ENGINE "' 0,0", "b played a1, but a1 already has a stone", "--grace=30000"},
        {"'" FAKE_ENGINE "' 9,0", "b played 9,0, which is off the board", "--grace=30000"},
        {"'" FAKE_ENGINE "' 'ERROR no'", "b answered \"ERROR no\"", "--grace=30000"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_match(ARGV(ENGINE, "match", "level=1", CASES[i][0], CASES[i][2], "--games=2",
                          "--size=5x4", "--ms=1"),
                     1, "2 played, 0 scored", CASES[i][1]);
    assert_match(ARGV(ENGINE, "match", "level=1", "/no/such/program", "--size=5x4"), 1, "",
                 "could not be run");
}

TEST(a_saved_match_carries_on_with_its_openings)
{
    struct path folder = scratch_make();
    struct path openings = scratch_write(
        &folder, "openings", "Openings\r\n# even\r\n5,-1, 0,0, 2,1\r\n\r\nN6, L4, I4 # far\r\n");
    struct path saved = path_join(&folder, "saved");
    assert_match(ARGV(ENGINE, "match", "level=3", "level=1", "--openings", openings.text, "--save",
                      saved.text, "--games=2"),
                 0, "+2 =0 -0", "game 2 of 2");
    assert_match(ARGV(ENGINE, "match", "level=3", "level=1", "--openings", openings.text, "--save",
                      saved.text, "--games=4"),
                 0, "+4 =0 -0", "game 3 of 4");
    assert_match(ARGV(ENGINE, "match", "level=2", "level=1", "--save", saved.text), 1, "",
                 "not the same match");
    struct buffer games = {0};
    scratch_read(saved.text, &games);
    assert_contains(strstr(games.bytes, "GAME number=4 black=b winner=a"), "moves=n6,l4,i4,");
    assert_contains(games.bytes, "moves=m9,h8,j7,");
    buffer_free(&games);

    openings = scratch_write(&folder, "openings", "h8\nh8 h8\n");
    assert_match(ARGV(ENGINE, "match", "level=1", "level=1", "--openings", openings.text), 1, "",
                 "openings: line 2");
    scratch_remove(&folder);
}

TEST(an_interrupted_match_reports_what_it_has)
{
    struct process match = process_start(
        ARGV("sh", "-c", "exec \"$0\" match level=1 level=1 --size=3 --games=9000000 2>&1", ENGINE),
        NULL);
    peer_await(&match.output, "game 2 of");
    kill(match.pid, SIGINT);
    peer_await(&match.output, "score of a");
    assert_int_equal(process_finish(&match, NULL), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_against_itself_as_a_program_scores_a_half),
        cmocka_unit_test(a_program_is_told_the_rule_and_its_limits),
        cmocka_unit_test(a_strict_program_finishes_a_match_whatever_it_makes_of_restart),
        cmocka_unit_test(the_sequential_test_ends_a_match_early),
        cmocka_unit_test(a_forfeit_is_explained_and_not_scored),
        cmocka_unit_test(a_saved_match_carries_on_with_its_openings),
        cmocka_unit_test(an_interrupted_match_reports_what_it_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

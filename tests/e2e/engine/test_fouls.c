#include <stdio.h>

#include "tests/support/process.h"
#include "tests/support/test.h"
#include "tests/unit/game/tsv.h"

static struct process start_fouls(void)
{
    return process_start(ARGV(PROGRAM_DIR "/fiveline-engine", "fouls"), NULL);
}

static const char *with_commas(char *points)
{
    for (char *space = points; (space = strchr(space, ' '));)
        *space = ',';
    return strcmp(points, "-") == 0 ? "" : points;
}

TEST(the_published_diagrams_agree)
{
    struct process engine = start_fouls();
    struct tsv tsv = tsv_open("renju-fouls.tsv");
    while (tsv_next(&tsv)) {
        peer_send(&engine.input, "rule=renju black=%s white=%s", with_commas(tsv.cells[1]),
                  with_commas(tsv.cells[2]));
        const char *fouls = peer_read(&engine.output);
        bool is_foul = !strstr("five legal", tsv.cells[4]);
        char entry[32];
        snprintf(entry, sizeof entry, "%s:%s", tsv.cells[3], is_foul ? tsv.cells[4] : "");
        assert_containing(fouls, entry, is_foul, __FILE__, __LINE__);
    }
    assert_int_equal(tsv.rows, 232);
    assert_int_equal(process_finish(&engine, NULL), 0);
}

TEST(the_generated_positions_agree)
{
    struct process engine = start_fouls();
    struct tsv tsv = tsv_open("renju-fouls-generated.tsv");
    while (tsv_next(&tsv)) {
        peer_send(&engine.input, "rule=renju moves=%s", tsv.cells[0]);
        assert_string_equal(peer_read(&engine.output), tsv.cells[1]);
    }
    assert_int_equal(tsv.rows, 600);
    assert_int_equal(process_finish(&engine, NULL), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_published_diagrams_agree),
        cmocka_unit_test(the_generated_positions_agree),
    };
    return tsv_data_is_present() ? cmocka_run_group_tests(tests, NULL, NULL) : EXIT_SKIPPED;
}

#include "tests/support/test.h"
#include "tests/unit/five/puzzles.h"

#include <unistd.h>

static const char PUZZLES[] = SHARED_DATA_DIR "/puzzles.tsv";

TEST(every_published_position_is_won_by_fours_or_not_as_published)
{
    FILE *file = fopen(PUZZLES, "r");
    struct five_engine *engine = five_engine_new(16 * TEST_TABLE_BYTES);
    int solved = 0;
    for (struct puzzle puzzle; puzzle_read(file, &puzzle);) {
        if (strcmp(puzzle.kind, "vct") == 0)
            continue;
        struct five_solution solution;
        five_solve(engine, &puzzle.board, puzzle.color, FIVE_FOURS_ONLY, &(struct five_limits){0},
                   &solution);
        bool is_right = solution.verdict == FIVE_NONE;
        if (strcmp(puzzle.kind, "vcf") == 0)
            is_right = boards_line_wins(puzzle.board, puzzle.color, &solution.line) &&
                       puzzle_allows_first(&puzzle, solution.line.moves[0]);
        if (!is_right)
            fail_because("%s is not solved", puzzle.id);
        solved++;
    }
    assert_int_equal(solved, 402 + 55);
    five_engine_free(engine);
    fclose(file);
}

int main(void)
{
    if (access(PUZZLES, R_OK) != 0) {
        printf("skipped: there is no %s\n", PUZZLES);
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_published_position_is_won_by_fours_or_not_as_published),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

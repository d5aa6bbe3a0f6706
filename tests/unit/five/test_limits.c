/* Time and memory. The clock here is not the system's: it runs by the work that is done. */
#include "common/base/memory.h"
#include "common/sys/now.h"
#include "server/engine/five/engine.h"
#include "tests/support/test.h"
#include "tests/unit/five/boards.h"

#include <sys/resource.h>

enum { NODE_US = 10, READING_US = 20, OTHER_MEMORY_KB = 64 << 10 };

static const char MIDDLE_GAME[] = "c3 d5 f4 e6 f6";

static struct five_engine *engine;
static _Atomic int64_t readings;

/* This takes the place of the one in common/sys. */
int64_t now_us(void)
{
    return ++readings * READING_US + (int64_t)engine->search.limits.nodes * NODE_US;
}

static int set_up(void **state)
{
    (void)state;
    engine = five_engine_new(TEST_TABLE_BYTES);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    five_engine_free(engine);
    return 0;
}

static void reset_clock(void)
{
    readings = 0;
    engine->search.limits.nodes = 0;
}

static int64_t us_to_move(const struct board *board, struct five_limits limits)
{
    struct five_choice choice;
    reset_clock();
    five_search(engine, board, WHITE, &limits, &choice);
    assert_true(boards_allow(board, choice.move, WHITE));
    return now_us();
}

TEST(a_search_uses_its_time_and_at_most_a_millisecond_more)
{
    struct board board = boards_from_moves(RULE_RENJU, 15, MIDDLE_GAME);
    for (int64_t ms = 1; ms < 100; ms *= 3) {
        struct five_limits limits = {.ms = ms, .level = FIVE_LEVEL_MAX};
        assert_in_range(us_to_move(&board, limits), ms * MILLISECOND_US, (ms + 1) * MILLISECOND_US);
    }
}

TEST(on_a_clock_some_moves_settle_early_and_others_take_their_time)
{
    struct five_limits limits = {.ms = 40, .level = FIVE_LEVEL_MAX, .saves_time = true};
    int early = 0;
    int late = 0;
    for (int i = 0; i < 20; i++) {
        struct board board = boards_from_moves(RULE_RENJU, 15, "c3 d5");
        board_set(&board, point_at(5 + i % 4, i / 4), BLACK);
        int64_t percent = us_to_move(&board, limits) * 100 / (limits.ms * MILLISECOND_US);
        assert_in_range(percent, 25, 103);
        early += percent < 60;
        late += percent >= 85;
    }
    assert_true(early > 0);
    assert_true(late > 0);
}

TEST(every_kind_of_search_keeps_to_its_time_on_a_crowded_board)
{
    struct random random = {1};
    for (int i = 0; i < 6 * RULE_COUNT; i++) {
        int side = i % 6 ? 15 : MAX_SIDE;
        struct rules rules = rules_usual((enum rule)(i / 6), side, side);
        struct board board = boards_random(&random, &rules, side * (1 + i % 5));
        struct five_limits limits = {.ms = 1 + i % 4, .level = FIVE_LEVEL_MAX - i % 3};
        int64_t latest_us = (limits.ms + 1) * MILLISECOND_US;
        assert_in_range(us_to_move(&board, limits), 0, latest_us);

        struct five_analysis analysis;
        reset_clock();
        five_analyse(engine, &board, BLACK, &limits, FIVE_VARIATIONS_MAX, NULL, NULL, &analysis);
        assert_in_range(now_us(), 0, latest_us);

        struct five_solution solution;
        reset_clock();
        five_solve(engine, &board, BLACK, FIVE_THREES_AND_FOURS, &limits, &solution);
        assert_in_range(now_us(), 0, latest_us);
        assert_in_range(solution.nodes, 0, 100 * readings);
    }
}

static long most_memory_kb(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    usage.ru_maxrss /= 1024;
#endif
    return usage.ru_maxrss;
}

TEST(eight_threads_on_the_largest_board_need_less_than_64_mb_beside_the_table)
{
    long before_kb = most_memory_kb();
    struct five_engine *another = five_engine_new(TEST_TABLE_BYTES);
    struct board board = boards_from_moves(RULE_RENJU, MAX_SIDE, MIDDLE_GAME);
    struct five_choice choice;
    five_search(another, &board, WHITE, &(struct five_limits){.nodes = 5000, .helpers = 7},
                &choice);
    assert_in_range(most_memory_kb() - before_kb, 1, TEST_TABLE_BYTES / 1024 + OTHER_MEMORY_KB);
    five_engine_free(another);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_threads_on_the_largest_board_need_less_than_64_mb_beside_the_table),
        cmocka_unit_test(a_search_uses_its_time_and_at_most_a_millisecond_more),
        cmocka_unit_test(on_a_clock_some_moves_settle_early_and_others_take_their_time),
        cmocka_unit_test(every_kind_of_search_keeps_to_its_time_on_a_crowded_board),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}

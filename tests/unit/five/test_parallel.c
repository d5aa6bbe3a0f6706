#include "server/engine/five/engine.h"
#include "tests/support/test.h"
#include "tests/unit/five/boards.h"

enum { HELPERS = 3 };

static const char MIDDLE_GAME[] = "c3 d5 f4 e6 f6";

static int set_up(void **state)
{
    *state = five_engine_new(0); /* the smallest table, for the threads to collide in */
    return 0;
}

static int tear_down(void **state)
{
    five_engine_free(*state);
    return 0;
}

static struct five_choice choose(struct five_engine *engine, const struct board *board,
                                 struct five_limits limits)
{
    struct five_choice choice;
    five_search(engine, board, BLACK + board->stones % 2, &limits, &choice);
    assert_true(boards_allow(board, choice.move, BLACK + board->stones % 2));
    return choice;
}

TEST(helpers_search_nodes_beyond_the_limit_of_the_main_thread)
{
    struct board board = boards_from_moves(RULE_RENJU, 15, MIDDLE_GAME);
    struct five_limits limits = {.nodes = 20000};
    uint64_t alone = choose(*state, &board, limits).nodes;
    limits.helpers = HELPERS;
    assert_true(choose(*state, &board, limits).nodes > alone);
}

TEST(together_they_find_the_longest_defence)
{
    struct board board =
        boards_from_moves(RULE_FREESTYLE, 15, "a1 e12 b1 f12 c1 g12 o1 l5 o15 l6 a15 l7");
    struct five_choice choice =
        choose(*state, &board, (struct five_limits){.nodes = 20000, .helpers = HELPERS});
    assert_contains("d1 e1", point_name(choice.move).text);
    assert_int_equal(choice.score, 6 - FIVE_SCORE_WIN);
}

TEST(they_all_end_by_the_clock_or_when_stopped)
{
    struct board board = boards_from_moves(RULE_FREESTYLE, 15, MIDDLE_GAME);
    const atomic_bool stop = true;
    choose(*state, &board, (struct five_limits){.ms = 10, .helpers = HELPERS});
    choose(*state, &board, (struct five_limits){.stop = &stop, .helpers = HELPERS});
}

TEST(the_same_helpers_serve_every_search_whatever_its_board)
{
    struct five_engine *engine = *state;
    for (int i = 0; i < 2 * RULE_COUNT; i++) {
        struct board board = boards_from_moves((enum rule)(i / 2), 10 + i, MIDDLE_GAME);
        choose(engine, &board, (struct five_limits){.nodes = 200, .helpers = HELPERS - i % 3});
        assert_int_equal(engine->helpers.count, HELPERS);
    }
}

TEST(a_level_that_must_repeat_takes_no_help)
{
    struct board board = boards_from_moves(RULE_FREESTYLE, 15, MIDDLE_GAME);
    struct five_limits limits = {.level = FIVE_LEVEL_MIN + 1};
    uint64_t alone = choose(*state, &board, limits).nodes;
    limits.helpers = HELPERS;
    assert_int_equal(choose(*state, &board, limits).nodes, alone);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(helpers_search_nodes_beyond_the_limit_of_the_main_thread),
        cmocka_unit_test(together_they_find_the_longest_defence),
        cmocka_unit_test(they_all_end_by_the_clock_or_when_stopped),
        cmocka_unit_test(the_same_helpers_serve_every_search_whatever_its_board),
        cmocka_unit_test(a_level_that_must_repeat_takes_no_help),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}

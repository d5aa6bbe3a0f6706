#include "tests/support/test.h"
#include "tests/unit/five/boards.h"

static struct five_solution solve(const struct board *board, int color, enum five_threats threats)
{
    struct five_engine *engine = five_engine_new(TEST_TABLE_BYTES);
    struct five_solution solution;
    five_solve(engine, board, color, threats, &(struct five_limits){.nodes = 100000}, &solution);
    five_engine_free(engine);
    if (solution.verdict == FIVE_WIN)
        assert_true(boards_line_wins(*board, color, &solution.line));
    return solution;
}

static enum five_verdict by_fours(enum rule rule, const char *black, const char *white, int color)
{
    struct board board = boards_from_stones(rule, 15, black, white);
    return solve(&board, color, FIVE_FOURS_ONLY).verdict;
}

TEST(a_five_in_hand_is_a_line_of_one_move)
{
    struct board board = boards_from_stones(RULE_FREESTYLE, 15, "a1 b1 d1 e1", "h8 h9 h10 h11");
    struct five_solution solution = solve(&board, BLACK, FIVE_THREES_AND_FOURS);
    assert_int_equal(solution.line.length, 1);
    assert_string_equal(point_name(solution.line.moves[0]).text, "c1");
}

TEST(a_broken_four_with_a_three_wins)
{
    assert_int_equal(by_fours(RULE_FREESTYLE, "d8 e8 f8 h9 h10", "c8", BLACK), FIVE_WIN);
}

TEST(a_block_that_makes_a_four_spoils_the_win)
{
    assert_int_equal(by_fours(RULE_FREESTYLE, "d8 e8 f8 h9 h10", "c8 g5 g6 g7", BLACK), FIVE_NONE);
}

TEST(white_wins_by_a_four_whose_block_is_a_foul)
{
    const char *black = "f8 g8 h6 h7 m13";
    assert_int_equal(by_fours(RULE_RENJU, black, "j10 k11 l12", WHITE), FIVE_WIN);
    assert_int_equal(by_fours(RULE_FREESTYLE, black, "j10 k11 l12", WHITE), FIVE_NONE);
}

TEST(black_does_not_win_by_a_double_four_in_renju)
{
    assert_int_equal(by_fours(RULE_STANDARD, "e8 f8 g8 h5 h6 h7", "d8 h4", BLACK), FIVE_WIN);
    assert_int_equal(by_fours(RULE_RENJU, "e8 f8 g8 h5 h6 h7", "d8 h4", BLACK), FIVE_NONE);
}

TEST(in_caro_a_four_between_two_stones_is_not_open)
{
    assert_int_equal(by_fours(RULE_FREESTYLE, "f8 g8 h8", "d8 k8", BLACK), FIVE_WIN);
    assert_int_equal(by_fours(RULE_CARO, "f8 g8 h8", "d8 k8", BLACK), FIVE_NONE);
}

TEST(a_double_three_wins_by_threats_but_not_by_fours)
{
    struct board board = boards_from_stones(RULE_FREESTYLE, 15, "f8 g8 h6 h7", "a1 a15 o1 o15");
    assert_int_equal(solve(&board, BLACK, FIVE_FOURS_ONLY).verdict, FIVE_NONE);
    assert_int_equal(solve(&board, BLACK, FIVE_THREES_AND_FOURS).verdict, FIVE_WIN);
}

TEST(threes_are_too_slow_against_an_open_three)
{
    struct board board = boards_from_stones(RULE_FREESTYLE, 15, "f8 g8 h6 h7", "k13 l13 m13");
    assert_int_equal(solve(&board, BLACK, FIVE_THREES_AND_FOURS).verdict, FIVE_NONE);
}

TEST(a_limit_gives_unknown_and_never_none)
{
    struct board board = boards_from_stones(RULE_FREESTYLE, 15, "f8 g8 h6 h7", "");
    struct five_engine *engine = five_engine_new(TEST_TABLE_BYTES);
    const atomic_bool stop = true;
    const struct five_limits limits[] = {{.nodes = 2}, {.stop = &stop}};
    for (int i = 0; i < 2; i++) {
        struct five_solution solution;
        five_solve(engine, &board, BLACK, FIVE_THREES_AND_FOURS, &limits[i], &solution);
        assert_int_equal(solution.verdict, FIVE_UNKNOWN);
    }
    five_engine_free(engine);
}

TEST(in_caro5_a_five_must_be_neither_shut_in_nor_too_long)
{
    assert_int_equal(by_fours(RULE_CARO5, "f8 g8 h8", "", BLACK), FIVE_WIN);
    assert_int_equal(by_fours(RULE_CARO5, "f8 g8 h8", "d8 k8", BLACK), FIVE_NONE);
    assert_int_equal(by_fours(RULE_CARO, "a8 b8 c8 e8 f8", "", BLACK), FIVE_WIN);
    assert_int_equal(by_fours(RULE_CARO5, "a8 b8 c8 e8 f8", "", BLACK), FIVE_NONE);
}

static bool referee_wins_by_fours(struct board *board, int color);

/* Tries every legal reply. One that leaves a five to be made loses at once. */
static bool referee_finds_no_block(struct board *board, int color)
{
    bool wins = !boards_can_make_five(board, other_color(color));
    for (int i = 0; wins && i < board->rules.width * board->rules.height; i++) {
        struct point at = boards_point_number(board, i);
        if (!boards_allow(board, at, other_color(color)))
            continue;
        board_set(board, at, other_color(color));
        wins = referee_wins_by_fours(board, color);
        board_set(board, at, NO_STONE);
    }
    return wins;
}

static bool referee_wins_by_fours(struct board *board, int color)
{
    bool wins = boards_can_make_five(board, color);
    for (int i = 0; !wins && i < board->rules.width * board->rules.height; i++) {
        struct point at = boards_point_number(board, i);
        if (!boards_allow(board, at, color))
            continue;
        board_set(board, at, color);
        wins = boards_can_make_five(board, color) && referee_finds_no_block(board, color);
        board_set(board, at, NO_STONE);
    }
    return wins;
}

TEST(wins_by_fours_are_those_that_trying_every_move_finds)
{
    struct five_engine *engine = five_engine_new(TEST_TABLE_BYTES);
    struct random random = {1};
    int wins = 0;
    for (int i = 0; i < 30 * RULE_COUNT; i++) {
        struct rules rules = rules_usual((enum rule)(i / 30), 7, 7);
        struct board board = boards_random(&random, &rules, 22);
        int color = BLACK + i % 2;
        struct five_solution solution;
        five_solve(engine, &board, color, FIVE_FOURS_ONLY, &(struct five_limits){0}, &solution);
        assert_int_equal(solution.verdict,
                         referee_wins_by_fours(&board, color) ? FIVE_WIN : FIVE_NONE);
        wins += solution.verdict == FIVE_WIN;
    }
    assert_in_range(wins, 15, 25 * RULE_COUNT);
    five_engine_free(engine);
}

/* After the first move of a win, every legal reply must leave a win. */
static void assert_no_defence(struct five_engine *engine, struct board board, int color,
                              struct point first)
{
    board_set(&board, first, color);
    for (int i = 0; i < board.rules.width * board.rules.height; i++) {
        struct point reply = boards_point_number(&board, i);
        if (!boards_allow(&board, reply, other_color(color)))
            continue;
        assert_false(board_line_through(&board, reply, other_color(color), NULL));
        board_set(&board, reply, other_color(color));
        struct five_solution solution;
        five_solve(engine, &board, color, FIVE_THREES_AND_FOURS, &(struct five_limits){0},
                   &solution);
        assert_int_equal(solution.verdict, FIVE_WIN);
        assert_true(boards_line_wins(board, color, &solution.line));
        board_set(&board, reply, NO_STONE);
    }
}

TEST(a_win_by_threats_holds_against_every_defence)
{
    struct five_engine *engine = five_engine_new(TEST_TABLE_BYTES);
    const struct five_limits limits = {.nodes = 1000};
    struct random random = {2};
    for (int wins = 0; wins < 6 * RULE_COUNT;) {
        struct rules rules = rules_usual((enum rule)(wins / 6), 9, 9);
        struct board board = boards_random(&random, &rules, 20);
        int color = BLACK + wins % 2;
        struct five_solution solution;
        five_solve(engine, &board, color, FIVE_FOURS_ONLY, &limits, &solution);
        if (solution.verdict != FIVE_NONE)
            continue;
        five_solve(engine, &board, color, FIVE_THREES_AND_FOURS, &limits, &solution);
        if (solution.verdict != FIVE_WIN)
            continue;
        assert_true(boards_line_wins(board, color, &solution.line));
        assert_no_defence(engine, board, color, solution.line.moves[0]);
        wins++;
    }
    five_engine_free(engine);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_five_in_hand_is_a_line_of_one_move),
        cmocka_unit_test(a_broken_four_with_a_three_wins),
        cmocka_unit_test(a_block_that_makes_a_four_spoils_the_win),
        cmocka_unit_test(white_wins_by_a_four_whose_block_is_a_foul),
        cmocka_unit_test(black_does_not_win_by_a_double_four_in_renju),
        cmocka_unit_test(in_caro_a_four_between_two_stones_is_not_open),
        cmocka_unit_test(a_double_three_wins_by_threats_but_not_by_fours),
        cmocka_unit_test(threes_are_too_slow_against_an_open_three),
        cmocka_unit_test(a_limit_gives_unknown_and_never_none),
        cmocka_unit_test(in_caro5_a_five_must_be_neither_shut_in_nor_too_long),
        cmocka_unit_test(wins_by_fours_are_those_that_trying_every_move_finds),
        cmocka_unit_test(a_win_by_threats_holds_against_every_defence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

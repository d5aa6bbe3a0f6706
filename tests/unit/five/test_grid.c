/* Holds the engine's incremental board to the referee's plain one. */
#include "common/base/memory.h"
#include "common/game/renju.h"
#include "server/engine/five/threat.h"
#include "tests/support/test.h"
#include "tests/unit/five/boards.h"

static const struct point SIZES[] = {{5, 5}, {12, 3}, {4, 13}, {9, 9}, {11, 8}};

typedef void cell_check(struct grid *grid, struct board *board, struct point at);

static void check_every_empty_point(struct grid *grid, struct board *board, cell_check *check)
{
    for (int i = 0; i < board->rules.width * board->rules.height; i++) {
        struct point at = boards_point_number(board, i);
        assert_int_equal(grid->spots[grid_cell(grid, at)], board_get(board, at));
        if (board_get(board, at) == NO_STONE)
            check(grid, board, at);
    }
}

/* Mostly one colour's stones, for many threats, and now and then one taken back. Nobody wins. */
static void wander(struct grid *grid, struct board *board, struct random *random, int favourite)
{
    if (grid->ply > 0 && random_below(random, 6) == 0) {
        board_set(board, grid_point(grid, grid->moves[grid->ply - 1].cell), NO_STONE);
        grid_undo(grid);
        return;
    }
    int area = board->rules.width * board->rules.height;
    struct point at = boards_point_number(board, random_below(random, area));
    int color = random_below(random, 4) ? favourite : other_color(favourite);
    if (board_get(board, at) != NO_STONE || board_line_through(board, at, color, NULL))
        return;
    board_set(board, at, color);
    grid_play(grid, grid_cell(grid, at), color - BLACK);
}

static void check_random_games(enum rule rule, int games, cell_check *check)
{
    struct grid *grid = memory_alloc(1, sizeof *grid);
    struct random random = {rule};
    for (int game = 0; game < games; game++) {
        struct point size = SIZES[game % COUNT_OF(SIZES)];
        struct rules rules = {rule, size.x, size.y, DEFAULT_K, 2};
        struct board board;
        board_init(&board, &rules);
        grid_clear(grid, &rules);
        for (int turn = 0; turn < size.x * size.y; turn++) {
            wander(grid, &board, &random, game % 3 ? BLACK : WHITE);
            check_every_empty_point(grid, &board, check);
        }
    }
    free(grid);
}

static void check_five(struct grid *grid, struct board *board, struct point at)
{
    for (int color = BLACK; color <= WHITE; color++)
        assert_int_equal(grid->threats[grid_cell(grid, at)][color - BLACK] == THREAT_FIVE,
                         board_line_through(board, at, color, NULL));
}

TEST(a_five_is_where_the_referee_sees_a_win)
{
    for (enum rule rule = 0; rule < RULE_COUNT; rule++)
        check_random_games(rule, 40, check_five);
}

static void check_foul(struct grid *grid, struct board *board, struct point at)
{
    assert_int_equal(grid_is_foul(grid, grid_cell(grid, at), NULL),
                     renju_foul(board, at) != FOUL_NONE);
}

TEST(a_foul_is_where_the_referee_sees_one)
{
    check_random_games(RULE_RENJU, 250, check_foul);
}

TEST(the_two_agree_even_where_threes_hang_on_each_other_without_end)
{
    struct grid *grid = memory_alloc(1, sizeof *grid);
    struct board board = boards_from_moves(RULE_RENJU, 40, "");
    for (int i = 0; i < 40 * 40; i++) {
        struct point at = boards_point_number(&board, i);
        if (at.x % 7 < 2)
            board_set(&board, at, BLACK);
    }
    grid_load(grid, &board);
    check_every_empty_point(grid, &board, check_foul);
    free(grid);
}

static bool one_stone_stops_every_five(struct board *board, int color)
{
    bool stops = false;
    for (int i = 0; i < board->rules.width * board->rules.height && !stops; i++) {
        struct point at = boards_point_number(board, i);
        if (board_get(board, at) != NO_STONE)
            continue;
        board_set(board, at, other_color(color));
        stops = !boards_can_make_five(board, color);
        board_set(board, at, NO_STONE);
    }
    return stops;
}

static void check_four(struct grid *grid, struct board *board, struct point at)
{
    for (int color = BLACK; color <= WHITE; color++) {
        if (grid_has(grid, color - BLACK, THREAT_FIVE))
            continue;
        enum threat threat = grid->threats[grid_cell(grid, at)][color - BLACK];
        board_set(board, at, color);
        assert_int_equal(threat >= THREAT_FOUR, boards_can_make_five(board, color));
        if (threat >= THREAT_FOUR)
            assert_int_equal(threat != THREAT_OPEN_FOUR, one_stone_stops_every_five(board, color));
        board_set(board, at, NO_STONE);
    }
}

TEST(a_four_threatens_a_five_and_an_open_one_cannot_be_stopped)
{
    for (enum rule rule = 0; rule < RULE_COUNT; rule++)
        check_random_games(rule, 5, check_four);
}

static void check_sets(struct grid *grid, struct board *board, struct point at)
{
    (void)board;
    int cell = grid_cell(grid, at);
    bool is_relevant = grid_relevant(grid)->words[cell_word(cell)] & cell_bit(cell);
    assert_int_equal(is_relevant, shape_is_relevant(grid->shapes[cell]));
    for (int side = 0; side < SIDE_COUNT; side++) {
        enum threat threat = grid->threats[cell][side];
        if (threat == THREAT_NONE)
            continue;
        struct cell_list list;
        cell_list_clear(&list);
        threat_list(grid, side, threat, threat, &list);
        assert_true(cell_list_has(&list, cell));
        assert_int_equal(list.count, grid->threat_counts[side][threat]);
    }
}

TEST(the_sets_and_counts_follow_the_cells)
{
    check_random_games(RULE_FREESTYLE, 20, check_sets);
}

static void check_patterns(struct grid *grid, struct board *board, struct point at)
{
    (void)board;
    int cell = grid_cell(grid, at);
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        int pattern = grid->patterns[cell].along[direction];
        uint64_t window = grid_window(grid, cell, direction);
        assert_int_equal(pattern_is_diagonal(pattern),
                         DIRECTIONS[direction].x && DIRECTIONS[direction].y);
        assert_int_equal(grid->pattern_table.pairs[pattern], shape_pair(&grid->table, window));
        for (int side = 0; side < SIDE_COUNT; side++)
            assert_int_equal(grid->pattern_table.views[pattern][side],
                             shape_view(&grid->table, window, side));
    }
}

TEST(the_patterns_follow_the_lines)
{
    for (enum rule rule = 0; rule < RULE_COUNT; rule++)
        check_random_games(rule, 10, check_patterns);
}

TEST(the_largest_board_is_right_into_its_corners)
{
    struct grid *grid = memory_alloc(1, sizeof *grid);
    struct board board = boards_from_stones(RULE_STANDARD, MAX_SIDE,
                                            "cv100 cu99 ct98 cs97 a100 b99 c98 d97 cu1 cv1 a2 b2",
                                            "cv2 cu3 ct4 cs5 a1 b1 c1 d1 cv96 cv97 cv98 cv99");
    grid_load(grid, &board);
    check_every_empty_point(grid, &board, check_five);
    assert_int_equal(grid->threat_counts[SIDE_BLACK][THREAT_FIVE], 2);
    assert_int_equal(grid->threat_counts[SIDE_WHITE][THREAT_FIVE], 3);
    free(grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_five_is_where_the_referee_sees_a_win),
        cmocka_unit_test(a_foul_is_where_the_referee_sees_one),
        cmocka_unit_test(the_two_agree_even_where_threes_hang_on_each_other_without_end),
        cmocka_unit_test(a_four_threatens_a_five_and_an_open_one_cannot_be_stopped),
        cmocka_unit_test(the_sets_and_counts_follow_the_cells),
        cmocka_unit_test(the_patterns_follow_the_lines),
        cmocka_unit_test(the_largest_board_is_right_into_its_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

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

static int count_for_both(uint32_t shapes, enum shape least)
{
    return shape_count(shapes, SIDE_BLACK, least) + shape_count(shapes, SIDE_WHITE, least);
}

static void check_sets(struct grid *grid, struct board *board, struct point at)
{
    (void)board;
    int cell = grid_cell(grid, at);
    const struct grid_relevant *relevant = grid_relevant(grid);
    int times_listed = 0;
    for (int i = 0; i < relevant->count; i++) {
        assert_true(grid_is_empty(grid, relevant->cells[i]));
        times_listed += relevant->cells[i] == cell;
    }
    int open_twos = count_for_both(grid_shapes(grid, cell), SHAPE_OPEN_TWO);
    assert_int_equal(times_listed, open_twos > 0);
    assert_int_equal(grid_is_sharp(grid, cell),
                     open_twos > 1 || count_for_both(grid_shapes(grid, cell), SHAPE_THREE));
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
    uint64_t tally = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        int pattern = grid->crossings[cell].patterns.along[direction];
        uint64_t window = grid_window(grid, cell, direction);
        assert_int_equal(pattern_is_diagonal(pattern),
                         DIRECTIONS[direction].x && DIRECTIONS[direction].y);
        assert_int_equal(grid->pattern_table.pairs[pattern], shape_pair(&grid->table, window));
        for (int side = 0; side < SIDE_COUNT; side++)
            assert_int_equal(grid->pattern_table.views[pattern][side],
                             shape_view(&grid->table, window, side));
        tally += grid->tally_table.by_pair[shape_pair(&grid->table, window)];
    }
    assert_int_equal(grid->crossings[cell].tally, tally);
}

TEST(the_patterns_follow_the_lines)
{
    for (enum rule rule = 0; rule < RULE_COUNT; rule++)
        check_random_games(rule, 10, check_patterns);
}

TEST(each_choice_of_four_grades_is_a_combination_of_its_own_in_any_order)
{
    static const enum shape GRADES[] = {SHAPE_ONE,           SHAPE_TWO,   SHAPE_OPEN_TWO,
                                        SHAPE_WIDE_OPEN_TWO, SHAPE_THREE, SHAPE_OPEN_THREE,
                                        SHAPE_FIVE};
    const int grades = COUNT_OF(GRADES);
    struct tally_table table;
    tally_table_init(&table);
    int choices[COMBINATION_COUNT] = {0}; /* how many of each grade, three bits each */
    for (int number = 0; number < grades * grades * grades * grades; number++) {
        uint64_t tally = 0;
        int choice = 0;
        for (int line = 0, rest = number; line < DIRECTION_COUNT; line++, rest /= grades) {
            tally += table.by_pair[SHAPE_FIVE | GRADES[rest % grades] << SHAPE_BITS];
            choice += 1 << 3 * (rest % grades);
        }
        int *known = &choices[tally_combination(&table, tally, SIDE_WHITE)];
        assert_true(*known == 0 || *known == choice);
        *known = choice;
        assert_int_equal(tally_combination(&table, tally, SIDE_BLACK), COMBINATION_COUNT - 1);
    }
}

TEST(the_tension_counts_a_double_three_only_where_it_is_no_foul)
{
    static const struct {
        enum rule rule;
        const char *black;
        enum danger danger; /* to white */
        enum means means;   /* of black */
    } CASES[] = {
        {RULE_FREESTYLE, "h8 i8", DANGER_NONE, MEANS_NONE},
        {RULE_FREESTYLE, "a1 b1 c1", DANGER_NONE, MEANS_FOUR},
        {RULE_FREESTYLE, "h8 i8 j9 j10", DANGER_FORK, MEANS_FORK},
        {RULE_RENJU, "h8 i8 j9 j10", DANGER_NONE, MEANS_NONE},
        {RULE_RENJU, "a8 b8 c8 d9 d10", DANGER_FORK, MEANS_FORK},
        {RULE_RENJU, "h8 i8 j8", DANGER_THREE, MEANS_FOUR},
    };
    struct grid *grid = memory_alloc(1, sizeof *grid);
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        struct board board = boards_from_stones(CASES[i].rule, 15, CASES[i].black, "o15");
        grid_load(grid, &board);
        assert_int_equal(threat_tension(grid, SIDE_WHITE), CASES[i].danger * MEANS_COUNT);
        assert_int_equal(threat_tension(grid, SIDE_BLACK), CASES[i].means);
    }
    free(grid);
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
        cmocka_unit_test(each_choice_of_four_grades_is_a_combination_of_its_own_in_any_order),
        cmocka_unit_test(the_tension_counts_a_double_three_only_where_it_is_no_foul),
        cmocka_unit_test(the_largest_board_is_right_into_its_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

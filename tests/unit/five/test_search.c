#include "tests/support/test.h"
#include "tests/unit/five/boards.h"

#include <pthread.h>
#include <stdio.h>

enum { TOP_LEVEL_NODES = 3000 };

static const char MIDDLE_GAME[] = "c3 d5 f4 e6 f6";

static struct five_choice choose(struct five_engine *engine, const struct board *board, int color,
                                 struct five_limits limits)
{
    struct five_choice choice;
    five_search(engine, board, color, &limits, &choice);
    return choice;
}

static struct five_choice choose_afresh(const struct board *board, int color,
                                        struct five_limits limits)
{
    struct five_engine *engine = five_engine_new(TEST_TABLE_BYTES);
    struct five_choice choice = choose(engine, board, color, limits);
    five_engine_free(engine);
    return choice;
}

/* `answers` are points with a space after each. */
static void assert_every_level_plays(enum rule rule, const char *moves, const char *answers)
{
    struct board board = boards_from_moves(rule, 15, moves);
    for (int level = FIVE_LEVEL_MIN; level <= FIVE_LEVEL_MAX; level++) {
        struct five_limits limits = {.level = level, .nodes = TOP_LEVEL_NODES};
        struct five_choice choice = choose_afresh(&board, BLACK + board.stones % 2, limits);
        char answer[sizeof(struct point_name) + 1];
        snprintf(answer, sizeof answer, "%s ", point_name(choice.move).text);
        assert_contains(answers, answer);
    }
}

TEST(it_opens_in_the_centre)
{
    assert_every_level_plays(RULE_RENJU, "", "h8 ");
}

TEST(it_wins_rather_than_blocks)
{
    assert_every_level_plays(RULE_FREESTYLE, "a1 h8 a2 h9 a3 h10 a4 h11", "a5 ");
}

TEST(it_stops_an_open_three)
{
    assert_every_level_plays(RULE_FREESTYLE, "h8 a1 h9 o1 h10", "h7 h11 ");
}

TEST(it_still_blocks_when_it_is_lost)
{
    assert_every_level_plays(RULE_FREESTYLE, "h8 a1 h9 a3 h10 a5 h11", "h7 h12 ");
}

TEST(it_does_not_make_six_where_five_must_be_exact)
{
    assert_every_level_plays(RULE_STANDARD, "d8 a1 e8 a2 f8 a3 h8 o1 i8 a4", "a5 ");
}

TEST(it_plays_elsewhere_when_its_only_block_is_a_foul)
{
    struct board board = boards_from_moves(RULE_RENJU, 15, "f8 i9 g8 j10 h6 k11 h7 a1 m13 l12");
    for (int level = FIVE_LEVEL_MIN; level <= FIVE_LEVEL_MAX; level++) {
        struct five_choice choice =
            choose_afresh(&board, BLACK, (struct five_limits){.level = level});
        assert_true(boards_allow(&board, choice.move, BLACK));
        assert_int_equal(choice.score, 2 - FIVE_SCORE_WIN);
    }
}

TEST(it_puts_a_loss_off_with_the_fours_that_it_has)
{
    /* White has two open threes. A block loses in four moves, and a four first in six. */
    struct board board = boards_from_stones(RULE_FREESTYLE, 15, "a1 b1 c1", "e12 f12 g12 l5 l6 l7");
    struct five_choice choice = choose_afresh(&board, BLACK, (struct five_limits){.nodes = 20000});
    assert_contains("d1 e1", point_name(choice.move).text);
    assert_int_equal(choice.score, 6 - FIVE_SCORE_WIN);
    assert_true(choice.chance < 0.001);
}

TEST(it_fouls_only_when_nothing_else_is_left_and_passes_on_a_full_board)
{
    struct rules rules = {RULE_RENJU, 6, 3, DEFAULT_K, 2};
    struct board board;
    board_init(&board, &rules);
    for (int i = 0; i < 18; i++)
        board_set(&board, boards_point_number(&board, i), i < 6 || i % 2 ? BLACK : WHITE);
    struct five_limits limits = {.nodes = TOP_LEVEL_NODES};
    assert_true(point_is_pass(choose_afresh(&board, BLACK, limits).move));
    board_set(&board, boards_point("c1"), NO_STONE);
    assert_string_equal(point_name(choose_afresh(&board, BLACK, limits).move).text, "c1");
    board_set(&board, boards_point("f3"), NO_STONE);
    assert_string_equal(point_name(choose_afresh(&board, BLACK, limits).move).text, "f3");
}

/* Returns the winner. Every move, and every line that a search foresees, must be legal. */
static int play_out(struct five_engine *engine, struct board board, const int levels[2],
                    uint64_t seed)
{
    for (int color = BLACK + board.stones % 2; board_empty_points(&board);
         color = other_color(color)) {
        struct five_limits limits = {.level = levels[color - BLACK], .nodes = 2000, .seed = seed};
        struct five_choice choice = choose(engine, &board, color, limits);
        assert_true(point_equal(choice.move, choice.line.moves[0]));
        struct board ahead = board;
        for (int i = 0; i < choice.line.length; i++) {
            int mover = i % 2 ? other_color(color) : color;
            assert_true(boards_allow(&ahead, choice.line.moves[i], mover));
            board_set(&ahead, choice.line.moves[i], mover);
        }
        if (board_line_through(&board, choice.move, color, NULL))
            return color;
        board_set(&board, choice.move, color);
    }
    return NO_STONE;
}

TEST(it_plays_legal_games_under_every_rule_on_any_board)
{
    static const struct point SIZES[] = {{5, 5}, {3, 30}, {8, 7}, {MAX_SIDE, MAX_SIDE}};
    struct five_engine *engine = five_engine_new(0);
    for (int i = 0; i < 4 * RULE_COUNT; i++) {
        struct rules rules = {(enum rule)(i / 4), SIZES[i % 4].x, SIZES[i % 4].y, DEFAULT_K, 2};
        struct board board;
        board_init(&board, &rules);
        int winner = play_out(engine, board, (int[]){FIVE_LEVEL_MAX, FIVE_LEVEL_MIN}, 1);
        assert_int_not_equal(winner, WHITE);
    }
    five_engine_free(engine);
}

TEST(full_strength_beats_the_lowest_level_with_either_colour)
{
    struct five_engine *engine = five_engine_new(TEST_TABLE_BYTES);
    struct board board = boards_from_moves(RULE_FREESTYLE, 15, "c3 d5 f4");
    int wins = 0;
    for (uint64_t seed = 0; seed < 4; seed++) {
        wins += play_out(engine, board, (int[]){FIVE_LEVEL_MAX, FIVE_LEVEL_MIN}, seed) == BLACK;
        wins += play_out(engine, board, (int[]){FIVE_LEVEL_MIN, FIVE_LEVEL_MAX}, seed) == WHITE;
    }
    assert_in_range(wins, 7, 8);
    five_engine_free(engine);
}

TEST(a_level_repeats_whatever_its_engine_did_before)
{
    struct board board = boards_from_moves(RULE_FREESTYLE, 15, MIDDLE_GAME);
    struct board another = boards_from_moves(RULE_CARO, 20, MIDDLE_GAME);
    struct five_engine *used = five_engine_new(0);
    for (int level = FIVE_LEVEL_MIN; level < FIVE_LEVEL_MAX; level++) {
        choose(used, &another, WHITE, (struct five_limits){.level = FIVE_LEVEL_MIN});
        choose(used, &board, WHITE, (struct five_limits){.level = level, .seed = 1});
        struct five_limits limits = {.level = level, .seed = 2};
        struct five_choice first = choose_afresh(&board, WHITE, limits);
        struct five_choice again = choose(used, &board, WHITE, limits);
        assert_int_equal(again.score, first.score);
        assert_int_equal(again.line.length, first.line.length);
        assert_memory_equal(again.line.moves, first.line.moves,
                            (size_t)first.line.length * sizeof first.move);
    }
    five_engine_free(used);
}

TEST(a_search_is_not_misled_by_what_the_solver_left_in_the_table)
{
    struct board board = boards_from_moves(RULE_FREESTYLE, 15, "h8 i9 j8 i8 i7 g9 h9 h10 j6 k5");
    struct five_limits limits = {.nodes = TOP_LEVEL_NODES};
    struct five_engine *engine = five_engine_new(TEST_TABLE_BYTES);
    for (int color = BLACK; color <= WHITE; color++) {
        struct five_solution solution;
        five_solve(engine, &board, color, FIVE_THREES_AND_FOURS, &(struct five_limits){.ms = 20},
                   &solution);
        struct five_choice after = choose(engine, &board, color, limits);
        struct five_choice fresh = choose_afresh(&board, color, limits);
        assert_int_equal(after.score, fresh.score);
        assert_true(point_equal(after.move, fresh.move));
    }
    five_engine_free(engine);
}

/* Of eight seeds, how many choose another move than seed 0 does. */
static int count_other_moves(const char *moves, int level)
{
    struct board board = boards_from_moves(RULE_FREESTYLE, 15, moves);
    struct five_limits limits = {.level = level, .nodes = TOP_LEVEL_NODES};
    struct point first = choose_afresh(&board, BLACK, limits).move;
    int others = 0;
    for (limits.seed = 1; limits.seed <= 8; limits.seed++)
        others += !point_equal(choose_afresh(&board, BLACK, limits).move, first);
    return others;
}

TEST(seeds_vary_the_opening_at_any_level_but_not_a_judgement)
{
    assert_true(count_other_moves("h8 i9", FIVE_LEVEL_MIN) > 0);
    assert_true(count_other_moves("h8 i9", FIVE_LEVEL_MAX) > 0);
    assert_int_equal(count_other_moves("h8 i9", FIVE_LEVEL_JUDGE), 0);
}

TEST(every_level_finds_a_long_run_of_fours_with_no_nodes_to_spare)
{
    struct five_engine *engine = five_engine_new(TEST_TABLE_BYTES);
    struct random random = {1};
    int long_runs = 0;
    for (int i = 0; i < 500; i++) {
        struct rules rules = rules_usual((enum rule)(i / 100), 15, 15);
        struct board board = boards_random(&random, &rules, 70);
        struct five_solution solution;
        five_solve(engine, &board, WHITE, FIVE_FOURS_ONLY, &(struct five_limits){.nodes = 8000},
                   &solution);
        if (solution.line.length < 9)
            continue;
        long_runs++;
        struct five_limits limits = {.nodes = 1, .level = FIVE_LEVEL_MIN + i % 5};
        assert_true(choose(engine, &board, WHITE, limits).score >=
                    FIVE_SCORE_WIN - solution.line.length);
    }
    assert_true(long_runs >= 5);
    five_engine_free(engine);
}

TEST(a_search_stopped_before_it_starts_still_has_a_move)
{
    struct board board = boards_from_moves(RULE_FREESTYLE, 15, MIDDLE_GAME);
    const atomic_bool stop = true;
    struct five_choice choice = choose_afresh(&board, WHITE, (struct five_limits){.stop = &stop});
    assert_true(boards_allow(&board, choice.move, WHITE));
    assert_in_range(choice.nodes, 0, 5);
}

static void *raise_flag(void *flag)
{
    atomic_store((atomic_bool *)flag, true);
    return NULL;
}

TEST(a_search_with_no_other_end_ends_by_the_clock_or_from_another_thread)
{
    struct board board = boards_from_moves(RULE_FREESTYLE, 15, MIDDLE_GAME);
    struct five_choice choice = choose_afresh(&board, WHITE, (struct five_limits){.ms = 10});
    assert_true(boards_allow(&board, choice.move, WHITE));

    atomic_bool stop = false;
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, raise_flag, &stop), 0);
    choice = choose_afresh(&board, WHITE, (struct five_limits){.stop = &stop});
    pthread_join(thread, NULL);
    assert_true(boards_allow(&board, choice.move, WHITE));
}

TEST(a_crowded_large_board_has_more_moves_than_any_list_and_is_still_played)
{
    struct rules rules = rules_usual(RULE_RENJU, MAX_SIDE, MAX_SIDE);
    struct board board = boards_random(&(struct random){3}, &rules, 600);
    for (int color = BLACK; color <= WHITE; color++) {
        struct five_choice choice =
            choose_afresh(&board, color, (struct five_limits){.nodes = 2000});
        assert_true(boards_allow(&board, choice.move, color));
    }
}

/* Any change to the search or the weights changes this. A change for speed alone must not. */
TEST(the_bench_has_its_signature)
{
    assert_int_equal(five_bench().nodes, 147450);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_opens_in_the_centre),
        cmocka_unit_test(it_wins_rather_than_blocks),
        cmocka_unit_test(it_stops_an_open_three),
        cmocka_unit_test(it_still_blocks_when_it_is_lost),
        cmocka_unit_test(it_does_not_make_six_where_five_must_be_exact),
        cmocka_unit_test(it_plays_elsewhere_when_its_only_block_is_a_foul),
        cmocka_unit_test(it_puts_a_loss_off_with_the_fours_that_it_has),
        cmocka_unit_test(it_fouls_only_when_nothing_else_is_left_and_passes_on_a_full_board),
        cmocka_unit_test(it_plays_legal_games_under_every_rule_on_any_board),
        cmocka_unit_test(full_strength_beats_the_lowest_level_with_either_colour),
        cmocka_unit_test(a_level_repeats_whatever_its_engine_did_before),
        cmocka_unit_test(a_search_is_not_misled_by_what_the_solver_left_in_the_table),
        cmocka_unit_test(seeds_vary_the_opening_at_any_level_but_not_a_judgement),
        cmocka_unit_test(every_level_finds_a_long_run_of_fours_with_no_nodes_to_spare),
        cmocka_unit_test(a_search_stopped_before_it_starts_still_has_a_move),
        cmocka_unit_test(a_search_with_no_other_end_ends_by_the_clock_or_from_another_thread),
        cmocka_unit_test(a_crowded_large_board_has_more_moves_than_any_list_and_is_still_played),
        cmocka_unit_test(the_bench_has_its_signature),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "server/engine/five/candidates.h"
#include "server/engine/five/engine.h"
#include "tests/support/test.h"
#include "tests/unit/five/boards.h"

#include <math.h>

struct opinion {
    int score;
    int doubt;
    int32_t move_scores[CELL_LIST_MAX];
};

static struct opinion evaluate(struct five_engine *engine, const struct board *board, int side,
                               const struct nnue_kernels *kernels)
{
    struct pvs *pvs = &engine->search;
    five_engine_load(engine, board, BLACK + side);
    engine->nnue.kernels = kernels;
    struct opinion opinion = {.score = pvs_evaluate(pvs)};
    opinion.doubt = pvs->nnue_state.doubt;
    int count = candidates_at_root(&pvs->grid, side, pvs->cells);
    nnue_score_moves(pvs->nnue, &pvs->nnue_state, &pvs->grid, side, pvs->cells, count,
                     opinion.move_scores);
    return opinion;
}

/* Frees the engine. */
static void assert_kernels_agree(struct five_engine *engine)
{
    const struct nnue_kernels *kernels = nnue_avx2() ? nnue_avx2() : nnue_neon();
    struct random random = {1};
    for (int i = 0; kernels && i < 10 * RULE_COUNT; i++) {
        struct rules rules = rules_usual((enum rule)(i / 10), 15, 15);
        struct board board = boards_random(&random, &rules, 3 * i);
        struct opinion portable = evaluate(engine, &board, i % 2, &NNUE_PORTABLE);
        struct opinion tuned = evaluate(engine, &board, i % 2, kernels);
        assert_memory_equal(&portable, &tuned, sizeof tuned);
    }
    five_engine_free(engine);
    if (!kernels)
        skip();
}

TEST(avx2_or_neon_gives_exactly_what_plain_c_gives)
{
    assert_kernels_agree(five_engine_new(0));
}

TEST(they_agree_on_the_wildest_weights_too)
{
    struct five_engine *engine = five_engine_new(0);
    struct random random = {2};
    for (int i = 0; i < WEIGHT_COUNT; i++)
        engine->weights.values[i] = random_below(&random, 3) ? WEIGHT_MAX : -WEIGHT_MAX;
    assert_kernels_agree(engine);
}

TEST(a_position_scores_the_same_rotated_or_with_the_colours_swapped)
{
    struct five_engine *engine = five_engine_new(0);
    struct rules rules = rules_usual(RULE_FREESTYLE, 15, 15);
    struct board board = boards_random(&(struct random){3}, &rules, 30);
    struct board turned;
    board_init(&turned, &rules);
    for (int i = 0; i < 15 * 15; i++) {
        struct point at = boards_point_number(&board, i);
        if (board_get(&board, at) != NO_STONE)
            board_set(&turned, point_at(14 - at.y, at.x), other_color(board_get(&board, at)));
    }
    assert_int_equal(evaluate(engine, &board, SIDE_BLACK, &NNUE_PORTABLE).score,
                     evaluate(engine, &turned, SIDE_WHITE, &NNUE_PORTABLE).score);
    five_engine_free(engine);
}

TEST(stones_in_the_middle_score_the_same_on_any_board_around_them)
{
    struct five_engine *engine = five_engine_new(0);
    struct board small = boards_from_moves(RULE_FREESTYLE, 25, "l12 m13 m12 n12");
    struct board large = boards_from_moves(RULE_FREESTYLE, MAX_SIDE, "l12 m13 m12 n12");
    assert_int_equal(evaluate(engine, &small, SIDE_BLACK, &NNUE_PORTABLE).score,
                     evaluate(engine, &large, SIDE_BLACK, &NNUE_PORTABLE).score);
    five_engine_free(engine);
}

TEST(open_twos_beat_stones_in_the_corners_under_every_rule)
{
    struct five_engine *engine = five_engine_new(0);
    for (enum rule rule = 0; rule < RULE_COUNT; rule++) {
        struct board board = boards_from_stones(rule, 15, "h8 i8 h9", "a1 o1 a15");
        assert_true(evaluate(engine, &board, SIDE_BLACK, &NNUE_PORTABLE).score > SCORE_PER_LOGIT);
        assert_true(evaluate(engine, &board, SIDE_WHITE, &NNUE_PORTABLE).score < 0);
    }
    five_engine_free(engine);
}

TEST(a_search_strays_further_from_the_score_where_the_doubt_is_great)
{
    struct five_engine *engine = five_engine_new(0);
    struct rules rules = rules_usual(RULE_FREESTYLE, 15, 15);
    struct random random = {4};
    double errors[2] = {0};
    int counts[2] = {0};
    for (int i = 0; i < 200; i++) {
        struct board board = boards_random(&random, &rules, 10 + i / 4);
        struct five_choice choice;
        five_search(engine, &board, BLACK, &(struct five_limits){.nodes = 300}, &choice);
        struct opinion opinion = evaluate(engine, &board, SIDE_BLACK, engine->nnue.kernels);
        bool is_great = opinion.doubt >= USUAL_DOUBT_STEPS;
        double chance = 1 / (1 + exp(-(double)opinion.score / SCORE_PER_LOGIT));
        errors[is_great] += fabs(choice.chance - chance);
        counts[is_great]++;
    }
    assert_in_range(counts[true], 20, 180);
    assert_true(errors[true] / counts[true] > 2 * errors[false] / counts[false]);
    five_engine_free(engine);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(avx2_or_neon_gives_exactly_what_plain_c_gives),
        cmocka_unit_test(they_agree_on_the_wildest_weights_too),
        cmocka_unit_test(a_position_scores_the_same_rotated_or_with_the_colours_swapped),
        cmocka_unit_test(stones_in_the_middle_score_the_same_on_any_board_around_them),
        cmocka_unit_test(open_twos_beat_stones_in_the_corners_under_every_rule),
        cmocka_unit_test(a_search_strays_further_from_the_score_where_the_doubt_is_great),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

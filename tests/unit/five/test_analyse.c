#include "tests/support/test.h"
#include "tests/unit/five/boards.h"

static const char MIDDLE_GAME[] = "c3 d5 f4 e6 f6";

struct listener {
    int depth;
    int last_depth; /* after which it cancels the search; 0 for never */
    atomic_bool stop;
    struct five_analysis heard;
};

static void listen_to(const struct five_analysis *analysis, void *context)
{
    struct listener *listener = context;
    assert_int_equal(analysis->depth, ++listener->depth);
    listener->heard = *analysis;
    atomic_store(&listener->stop, listener->depth == listener->last_depth);
}

static void assert_is_playable(struct board board, int color, const struct five_line *line)
{
    assert_true(line->length > 0);
    for (int i = 0; i < line->length; i++, color = other_color(color)) {
        assert_true(boards_allow(&board, line->moves[i], color));
        board_set(&board, line->moves[i], color);
    }
}

/* Every analysis must have different legal moves, in the order of their scores. */
static struct five_analysis analyse(const struct board *board, int color, int lines,
                                    struct five_limits limits, struct listener *listener)
{
    struct five_engine *engine = five_engine_new(TEST_TABLE_BYTES);
    struct five_analysis analysis;
    five_analyse(engine, board, color, &limits, lines, listener ? listen_to : NULL, listener,
                 &analysis);
    five_engine_free(engine);
    assert_in_range(analysis.count, 1, lines);
    for (int i = 0; i < analysis.count; i++) {
        const struct five_variation *variation = &analysis.variations[i];
        assert_is_playable(*board, color, &variation->line);
        for (const struct five_variation *better = analysis.variations; better < variation;
             better++) {
            assert_true(better->score >= variation->score);
            assert_false(point_equal(better->line.moves[0], variation->line.moves[0]));
        }
    }
    return analysis;
}

TEST(a_quiet_position_gets_as_many_lines_as_are_asked_for)
{
    for (int lines = 1; lines <= FIVE_VARIATIONS_MAX; lines++) {
        struct board board =
            boards_from_moves((enum rule)(lines % RULE_COUNT), 15, lines % 3 ? MIDDLE_GAME : "");
        struct five_analysis analysis = analyse(&board, BLACK + board.stones % 2, lines,
                                                (struct five_limits){.depth = 4}, NULL);
        assert_int_equal(analysis.count, lines);
        assert_int_equal(analysis.depth, 4);
        assert_true(analysis.variations[lines - 1].line.length > 1);
    }
}

TEST(crowded_positions_get_legal_lines_in_order)
{
    struct random random = {1};
    for (int i = 0; i < 20; i++) {
        struct rules rules = rules_usual((enum rule)(i / 4 % RULE_COUNT), 9, 9);
        struct board board = boards_random(&random, &rules, 3 * i);
        analyse(&board, BLACK + i % 2, 4, (struct five_limits){.nodes = 1000}, NULL);
    }
}

TEST(each_depth_is_reported_until_the_search_is_cancelled)
{
    struct board board = boards_from_moves(RULE_FREESTYLE, 15, MIDDLE_GAME);
    struct listener listener = {.last_depth = 5};
    struct five_analysis analysis =
        analyse(&board, WHITE, 3, (struct five_limits){.stop = &listener.stop}, &listener);
    assert_int_equal(analysis.depth, 5);
    assert_int_equal(analysis.count, 3);
    for (int i = 0; i < analysis.count; i++)
        assert_int_equal(analysis.variations[i].score, listener.heard.variations[i].score);
}

TEST(each_way_to_win_has_its_own_length)
{
    struct board board = boards_from_stones(RULE_FREESTYLE, 15, "b1 c1 d1 e1 h8 h9 h10", "a1");
    struct five_analysis analysis =
        analyse(&board, BLACK, 2, (struct five_limits){.depth = 3}, NULL);
    assert_string_equal(point_name(analysis.variations[0].line.moves[0]).text, "f1");
    assert_int_equal(analysis.variations[0].score, FIVE_SCORE_WIN - 1);
    assert_int_equal(analysis.variations[1].score, FIVE_SCORE_WIN - 3);
}

TEST(a_four_leaves_one_line_and_a_five_of_ones_own_comes_before_it)
{
    struct five_limits limits = {.depth = 6};
    struct board board = boards_from_stones(RULE_FREESTYLE, 15, "a1 a2 a3 a4", "h8");
    struct five_analysis analysis = analyse(&board, WHITE, 3, limits, NULL);
    assert_int_equal(analysis.count, 1);
    assert_int_equal(analysis.depth, 6);

    board = boards_from_stones(RULE_FREESTYLE, 15, "a1 a2 a3 a4", "o1 o2 o3 o4");
    analysis = analyse(&board, WHITE, 3, limits, NULL);
    assert_string_equal(point_name(analysis.variations[0].line.moves[0]).text, "o5");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quiet_position_gets_as_many_lines_as_are_asked_for),
        cmocka_unit_test(crowded_positions_get_legal_lines_in_order),
        cmocka_unit_test(each_depth_is_reported_until_the_search_is_cancelled),
        cmocka_unit_test(each_way_to_win_has_its_own_length),
        cmocka_unit_test(a_four_leaves_one_line_and_a_five_of_ones_own_comes_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "common/game/referee.h"
#include "server/engine/review.h"
#include "tests/unit/engine/scenes.h"

enum { MOST_POSITIONS = 16 };

/* Returns the move that lost. */
static int review_within(uint64_t nodes, const char *settings, const char *moves,
                         struct review_step *steps)
{
    struct game game;
    scene_set(&game, settings, moves);
    struct search search = {.table_bytes = TEST_TABLE_BYTES};
    struct limits limits = limits_start(nodes, 0, NULL);
    struct review review = review_from_end(&game);
    while (review.ply >= 0)
        review_position(&review, &search, &game, &limits, &steps[review.ply]);
    search_free(&search);
    game_free(&game);
    return review.lost;
}

static int review_game(const char *settings, const char *moves, struct review_step *steps)
{
    return review_within(TEST_NODES, settings, moves, steps);
}

TEST(the_move_that_lost_is_named)
{
    struct review_step steps[MOST_POSITIONS] = {{0}};
    assert_int_equal(review_game("size=3", "b2,b1,a1,c3,a3,a2,c1", steps), 2);
    assert_int_equal(steps[1].black_percent, 50);
    assert_int_equal(steps[2].black_percent, 100);
    assert_true(point_is_pass(steps[7].analysis.move));
    assert_int_equal(review_game("size=3", "b2,a1,a3,c1,b1,b3,a2,c2,c3", steps), 0);
}

TEST(a_win_that_was_let_go_is_shown_with_its_line)
{
    struct review_step steps[MOST_POSITIONS] = {{0}};
    assert_int_equal(review_game("", "a1,h8,a2,h9,a3,h10,a4,h11,o1,h12", steps), 9);
    assert_true(steps[8].missed);
    assert_string_equal(point_name(steps[8].analysis.win.moves[0]).text, "a5");
    assert_int_equal(steps[10].black_percent, 0);
}

TEST(another_way_to_win_is_no_miss)
{
    struct review_step steps[MOST_POSITIONS] = {{0}};
    review_game("", "h8,a1,h9,a3,h10,o5,h11,o9,c12,o13,h12", steps);
    for (int ply = 6; ply <= 11; ply++) {
        assert_false(steps[ply].missed);
        assert_int_equal(steps[ply].black_percent, 100);
    }
    assert_in_range(steps[0].black_percent, 1, 99);
}

TEST(the_move_that_lost_is_answered_by_a_line_that_wins)
{
    static const char MOVES[] = "h8,i8,j6,g7,j8,h7,i7,k5,k9,j7,h6,g8,g5";
    struct review_step steps[MOST_POSITIONS] = {{0}};
    int lost = review_within(20 * TEST_NODES, "rule=renju", MOVES, steps);
    assert_in_range(lost, 2, 8);
    const struct variation *win = &steps[lost].analysis.win;
    struct game game;
    struct game earlier;
    scene_set(&game, "rule=renju", MOVES);
    review_rewind(&(struct review){.ply = lost}, &game, &earlier);
    for (int i = 0; i < win->length; i++)
        assert_true(referee_play(&earlier, action_move(win->moves[i]), &(struct problem){0}));
    assert_int_equal(earlier.outcome.winner, earlier.seats[BLACK]);
    game_free(&earlier);
    game_free(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_move_that_lost_is_named),
        cmocka_unit_test(a_win_that_was_let_go_is_shown_with_its_line),
        cmocka_unit_test(another_way_to_win_is_no_miss),
        cmocka_unit_test(the_move_that_lost_is_answered_by_a_line_that_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

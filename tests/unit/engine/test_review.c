#include "common/game/referee.h"
#include "server/engine/forced_line.h"
#include "server/engine/review.h"
#include "tests/unit/engine/scenes.h"

enum { MOST_POSITIONS = 16 };

/* Returns the move that lost. */
static int review_game(const char *settings, const char *moves, struct review_step *steps)
{
    struct game game;
    scene_set(&game, settings, moves);
    struct search search = {.table_bytes = TEST_TABLE_BYTES};
    struct limits limits = limits_start(TEST_NODES, 0, NULL);
    struct review review = review_from_end(&game);
    while (review.ply >= 0)
        review_position(&review, &search, &game, &limits, &steps[review.ply]);
    search_free(&search);
    game_free(&game);
    return review.lost;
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

TEST(an_open_position_comes_with_the_play_that_is_expected)
{
    struct review_step steps[MOST_POSITIONS] = {{0}};
    review_game("", "h8,i9", steps);
    assert_true(steps[2].analysis.line.length > 1);
    assert_true(point_equal(steps[2].analysis.line.moves[0], steps[2].analysis.move));
}

/* The move after that many is played at those chances of its side's, before and after. */
static bool slips(int ply, const char *best, double before, double after)
{
    struct game game;
    struct review_step step = {.analysis.chance = before};
    scene_set(&game, "", "h8,i9,j10,a1,a2,a3");
    struct review review = {.ply = ply, .answer_chance = 1 - after};
    assert_true(point_parse(best, &step.analysis.move));
    review_accept(&review, &game, &step);
    game_free(&game);
    return step.slipped;
}

TEST(a_slip_costs_25_points_is_not_the_best_move_and_comes_after_the_opening)
{
    assert_true(slips(5, "g7", 0.60, 0.35));
    assert_false(slips(5, "g7", 0.60, 0.36));
    assert_false(slips(5, "a3", 0.60, 0.05));
    assert_false(slips(4, "g7", 0.60, 0.05));
    assert_false(slips(6, "g7", 0.60, 0.05));
}

/* How many moves the line has. It must be legal, and end with that colour's win. */
static int spell_out(const char *moves, const char *first, int winner)
{
    struct game game;
    struct position position;
    struct point move;
    struct variation line;
    scene_set(&game, "rule=renju", moves);
    position_from_game(&position, &game);
    assert_true(point_parse(first, &move));
    struct search search = {.table_bytes = TEST_TABLE_BYTES};
    struct limits limits = limits_start(10 * TEST_NODES, 0, NULL);
    forced_line_find(&search, &position, move, winner, &limits, &line);
    for (int i = 0; i < line.length; i++)
        assert_true(referee_play(&game, action_move(line.moves[i]), &(struct problem){0}));
    assert_int_equal(game.outcome.winner, line.length > 0 ? game.seats[winner] : NO_SEAT);
    search_free(&search);
    game_free(&game);
    return line.length;
}

TEST(a_forced_line_ends_in_the_win_and_there_is_none_where_nothing_is_forced)
{
    assert_true(spell_out("h8,i8,j6,g7,j8,h7,i7,k5", "j9", BLACK) > 2);
    assert_true(spell_out("h8,i8,j6,g7,j8,h7,i7", "k5", BLACK) > 2);
    assert_int_equal(spell_out("h8", "h9", WHITE), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_move_that_lost_is_named),
        cmocka_unit_test(a_win_that_was_let_go_is_shown_with_its_line),
        cmocka_unit_test(another_way_to_win_is_no_miss),
        cmocka_unit_test(an_open_position_comes_with_the_play_that_is_expected),
        cmocka_unit_test(a_slip_costs_25_points_is_not_the_best_move_and_comes_after_the_opening),
        cmocka_unit_test(a_forced_line_ends_in_the_win_and_there_is_none_where_nothing_is_forced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

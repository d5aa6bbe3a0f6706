#include <limits.h>

#include "server/engine/levels/level4.h"
#include "server/engine/levels/move_score.h"
#include "tests/unit/engine/scenes.h"

static void assert_from_level(int first, const char *settings, const char *moves, const char *good)
{
    for (int level = first; level <= LEVEL_FULL; level++)
        assert_contains(good, scene_answer(settings, moves, level, (uint64_t)level).text);
}

TEST(from_level_2_a_win_is_taken)
{
    assert_from_level(2, "", "a1,b1,a2,b2,a3,b3,a4,b4", "a5");
    assert_from_level(2, "size=100 k=4 players=3", "cv1,a1,c1,cv2,a2,c2,cv3,a3,c3", "cv4");
}

TEST(from_level_3_a_lost_ai_still_blocks)
{
    assert_from_level(3, "", "h8,a1,h9,a3,h10,a5,h11", "h7 h12");
    assert_from_level(3, "k=4", "h8,a1,h9,a5,h10", "h7 h11");
}

TEST(the_first_player_in_turn_who_is_about_to_win_is_blocked)
{
    assert_from_level(3, "k=4 players=3", "h8,o1,a1,j12,o2,a2,e13,o3,a3", "o4");
}

TEST(no_level_blocks_with_a_foul)
{
    for (int level = 1; level <= LEVEL_FULL; level++)
        assert_string_not_equal(
            scene_answer("rule=renju", "f8,i9,g8,j10,h6,k11,h7,a1,m13,l12", level, 1).text, "h8");
}

TEST(six_in_a_row_is_not_taken_for_a_win_where_five_must_be_exact)
{
    assert_from_level(3, "rule=caro5", "d8,a1,e8,a2,f8,a3,h8,o1,i8,a4", "a5");
    assert_from_level(3, "rule=standard", "d8,a1,e8,a2,f8,a3,h8,o1,i8,a4", "a5");
}

TEST(level_3_makes_a_run_before_it_blocks_one_as_long)
{
    assert_string_equal(scene_answer("", "a1,o1,a2,o2", 3, 1).text, "a3");
    assert_string_equal(scene_answer("", "a1,o1,a2,o2,h8,o3", 3, 1).text, "o4");
}

TEST(a_move_has_the_move_score_of_its_threats_and_neighbours)
{
    struct game game;
    scene_set(&game, "", "h8,a1,i8,a2,j8,a3");
    assert_int_equal(move_score_of(&game.board, point_at(10, 7), BLACK), 1001); /* .XXX*. */
    assert_int_equal(move_score_of(&game.board, point_at(11, 7), BLACK), 100);  /* XXX.* */
    assert_int_equal(move_score_of(&game.board, point_at(0, 3), WHITE), 101);   /* at the edge */
    assert_int_equal(move_score_of(&game.board, point_at(8, 8), BLACK), 3);
    game_free(&game);
    assert_string_equal(scene_answer("size=20", "", 4, 1).text, "k11");
}

/* Level 4's definition, with nothing cached or pruned. */
static int plain_worth(const struct position *position, int ply, struct point *choice)
{
    struct point points[MAX_POINTS];
    int count = position_frontier(position, points);
    int sign = ply == 2 ? -1 : 1;
    int best = INT_MIN;
    for (int i = 0; i < count; i++) {
        if (!position_allows(position, points[i]))
            continue;
        int worth = move_score_of(&position->board, points[i], position->color);
        if (ply < 3) {
            struct position after = *position;
            position_play(&after, points[i]);
            worth = plain_worth(&after, ply + 1, &(struct point){0}) - (ply == 2 ? 2 * worth : 0);
        }
        if (sign * worth > best) {
            best = sign * worth;
            *choice = points[i];
        }
    }
    return best == INT_MIN ? 0 : sign * best;
}

TEST(level_4_agrees_with_a_plain_minimax)
{
    static const char *const GAMES[] = {"size=7", "size=7 rule=renju", "size=7 rule=caro",
                                        "size=7 rule=caro5", "size=8x6 rule=standard k=4"};
    struct random random = {4};
    for (int i = 0; i < 24; i++) {
        struct game game;
        scene_set(&game, GAMES[i % COUNT_OF(GAMES)], "");
        scene_scatter(&game, 2 + i, &random);
        struct position position;
        position_from_game(&position, &game);
        struct point expected = point_pass();
        struct point move;
        if (!position_find_urgent(&position, &expected))
            plain_worth(&position, 1, &expected);
        assert_true(level4_move(&position, &(struct limits){0}, &move));
        assert_string_equal(point_name(move).text, point_name(expected).text);
        game_free(&game);
    }
}

TEST(every_level_finishes_any_game_without_a_foul_and_repeats_for_a_seed)
{
    static const char *const GAMES[] = {"size=3", "size=6 rule=renju", "size=6x4 k=4 players=3",
                                        "size=5 k=4 rule=standard", "size=3x9 k=3 players=8"};
    for (int i = 0; i < COUNT_OF(GAMES) * LEVEL_FULL; i += 3) {
        struct skill skill = {1 + i % LEVEL_FULL, .seed = (uint64_t)i};
        struct game game;
        scene_set(&game, GAMES[i / LEVEL_FULL], "");
        while (!game_is_over(&game)) {
            struct action action = scene_ask(&game, skill);
            if (game.ply % 4 == 1)
                assert_true(point_equal(scene_ask(&game, skill).at, action.at));
            scene_play(&game, action);
        }
        assert_int_not_equal(game.outcome.reason, END_FOUL);
        game_free(&game);
    }
}

TEST(a_clock_is_never_used_up)
{
    for (int64_t left_ms = 2; left_ms < 100000; left_ms += 1 + left_ms / 8)
        assert_in_range(limits_move_ms(left_ms, 60000), 1, left_ms / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(from_level_2_a_win_is_taken),
        cmocka_unit_test(from_level_3_a_lost_ai_still_blocks),
        cmocka_unit_test(the_first_player_in_turn_who_is_about_to_win_is_blocked),
        cmocka_unit_test(no_level_blocks_with_a_foul),
        cmocka_unit_test(six_in_a_row_is_not_taken_for_a_win_where_five_must_be_exact),
        cmocka_unit_test(level_3_makes_a_run_before_it_blocks_one_as_long),
        cmocka_unit_test(a_move_has_the_move_score_of_its_threats_and_neighbours),
        cmocka_unit_test(level_4_agrees_with_a_plain_minimax),
        cmocka_unit_test(every_level_finishes_any_game_without_a_foul_and_repeats_for_a_seed),
        cmocka_unit_test(a_clock_is_never_used_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

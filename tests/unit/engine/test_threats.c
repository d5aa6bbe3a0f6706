#include "server/engine/generic/exact.h"
#include "server/engine/generic/threat_search.h"
#include "tests/unit/engine/scenes.h"

static enum finding solve(const struct game *game, enum attack attack, struct variation *win)
{
    struct position position;
    position_from_game(&position, game);
    struct limits limits = limits_start(TEST_NODES, 0, NULL);
    return threat_search_solve(&position, attack, &limits, win);
}

static void assert_line_wins(struct game *game, const struct variation *win)
{
    int seat = game_turn(game).seat;
    for (int i = 0; i < win->length; i++)
        scene_play(game, action_move(win->moves[i]));
    assert_int_equal(game->outcome.winner, seat);
}

TEST(two_open_threes_win_where_fours_do_not)
{
    struct game game;
    struct variation win;
    scene_set(&game, "k=6", "e8,a1,f8,o1,g8,a15,h5,o15,h6,a4,h7,o4");
    assert_int_equal(solve(&game, ATTACK_BY_FOURS, &win), FINDING_NONE);
    assert_int_equal(solve(&game, ATTACK_BY_THREES_AND_FOURS, &win), FINDING_WIN);
    assert_line_wins(&game, &win);
    game_free(&game);
}

TEST(a_win_by_threats_is_a_win_with_perfect_play)
{
    static const char *const GAMES[] = {"size=5 k=4", "size=5 k=4 rule=standard",
                                        "size=5x3 k=3 rule=standard"};
    struct random random = {2};
    int long_wins = 0;
    for (int i = 0; i < 300; i++) {
        struct game game;
        scene_set(&game, GAMES[i % COUNT_OF(GAMES)], "");
        scene_scatter(&game, board_empty_points(&game.board) - 13 - i % 4, &random);
        struct variation win;
        if (solve(&game, ATTACK_BY_THREES_AND_FOURS, &win) == FINDING_WIN && win.length > 1) {
            struct position after;
            position_from_game(&after, &game);
            position_play(&after, win.moves[0]);
            struct point move = point_pass();
            assert_int_equal(
                exact_solve(&after, EXACT_ANY_WAY, TEST_TABLE_BYTES, &(struct limits){0}, &move),
                EXACT_LOSS);
            assert_line_wins(&game, &win);
            long_wins += win.length > 3;
        }
        game_free(&game);
    }
    assert_true(long_wins > 10);
}

TEST(from_level_5_an_open_three_is_answered_on_any_board)
{
    for (int level = 5; level <= LEVEL_FULL; level++) {
        assert_contains("g8 k8", scene_answer("", "h8,a1,i8,o1,j8", level, 1).text);
        assert_contains(
            "ax50 bc50 aw50 bd50",
            scene_answer("size=100 k=6", "ay50,a1,az50,a9,ba50,j1,bb50", level, 1).text);
    }
}

TEST(a_draw_is_taken_unless_a_win_is_coming)
{
    struct game game;
    struct search search = {.table_bytes = TEST_TABLE_BYTES};
    struct limits limits = limits_start(TEST_NODES, 0, NULL);
    scene_set(&game, "", "h8,a1,h9,a3,h10,a5,h11");
    assert_false(engine_takes_draw(&search, &game, 1, &limits));
    assert_true(engine_takes_draw(&search, &game, 2, &limits));
    game_free(&game);
    scene_set(&game, "size=3", "b2");
    assert_true(engine_takes_draw(&search, &game, 1, &limits));
    game_free(&game);
    search_free(&search);
}

TEST(a_win_that_lies_beyond_the_only_reply_is_not_given_away_as_a_draw)
{
    struct game game;
    struct search search = {.table_bytes = TEST_TABLE_BYTES};
    struct limits limits = limits_start(20000, 0, NULL);
    scene_set(&game, "rule=renju",
              "n10,h11,j7,m8,m11,k11,l10,j11,l11,j10,k9,j8,n12,o13,n11,j9,j12,n9,l9,l12,k8,m10,i9,"
              "k7,g11,h10,g10,h9,h12,i10,g8,h7");
    assert_false(engine_takes_draw(&search, &game, 2, &limits));
    game_free(&game);
    search_free(&search);
}

TEST(full_strength_answers_when_told_to_stop)
{
    static const char *const GAMES[] = {"", "k=6", "players=3", "size=5 k=4"};
    const atomic_bool stop = true;
    struct limits limits = limits_start(0, 0, &stop);
    struct search search = {.table_bytes = TEST_TABLE_BYTES};
    for (int i = 0; i < COUNT_OF(GAMES); i++) {
        struct game game;
        scene_set(&game, GAMES[i], "c3,d4");
        scene_play(&game, engine_act(&search, &game, (struct skill){.level = LEVEL_FULL}, &limits));
        game_free(&game);
    }
    search_free(&search);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_open_threes_win_where_fours_do_not),
        cmocka_unit_test(a_win_by_threats_is_a_win_with_perfect_play),
        cmocka_unit_test(from_level_5_an_open_three_is_answered_on_any_board),
        cmocka_unit_test(a_draw_is_taken_unless_a_win_is_coming),
        cmocka_unit_test(a_win_that_lies_beyond_the_only_reply_is_not_given_away_as_a_draw),
        cmocka_unit_test(full_strength_answers_when_told_to_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

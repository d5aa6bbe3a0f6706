#include <stdio.h>

#include "server/engine/opening_book.h"
#include "tests/unit/engine/scenes.h"

static void assert_opening_is_played(const char *board, enum opening opening, struct skill skill)
{
    char settings[80];
    snprintf(settings, sizeof settings, "%s opening=%s", board, OPENING_NAMES[opening]);
    struct game game;
    scene_set(&game, settings, "");
    while (game.step)
        scene_play(&game, scene_ask(&game, skill));
    assert_false(game_is_over(&game));
    game_free(&game);
}

TEST(every_step_of_every_opening_is_legal)
{
    for (enum opening opening = 0; opening < OPENING_COUNT; opening++) {
        for (uint64_t seed = 0; seed < 10; seed++)
            assert_opening_is_played(seed ? "size=9 k=4" : "size=100x9", opening,
                                     (struct skill){1, .seed = seed});
        assert_opening_is_played("rule=renju", opening, (struct skill){.level = 3});
    }
}

static enum choice choice_after(const char *moves)
{
    struct game game;
    scene_set(&game, "opening=swap", moves);
    enum choice choice = scene_ask(&game, (struct skill){.level = 4}).choice;
    game_free(&game);
    return choice;
}

TEST(the_better_side_of_a_swap_is_taken)
{
    assert_int_equal(choice_after("h8,a1,h9"), CHOICE_SWAP);
    assert_int_equal(choice_after("a1,h8,o15"), CHOICE_KEEP);
}

TEST(the_offer_that_is_worst_for_black_is_picked)
{
    struct game game;
    scene_set(&game, "rule=renju opening=rif", "h8,h9,i9");
    scene_play(&game, (struct action){ACTION_SWAP, .choice = CHOICE_KEEP});
    scene_play(&game, action_move(point_at(9, 9)));
    scene_play(&game, (struct action){ACTION_OFFER, .count = 2, .offers = {{8, 7}, {0, 14}}});
    assert_string_equal(point_name(scene_ask(&game, (struct skill){.level = 4}).at).text, "a15");
    game_free(&game);
}

/* Plays the opening's first three stones at level 10. */
static void propose(struct game *game, const char *settings, uint64_t seed)
{
    scene_set(game, settings, "");
    struct point at;
    while (game->ply < 3) {
        assert_true(opening_book_move(game, &(struct random){0}, &at));
        scene_play(game, scene_ask(game, (struct skill){LEVEL_FULL, .seed = seed}));
    }
    assert_false(opening_book_move(game, &(struct random){0}, &at));
}

static int squared_distance(struct point a, struct point b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

TEST(the_book_proposes_legal_positions_of_many_shapes)
{
    static const char *const GAMES[] = {
        "opening=swap2",          "rule=standard opening=swap",   "rule=caro5 opening=swap2",
        "rule=renju opening=rif", "rule=renju opening=yamaguchi", "rule=renju opening=soosyrv8"};
    for (int i = 0; i < COUNT_OF(GAMES); i++) {
        bool is_seen[1024] = {0};
        int shapes = 0;
        for (uint64_t seed = 0; seed < 40; seed++) {
            struct game game;
            propose(&game, GAMES[i], seed);
            int shape = 0;
            for (int stone = 0; stone < 3; stone++)
                shape = 13 * shape +
                        squared_distance(game.actions[stone].at, game.actions[(stone + 1) % 3].at);
            shapes += !is_seen[shape % 1024];
            is_seen[shape % 1024] = true;
            game_free(&game);
        }
        assert_true(shapes >= 7);
    }
}

TEST(the_book_is_for_its_own_board_and_its_own_positions)
{
    static const char *const CASES[][2] = {{"size=20 opening=swap", ""},
                                           {"k=6 opening=swap", ""},
                                           {"opening=pro", ""},
                                           {"opening=swap", "a1,o15"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        struct game game;
        struct point at;
        scene_set(&game, CASES[i][0], CASES[i][1]);
        assert_false(opening_book_move(&game, &(struct random){0}, &at));
        game_free(&game);
    }
}

TEST(the_order_of_the_offers_does_not_tell_which_is_best)
{
    struct game game;
    scene_set(&game, "rule=renju opening=rif", "h8,h9,j7");
    scene_play(&game, (struct action){ACTION_SWAP, .choice = CHOICE_KEEP});
    scene_play(&game, action_move(point_at(8, 7)));
    struct action first = scene_ask(&game, (struct skill){.level = 5});
    int moved = 0;
    for (uint64_t seed = 1; seed < 8; seed++) {
        struct action other = scene_ask(&game, (struct skill){.level = 5, .seed = seed});
        moved += point_equal(other.offers[0], first.offers[1]) ||
                 point_equal(other.offers[1], first.offers[0]);
    }
    assert_true(moved > 0);
    game_free(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_step_of_every_opening_is_legal),
        cmocka_unit_test(the_better_side_of_a_swap_is_taken),
        cmocka_unit_test(the_offer_that_is_worst_for_black_is_picked),
        cmocka_unit_test(the_book_proposes_legal_positions_of_many_shapes),
        cmocka_unit_test(the_book_is_for_its_own_board_and_its_own_positions),
        cmocka_unit_test(the_order_of_the_offers_does_not_tell_which_is_best),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

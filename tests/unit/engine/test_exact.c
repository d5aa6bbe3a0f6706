#include "server/engine/generic/exact.h"
#include "tests/unit/engine/scenes.h"

static enum exact_value value_of_game(const struct game *game, enum exact_aim aim,
                                      struct point *move)
{
    struct position position;
    position_from_game(&position, game);
    *move = point_pass();
    return exact_solve(&position, aim, TEST_TABLE_BYTES, &(struct limits){0}, move);
}

TEST(empty_boards_have_their_published_values)
{
    static const struct {
        const char *settings;
        enum exact_value value;
    } BOARDS[] = {{"size=3", EXACT_DRAW},       {"size=4x3 k=3", EXACT_WIN},
                  {"size=4 k=3", EXACT_WIN},    {"size=4", EXACT_DRAW},
                  {"size=5x4 k=4", EXACT_DRAW}, {"size=5 k=4", EXACT_DRAW},
                  {"size=6x5 k=4", EXACT_WIN}};
    for (int i = 0; i < COUNT_OF(BOARDS); i++) {
        struct game game;
        scene_set(&game, BOARDS[i].settings, "");
        assert_int_equal(value_of_game(&game, EXACT_ANY_WAY, &(struct point){0}), BOARDS[i].value);
        game_free(&game);
    }
}

static int count_games_not_lost(struct game *game, int seat, uint64_t seed)
{
    if (game_is_over(game)) {
        assert_true(game->outcome.winner == seat || game->outcome.winner == NO_SEAT);
        return 1;
    }
    int actions = game->action_count;
    bool is_ai = game_turn(game).seat == seat;
    int games = 0;
    for (int i = 0; i < (is_ai ? 1 : 9); i++) {
        struct action action = is_ai ? scene_ask(game, (struct skill){1, 9, .seed = seed})
                                     : action_move(point_at(i % 3, i / 3));
        if (!is_ai && board_get(&game->board, action.at) != NO_STONE)
            continue;
        scene_play(game, action);
        games += count_games_not_lost(game, seat, seed);
        game_rewind(game, actions);
    }
    return games;
}

TEST(level_1_with_exact_9_never_loses_tic_tac_toe)
{
    struct game game;
    scene_set(&game, "size=3", "");
    for (int i = 0; i < 16; i++)
        assert_true(count_games_not_lost(&game, 1 + i % 2, (uint64_t)i) > 50);
    game_free(&game);
}

static int plain_value(struct game *game);

/* 1, 0 or -1 for whoever makes the move; -2 if the referee refuses it. */
static int plain_value_of_move(struct game *game, struct point at)
{
    int actions = game->action_count;
    int seat = game_turn(game).seat;
    struct problem problem;
    if (!referee_play(game, action_move(at), &problem))
        return -2;
    int winner = game->outcome.winner;
    int value = !game_is_over(game) ? -plain_value(game) : !winner ? 0 : winner == seat ? 1 : -1;
    game_rewind(game, actions);
    return value;
}

static int plain_value(struct game *game)
{
    int width = game->board.rules.width;
    int best = game_turn(game).may_pass ? plain_value_of_move(game, point_pass()) : -1;
    for (int i = 0; i < width * game->board.rules.height && best < 1; i++) {
        int value =
            game->board.colors[i] ? -1 : plain_value_of_move(game, point_at(i % width, i / width));
        best = value > best ? value : best;
    }
    return best;
}

TEST(values_and_moves_agree_with_the_referee_under_every_rule)
{
    static const char *const GAMES[] = {"size=4 k=3", "size=6x3 k=3 rule=standard",
                                        "size=7 rule=caro", "size=7 rule=caro5",
                                        "size=7 rule=renju"};
    struct random random = {1};
    int seen[EXACT_WIN + 1] = {0};
    for (int i = 0; i < 500; i++) {
        struct game game;
        scene_set(&game, GAMES[i % COUNT_OF(GAMES)], "");
        int empties = RULE_TRAITS[game.board.rules.rule].allows_passes ? 4 : 6;
        scene_scatter(&game, board_empty_points(&game.board) - empties, &random);
        if (board_empty_points(&game.board) == empties) {
            struct point move;
            enum exact_value value =
                value_of_game(&game, i % 3 ? EXACT_BEST_WAY : EXACT_ANY_WAY, &move);
            assert_int_equal((int)value - EXACT_DRAW, plain_value(&game));
            assert_true(value == EXACT_LOSS ||
                        (int)value - EXACT_DRAW == plain_value_of_move(&game, move));
            seen[value]++;
        }
        game_free(&game);
    }
    assert_true(seen[EXACT_LOSS] > 5 && seen[EXACT_DRAW] > 5 && seen[EXACT_WIN] > 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(empty_boards_have_their_published_values),
        cmocka_unit_test(level_1_with_exact_9_never_loses_tic_tac_toe),
        cmocka_unit_test(values_and_moves_agree_with_the_referee_under_every_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

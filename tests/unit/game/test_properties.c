/* What must hold in any game, tried on seeded random ones. */
#include "tests/support/test.h"
#include "tests/unit/game/games.h"

enum { GAMES = 400, MAX_TRIES = 600, LARGEST_SIDE = 12 };

static void assert_same_state(const struct game *a, const struct game *b)
{
    const struct rules *rules = &a->board.rules;
    assert_memory_equal(a->board.colors, b->board.colors, (size_t)(rules->width * rules->height));
    assert_memory_equal(a->seats, b->seats, sizeof a->seats);
    assert_int_equal(a->action_count, b->action_count);
    assert_int_equal(a->ply, b->ply);
    assert_int_equal(a->passes, b->passes);
    assert_ptr_equal(a->step, b->step);
    assert_int_equal(game_turn(a).seat, game_turn(b).seat);
    assert_int_equal(game_turn(a).count, game_turn(b).count);
}

/* Looks at the whole board, where the referee looks only through the last stone. */
static bool has_line(const struct board *board)
{
    for (int i = 0; i < board->rules.width * board->rules.height; i++) {
        struct point at = point_at(i % board->rules.width, i / board->rules.width);
        int color = board_get(board, at);
        if (color != NO_STONE && board_line_through(board, at, color, NULL))
            return true;
    }
    return false;
}

TEST(a_refusal_changes_nothing_and_a_rewind_takes_back_any_action)
{
    struct random random = {1};
    for (int i = 0; i < GAMES; i++) {
        struct game game;
        start_random_game(&game, LARGEST_SIDE, &random);
        for (int tries = 0; tries < MAX_TRIES && !game_is_over(&game); tries++) {
            struct game before = game;
            struct action action = random_action(&game, &random);
            struct problem problem;
            bool allowed = referee_play(&game, action, &problem);
            if (allowed)
                game_rewind(&game, before.action_count);
            assert_same_state(&game, &before);
            assert_int_equal(referee_play(&game, action, &problem), allowed);
        }
        game_free(&game);
    }
}

TEST(a_game_ends_in_a_line_exactly_when_the_board_shows_one)
{
    struct random random = {2};
    int endings[END_REASON_COUNT] = {0};
    for (int i = 0; i < GAMES; i++) {
        struct game game;
        struct problem problem;
        start_random_game(&game, LARGEST_SIDE, &random);
        for (int tries = 0; tries < MAX_TRIES && !game_is_over(&game); tries++)
            referee_play(&game, random_action(&game, &random), &problem);
        assert_int_equal(has_line(&game.board), game.outcome.reason == END_LINE);
        assert_true(!game_is_over(&game) || !game.step);
        assert_true(game_is_over(&game) || board_empty_points(&game.board) > 0);
        endings[game.outcome.reason]++;
        game_free(&game);
    }
    assert_true(endings[END_LINE] && endings[END_FOUL] && endings[END_FULL] && endings[END_PASSES]);
}

static struct action turned_action(const struct rules *rules, struct action action, int symmetry)
{
    action.at = turned(rules, action.at, symmetry);
    for (int i = 0; i < MAX_OFFERS; i++)
        action.offers[i] = turned(rules, action.offers[i], symmetry);
    return action;
}

static void play_beside_its_image(struct game *game, int symmetry, struct random *random)
{
    const struct rules *rules = &game->board.rules;
    struct game image;
    struct problem problem;
    game_copy(&image, game);
    for (int tries = 0; tries < MAX_TRIES && !game_is_over(game); tries++) {
        struct action action = random_action(game, random);
        if (action_is_move(&action) && !point_is_pass(action.at) &&
            !rules_contain(rules, action.at))
            continue;
        assert_int_equal(referee_play(game, action, &problem),
                         referee_play(&image, turned_action(rules, action, symmetry), &problem));
        assert_int_equal(game->outcome.reason, image.outcome.reason);
        assert_int_equal(game->outcome.winner, image.outcome.winner);
        assert_int_equal(game->outcome.foul, image.outcome.foul);
    }
    game_free(&image);
}

TEST(a_verdict_is_the_same_under_the_eight_symmetries)
{
    struct random random = {3};
    for (int played = 0; played < GAMES;) {
        struct game game;
        start_random_game(&game, LARGEST_SIDE, &random);
        const struct rules *rules = &game.board.rules;
        if (rules->width == rules->height && rules->width % 2 == 1)
            play_beside_its_image(&game, played++ % SYMMETRY_COUNT, &random);
        game_free(&game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refusal_changes_nothing_and_a_rewind_takes_back_any_action),
        cmocka_unit_test(a_game_ends_in_a_line_exactly_when_the_board_shows_one),
        cmocka_unit_test(a_verdict_is_the_same_under_the_eight_symmetries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Given a number of games, it prints the novice's score against each of the first eight skills. */
#include <stdio.h>

#include "common/base/number.h"
#include "common/protocol/protocol.h"
#include "tests/unit/engine/novice.h"
#include "tests/unit/engine/scenes.h"

enum { NOVICE = 0, FEW_GAMES = 30, HIGHEST_GLANCING_SKILL = 10, HIGHEST_CHEAP_SKILL = 17 };

static struct action ask(const struct game *game, int rung, uint64_t seed)
{
    return scene_ask(game, (struct skill){ladder_level(rung), .seed = seed, .rung = rung});
}

/* The first player's score, in percent. They take black in turn. */
static double score_of(int first, int second, int games)
{
    struct random random = {1};
    double points = 0;
    for (int i = 0; i < games; i++) {
        struct game game;
        scene_set(&game, "", "");
        int first_seat = 1 + i % 2;
        while (!game_is_over(&game)) {
            struct turn turn = game_turn(&game);
            int rung = turn.seat == first_seat ? first : second;
            scene_play(&game, rung == NOVICE
                                  ? action_move(novice_move(&game.board, turn.color, &random))
                                  : ask(&game, rung, random_next(&random)));
        }
        points += game.outcome.winner == NO_SEAT ? 0.5 : game.outcome.winner == first_seat;
        game_free(&game);
    }
    return 100 * points / games;
}

TEST(a_novice_beats_skill_1_and_meets_its_match_by_skill_8)
{
    assert_true(score_of(NOVICE, 1, FEW_GAMES) > 60);
    assert_true(score_of(NOVICE, 8, FEW_GAMES) < 40);
}

TEST(three_skills_up_is_clearly_stronger)
{
    for (int rung = 4; rung <= HIGHEST_GLANCING_SKILL; rung += 4)
        assert_true(score_of(rung, rung - 3, FEW_GAMES) > 65);
}

TEST(every_skill_takes_a_win)
{
    struct game game;
    scene_set(&game, "", "d4,c3,e5,h1,g7,i1,h8,j1");
    for (int rung = MIN_SKILL; rung <= MAX_SKILL; rung++)
        assert_string_equal(point_name(ask(&game, rung, (uint64_t)rung).at).text, "f6");
    game_free(&game);
}

static int count_blocks(const char *moves, const char *block, int rung)
{
    struct game game;
    scene_set(&game, "", moves);
    int blocks = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct point at = ask(&game, rung, seed).at;
        blocks += strcmp(point_name(at).text, block) == 0;
        assert_in_range(at.x, 1, 10);
    }
    game_free(&game);
    return blocks;
}

TEST(a_low_skill_stays_near_and_misses_a_broken_diagonal_most)
{
    static const char STRAIGHT[] = "e8,d8,f8,e3,g8,i12,h8";
    static const char BROKEN_DIAGONAL[] = "e5,d4,f6,e12,h8,i3,i9";
    assert_in_range(count_blocks(STRAIGHT, "i8", 2), 125, 175);
    assert_in_range(count_blocks(BROKEN_DIAGONAL, "g7", 2), 50, 110);
    assert_int_equal(count_blocks(BROKEN_DIAGONAL, "g7", HIGHEST_GLANCING_SKILL), 200);
}

static uint64_t play_out(const char *settings, int rung, uint64_t seed)
{
    struct game game;
    scene_set(&game, settings, "");
    uint64_t fingerprint = 0;
    while (!game_is_over(&game)) {
        struct action action = ask(&game, rung, seed);
        scene_play(&game, action);
        fingerprint = fingerprint * MAX_POINTS + (uint64_t)(action.at.y * MAX_SIDE + action.at.x);
        fingerprint = random_next(&(struct random){fingerprint});
    }
    assert_int_not_equal(game.outcome.reason, END_FOUL);
    game_free(&game);
    return fingerprint;
}

TEST(games_differ_unless_seeded)
{
    for (int rung = MIN_SKILL; rung <= HIGHEST_CHEAP_SKILL; rung += 5) {
        uint64_t first = play_out("size=7", rung, 1);
        assert_int_equal(play_out("size=7", rung, 1), first);
        assert_int_not_equal(play_out("size=7", rung, 2), first);
    }
}

TEST(skills_finish_any_game_without_a_foul)
{
    static const char *const GAMES[] = {"size=3",
                                        "rule=renju opening=rif",
                                        "size=6x4 k=4 players=3",
                                        "size=7 rule=caro5",
                                        "size=3x9 k=3 players=8",
                                        "size=9 rule=standard opening=swap2"};
    for (int i = 0; i < COUNT_OF(GAMES); i++)
        play_out(GAMES[i], 1 + 2 * i, (uint64_t)i);
    play_out("size=3", MAX_SKILL - 1, 0);
}

int main(int argc, char **argv)
{
    int games;
    if (argc > 1 && number_parse_int(argv[1], 1, INT32_MAX, &games)) {
        for (int rung = MIN_SKILL; rung <= 8; rung++)
            printf("skill %d: %.1f%%\n", rung, score_of(NOVICE, rung, games));
        return EXIT_SUCCESS;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_novice_beats_skill_1_and_meets_its_match_by_skill_8),
        cmocka_unit_test(three_skills_up_is_clearly_stronger),
        cmocka_unit_test(every_skill_takes_a_win),
        cmocka_unit_test(a_low_skill_stays_near_and_misses_a_broken_diagonal_most),
        cmocka_unit_test(games_differ_unless_seeded),
        cmocka_unit_test(skills_finish_any_game_without_a_foul),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

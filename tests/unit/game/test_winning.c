#include "tests/support/test.h"
#include "tests/unit/game/games.h"

static struct game game;

static void assert_line(int winner, const char *start, int length)
{
    assert_int_equal(game.outcome.reason, END_LINE);
    assert_int_equal(game.outcome.winner, winner);
    assert_string_equal(point_name(game.outcome.line.start).text, start);
    assert_int_equal(game.outcome.line.length, length);
}

/* By winner, with draws under NO_SEAT. */
static void count_games(int *counts)
{
    int actions = game.action_count;
    for (int cell = 0; cell < 9; cell++) {
        struct point at = point_at(cell % 3, cell / 3);
        struct problem problem;
        if (board_get(&game.board, at) != NO_STONE)
            continue;
        assert_true(referee_play(&game, action_move(at), &problem));
        if (game_is_over(&game))
            counts[game.outcome.winner]++;
        else
            count_games(counts);
        game_rewind(&game, actions);
    }
}

TEST(tic_tac_toe_has_255168_games)
{
    int counts[3] = {0};
    start_game(&game, "size=3");
    count_games(counts);
    assert_int_equal(counts[BLACK], 131184);
    assert_int_equal(counts[WHITE], 77904);
    assert_int_equal(counts[NO_SEAT], 46080);
}

TEST(the_fifth_stone_wins_as_it_lands)
{
    start_game(&game, "");
    play(&game, "a1 b1 a2 b2 a3 b3 a4 b4");
    assert_false(game_is_over(&game));
    play(&game, "a5");
    assert_line(BLACK, "a1", 5);
}

TEST(play_stops_after_five)
{
    start_game(&game, "");
    play(&game, "h8 h9 i8 i9 j8 j9 k8 k9 l8");
    assert_refused(&game, "l9", ERROR_NOT_PLAYING, "over");
}

TEST(joining_three_and_two_wins_or_goes_on_or_loses_by_the_rule)
{
    const char *moves = "d8 a1 e8 a3 f8 a5 h8 a7 i8 a9 g8";
    start_game(&game, "rule=freestyle");
    play(&game, moves);
    assert_line(BLACK, "d8", 6);

    start_game(&game, "rule=standard");
    play(&game, moves);
    assert_false(game_is_over(&game));

    start_game(&game, "rule=renju opening=free");
    play(&game, moves);
    assert_int_equal(game.outcome.foul, FOUL_OVERLINE);
    assert_int_equal(game.outcome.winner, WHITE);
}

TEST(under_standard_a_five_wins_beside_a_six)
{
    start_game(&game, "rule=standard");
    play(&game, "d8 a1 e8 a3 f8 a5 h8 a7 i8 a9 g4 a11 g5 a13 g6 a15 g7 o1 g8");
    assert_line(BLACK, "g4", 5);
}

TEST(a_line_does_not_wrap_round_the_edge)
{
    start_game(&game, "");
    play(&game, "m1 h8 n1 h10 o1 h12 a2 h14 b2");
    assert_false(game_is_over(&game));
}

TEST(both_diagonals_win_in_the_far_corners_of_the_largest_board)
{
    start_game(&game, "size=100 k=3");
    play(&game, "cv100 a1 cu99 a3 ct98");
    assert_line(BLACK, "ct98", 3);
    start_game(&game, "size=100 k=3");
    play(&game, "a1 cv1 a3 cu2 a5 ct3");
    assert_line(WHITE, "ct3", 3);
}

TEST(under_caro_a_five_blocked_at_both_ends_does_not_win)
{
    start_game(&game, "rule=caro");
    play(&game, "d8 c8 e8 i8 f8 a1 g8 a3 h8");
    assert_false(game_is_over(&game));
}

TEST(under_caro_the_edge_does_not_block)
{
    start_game(&game, "rule=caro");
    play(&game, "a8 f8 b8 a1 c8 a3 d8 a5 e8");
    assert_line(BLACK, "a8", 5);
}

TEST(under_caro_six_win_even_when_blocked)
{
    start_game(&game, "rule=caro");
    play(&game, "d8 c8 e8 j8 f8 a1 h8 a3 i8 a5 g8");
    assert_line(BLACK, "d8", 6);
}

TEST(under_caro5_five_win_with_one_end_or_the_edge_open)
{
    start_game(&game, "rule=caro5");
    play(&game, "d8 c8 e8 a1 f8 a3 g8 a5 h8");
    assert_line(BLACK, "d8", 5);
    start_game(&game, "rule=caro5");
    play(&game, "f8 a8 a1 b8 a3 c8 a5 d8 a12 e8");
    assert_line(WHITE, "a8", 5);
}

TEST(under_caro5_neither_six_nor_a_blocked_five_win)
{
    start_game(&game, "rule=caro5");
    play(&game, "d8 d2 e8 e2 f8 f2 h8 h2 i8 i2 g8 g2");
    assert_false(game_is_over(&game));
    start_game(&game, "rule=caro5");
    play(&game, "d8 c8 e8 i8 f8 a1 g8 a3 h8");
    assert_false(game_is_over(&game));
}

TEST(a_win_on_the_last_point_is_no_draw)
{
    start_game(&game, "size=3");
    play(&game, "a1 b1 c1 a2 b2 c2 b3 a3 c3");
    assert_line(BLACK, "a1", 3);
}

TEST(a_bad_point_is_refused_with_its_reason)
{
    start_game(&game, "size=20x10");
    play(&game, "t10");
    assert_refused(&game, "t10", ERROR_OCCUPIED, "t10 already has a stone");
    assert_refused(&game, "t11", ERROR_OFF_BOARD, "a1 to t10");
    assert_refused(&game, "u1", ERROR_OFF_BOARD, "u1");
    assert_refused(&game, "a0", ERROR_OFF_BOARD, "a0");
    assert_refused(&game, "pass", ERROR_ILLEGAL, "only under the renju rule");
}

TEST(one_who_drops_out_is_skipped_and_their_stones_stay)
{
    start_game(&game, "players=3 k=3");
    play(&game, "a1 b1 c1");
    game.out[2] = true;
    play(&game, "a2");
    assert_int_equal(game_turn(&game).seat, 3);
    assert_int_equal(game_seats_left(&game), 2);
    assert_refused(&game, "b1", ERROR_OCCUPIED, "b1");
    play(&game, "c2 h8 c3");
    assert_line(3, "c1", 3);
}

TEST(the_centre_falls_to_the_next_if_black_drops_out_first)
{
    start_game(&game, "players=3 opening=center");
    game.out[1] = true;
    play(&game, "h8");
    assert_int_equal(game.actions[0].seat, 2);
    assert_int_equal(game.actions[0].color, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tic_tac_toe_has_255168_games),
        cmocka_unit_test(the_fifth_stone_wins_as_it_lands),
        cmocka_unit_test(play_stops_after_five),
        cmocka_unit_test(joining_three_and_two_wins_or_goes_on_or_loses_by_the_rule),
        cmocka_unit_test(under_standard_a_five_wins_beside_a_six),
        cmocka_unit_test(a_line_does_not_wrap_round_the_edge),
        cmocka_unit_test(both_diagonals_win_in_the_far_corners_of_the_largest_board),
        cmocka_unit_test(under_caro_a_five_blocked_at_both_ends_does_not_win),
        cmocka_unit_test(under_caro_the_edge_does_not_block),
        cmocka_unit_test(under_caro_six_win_even_when_blocked),
        cmocka_unit_test(under_caro5_five_win_with_one_end_or_the_edge_open),
        cmocka_unit_test(under_caro5_neither_six_nor_a_blocked_five_win),
        cmocka_unit_test(a_win_on_the_last_point_is_no_draw),
        cmocka_unit_test(a_bad_point_is_refused_with_its_reason),
        cmocka_unit_test(one_who_drops_out_is_skipped_and_their_stones_stay),
        cmocka_unit_test(the_centre_falls_to_the_next_if_black_drops_out_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

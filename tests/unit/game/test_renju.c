/* In a diagram X is black, O is white, * is the point in question, and | ends a row. What is
 * drawn is the whole board. */
#include "tests/support/test.h"
#include "tests/unit/game/games.h"

static struct game game;

static enum foul foul_in(const char *diagram, int symmetry)
{
    int columns = (int)(strcspn(diagram, "|") + 1) / 2;
    int rows = (int)strlen(diagram) / (2 * columns);
    bool is_transposed = point_transform(point_at(1, 0), symmetry).x == 0;
    struct rules rules =
        rules_usual(RULE_RENJU, is_transposed ? rows : columns, is_transposed ? columns : rows);
    struct board board;
    struct point asked = point_pass();
    board_init(&board, &rules);
    for (int i = 0; i < rows * columns; i++) {
        struct point at = point_transform(point_at(i % columns + 1, i / columns + 1), symmetry);
        at = point_at(at.x > 0 ? at.x - 1 : at.x + rules.width,
                      at.y > 0 ? at.y - 1 : at.y + rules.height);
        char mark = diagram[2 * i];
        board_set(&board, at, mark == 'X' ? BLACK : mark == 'O' ? WHITE : NO_STONE);
        asked = mark == '*' ? at : asked;
    }
    return renju_foul(&board, asked);
}

static void assert_foul(enum foul foul, const char *diagram)
{
    for (int symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++)
        assert_string_equal(FOUL_NAMES[foul_in(diagram, symmetry)], FOUL_NAMES[foul]);
}

TEST(six_or_more_in_a_row_is_an_overline)
{
    assert_foul(FOUL_OVERLINE, ". X X X * X X .|");
    assert_foul(FOUL_OVERLINE, "X X X X * X X X X|");
}

TEST(a_five_outranks_the_overline_it_also_makes)
{
    assert_foul(FOUL_NONE, ". . X . . .|"
                           ". . X . . .|"
                           "X X * X X X|"
                           ". . X . . .|"
                           ". . X . . .|");
}

TEST(a_five_outranks_the_double_four_it_also_makes)
{
    assert_foul(FOUL_NONE, ". . . . . .|"
                           ". X . . X .|"
                           ". . X . X .|"
                           ". . . X X .|"
                           "X X X X * .|"
                           ". . . . . .|");
}

TEST(an_overline_is_named_before_a_double_four)
{
    assert_foul(FOUL_OVERLINE, ". . . . . . .|"
                               ". X . . X . .|"
                               ". . X . X . .|"
                               ". . . X X . .|"
                               "X X X X * X .|"
                               ". . . . . . .|");
}

TEST(two_fours_are_a_double_four_even_when_half_blocked)
{
    assert_foul(FOUL_DOUBLE_FOUR, ". . . . O .|"
                                  ". . . . X .|"
                                  ". . . . X .|"
                                  ". . . . X .|"
                                  "O X X X * .|"
                                  ". . . . . .|");
}

TEST(two_fours_can_lie_on_one_line)
{
    assert_foul(FOUL_DOUBLE_FOUR, "X . X * X . X|");
    assert_foul(FOUL_DOUBLE_FOUR, "X X . * X . X X|");
    assert_foul(FOUL_DOUBLE_FOUR, "X X X . * . X X X|");
}

TEST(a_straight_four_is_one_four)
{
    assert_foul(FOUL_NONE, ". X X * X .|");
}

TEST(four_stones_that_could_only_become_six_are_no_four)
{
    assert_foul(FOUL_NONE, ". . . . X . .|"
                           ". . . . X . .|"
                           ". . . . X . .|"
                           "O X X X * . X|");
}

TEST(four_stones_without_room_for_five_are_no_four)
{
    assert_foul(FOUL_NONE, ". . . . . .|"
                           ". . . . X .|"
                           ". . . . X .|"
                           ". . . . X .|"
                           "O X X X * O|");
}

TEST(a_double_four_is_named_before_a_double_three)
{
    assert_foul(FOUL_DOUBLE_FOUR, ". . . . . . . . .|"
                                  ". . . . X . . . .|"
                                  ". . X . X . X . .|"
                                  ". . . X X X . . .|"
                                  ". X X X * . . . .|"
                                  ". . . . . . . . .|"
                                  ". . . . . . . . .|");
}

TEST(a_four_with_a_three_is_legal)
{
    assert_foul(FOUL_NONE, ". . . . . . .|"
                           ". . . . X . .|"
                           ". . . . X . .|"
                           ". X X X * . .|"
                           ". . . . . . .|"
                           ". . . . . . .|");
}

TEST(two_threes_are_a_double_three_whether_solid_or_broken)
{
    assert_foul(FOUL_DOUBLE_THREE, ". . . . . .|"
                                   ". . . X . .|"
                                   ". . . X . .|"
                                   ". X X * . .|"
                                   ". . . . . .|"
                                   ". . . . . .|");
    assert_foul(FOUL_DOUBLE_THREE, ". . . . . .|"
                                   ". . . . X .|"
                                   ". . . . . .|"
                                   ". . . . X .|"
                                   ". X X . * .|"
                                   ". . . . . .|");
}

TEST(a_four_does_not_excuse_two_threes)
{
    assert_foul(FOUL_DOUBLE_THREE, ". . . . . . .|"
                                   ". . X . X . .|"
                                   ". . . X X . .|"
                                   "O X X X * . .|"
                                   ". . . . . . .|"
                                   ". . . . . . .|");
}

TEST(three_stones_blocked_at_one_end_are_no_three)
{
    assert_foul(FOUL_NONE, ". . . . . .|"
                           ". . . X . .|"
                           ". . . X . .|"
                           "O X X * . .|"
                           ". . . . . .|"
                           ". . . . . .|");
}

TEST(three_stones_without_room_for_a_straight_four_are_no_three)
{
    assert_foul(FOUL_NONE, ". . . . . . .|"
                           ". . . . X . .|"
                           ". . . . X . .|"
                           "O . X X * . O|"
                           ". . . . . . .|"
                           ". . . . . . .|");
    assert_foul(FOUL_NONE, ". . . . .|"
                           ". . . X .|"
                           ". . . X .|"
                           ". X X * .|"
                           ". . . . .|"
                           ". . . . .|");
}

TEST(three_stones_whose_four_could_become_six_are_no_three)
{
    assert_foul(FOUL_NONE, ". . . . . . . . .|"
                           ". . . . X . . . .|"
                           ". . . . X . . . .|"
                           "X . . X * X . . X|"
                           ". . . . . . . . .|"
                           ". . . . . . . . .|");
}

TEST(a_three_is_false_if_its_fourth_stone_would_make_a_five)
{
    assert_foul(FOUL_NONE, ". . . . . .|"
                           ". . X X . .|"
                           ". . X X . .|"
                           ". X * . X .|"
                           ". . . X . .|"
                           ". . . X . .|");
}

TEST(a_three_is_false_if_its_fourth_stone_would_be_an_overline)
{
    assert_foul(FOUL_NONE, ". . . . . .|"
                           ". . X X . .|"
                           ". . X X . .|"
                           ". X * . X .|"
                           ". . . X . .|"
                           ". . . X . .|"
                           ". . . X . .|");
}

TEST(a_three_is_false_if_its_fourth_stone_would_be_a_double_four)
{
    assert_foul(FOUL_NONE, ". . . . . .|"
                           ". . X . . .|"
                           ". . X . . .|"
                           ". X * . X .|"
                           ". . . X . .|"
                           ". . . X . .|"
                           ". . . X . .|");
}

TEST(a_three_is_false_if_its_fourth_stone_would_be_a_double_three)
{
    assert_foul(FOUL_NONE, ". . . . . . . .|"
                           ". . . . . . X .|"
                           ". . X . . . . .|"
                           ". . X . X . . .|"
                           ". X * . X . . .|"
                           ". . . X . . . .|"
                           ". . . X . . . .|"
                           ". . . . . . . .|"
                           ". . . . . . . .|");
}

TEST(a_three_is_real_again_if_that_double_three_is_itself_false)
{
    assert_foul(FOUL_DOUBLE_THREE, ". . . . . X . .|"
                                   ". . . . . X . .|"
                                   ". . . . . X . .|"
                                   ". . . . . X X .|"
                                   ". . X . . . . .|"
                                   ". . X . X X . .|"
                                   ". X * . X . . .|"
                                   ". . . X . . . .|"
                                   ". . . X . . . .|"
                                   ". . . . . . . .|"
                                   ". . . . . . . .|");
}

TEST(a_three_is_real_if_either_end_can_be_played)
{
    assert_foul(FOUL_DOUBLE_THREE, ". . . . . . .|"
                                   ". . . X . . .|"
                                   ". . . X . . .|"
                                   ". . X * X . .|"
                                   ". . . . . X .|"
                                   ". . . . . X .|"
                                   ". . . . . X .|");
}

TEST(black_loses_by_playing_a_foul)
{
    start_game(&game, "rule=renju opening=free");
    play(&game, "f8 a1 g8 a3 h6 a5 h7 a7 h8");
    assert_int_equal(game.outcome.reason, END_FOUL);
    assert_int_equal(game.outcome.foul, FOUL_DOUBLE_THREE);
    assert_int_equal(game.outcome.winner, WHITE);
}

TEST(white_has_no_fouls_and_wins_with_six)
{
    start_game(&game, "rule=renju opening=free");
    play(&game, "a1 f8 a3 g8 a5 h6 a7 h7 a9 h8 a11 j8 a13 k8");
    assert_false(game_is_over(&game));
    play(&game, "a15 i8");
    assert_int_equal(game.outcome.winner, WHITE);
    assert_int_equal(game.outcome.line.length, 6);
}

TEST(white_catches_the_foul_and_black_loses_either_way)
{
    const char *const endings[] = {"h8", "a15 h8"};
    for (int i = 0; i < 2; i++) {
        start_game(&game, "rule=renju opening=free");
        play(&game, "f8 i9 g8 j10 h6 k11 h7 a1 m13 l12");
        play(&game, endings[i]);
        assert_int_equal(game.outcome.winner, WHITE);
        assert_int_equal(game.outcome.reason, i == 0 ? END_FOUL : END_LINE);
    }
}

TEST(passing_waits_for_move_three_and_two_in_a_row_draw)
{
    start_game(&game, "rule=renju");
    play(&game, "h8 h9");
    assert_refused(&game, "pass", ERROR_ILLEGAL, "until move 3");
    play(&game, "h10 pass a1 pass");
    assert_false(game_is_over(&game));
    play(&game, "pass");
    assert_int_equal(game.outcome.reason, END_PASSES);
    assert_int_equal(game.outcome.winner, NO_SEAT);
}

/* Every three here leans on further threes, out to the edges. Unbounded, it would never return. */
TEST(a_pattern_that_repeats_over_the_largest_board_gets_its_verdict)
{
    start_game(&game, "rule=renju size=100");
    for (int i = 0; i < MAX_POINTS; i++)
        if (i % MAX_SIDE % 7 < 2)
            board_set(&game.board, point_at(i % MAX_SIDE, i / MAX_SIDE), BLACK);
    assert_int_equal(renju_foul(&game.board, point_at(51, 50)), FOUL_DOUBLE_THREE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(six_or_more_in_a_row_is_an_overline),
        cmocka_unit_test(a_five_outranks_the_overline_it_also_makes),
        cmocka_unit_test(a_five_outranks_the_double_four_it_also_makes),
        cmocka_unit_test(an_overline_is_named_before_a_double_four),
        cmocka_unit_test(two_fours_are_a_double_four_even_when_half_blocked),
        cmocka_unit_test(two_fours_can_lie_on_one_line),
        cmocka_unit_test(a_straight_four_is_one_four),
        cmocka_unit_test(four_stones_that_could_only_become_six_are_no_four),
        cmocka_unit_test(four_stones_without_room_for_five_are_no_four),
        cmocka_unit_test(a_double_four_is_named_before_a_double_three),
        cmocka_unit_test(a_four_with_a_three_is_legal),
        cmocka_unit_test(two_threes_are_a_double_three_whether_solid_or_broken),
        cmocka_unit_test(a_four_does_not_excuse_two_threes),
        cmocka_unit_test(three_stones_blocked_at_one_end_are_no_three),
        cmocka_unit_test(three_stones_without_room_for_a_straight_four_are_no_three),
        cmocka_unit_test(three_stones_whose_four_could_become_six_are_no_three),
        cmocka_unit_test(a_three_is_false_if_its_fourth_stone_would_make_a_five),
        cmocka_unit_test(a_three_is_false_if_its_fourth_stone_would_be_an_overline),
        cmocka_unit_test(a_three_is_false_if_its_fourth_stone_would_be_a_double_four),
        cmocka_unit_test(a_three_is_false_if_its_fourth_stone_would_be_a_double_three),
        cmocka_unit_test(a_three_is_real_again_if_that_double_three_is_itself_false),
        cmocka_unit_test(a_three_is_real_if_either_end_can_be_played),
        cmocka_unit_test(black_loses_by_playing_a_foul),
        cmocka_unit_test(white_has_no_fouls_and_wins_with_six),
        cmocka_unit_test(white_catches_the_foul_and_black_loses_either_way),
        cmocka_unit_test(passing_waits_for_move_three_and_two_in_a_row_draw),
        cmocka_unit_test(a_pattern_that_repeats_over_the_largest_board_gets_its_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "common/base/buffer.h"
#include "common/game/named_openings.h"
#include "common/game/offers.h"
#include "tests/support/test.h"
#include "tests/unit/game/games.h"

static struct game game;

/* Who took each action, and after a space who moves next. A starts as black, and B as white. */
static void assert_actors(const char *expected)
{
    struct buffer actors = {0};
    for (int i = 0; i < game.action_count; i++)
        buffer_add(&actors, game.actions[i].seat == 1 ? "A" : "B");
    buffer_add(&actors, game_turn(&game).seat == 1 ? " A" : " B");
    assert_string_equal(actors.bytes, expected);
    assert_null(game.step);
    buffer_free(&actors);
}

static void assert_opening(const char *settings, const char *words, const char *actors)
{
    start_game(&game, settings);
    play(&game, words);
    assert_actors(actors);
}

TEST(a_free_opening_starts_anywhere)
{
    assert_opening("opening=free", "a1", "A B");
}

TEST(center_starts_above_and_right_of_the_middle_of_an_even_board)
{
    start_game(&game, "opening=center size=20");
    assert_refused(&game, "j10", ERROR_ILLEGAL, "the centre, k11");
    play(&game, "k11");
    assert_actors("A B");
}

TEST(pro_and_longpro_send_the_third_move_away)
{
    start_game(&game, "opening=pro");
    assert_refused(&game, "h9", ERROR_ILLEGAL, "the centre");
    play(&game, "h8 h9");
    assert_refused(&game, "j10", ERROR_ILLEGAL, "outside the central 5x5");
    play(&game, "k8");
    assert_actors("ABA B");

    start_game(&game, "opening=longpro");
    play(&game, "h8 h9");
    assert_refused(&game, "e5", ERROR_ILLEGAL, "outside the central 7x7");
    play(&game, "h4");
    assert_actors("ABA B");
}

TEST(swap_lets_b_take_either_colour_after_three_stones)
{
    assert_opening("opening=swap", "a1 b2 c3 keep", "AAAB B");
    assert_opening("opening=swap", "a1 b2 c3 swap", "AAAB A");
    assert_int_equal(board_get(&game.board, point_named("b2")), WHITE);
    game_rewind(&game, 3);
    assert_int_equal(game.seats[BLACK], 1);
    assert_refused(&game, "extend", ERROR_ILLEGAL, "not a choice");
    assert_refused(&game, "d4", ERROR_ILLEGAL, "a choice of colour is due");
}

TEST(swap2_may_be_extended_and_then_a_chooses)
{
    assert_opening("opening=swap2", "a1 b2 c3 keep", "AAAB B");
    assert_opening("opening=swap2", "a1 b2 c3 swap", "AAAB A");
    assert_opening("opening=swap2", "a1 b2 c3 extend d4 e5 keep", "AAABBBA B");
    assert_opening("opening=swap2", "a1 b2 c3 extend d4 e5 swap", "AAABBBA A");
    assert_int_equal(board_get(&game.board, point_named("e5")), BLACK);
    game_rewind(&game, 6);
    assert_refused(&game, "extend", ERROR_ILLEGAL, "not a choice");
}

TEST(rif_has_zones_a_swap_and_two_offers)
{
    start_game(&game, "rule=renju opening=rif");
    play(&game, "h8");
    assert_refused(&game, "h10", ERROR_ILLEGAL, "within the central 3x3");
    play(&game, "h9");
    assert_refused(&game, "h11", ERROR_ILLEGAL, "within the central 5x5");
    play(&game, "j10 swap");
    assert_refused(&game, "pass", ERROR_ILLEGAL, "the opening");
    play(&game, "a1");
    assert_refused(&game, "+g7", ERROR_ILLEGAL, "exactly 2");
    assert_refused(&game, "+g7,g7", ERROR_ILLEGAL, "twice");
    assert_refused(&game, "+g7,h8", ERROR_OCCUPIED, "h8");
    play(&game, "+g7,g8");
    assert_refused(&game, "!g9", ERROR_ILLEGAL, "not offered");
    play(&game, "!g8 g7");
    assert_actors("AAABABAA B");
    assert_int_equal(board_get(&game.board, point_named("g8")), BLACK);
    assert_int_equal(game.ply, 6);
}

TEST(yamaguchi_declares_the_offers_before_the_swap)
{
    start_game(&game, "rule=renju opening=yamaguchi");
    play(&game, "h8 h9 j10");
    assert_refused(&game, "0", ERROR_ILLEGAL, "1 to 12");
    assert_refused(&game, "13", ERROR_ILLEGAL, "1 to 12");
    play(&game, "3 keep a1");
    assert_refused(&game, "+g7,g8", ERROR_ILLEGAL, "exactly 3");
    play(&game, "+g7,g8,g9 !g9 g7");
    assert_actors("AAAABBABB A");
}

TEST(soosyrv8_declares_them_with_the_fourth_move_and_swaps_again)
{
    start_game(&game, "rule=renju opening=soosyrv8");
    play(&game, "h8 h9 j10 swap a1");
    assert_refused(&game, "9", ERROR_ILLEGAL, "1 to 8");
    play(&game, "1 swap +g7 !g7 g8");
    assert_actors("AAABAABABB A");
}

TEST(taraguchi10_may_swap_after_each_of_five_moves)
{
    start_game(&game, "rule=renju opening=taraguchi10");
    play(&game, "h8 swap");
    assert_refused(&game, "h10", ERROR_ILLEGAL, "3x3");
    play(&game, "h9 keep");
    assert_refused(&game, "h11", ERROR_ILLEGAL, "5x5");
    play(&game, "j10");
    assert_refused(&game, "offer", ERROR_ILLEGAL, "not a choice");
    play(&game, "swap");
    assert_refused(&game, "h12", ERROR_ILLEGAL, "7x7");
    play(&game, "e5 swap");
    assert_refused(&game, "h13", ERROR_ILLEGAL, "9x9");
    play(&game, "l12 keep");
    assert_actors("ABABBABABA A");
}

TEST(taraguchi10_may_offer_ten_fifth_moves_anywhere_instead)
{
    assert_opening("rule=renju opening=taraguchi10",
                   "h8 keep h9 keep j10 keep e5 offer +a1,a2,a3,a4,a5,a6,a7,a8,a9,a10 !a7",
                   "ABBAABBAAB B");
}

static bool are_symmetric(const char *stones, const char *a, const char *b)
{
    start_game(&game, "");
    play(&game, stones);
    return offers_are_symmetric(&game, point_named(a), point_named(b));
}

TEST(offers_that_mirror_each_other_are_refused)
{
    start_game(&game, "rule=renju opening=rif");
    play(&game, "h8 h9 h10 keep h7");
    assert_refused(&game, "+g8,i8", ERROR_ILLEGAL, "g8 and i8 are the same move by symmetry");
    play(&game, "+g8,i9");
}

TEST(the_axis_is_that_of_the_stones_and_may_lie_between_points)
{
    assert_true(are_symmetric("h8 h9 i8 i9", "g7", "j7"));
    assert_false(are_symmetric("h8 h9 i8 i9", "g7", "i7"));
    assert_true(are_symmetric("h8 i9 j10 g7", "h9", "i8"));
    assert_true(are_symmetric("h8 i9 j8 i7", "g9", "k7"));
}

TEST(a_half_turn_is_a_symmetry_too)
{
    assert_true(are_symmetric("h8 h9 i10 i9", "g7", "j11"));
    assert_false(are_symmetric("h8 h9 i10 i9", "g7", "j7"));
}

TEST(a_symmetry_must_keep_the_colours)
{
    assert_false(are_symmetric("h8 h9 i8 i9", "g7", "g10"));
}

static const char *name_of(struct point second, struct point third, int symmetry)
{
    start_game(&game, "rule=renju opening=rif");
    play(&game, "h8");
    play(&game, point_name(turned(&game.board.rules, second, symmetry)).text);
    play(&game, point_name(turned(&game.board.rules, third, symmetry)).text);
    return named_opening(&game);
}

TEST(every_rif_start_has_one_of_26_names_however_it_is_turned)
{
    struct buffer seen = {0};
    int names = 0;
    for (int i = 0; i < 2 * 25; i++) {
        struct point second = point_named(i < 25 ? "h9" : "i9");
        struct point third = point_at(5 + i % 5, 5 + i / 5 % 5);
        if (point_equal(third, second) || point_equal(third, point_named("h8")))
            continue;
        const char *name = name_of(second, third, 0);
        assert_non_null(name);
        for (int symmetry = 1; symmetry < SYMMETRY_COUNT; symmetry++)
            assert_string_equal(name_of(second, third, symmetry), name);
        names += !strstr(buffer_text(&seen), name);
        buffer_add(&seen, name);
    }
    assert_int_equal(names, 26);
    assert_string_equal(name_of(point_named("h9"), point_named("i9"), 0), "Kagetsu");
    buffer_free(&seen);
}

TEST(other_starts_have_no_name)
{
    const char *const starts[] = {"h8 h9", "h8 h10 h9", "h8 h9 h11", "g8 g9 g10"};
    for (int i = 0; i < 4; i++) {
        start_game(&game, "");
        play(&game, starts[i]);
        assert_null(named_opening(&game));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_free_opening_starts_anywhere),
        cmocka_unit_test(center_starts_above_and_right_of_the_middle_of_an_even_board),
        cmocka_unit_test(pro_and_longpro_send_the_third_move_away),
        cmocka_unit_test(swap_lets_b_take_either_colour_after_three_stones),
        cmocka_unit_test(swap2_may_be_extended_and_then_a_chooses),
        cmocka_unit_test(rif_has_zones_a_swap_and_two_offers),
        cmocka_unit_test(yamaguchi_declares_the_offers_before_the_swap),
        cmocka_unit_test(soosyrv8_declares_them_with_the_fourth_move_and_swaps_again),
        cmocka_unit_test(taraguchi10_may_swap_after_each_of_five_moves),
        cmocka_unit_test(taraguchi10_may_offer_ten_fifth_moves_anywhere_instead),
        cmocka_unit_test(offers_that_mirror_each_other_are_refused),
        cmocka_unit_test(the_axis_is_that_of_the_stones_and_may_lie_between_points),
        cmocka_unit_test(a_half_turn_is_a_symmetry_too),
        cmocka_unit_test(a_symmetry_must_keep_the_colours),
        cmocka_unit_test(every_rif_start_has_one_of_26_names_however_it_is_turned),
        cmocka_unit_test(other_starts_have_no_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

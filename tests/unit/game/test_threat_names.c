#include "common/base/buffer.h"
#include "common/game/threats.h"
#include "tests/support/test.h"
#include "tests/unit/game/games.h"

static struct game game;

static void assert_named(struct threats threats, const char *expected)
{
    struct buffer text = {0};
    for (int i = 0; i < threats.count; i++)
        buffer_printf(&text, "%s%s %s-%s", i ? ", " : "", THREAT_KIND_NAMES[threats.items[i].kind],
                      point_name(threats.items[i].from).text, point_name(threats.items[i].to).text);
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
}

/* X is black and O is white, along row 8 from column a. */
static void assert_row(const char *settings, const char *row, const char *expected)
{
    start_game(&game, settings);
    for (int x = 0; row[x]; x++)
        if (row[x] != '.')
            board_set(&game.board, point_at(x, 7), row[x] == 'X' ? BLACK : WHITE);
    assert_named(threats_find(&game.board, NO_STONE), expected);
}

TEST(a_three_is_a_threat_only_with_room_for_an_open_four)
{
    assert_row("", "..XXX..", "open-three c8-e8");
    assert_row("", "O.XXX..", "open-three c8-e8");
    assert_row("", "O.XXX.O", "");
    assert_row("", "XXX....", "");
    assert_row("", ".OO.O..", "broken-three b8-e8");
    assert_row("", ".X.X.X.", "");
}

TEST(a_four_is_named_once_and_hides_its_threes)
{
    assert_row("", ".XXXX..", "open-four b8-e8");
    assert_row("", "OXXXX..", "four b8-e8");
    assert_row("", "..XXX.X..", "four c8-g8");
    assert_row("", "X.XXX.X", "four a8-e8, four c8-g8");
}

TEST(threats_follow_the_rule)
{
    assert_row("rule=standard", "OXXXX.X", "");
    assert_row("rule=standard", ".XXXX.X", "four b8-e8");
    assert_row("rule=caro", "OXXXX.O", "");
    assert_row("rule=caro", "..XXXX.O", "four c8-f8");
    assert_row("k=4", "..XX...", "open-three c8-d8");
    assert_row("k=3", "..X....", "");
}

TEST(a_three_that_only_a_foul_would_carry_on_is_none)
{
    start_game(&game, "rule=renju opening=free");
    play(&game, "g8 a1 h8 a3 j8 a5");
    assert_named(threats_find(&game.board, BLACK), "broken-three g8-j8");
    play(&game, "i9 i12 i10 a9 i11");
    assert_named(threats_find(&game.board, BLACK), "");
}

TEST(a_move_is_named_by_what_it_makes)
{
    start_game(&game, "");
    play(&game, "e8 d8 f8 a1 g8 a3 h9 a5 h10");
    struct threats made = threats_through(&game.board, point_named("h8"), BLACK);
    assert_named(made, "four e8-h8, open-three h8-h10");
    assert_int_equal(threats_fork(&made), FORK_FOUR_THREE);
    assert_string_equal(point_name(made.items[0].next).text, "i8");
}

TEST(of_too_many_threats_the_strongest_are_kept)
{
    start_game(&game, "size=100");
    for (int y = 0; y < 100; y += 5)
        for (int x = 2; x < (y == 95 ? 6 : 5); x++)
            board_set(&game.board, point_at(x, y), BLACK);
    struct threats threats = threats_find(&game.board, BLACK);
    assert_int_equal(threats.count, MAX_THREATS);
    assert_int_equal(threats.items[0].kind, THREAT_KIND_OPEN_FOUR);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_three_is_a_threat_only_with_room_for_an_open_four),
        cmocka_unit_test(a_four_is_named_once_and_hides_its_threes),
        cmocka_unit_test(threats_follow_the_rule),
        cmocka_unit_test(a_three_that_only_a_foul_would_carry_on_is_none),
        cmocka_unit_test(a_move_is_named_by_what_it_makes),
        cmocka_unit_test(of_too_many_threats_the_strongest_are_kept),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    game_free(&game);
    return failures;
}

#include "common/render/ascii_board.h"
#include "common/render/symbols.h"
#include "tests/support/test.h"

/* X has won along the bottom row, with c1 as the last move. */
static struct ascii_point won_point(const void *context, struct point at)
{
    (void)context;
    if (at.y == 0 && at.x < 3)
        return (struct ascii_point){"X", .is_last_move = at.x == 2, .is_in_winning_line = true};
    return (struct ascii_point){.glyph = at.y == 1 && at.x < 2 ? "●" : NULL};
}

static const char *drawn(enum ascii_board_style style, int width, int height)
{
    static struct buffer out;
    buffer_clear(&out);
    ascii_board_write(&out, &(struct rules){.width = width, .height = height}, style, won_point,
                      NULL);
    return out.bytes;
}

TEST(each_style_keeps_its_released_spacing)
{
    assert_string_equal(drawn(ASCII_BOARD_SERVER, 4, 3), "   a b c d\n"
                                                         " 3 . . . .\n"
                                                         " 2 ● ● . .\n"
                                                         " 1 X X(X).\n");
    assert_string_equal(drawn(ASCII_BOARD_PLAIN, 3, 3), "    A B C\n"
                                                        " 3  . . .\n"
                                                        " 2  ● ● .\n"
                                                        " 1 =X=X=X=\n");
    assert_string_equal(drawn(ASCII_BOARD_RECORD, 4, 3), "  3  .  .  .  .\n"
                                                         "  2  ●  ●  .  .\n"
                                                         "  1 [X][X][X] .\n"
                                                         "     a  b  c  d\n");
}

TEST(the_largest_board_makes_room_for_its_coordinates)
{
    const char *board = drawn(ASCII_BOARD_SERVER, 100, 100);
    assert_contains(board, "  z aa ab ");
    assert_contains(board, " cv\n100  .  . ");
    assert_contains(board, "\n  1  X  X (X) . ");
    board = drawn(ASCII_BOARD_PLAIN, 100, 100);
    assert_contains(board, " C C\n     A B C ");
    assert_contains(board, " U V\n100  . . ");
    assert_contains(drawn(ASCII_BOARD_RECORD, 100, 100), " y  z  aa ab ");
}

TEST(a_taken_symbol_gives_way_to_the_first_free_one)
{
    assert_string_equal(symbol_find_free((const char *[MAX_PLAYERS + 1]){[2] = "O"}, 2), "O");
    assert_string_equal(symbol_find_free((const char *[MAX_PLAYERS + 1]){[1] = "O"}, 2), "X");
    const char *const full[] = {NULL, "", "X", "O", "#", "@", "%", "&", "$"};
    assert_string_equal(symbol_find_free(full, 1), "+");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_style_keeps_its_released_spacing),
        cmocka_unit_test(the_largest_board_makes_room_for_its_coordinates),
        cmocka_unit_test(a_taken_symbol_gives_way_to_the_first_free_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

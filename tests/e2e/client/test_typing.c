/* What people really type, and the terminals that they type it on. */
#include "tests/e2e/client/match.h"

#define NO_BREAK_SPACE "\u00a0"

TEST(moves_and_commands_from_an_east_asian_keyboard_are_taken_and_chat_is_left_as_typed)
{
    assert_run(ARGV(CLIENT, "local", "--first", "1"),
               "Ｈ８\n9，9\n／undo\n" NO_BREAK_SPACE "7" NO_BREAK_SPACE "7　\n1、2\n"
               "／ｓａｙ　Ｈ８，好\n／ｇｏ　１\n",
               ARGV("played H8", "played I9", "Undone", "played G7", "played B1", "ann: Ｈ８，好",
                    "Move 1 of", "!Sorry"));
}

TEST(a_switch_takes_yes_and_no_and_refuses_what_is_neither)
{
    assert_run(ARGV(CLIENT, "local"), "/bell yes\n/bell no\n/board NO\n/board on\n/bell maybe\n",
               ARGV("bell is on", "bell is off", "when you ask", "after every move",
                    "on or off, not \"maybe\""));
}

TEST(a_line_of_chat_that_is_typed_where_moves_go_is_kept)
{
    struct match match = match_start("bob", "");
    viewer_type(&match.ann, "\thello\rplay well\r");
    viewer_await(&match.ann, "Your line is kept");
    viewer_type(&match.ann, "\t\rh88x\r\tgg\r");
    peer_await(&match.bob, "SAID 1 name=ann :hello");
    assert_string_equal(peer_read(&match.bob), "SAID 1 name=ann :play well");
    assert_string_equal(peer_read(&match.bob), "SAID 1 name=ann :gg");
    match_stop(&match);
}

TEST(a_name_with_vowel_signs_is_drawn_whole)
{
    struct match match = match_start("राहुल", "");
    viewer_await(&match.ann, "राहुल");
    match_stop(&match);
}

TEST(a_terminal_that_is_not_installed_gets_the_full_screen_and_a_dumb_one_a_reason)
{
    setenv("TERM", "xterm-of-tomorrow", 1);
    struct viewer viewer = viewer_start(ARGV(CLIENT), ROWS, COLUMNS);
    viewer_await(&viewer, "> Play the computer");
    viewer_quit(&viewer);
    setenv("TERM", "dumb", 1);
    viewer = viewer_start(ARGV(CLIENT), ROWS, COLUMNS);
    viewer_await(&viewer, "so this is plain mode");
    viewer_await(&viewer, "Quit: /quit");
    viewer_quit(&viewer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(
            moves_and_commands_from_an_east_asian_keyboard_are_taken_and_chat_is_left_as_typed),
        HOME_TEST(a_switch_takes_yes_and_no_and_refuses_what_is_neither),
        HOME_TEST(a_line_of_chat_that_is_typed_where_moves_go_is_kept),
        HOME_TEST(a_name_with_vowel_signs_is_drawn_whole),
        HOME_TEST(a_terminal_that_is_not_installed_gets_the_full_screen_and_a_dumb_one_a_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

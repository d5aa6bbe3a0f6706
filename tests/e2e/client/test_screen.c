#include <signal.h>

#include "tests/e2e/client/match.h"

#define LOCAL(...) ARGV(CLIENT, "local", "--names", "ann,bob", "--first", "1", __VA_ARGS__)

enum { BLACK_INK = 16, WHITE_INK = 231, EMBER_INK = 166 };

/* On a board at its smallest, with nothing scrolled away. */
static VTermPos cell_of(int side, const char *point)
{
    return (VTermPos){2 + side - (int)strtol(point + 1, NULL, 10), 4 + 2 * (point[0] - 'a')};
}

TEST(a_game_is_won_by_arrows_and_typing_with_black_and_white_stones_on_wood)
{
    struct viewer viewer = viewer_start(LOCAL("--k", "3"), ROWS, COLUMNS);
    viewer_await(&viewer, "ann (Black) to move");
    viewer_press(&viewer, VTERM_KEY_ENTER);
    viewer_await(&viewer, "ann played H8");
    viewer_press(&viewer, VTERM_KEY_UP);
    viewer_type(&viewer, " ");
    viewer_await(&viewer, "bob played H9");
    VTermPos h8 = cell_of(15, "h8");
    assert_int_equal(viewer_cell(&viewer, h8.row, h8.col).fg.indexed.idx, BLACK_INK);
    assert_int_equal(viewer_cell(&viewer, h8.row - 1, h8.col).fg.indexed.idx, WHITE_INK);
    viewer_type(&viewer, "i8\ra1\r8 10\r");
    viewer_await(&viewer, "ann (Black) wins");
    viewer_await(&viewer, "=●=●=●=");
    viewer_quit(&viewer);
}

TEST(a_game_is_won_by_mouse_with_one_click_to_aim_and_one_to_play)
{
    struct viewer viewer = viewer_start(LOCAL("--k", "3"), ROWS, COLUMNS);
    for (const char *const *point = ARGV("b2", "b4", "c2", "c4", "d2"); *point; point++) {
        VTermPos cell = cell_of(15, *point);
        viewer_await(&viewer, (*point)[1] == '2' ? "(Black) to move" : "(White) to move");
        viewer_click(&viewer, cell.row, cell.col);
        viewer_click(&viewer, cell.row, cell.col);
    }
    viewer_await(&viewer, "B2 to D2");
    VTermPos button = viewer_await(&viewer, "/quit");
    viewer_click(&viewer, button.row, button.col);
    assert_int_equal(viewer_finish(&viewer), 0);
}

TEST(resizing_drops_the_panel_then_scrolls_and_a_large_terminal_is_filled)
{
    struct viewer viewer = viewer_start(LOCAL("--size", "19"), ROWS, COLUMNS);
    viewer_await(&viewer, "19 ┌");
    viewer_await(&viewer, " 1 └");
    viewer_type(&viewer, "a1\r");
    viewer_await(&viewer, " 1 A1");
    viewer_resize(&viewer, 14, 50);
    viewer_await(&viewer, "Black ann  White bob");
    viewer_type(&viewer, "s19");
    viewer_await(&viewer, "[┐]");
    viewer_resize(&viewer, 2, 6);
    viewer_type(&viewer, "\r");
    viewer_resize(&viewer, 50, 130);
    viewer_await(&viewer, "▗▆▆▖");
    viewer_await(&viewer, "bob played S19");
    viewer_quit(&viewer);
}

TEST(a_tall_terminal_gets_round_stones_that_a_click_on_their_edge_places)
{
    struct viewer viewer = viewer_start(LOCAL("--size", "9"), 34, 100);
    viewer_await(&viewer, "to move");
    VTermPos a9 = viewer_await(&viewer, "┌─────┬");
    for (int click = 0; click < 2; click++)
        viewer_click(&viewer, a9.row + 4, a9.col + 8);
    viewer_await(&viewer, "ann played B8");
    assert_int_equal(viewer_await(&viewer, "▂▅▆▅▂").col, a9.col + 4);
    assert_int_equal(viewer_cell(&viewer, a9.row + 3, a9.col + 6).bg.indexed.idx, BLACK_INK);
    viewer_quit(&viewer);
}

TEST(the_aim_starts_on_an_offered_fifth_move)
{
    struct viewer viewer =
        viewer_start(LOCAL("--rule", "renju", "--opening", "rif"), ROWS, COLUMNS);
    viewer_await(&viewer, "within G7");
    viewer_type(&viewer, "h9\rj10\rkeep\rg8\ra1 a2\r");
    viewer_await(&viewer, "bob keeps White");
    viewer_await(&viewer, "ann offers A1 A2");
    viewer_await(&viewer, "[?]");
    viewer_type(&viewer, "\r");
    viewer_await(&viewer, "bob picks A1");
    viewer_quit(&viewer);
}

TEST(the_largest_board_follows_a_move_that_is_out_of_sight)
{
    struct match match = match_start("bob", "size=100");
    viewer_type(&match.ann, "\r");
    peer_await(&match.bob, "MOVE 1 ply=1");
    peer_must(&match.bob, "MOVE 1 cv100");
    VTermPos aim = viewer_await(&match.ann, "[●]");
    assert_int_equal(aim.row, 3);
    assert_int_equal(viewer_cell(&match.ann, aim.row, aim.col + 1).bg.indexed.idx, EMBER_INK);
    viewer_await(&match.ann, " 100");
    match_stop(&match);
}

static void assert_drawn_in_letters(const char *report)
{
    struct viewer viewer = viewer_start(LOCAL("--from", "h8 i8"), ROWS, COLUMNS);
    viewer.report = report;
    viewer_await(&viewer, "to move");
    viewer_type(&viewer, "a1");
    viewer_await(&viewer, ". X(O).");
    viewer_await(&viewer, " 1[.].");
    if (getenv("NO_COLOR"))
        assert_lacks(viewer.output.bytes, "38;5;");
    viewer_quit(&viewer);
}

TEST(the_c_locale_monochrome_and_double_width_glyphs_each_get_letters)
{
    assert_drawn_in_letters("\033[1;7R");
    setenv("NO_COLOR", "1", 1);
    assert_drawn_in_letters(NULL);
    unsetenv("NO_COLOR");
    setenv("TERM", "vt100", 1);
    assert_drawn_in_letters(NULL);
    setenv("TERM", "xterm-256color", 1);
    setenv("LC_ALL", "C", 1);
    assert_drawn_in_letters(NULL);
}

TEST(wide_names_leave_the_clocks_in_line)
{
    struct match match = match_start("五子棋", "clock=5+0");
    VTermPos first = viewer_await(&match.ann, "5:00");
    viewer_await(&match.ann, "五子棋");
    viewer_await(&match.ann, "?: help");
    assert_int_equal(viewer_cell(&match.ann, first.row + 1, first.col).chars[0], '5');
    match_stop(&match);
}

TEST(a_move_rings_redraws_little_and_leaves_half_typed_chat_alone)
{
    struct match match = match_start("bob", "");
    viewer_type(&match.ann, "h8\r\tgood lu");
    viewer_await(&match.ann, "Say: good lu");
    viewer_await(&match.ann, "bob to move");
    size_t whole = match.ann.output.length;
    peer_must(&match.bob, "MOVE 1 a1");
    viewer_await(&match.ann, "bob played A1");
    assert_contains(match.ann.output.bytes + whole, "\a");
    assert_true(match.ann.output.length - whole < whole / 4);
    viewer_type(&match.ann, "ck\r");
    peer_await(&match.bob, "SAID 1 name=ann :good luck");
    match_stop(&match);
}

TEST(a_proposal_takes_the_status_line_and_resigning_asks_first)
{
    struct match match = match_start("bob", "");
    peer_must(&match.bob, "ASK 1 draw");
    viewer_await(&match.ann, "bob asks for a draw");
    viewer_type(&match.ann, "n\r/resign\r");
    peer_await(&match.bob, "DECLINED 1");
    viewer_await(&match.ann, "Resign this game?");
    viewer_type(&match.ann, "n\rh8\r");
    peer_await(&match.bob, "MOVE 1 ply=1");
    match_stop(&match);
}

TEST(a_proposal_reaches_a_player_who_is_at_the_menu)
{
    struct match match = match_start("bob", "");
    viewer_type(&match.ann, "/menu\r");
    viewer_await(&match.ann, "Nobody else has a lobby open");
    viewer_type(&match.ann, "/draw\r");
    viewer_await(&match.ann, "needs a live game");
    peer_must(&match.bob, "ASK 1 draw");
    viewer_await(&match.ann, "In lobby 1: bob asks for a draw");
    viewer_await(&match.ann, "(a proposal waits)");
    match_stop(&match);
}

TEST(chat_without_spaces_wraps_and_can_be_read_back_where_there_is_no_panel)
{
    struct match match = match_start("bob", "");
    peer_must(&match.bob, "SAY 1 :こんにちは、今日はどうぞよろしくお願いします。");
    viewer_await(&match.ann, "bob: こんにちは");
    viewer_resize(&match.ann, ROWS, 40);
    viewer_await(&match.ann, "Black ann");
    viewer_type(&match.ann, "\t");
    viewer_press(&match.ann, VTERM_KEY_UP);
    viewer_await(&match.ann, "Chat and news");
    viewer_await(&match.ann, "します。");
    match_stop(&match);
}

TEST(an_arrow_leaves_a_half_typed_command_alone)
{
    struct viewer viewer = viewer_start(LOCAL("--size", "9"), ROWS, COLUMNS);
    viewer_await(&viewer, "to move");
    viewer_type(&viewer, "/sto");
    viewer_press(&viewer, VTERM_KEY_LEFT);
    viewer_type(&viewer, "nes\r");
    viewer_await(&viewer, "Black: no stones");
    viewer_quit(&viewer);
}

TEST(a_game_against_the_ai_is_not_offered_again_until_the_player_has_moved)
{
    assert_run(ARGV(CLIENT, "ai", "--as", "white", "--level", "1"), "", ARGV("Your move"));
    assert_run(ARGV(CLIENT), "", ARGV("Play the computer", "!Resume"));
    struct viewer viewer = viewer_start(ARGV(CLIENT, "ai", "--as", "black"), ROWS, COLUMNS);
    viewer_await(&viewer, "Your move");
    viewer_quit(&viewer);
}

TEST(a_lost_link_is_shown_and_a_move_made_meanwhile_is_played_once_it_is_back)
{
    struct match match = match_start("bob", "");
    server_halt(&match.server, SIGKILL);
    viewer_await(&match.ann, "Connection lost. Reconnecting");
    viewer_type(&match.ann, "c3\r");
    server_restart(&match.server, NULL);
    viewer_await(&match.ann, " 1 C3");
    viewer_await_gone(&match.ann, "Connection lost. Reconnecting");
    match_stop(&match);
}

TEST(an_open_question_does_not_hold_up_reconnecting)
{
    struct match match = match_start("bob", "");
    viewer_type(&match.ann, "/resign\r");
    viewer_await(&match.ann, "Resign this game?");
    server_halt(&match.server, SIGKILL);
    server_restart(&match.server, NULL);
    viewer_await(&match.ann, "Connected again");
    viewer_type(&match.ann, "y\r");
    viewer_await(&match.ann, "wins by resignation");
    match_stop(&match);
}

TEST(keys_work_while_a_stalled_server_owes_a_reply_and_commands_keep_their_order)
{
    struct match match = match_start("bob", "");
    kill(match.server.process.pid, SIGSTOP);
    viewer_type(&match.ann, "/who\r/top\rh8");
    viewer_await(&match.ann, "> h8");
    kill(match.server.process.pid, SIGCONT);
    viewer_await(&match.ann, "Leaderboard");
    viewer_type(&match.ann, "\r");
    peer_await(&match.bob, "MOVE 1 ply=1");
    match_stop(&match);
}

TEST(every_signal_restores_the_terminal_and_the_game_is_offered_again)
{
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
    assert_run(ARGV(CLIENT, "ai", "--as", "black", "--level", "1"), "h8\n", ARGV("played H8"));
    for (size_t i = 0; i < sizeof SIGNALS / sizeof *SIGNALS; i++) {
        struct viewer viewer = viewer_start(ARGV(CLIENT, "ai"), ROWS, COLUMNS);
        viewer_await(&viewer, "Resume your game");
        viewer_type(&viewer, "y\r");
        viewer_await(&viewer, " 1 H8");
        kill(viewer.pid, SIGNALS[i]);
        assert_int_equal(viewer_finish(&viewer), 128 + SIGNALS[i]);
    }
}

TEST(the_menu_and_the_form_start_a_game_and_remember_it)
{
    struct viewer viewer = viewer_start(ARGV(CLIENT, "--name", "eve"), ROWS, COLUMNS);
    viewer_await(&viewer, "> Play the computer");
    viewer_type(&viewer, "\r");
    viewer_await(&viewer, "< gomoku");
    viewer_press(&viewer, VTERM_KEY_RIGHT);
    viewer_await(&viewer, "Black may not");
    viewer_await(&viewer, "center (usual)");
    viewer_type(&viewer, "\r");
    viewer_await(&viewer, "Renju 15x15");
    viewer_quit(&viewer);

    viewer = viewer_start(ARGV(CLIENT), ROWS, COLUMNS);
    viewer_await(&viewer, "You are eve");
    VTermPos entry = viewer_await(&viewer, "Play the computer");
    viewer_click(&viewer, entry.row, entry.col);
    viewer_await(&viewer, "< renju");
    viewer_quit(&viewer);
}

TEST(the_lobby_list_is_live)
{
    struct test_server server = server_start(NULL);
    struct viewer viewer = viewer_start(ARGV(CLIENT, "--server", server.address), ROWS, COLUMNS);
    viewer_await(&viewer, "Nobody else has a lobby open");
    struct peer bob = peer_enter(server.port, "bob");
    peer_must(&bob, "CREATE rule=caro");
    viewer_await(&viewer, "bob, (1 open)");
    viewer_await(&viewer, "1 other is online");
    viewer_press(&viewer, VTERM_KEY_DOWN);
    viewer_type(&viewer, "\r");
    peer_await(&bob, "START 1");
    viewer_quit(&viewer);
    peer_close(&bob);
    server_stop(&server);
}

TEST(the_leaderboard_names_its_rule_and_leads_to_the_others)
{
    struct viewer viewer = viewer_start(ARGV(CLIENT), ROWS, COLUMNS);
    viewer_await(&viewer, "Play the computer");
    viewer_type(&viewer, "/top\r");
    viewer_await(&viewer, "Leaderboard: freestyle");
    VTermPos renju = viewer_await(&viewer, "The renju leaderboard");
    viewer_click(&viewer, renju.row, renju.col);
    viewer_await(&viewer, "Leaderboard: renju");
    viewer_quit(&viewer);
}

TEST(a_pasted_record_opens_and_can_be_stepped_through)
{
    struct viewer viewer = viewer_start(ARGV(CLIENT), ROWS, COLUMNS);
    viewer_await(&viewer, "Play the computer");
    viewer_type(&viewer, "\033[200~(;GM[4]SZ[9]\r;B[ee]\r;W[dd])\r\033[201~");
    viewer_await(&viewer, "Move 2 of 2");
    viewer_press(&viewer, VTERM_KEY_LEFT);
    viewer_await(&viewer, "Move 1 of 2. Black played E5");
    viewer_type(&viewer, "?");
    viewer_await(&viewer, "Keys and commands");
    viewer_quit(&viewer);
}

TEST(a_password_is_never_echoed_in_either_mode)
{
    for (const char *const *look = ARGV("--ascii", "--plain"); *look; look++) {
        struct viewer viewer = viewer_start(ARGV(CLIENT, *look), ROWS, COLUMNS);
        viewer_await(&viewer, "Quit");
        viewer_type(&viewer, "/login nobody\r");
        viewer_await(&viewer, "Password:");
        viewer_type(&viewer, "§§§\r");
        viewer_await(&viewer, "Sorry");
        assert_lacks(viewer.output.bytes, "§");
        viewer_quit(&viewer);
    }
}

TEST(the_move_that_lost_is_shown_with_the_line_that_punishes_it)
{
    struct viewer viewer = viewer_start(
        ARGV(CLIENT, "replay", "b2 b1 a1 c3 a3 a2 c1", "--size", "3", "--ascii"), ROWS, COLUMNS);
    viewer_await(&viewer, "Move 0 of 7");
    viewer_type(&viewer, "/review\r");
    viewer_await(&viewer, "The review is done");
    viewer_type(&viewer, "/mistake\r");
    viewer_await(&viewer, "Move 1 of 7");
    viewer_await(&viewer, "B1, Black wins");
    VTermPos b2 = viewer_await(&viewer, "(   X   )");
    viewer_await(&viewer, "?: help");
    assert_int_equal(viewer_cell(&viewer, b2.row + 5, b2.col + 4).chars[0], '1');
    viewer_quit(&viewer);
}

TEST(a_file_of_several_games_lists_them_to_choose_from)
{
    struct path folder = home_path("");
    struct path file = scratch_write(&folder, "club games.txt", "h8 i9 j10\nf6 g6 h7 f6\n");
    struct viewer viewer =
        viewer_start(ARGV(CLIENT, "replay", file.text, "--each-line"), ROWS, COLUMNS);
    viewer_await(&viewer, "2  faulty   3 moves  f6 g6 h7");
    viewer_press(&viewer, VTERM_KEY_DOWN);
    viewer_press(&viewer, VTERM_KEY_ENTER);
    viewer_await(&viewer, "the game stops at");
    viewer_quit(&viewer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(a_game_is_won_by_arrows_and_typing_with_black_and_white_stones_on_wood),
        HOME_TEST(a_game_is_won_by_mouse_with_one_click_to_aim_and_one_to_play),
        HOME_TEST(resizing_drops_the_panel_then_scrolls_and_a_large_terminal_is_filled),
        HOME_TEST(a_tall_terminal_gets_round_stones_that_a_click_on_their_edge_places),
        HOME_TEST(the_aim_starts_on_an_offered_fifth_move),
        HOME_TEST(the_largest_board_follows_a_move_that_is_out_of_sight),
        HOME_TEST(the_c_locale_monochrome_and_double_width_glyphs_each_get_letters),
        HOME_TEST(wide_names_leave_the_clocks_in_line),
        HOME_TEST(a_move_rings_redraws_little_and_leaves_half_typed_chat_alone),
        HOME_TEST(a_proposal_takes_the_status_line_and_resigning_asks_first),
        HOME_TEST(a_proposal_reaches_a_player_who_is_at_the_menu),
        HOME_TEST(chat_without_spaces_wraps_and_can_be_read_back_where_there_is_no_panel),
        HOME_TEST(an_arrow_leaves_a_half_typed_command_alone),
        HOME_TEST(a_game_against_the_ai_is_not_offered_again_until_the_player_has_moved),
        HOME_TEST(a_lost_link_is_shown_and_a_move_made_meanwhile_is_played_once_it_is_back),
        HOME_TEST(an_open_question_does_not_hold_up_reconnecting),
        HOME_TEST(keys_work_while_a_stalled_server_owes_a_reply_and_commands_keep_their_order),
        HOME_TEST(every_signal_restores_the_terminal_and_the_game_is_offered_again),
        HOME_TEST(the_menu_and_the_form_start_a_game_and_remember_it),
        HOME_TEST(the_lobby_list_is_live),
        HOME_TEST(the_leaderboard_names_its_rule_and_leads_to_the_others),
        HOME_TEST(a_pasted_record_opens_and_can_be_stepped_through),
        HOME_TEST(a_password_is_never_echoed_in_either_mode),
        HOME_TEST(the_move_that_lost_is_shown_with_the_line_that_punishes_it),
        HOME_TEST(a_file_of_several_games_lists_them_to_choose_from),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

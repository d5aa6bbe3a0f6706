#include "tests/e2e/client/player.h"

#define LOCAL(...) ARGV(CLIENT, "local", "--names", "ann,bob", "--first", "1", __VA_ARGS__)

TEST(two_people_finish_tic_tac_toe_with_every_way_of_typing_a_move)
{
    assert_run(LOCAL("--size", "3"),
               "\xef\xbb\xbf"
               "0\r\n\r\nA2\r\n3\t2\r\n b2 \r\nc3",
               ARGV("ann played A3", "bob played A2", "ann played B3", "bob played B2",
                    "ann (Black) wins with 3 in a row", " 3 =X=X=X=\n", "!Sorry"));
}

TEST(the_people_at_a_keyboard_need_not_include_the_user_whose_menu_lists_their_game)
{
    assert_run(
        ARGV(CLIENT, "local", "--names", "eve,ann,fay", "--first", "1", "--symbol", "@"),
        "a1\nb1\n",
        ARGV("eve is Black, ann is White, fay is Red", "ann played B1", " 1  @(", "!watching"));
    assert_run(ARGV(CLIENT), "", ARGV("Resume #1 with eve, ann, fay"));
}

TEST(moves_left_over_after_the_end_are_refused_once)
{
    assert_run(LOCAL("--size", "3"), "0\n3\n1\n4\n2\n5\n6\n7\n",
               ARGV("the game is over", "!over.\nSorry"));
}

TEST(a_wrong_move_gets_a_message_and_another_try)
{
    assert_run(
        LOCAL("--plain"), "h8\nh8\nz99\nhello\n/nope\ni9\n",
        ARGV("already has a stone", "z99", "not a move", "no command /nope", "2. bob played I9"));
}

TEST(at_the_end_of_input_the_ai_has_replied_the_board_is_printed_and_the_game_waits)
{
    assert_run(ARGV(CLIENT, "ai", "--as", "black", "--level", "1"), "h8\n",
               ARGV("2. ai-1 played", "A B C D E", "!wins"));
    assert_run(ARGV(CLIENT), "/resume 1\n", ARGV("Resume #1 with ai-1", "Your move"));
    assert_run(ARGV(CLIENT, "ai", "--as", "black"), "h8\n", ARGV("Lobby 2", "1. ann played H8"));
}

TEST(an_undo_against_the_ai_takes_back_both_moves_before_the_next_line_is_read)
{
    assert_run(ARGV(CLIENT, "ai", "--as", "black", "--level", "1"), "h8\n/undo\na1\n",
               ARGV("2. ai-1 played", "back to the start", "1. ann played A1"));
}

TEST(a_script_may_type_the_forced_centre_or_leave_it_out)
{
    assert_run(LOCAL("--rule", "renju"), "h8\ni9\n", ARGV("played H8", "bob played I9", "!Sorry"));
    assert_run(LOCAL("--rule", "renju"), "i9\n", ARGV("played H8", "bob played I9", "!Sorry"));
}

TEST(a_foul_is_named_and_played_only_after_a_yes)
{
    assert_run(LOCAL("--rule", "renju", "--from", "f8 a1 g8 a3 h6 a5 h7 a7"), "h8\nno\nh8\nyes\n",
               ARGV("Forbidden: H8", "Play it anyway?", "Play it anyway?", "9. ann played H8",
                    "bob (White) wins", "double-three"));
}

TEST(every_kind_of_opening_decision_can_be_typed)
{
    assert_run(LOCAL("--rule", "renju", "--opening", "soosyrv8"),
               "h9\ni9\nswap\ng7\n2\nkeep\nj10\nf10\nf10\ne5\n",
               ARGV("keep White, or swap to Black", "Now bob is Black", "declares 2",
                    "1 of 2 marked", "from J10 F10", "F10", "6. ann played E5", "!Sorry"));
}

TEST(a_hint_shows_the_forced_win)
{
    assert_run(LOCAL("--from", "h8 a1 i8 a3 j8 a5 k8 g8"), "/hint\n",
               ARGV("Hint: L8 wins by force"));
}

TEST(a_rematch_swaps_colours_and_may_change_the_level)
{
    assert_run(ARGV(CLIENT, "ai", "--as", "black", "--level", "1"), "h8\n/resign\n/rematch 2\na1\n",
               ARGV("by resignation", "ai-2 is Black", "1. ai-2 played"));
}

TEST(a_saved_game_can_be_replayed_and_carried_on)
{
    struct path file = home_path("game.sgf");
    assert_run(LOCAL("--size", "9"), "e5\nd4\nc3\n/save ~/game.sgf\n/save ~/game.sgf\n",
               ARGV("Saved as", "Sorry"));
    assert_run(ARGV(CLIENT, "replay", file.text), "/next 2\n/stones\n/play 1\nb2\n",
               ARGV("Move 2 of 3. bob played D4", "Black: E5.", "3. ann played B2"));
    assert_run(LOCAL("--from", file.text, "--until", "1"), "a1\n", ARGV("9x9", "2. bob played A1"));
}

TEST(options_outrank_the_rules_of_the_record_that_is_carried_on)
{
    static const char RECORD[] = "fiveline/1 rule=caro size=9 e5 d4";
    assert_run(LOCAL("--from", RECORD, "--rule", "renju"), "", ARGV("Renju 9x9"));
    assert_run(LOCAL("--from", RECORD, "--size", "19"), "", ARGV("Caro 19x19"));
    assert_fails(ARGV(CLIENT, "local", "--from", RECORD, "--names", "a,b,c"), 2,
                 "2 players, not 3");
}

TEST(people_at_one_keyboard_are_not_asked_to_agree_with_themselves)
{
    assert_run(LOCAL("--plain"), "h8\n/undo\n/draw\n/rematch\n",
               ARGV("Undone", "It is a draw", "The game begins", "!Do you agree"));
}

TEST(a_script_that_has_ended_does_not_wait_for_an_opponent_who_has_left)
{
    struct test_server server = server_start(NULL);
    struct peer bob = peer_enter(server.port, "bob");
    peer_must(&bob, "CREATE first=2");
    peer_close(&bob);
    assert_run(ARGV(CLIENT, "join", server.address, "1"), "h8\n", ARGV("1. ann played H8", "(X)"));
    assert_fails(ARGV(CLIENT, "join", server.address, "2"), 1, "leave the number out");
    server_stop(&server);
}

TEST(the_record_that_is_shown_can_be_pasted_back)
{
    struct run_result run = process_run(LOCAL("--rule", "caro"), "h8\ni9\nj8\n/moves\n/quit\n");
    assert_contains(run.output.bytes, "fiveline/1");
    assert_run(ARGV(CLIENT), strstr(run.output.bytes, "fiveline/1"),
               ARGV("Caro 15x15. ann is Black", "Move 3 of 3. ann played J8", "!Sorry"));
    run_result_free(&run);
}

TEST(a_past_game_is_listed_and_its_review_finds_the_missed_win)
{
    assert_run(LOCAL("--size", "3"), "a1\na2\nb1\nb2\nc3\nc2\n", ARGV("bob (White) wins"));
    assert_run(ARGV(CLIENT), "/history\n/replay 1\n/review\n/go 4\n",
               ARGV("bob beat ann", "/replay 1", "The review is done", "missed a forced win: C1"));
}

TEST(a_demo_plays_to_its_end_without_input)
{
    struct test_server server = server_start(NULL);
    assert_run(
        ARGV(CLIENT, "demo", "--server", server.address, "--size", "3", "--exact", "9"), "",
        ARGV("You are watching", "ai-4 (White) played", "It is a draw", "X is ai-4 (Black)"));
    server_stop(&server);
}

TEST(a_host_a_friend_and_a_spectator_share_a_game)
{
    struct process host =
        process_start(ARGV(CLIENT, "host", "--listen", "127.0.0.1:0", "--as", "black"), NULL);
    char *address =
        strdup(strrchr(player_await(&host, "Your friend runs: fiveline join"), ' ') + 1);
    struct process friend = process_start(ARGV(CLIENT, "join", address), NULL);
    player_await(&friend, "you are ann-2");
    peer_send(&host.input, "h8");
    player_await(&friend, "Your move");
    struct process spectator = process_start(ARGV(CLIENT, "watch", address, "--name", "cat"), NULL);
    player_await(&spectator, "(X)");
    peer_send(&friend.input, "/say 你好\n/draw");
    player_await(&host, "Chat from ann-2: 你好");
    player_await(&host, "ann-2 asks for a draw");
    peer_send(&host.input, "yes");
    player_await(&spectator, "It is a draw");
    assert_int_equal(process_finish(&spectator, NULL), 0);
    assert_int_equal(process_finish(&friend, NULL), 0);
    assert_int_equal(process_finish(&host, NULL), 0);
    assert_fails(ARGV(CLIENT, "join", address), 1, "cannot connect to");
    assert_run(ARGV(CLIENT), "", ARGV("You are ann:"));
    free(address);
}

TEST(with_several_lobbies_join_lists_them_and_a_private_one_needs_its_code)
{
    struct test_server server = server_start(NULL);
    struct peer bob = peer_enter(server.port, "bob");
    peer_must(&bob, "CREATE");
    peer_must(&bob, "CREATE rule=caro first=2");
    struct value code = value_of(peer_must(&bob, "CREATE private=yes first=2"), "code");
    assert_run(ARGV(CLIENT, "join", server.address), "2\n",
               ARGV("several lobbies", "/join 1", "/join 2", "!/join 3", "Lobby 2: Caro"));
    assert_fails(ARGV(CLIENT, "join", server.address, "3"), 1, "code");
    assert_run(ARGV(CLIENT, "join", server.address, "3", "--code", code.text), "", ARGV("Lobby 3"));
    peer_close(&bob);
    server_stop(&server);
}

TEST(wrong_usage_and_a_bad_record_get_one_line)
{
    assert_fails(ARGV(CLIENT, "dance"), 2, "no command \"dance\"");
    assert_fails(ARGV(CLIENT, "ai", "--rule", "renju", "--players", "3"), 2, "two players");
    assert_fails(ARGV(CLIENT, "local", "--names", "ai-1,bob"), 2, "are the AIs'");
    assert_fails(ARGV(CLIENT, "ai", "--from", "h8 h8"), 1, "h8");
}

TEST(playing_on_from_a_game_against_the_ai_meets_the_same_ai)
{
    assert_run(ARGV(CLIENT, "ai", "--as", "black", "--level", "2"), "h8\n/resign\n/play\n/resign\n",
               ARGV("by resignation", "Lobby 2", "ai-2 is White", "!ai-4"));
    assert_run(ARGV(CLIENT), "/replay 1\n/play\n", ARGV("Lobby 3", "ai-2 is White", "!ai-4"));
}

TEST(a_hint_against_an_open_four_says_that_the_game_is_lost_and_where)
{
    assert_run(LOCAL("--from", "h8 a1 i8 a3 j8 a5 k8"), "/hint\n",
               ARGV("Hint: the game is lost. After ", "8, Black wins by force: ", "8.\n"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(two_people_finish_tic_tac_toe_with_every_way_of_typing_a_move),
        HOME_TEST(the_people_at_a_keyboard_need_not_include_the_user_whose_menu_lists_their_game),
        HOME_TEST(moves_left_over_after_the_end_are_refused_once),
        HOME_TEST(a_wrong_move_gets_a_message_and_another_try),
        HOME_TEST(at_the_end_of_input_the_ai_has_replied_the_board_is_printed_and_the_game_waits),
        HOME_TEST(an_undo_against_the_ai_takes_back_both_moves_before_the_next_line_is_read),
        HOME_TEST(a_script_may_type_the_forced_centre_or_leave_it_out),
        HOME_TEST(a_foul_is_named_and_played_only_after_a_yes),
        HOME_TEST(every_kind_of_opening_decision_can_be_typed),
        HOME_TEST(a_hint_shows_the_forced_win),
        HOME_TEST(a_rematch_swaps_colours_and_may_change_the_level),
        HOME_TEST(a_saved_game_can_be_replayed_and_carried_on),
        HOME_TEST(options_outrank_the_rules_of_the_record_that_is_carried_on),
        HOME_TEST(people_at_one_keyboard_are_not_asked_to_agree_with_themselves),
        HOME_TEST(a_script_that_has_ended_does_not_wait_for_an_opponent_who_has_left),
        HOME_TEST(the_record_that_is_shown_can_be_pasted_back),
        HOME_TEST(a_past_game_is_listed_and_its_review_finds_the_missed_win),
        HOME_TEST(a_demo_plays_to_its_end_without_input),
        HOME_TEST(a_host_a_friend_and_a_spectator_share_a_game),
        HOME_TEST(with_several_lobbies_join_lists_them_and_a_private_one_needs_its_code),
        HOME_TEST(wrong_usage_and_a_bad_record_get_one_line),
        HOME_TEST(playing_on_from_a_game_against_the_ai_meets_the_same_ai),
        HOME_TEST(a_hint_against_an_open_four_says_that_the_game_is_lost_and_where),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Strangers find each other: Play now, challenges, messages, and the best game. */
#include "tests/e2e/client/match.h"

static struct viewer start_at_menu(const struct test_server *server, const char *name)
{
    struct viewer viewer =
        viewer_start(ARGV(CLIENT, "--server", server->address, "--name", name), ROWS, COLUMNS);
    viewer_await(&viewer, "> Play now");
    return viewer;
}

static void stop_without_ann(struct match *match)
{
    peer_close(&match->bob);
    server_stop(&match->server);
}

TEST(two_strangers_get_from_the_first_screen_to_the_first_move_with_two_keys)
{
    struct test_server server = server_start(NULL);
    struct viewer ann = start_at_menu(&server, "ann");
    struct viewer bob = start_at_menu(&server, "bob");
    viewer_type(&ann, "\r");
    viewer_await(&ann, "Waiting for one more player");
    viewer_type(&bob, "\r");
    viewer_await(&bob, "/resign");
    viewer_await(&ann, "/resign");
    viewer_type(&ann, "\r");
    viewer_type(&bob, "\r");
    viewer_await(&ann, " 1 H8");
    viewer_await(&bob, " 1 H8");
    viewer_quit(&ann);
    viewer_quit(&bob);
    server_stop(&server);
}

TEST(a_long_wait_brings_suggestions_and_taking_another_seat_ends_it)
{
    struct match match = match_prepare("bob");
    struct process cat = process_start(
        ARGV(CLIENT, "play", match.server.address, "--name", "cat", "--preset", "party"), NULL);
    player_await(&cat, "Waiting for 3 more players");
    peer_must(&match.bob, "CREATE clock=5+3");
    match.ann =
        viewer_start(ARGV(CLIENT, "play", match.server.address, "--clock", "3+2"), ROWS, COLUMNS);
    player_await(&cat, "Nobody has come yet. Meanwhile /ai plays");
    viewer_await(&match.ann, "bob is waiting to play Gomoku 15x15, 5+3: /join 2");
    viewer_await(&match.ann, "/join 2  /ai ");
    viewer_press(&match.ann, VTERM_KEY_RIGHT);
    viewer_type(&match.ann, "\r");
    viewer_await(&match.ann, "You have a game");
    viewer_type(&match.ann, "/say hi\r");
    peer_await(&match.bob, "SAID 2");
    assert_contains(peer_ask(&match.bob, "JOIN 3"), "no-lobby");
    player_kill(&cat);
    match_stop(&match);
}

TEST(a_challenge_rings_and_is_refused_or_accepted_with_one_key)
{
    struct match match = match_prepare("bob");
    match_run(&match, "menu", "Play now");
    peer_must(&match.bob, "CREATE invite=ann rule=renju clock=5+3");
    viewer_await(&match.ann, "bob challenges you: Renju 15x15, 5+3.  y: accept  n: refuse");
    assert_contains(match.ann.output.bytes, "\a");
    viewer_type(&match.ann, "n");
    peer_await(&match.bob, "DECLINED 1");
    viewer_await_gone(&match.ann, "challenges you");
    peer_must(&match.bob, "CREATE invite=ann");
    viewer_await(&match.ann, "y: accept");
    viewer_type(&match.ann, "y");
    peer_await(&match.bob, "START 2");
    match_stop(&match);
}

TEST(in_a_game_a_letter_is_a_move_and_never_answers_a_challenge)
{
    struct match match = match_start("bob", "");
    peer_must(&match.bob, "CREATE invite=ann");
    viewer_await(&match.ann, "+: accept  -: refuse");
    viewer_type(&match.ann, "n8\r");
    assert_contains(peer_await(&match.bob, "MOVE 1"), "at=n8");
    peer_must(&match.bob, "LEAVE 2");
    viewer_await(&match.ann, "The challenge from bob has gone");
    viewer_await_gone(&match.ann, "challenges you");
    match_stop(&match);
}

TEST(a_person_on_the_first_screen_can_be_challenged_and_a_refusal_is_told)
{
    struct match match = match_prepare("bob");
    match_run(&match, "menu", "1 other is online");
    viewer_press(&match.ann, VTERM_KEY_DOWN);
    viewer_type(&match.ann, "\r");
    viewer_await(&match.ann, "Send a message");
    viewer_type(&match.ann, "\r\r");
    viewer_await(&match.ann, "Waiting for bob to accept");
    peer_await(&match.bob, "INVITED 1 from=ann");
    peer_must(&match.bob, "DECLINE 1");
    viewer_await(&match.ann, "bob has declined the challenge");
    match_stop(&match);
}

TEST(an_opponent_who_has_left_a_finished_game_is_challenged_to_the_same_game)
{
    struct match match = match_start("bob", "size=9 clock=30s+1");
    peer_must(&match.bob, "LEAVE 1");
    VTermPos button = viewer_await(&match.ann, "/challenge");
    viewer_click(&match.ann, button.row, button.col);
    assert_contains(peer_await(&match.bob, "INVITED 2"),
                    "size=9x9 k=5 players=2 opening=free clock=30s+1");
    match_stop(&match);
}

TEST(in_plain_mode_a_challenge_waits_for_its_player_and_yes_accepts_it)
{
    struct match match = match_prepare("bob");
    const char *address = match.server.address;
    assert_run(ARGV(CLIENT, "--server", address, "--name", "cat"), "", ARGV("You are cat"));
    struct process ann = process_start(
        ARGV(CLIENT, "challenge", "cat", "--server", address, "--name", "ann", "--as", "white"),
        NULL);
    player_await(&ann, "Waiting for cat to accept");
    peer_send(&ann.input, "i9");
    assert_run(ARGV(CLIENT, "--server", address, "--name", "cat"), "yes\nh8\n/resign\n",
               ARGV("ann challenges you: Gomoku 15x15. Type yes or no", "1. cat played H8"));
    player_await(&ann, "You win");
    player_kill(&ann);
    stop_without_ann(&match);
}

TEST(an_organiser_opens_several_boards_that_stay_after_they_have_gone)
{
    struct match match = match_prepare("bob");
    struct peer cat = peer_enter(match.server.port, "cat");
    assert_run(ARGV(CLIENT, "challenge", "bob", "cat", "--server", match.server.address),
               "/challenge cat,bob rule=renju\n/quit\n",
               ARGV("Lobby 1", "Lobby 2: Renju", "!Sorry"));
    for (int lobby = 1; lobby <= 2; lobby++) {
        peer_must(&cat, "JOIN %d", lobby);
        peer_must(&match.bob, "JOIN %d", lobby);
        assert_contains(peer_seen(&match.bob), "START");
    }
    peer_close(&cat);
    stop_without_ann(&match);
}

TEST(a_message_reaches_the_menu_and_tab_replies)
{
    struct match match = match_prepare("bob");
    match_run(&match, "menu", "Play now");
    peer_must(&match.bob, "TELL ann :a game？");
    viewer_await(&match.ann, "bob (to you): a game？");
    viewer_type(&match.ann, "\tyes，now\r");
    peer_await(&match.bob, "TOLD name=ann :yes，now");
    viewer_await(&match.ann, "ann (to bob): yes，now");
    assert_run(ARGV(CLIENT, "--server", match.server.address, "--name", "cat"),
               "/tell bob\nhello\n/tell nobody hello\n",
               ARGV("Chat from cat (to bob): hello", "Sorry"));
    match_stop(&match);
}

static void start_game(struct peer *player, int lobby)
{
    peer_must(player, "CREATE first=1");
    peer_must(player, "JOIN %d guest=guest-%d", lobby, lobby);
    peer_must(player, "MOVE %d h8", lobby);
}

TEST(a_busy_servers_first_screen_fits_and_leads_with_the_game_that_is_watched)
{
    enum { GAMES = 12 };
    struct test_server server = server_start(ARGV("limits.lobbies=0"));
    struct peer bob = peer_enter(server.port, "bob");
    struct peer bot = peer_connect(server.port);
    peer_must(&bot, "HELLO robo bot=yes");
    for (int lobby = 1; lobby <= GAMES; lobby++)
        start_game(&bob, lobby);
    peer_must(&bob, "RESIGN 1");
    peer_must(&bot, "WATCH 7");
    struct viewer ann = start_at_menu(&server, "ann");
    assert_int_equal(viewer_await(&ann, "guest-7").row + 1, viewer_await(&ann, "guest-2").row);
    viewer_await(&ann, "move 1 (1 watching)");
    viewer_await(&ann, "robo [bot]");
    viewer_await(&ann, "Quit");
    viewer_await(&ann, "?: help");
    assert_lacks(ann.text.bytes, "finished");
    assert_lacks(ann.text.bytes, " more \n");
    VTermPos more = viewer_await(&ann, "And ");
    viewer_click(&ann, more.row, more.col);
    viewer_await(&ann, "finished");
    viewer_quit(&ann);
    peer_close(&bot);
    peer_close(&bob);
    server_stop(&server);
}

TEST(the_best_game_is_waited_for_and_followed_by_the_next)
{
    struct match match = match_prepare("bob");
    struct process ann = process_start(ARGV(CLIENT, "watch", match.server.address, "--best"), NULL);
    peer_close(&ann.input);
    player_await(&ann, "The next will be shown");
    start_game(&match.bob, 1);
    player_await(&ann, "Lobby 1:");
    start_game(&match.bob, 2);
    start_game(&match.bob, 3);
    struct peer cat = peer_enter(match.server.port, "cat");
    peer_must(&cat, "WATCH 3");
    peer_must(&match.bob, "RESIGN 1");
    player_await(&ann, "by resignation");
    assert_contains(player_await(&ann, "Lobby "), "Lobby 3:");
    player_kill(&ann);
    peer_close(&cat);
    stop_without_ann(&match);
}

TEST(a_bot_is_marked_at_the_board_and_in_the_lists)
{
    struct test_server server = server_start(NULL);
    struct peer bot = peer_connect(server.port);
    peer_must(&bot, "HELLO robo bot=yes");
    peer_must(&bot, "CREATE first=2");
    assert_run(ARGV(CLIENT, "--server", server.address), "/who\n/top bots\n1\n",
               ARGV("robo [bot], (1 open)", "guest [bot]", "Leaderboard of bots",
                    "robo [bot] is White", "!Sorry"));
    peer_close(&bot);
    server_stop(&server);
}

TEST(play_at_the_menu_seeks_and_the_game_can_be_called_off_before_the_first_move)
{
    struct match match = match_prepare("bob");
    peer_must(&match.bob, "CREATE first=2");
    assert_run(ARGV(CLIENT, "--server", match.server.address), "/play\n/abort\n",
               ARGV("Lobby 1", "called off"));
    assert_run(ARGV(CLIENT), "/seek\n", ARGV("nobody else on this computer's server", "!Looking"));
    stop_without_ann(&match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(two_strangers_get_from_the_first_screen_to_the_first_move_with_two_keys),
        HOME_TEST(a_long_wait_brings_suggestions_and_taking_another_seat_ends_it),
        HOME_TEST(a_challenge_rings_and_is_refused_or_accepted_with_one_key),
        HOME_TEST(in_a_game_a_letter_is_a_move_and_never_answers_a_challenge),
        HOME_TEST(a_person_on_the_first_screen_can_be_challenged_and_a_refusal_is_told),
        HOME_TEST(an_opponent_who_has_left_a_finished_game_is_challenged_to_the_same_game),
        HOME_TEST(in_plain_mode_a_challenge_waits_for_its_player_and_yes_accepts_it),
        HOME_TEST(an_organiser_opens_several_boards_that_stay_after_they_have_gone),
        HOME_TEST(a_message_reaches_the_menu_and_tab_replies),
        HOME_TEST(a_busy_servers_first_screen_fits_and_leads_with_the_game_that_is_watched),
        HOME_TEST(the_best_game_is_waited_for_and_followed_by_the_next),
        HOME_TEST(a_bot_is_marked_at_the_board_and_in_the_lists),
        HOME_TEST(play_at_the_menu_seeks_and_the_game_can_be_called_off_before_the_first_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

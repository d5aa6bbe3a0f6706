/* Each list says what is so. */
#include "tests/e2e/client/match.h"

TEST(whoever_came_to_watch_is_never_seated_by_choosing_a_lobby)
{
    struct match match = match_prepare("bob");
    match_run(&match, "watch", "No game is being played");
    peer_must(&match.bob, "CREATE");
    viewer_await(&match.ann, "There is a lobby to watch");
    viewer_type(&match.ann, "\r");
    peer_await(&match.bob, "WATCHERS 1 count=1");
    peer_must(&match.bob, "CREATE");
    assert_run(ARGV(CLIENT, "watch", match.server.address, "--name", "cat"), "2\n/quit\n",
               ARGV("/watch 1", "/watch 2", "You are watching", "!/join"));
    match_stop(&match);
}

TEST(the_word_that_no_lobby_waits_goes_when_one_does)
{
    struct match match = match_prepare("bob");
    match_run(&match, "join", "No lobby is waiting");
    peer_must(&match.bob, "CREATE");
    viewer_await(&match.ann, "A lobby is waiting");
    match_stop(&match);
}

TEST(a_finished_game_is_listed_as_finished_and_an_empty_history_says_whose)
{
    struct match match = match_prepare("bob");
    peer_must(&match.bob, "CREATE");
    peer_must(&match.bob, "JOIN 1 guest=cat");
    peer_must(&match.bob, "RESIGN 1");
    assert_run(ARGV(CLIENT, "--server", match.server.address), "/history\n/history ann\n",
               ARGV("finished: /watch 1", "You have no finished game", "ann has no finished game"));
    peer_close(&match.bob);
    server_stop(&match.server);
}

TEST(the_leaderboard_opens_at_a_rule_under_which_someone_is_rated)
{
    char address[32];
    int listener = listen_anywhere(address, sizeof address);
    struct process client = process_start(ARGV(CLIENT, "--server", address), NULL);
    struct peer link = accept_peer(listener);
    peer_send(&client.input, "/top");
    peer_send(&link, "WELCOME fiveline protocol=1 server=abc");
    for (const char *const *asked = ARGV("HELLO", "LIST", "TOP rule=freestyle"); *asked; asked++) {
        peer_await(&link, "%s", *asked);
        peer_send(&link, "OK");
    }
    peer_await(&link, "TOP rule=standard");
    peer_send(&link, "RANKED rank=1 name=bob rating=1700 rd=80 games=9\nOK");
    assert_string_equal(player_await(&client, "Leaderboard: s"), "Leaderboard: standard:");
    player_await(&client, "1700");
    player_kill(&client);
    peer_close(&link);
    peer_close(&(struct peer){.fd = listener});
}

TEST(no_spectators_name_is_cut)
{
    static const char *const NAMES[] = {"a-very-long-name-001", "a-very-long-name-002",
                                        "a-very-long-name-003"};
    struct match match = match_start("bob", "");
    struct peer watchers[3];
    for (int i = 0; i < 3; i++) {
        watchers[i] = peer_enter(match.server.port, NAMES[i]);
        peer_must(&watchers[i], "WATCH 1");
    }
    for (int i = 0; i < 3; i++)
        viewer_await(&match.ann, NAMES[i]);
    for (int i = 0; i < 3; i++)
        peer_close(&watchers[i]);
    match_stop(&match);
}

TEST(stones_keep_their_symbols_when_a_player_leaves_a_finished_party_game)
{
    struct match match = match_prepare("bob");
    peer_must(&match.bob, "CREATE size=4 k=3 players=3 first=2 symbol=§");
    struct peer cat = peer_enter(match.server.port, "cat");
    peer_must(&cat, "JOIN 1");
    struct process ann = process_start(ARGV(CLIENT, "join", match.server.address), NULL);
    peer_await(&cat, "START");
    peer_must(&cat, "RESIGN 1");
    peer_must(&match.bob, "RESIGN 1");
    player_await(&ann, "You win");
    char *legend = strdup(player_await(&ann, "O is cat"));
    peer_must(&cat, "LEAVE 1");
    peer_must(&match.bob, "LEAVE 1");
    player_await(&ann, "bob has left");
    peer_send(&ann.input, "/board");
    assert_string_equal(legend, "O is cat, # is ann, § is bob");
    assert_string_equal(player_await(&ann, "# is ann"), "O is Black, # is ann, § is Red");
    free(legend);
    player_kill(&ann);
    peer_close(&cat);
    peer_close(&match.bob);
    server_stop(&match.server);
}

TEST(a_game_whose_players_have_gone_is_listed_as_paused_after_the_live_ones)
{
    struct match match = match_prepare("bob");
    assert_run(ARGV(CLIENT, "local", "--server", match.server.address, "--name", "cat"), "h8\n",
               ARGV("played H8"));
    peer_must(&match.bob, "WATCH 1");
    if (!strstr(peer_seen(&match.bob), "away=yes"))
        peer_await(&match.bob, "SEAT 1");
    peer_must(&match.bob, "CREATE");
    peer_must(&match.bob, "JOIN 2 guest=dan");
    assert_run(ARGV(CLIENT, "--server", match.server.address, "--name", "ann"), "",
               ARGV("watch: /watch 2", "watch (move 1) (paused) (1 watching): /watch 1"));
    peer_close(&match.bob);
    server_stop(&match.server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(whoever_came_to_watch_is_never_seated_by_choosing_a_lobby),
        HOME_TEST(the_word_that_no_lobby_waits_goes_when_one_does),
        HOME_TEST(a_finished_game_is_listed_as_finished_and_an_empty_history_says_whose),
        HOME_TEST(the_leaderboard_opens_at_a_rule_under_which_someone_is_rated),
        HOME_TEST(no_spectators_name_is_cut),
        HOME_TEST(stones_keep_their_symbols_when_a_player_leaves_a_finished_party_game),
        HOME_TEST(a_game_whose_players_have_gone_is_listed_as_paused_after_the_live_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

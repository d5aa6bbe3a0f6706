#include <glob.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/e2e/client/player.h"

static const char SNAPSHOT[] = "ENTER 1 seats=1\n"
                               "LOBBY 1 state=playing size=15x15\n"
                               "SEAT 1 seat=1 kind=human name=ann symbol=X\n"
                               "SEAT 1 seat=2 kind=human name=bob symbol=O\n"
                               "START 1 game=1 colors=1,2\n"
                               "TURN 1 turn=5 ply=0 seat=1 do=move";

/* A game in which it is the client's move, against bob on a socket. */
struct match {
    struct test_server server;
    struct peer bob;
    struct process ann;
};

static struct match match_start(const char *const *settings)
{
    struct match match = {.server = server_start(settings)};
    match.bob = peer_enter(match.server.port, "bob");
    peer_must(&match.bob, "CREATE first=2");
    match.ann = process_start(ARGV(CLIENT, "join", match.server.address), home_path("errors").text);
    player_await(&match.ann, "Your move");
    return match;
}

static void match_stop(struct match *match)
{
    if (match->ann.pid)
        player_kill(&match->ann);
    peer_close(&match->bob);
    server_stop(&match->server);
}

TEST(after_a_crash_the_same_command_returns_to_the_game)
{
    struct match match = match_start(NULL);
    player_kill(&match.ann);
    peer_await(&match.bob, "SEAT 1 seat=2 kind=human name=ann symbol=O away=yes");
    match.ann = process_start(ARGV(CLIENT, "join", match.server.address), NULL);
    peer_send(&match.ann.input, "h8");
    peer_await(&match.bob, "MOVE 1 ply=1 seat=2 color=1 at=h8");
    match_stop(&match);
}

TEST(a_dropped_opponent_is_announced)
{
    struct match match = match_start(NULL);
    peer_send(&match.bob, "QUIT");
    player_await(&match.ann, "bob is away");
    match_stop(&match);
}

TEST(a_script_rides_out_a_server_that_is_killed)
{
    struct match match = match_start(NULL);
    server_halt(&match.server, SIGKILL);
    player_await(&match.ann, "Reconnecting");
    peer_send(&match.ann.input, "h8");
    server_restart(&match.server, NULL);
    player_await(&match.ann, "1. ann played H8");
    match_stop(&match);
}

/* The test plays the server, up to the point where the client has sent h8. */
static struct peer serve_until_move(int listener, struct process *client)
{
    struct peer link = accept_peer(listener);
    peer_send(&link, "WELCOME fiveline protocol=1 server=abc");
    peer_await(&link, "HELLO ann");
    peer_send(&link, "OK name=ann token=secret");
    peer_await(&link, "JOIN 1");
    peer_send(&link, "%s\nOK lobby=1 seat=1", SNAPSHOT);
    peer_send(&client->input, "h8");
    peer_await(&link, "MOVE 1 h8 turn=5");
    return link;
}

static struct peer serve_resume(int listener, const char *since)
{
    struct peer link = accept_peer(listener);
    peer_send(&link, "WELCOME fiveline protocol=1 server=abc");
    peer_await(&link, "RESUME secret");
    peer_send(&link, "%s\n%s\nOK name=ann token=secret", SNAPSHOT, since);
    return link;
}

TEST(a_move_whose_reply_was_lost_is_sent_again_only_if_its_turn_stands)
{
    char address[32];
    int listener = listen_anywhere(address, sizeof address);
    struct process client = process_start(ARGV(CLIENT, "join", address, "1"), NULL);
    struct peer link = serve_until_move(listener, &client);
    peer_close(&link);
    link = serve_resume(listener, "");
    assert_string_equal(peer_read(&link), "MOVE 1 h8 turn=5");
    peer_close(&link);
    link = serve_resume(listener, "MOVE 1 ply=1 seat=1 color=1 at=h8\n"
                                  "MOVE 1 ply=2 seat=2 color=2 at=a1\n"
                                  "TURN 1 turn=7 ply=2 seat=1 do=move");
    peer_send(&client.input, "i9");
    assert_string_equal(peer_read(&link), "MOVE 1 i9 turn=7");
    player_kill(&client);
    peer_close(&link);
    close(listener);
}

TEST(a_link_lost_while_other_names_are_tried_starts_again_from_the_first)
{
    char address[32];
    int listener = listen_anywhere(address, sizeof address);
    struct process client = process_start(ARGV(CLIENT, "join", address, "1"), NULL);
    struct peer link = serve_until_move(listener, &client);
    peer_close(&link);
    link = accept_peer(listener);
    peer_send(&link, "WELCOME fiveline protocol=1 server=abc");
    for (int i = 0; i < 2; i++) {
        peer_await(&link, "RESUME secret");
        peer_send(&link, "ERR name-taken :someone else is ann");
    }
    peer_await(&link, "HELLO ann-2");
    peer_close(&link);
    link = accept_peer(listener);
    peer_send(&link, "WELCOME fiveline protocol=1 server=abc");
    assert_string_equal(peer_read(&link), "RESUME secret");
    player_kill(&client);
    peer_close(&link);
    close(listener);
}

TEST(nonsense_from_a_server_never_reaches_the_terminal_or_stops_the_game)
{
    char address[32];
    int listener = listen_anywhere(address, sizeof address);
    struct process client = process_start(ARGV(CLIENT, "join", address, "1"), NULL);
    struct peer link = serve_until_move(listener, &client);
    peer_send(&link, "OK\nOK\nERR\n\xff\xfe\n= = =\nMOVE 1 ply=1 seat=9 color=0 at=zz999\n"
                     "END 1 winner=7 reason=line\nSEAT 1 seat=-1\nTURN\nGONE 2\n"
                     "SAID 1 name=bob :\033c\xe2\x80\xae"
                     "boo\nMOVE 1 ply=1 seat=1 color=1 at=h8");
    assert_string_equal(player_await(&client, "Chat"), "Chat from bob: ?c?boo");
    player_await(&client, "1. ann played H8");
    for (int i = 0; i < 80; i++)
        peer_send_bytes(&link, (char[1024]){'x'}, 1024);
    player_await(&client, "more than 64 KiB");
    player_kill(&client);
    peer_close(&link);
    close(listener);
}

TEST(a_server_whose_id_is_a_path_or_that_speaks_something_else_is_refused)
{
    char address[32];
    int listener = listen_anywhere(address, sizeof address);
    for (const char *const *greeting = ARGV("SSH-2.0-x", "WELCOME fiveline protocol=1 server=../x");
         *greeting; greeting++) {
        struct path errors = home_path("errors");
        struct process client = process_start(ARGV(CLIENT, "join", address), errors.text);
        struct peer link = accept_peer(listener);
        peer_send(&link, "%s", *greeting);
        assert_int_equal(process_finish(&client, NULL), 1);
        struct buffer text = {0};
        scratch_read(errors.text, &text);
        assert_contains(text.bytes, "not a fiveline server");
        buffer_free(&text);
        unlink(errors.text);
        peer_close(&link);
    }
    close(listener);
}

TEST(a_port_in_use_gets_one_line)
{
    char address[32];
    int listener = listen_anywhere(address, sizeof address);
    assert_fails(ARGV(CLIENT, "host", "--listen", address), 1, "in use");
    close(listener);
}

TEST(an_account_outlasts_the_run_in_a_token_file_that_only_its_owner_reads)
{
    struct test_server server = server_start(NULL);
    const char *const *argv = ARGV(CLIENT, "--server", server.address);
    assert_run(argv, "/register\nopen sesame\n", ARGV("ann is now your account", "!sesame"));
    assert_run(argv, "/who\n/logout\n/login ann\nwrong\n/login ann\nopen sesame\n",
               ARGV("account", "logged out", "you are ann-2", "Sorry", "logged in as ann"));
    glob_t files;
    struct stat status;
    assert_int_equal(glob(home_path(".local/state/fiveline/tokens/*.ann").text, 0, NULL, &files),
                     0);
    assert_int_equal(stat(files.gl_pathv[0], &status), 0);
    assert_int_equal(status.st_mode & ALLPERMS, 0600);
    globfree(&files);
    server_stop(&server);
}

TEST(a_muted_player_is_not_heard_until_unmuted)
{
    struct match match = match_start(NULL);
    peer_send(&match.ann.input, "/mute bob");
    player_await(&match.ann, "bob is muted");
    peer_must(&match.bob, "SAY 1 :one");
    peer_send(&match.ann.input, "/unmute bob");
    player_await(&match.ann, "no longer muted");
    peer_must(&match.bob, "SAY 1 :two");
    player_await(&match.ann, "Chat from bob: two");
    assert_lacks(peer_seen(&match.ann.output), "bob: one");
    match_stop(&match);
}

TEST(an_administrator_announces_and_kicks_and_the_kicked_client_stays_out)
{
    struct match match = match_start(ARGV("admin.accounts=root"));
    assert_run(ARGV(CLIENT, "--server", match.server.address, "--name", "root"),
               "/register\npassword\n/announce closing soon\n/kick ann\n",
               ARGV("ann is disconnected", "!Sorry"));
    player_await(&match.ann, "From the server: closing soon");
    while (peer_read(&match.ann.output))
        continue;
    assert_int_equal(process_finish(&match.ann, NULL), 1);
    match_stop(&match);
}

TEST(a_move_that_could_not_be_stored_is_sent_again_while_its_turn_stands)
{
    char address[32];
    int listener = listen_anywhere(address, sizeof address);
    struct process client = process_start(ARGV(CLIENT, "join", address, "1"), NULL);
    struct peer link = serve_until_move(listener, &client);
    peer_send(&client.input, "i9");
    peer_send(&link, "TURN 1 turn=5 ply=0 seat=1 do=move clocks=9000,9000 ticking=no\n"
                     "ERR storage :the disk is full");
    player_await(&client, "The clock has stopped");
    player_await(&client, "cannot store your move");
    assert_string_equal(peer_read(&link), "MOVE 1 h8 turn=5");
    peer_send(&link, "ERR storage :the disk is full\nMOVE 1 ply=1 seat=2 color=1 at=a1\n"
                     "TURN 1 turn=6 ply=1 seat=1 do=move");
    assert_string_equal(peer_read(&link), "MOVE 1 i9 turn=6");
    player_kill(&client);
    peer_close(&link);
    close(listener);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(after_a_crash_the_same_command_returns_to_the_game),
        HOME_TEST(a_dropped_opponent_is_announced),
        HOME_TEST(a_script_rides_out_a_server_that_is_killed),
        HOME_TEST(a_move_whose_reply_was_lost_is_sent_again_only_if_its_turn_stands),
        HOME_TEST(a_link_lost_while_other_names_are_tried_starts_again_from_the_first),
        HOME_TEST(nonsense_from_a_server_never_reaches_the_terminal_or_stops_the_game),
        HOME_TEST(a_server_whose_id_is_a_path_or_that_speaks_something_else_is_refused),
        HOME_TEST(a_port_in_use_gets_one_line),
        HOME_TEST(an_account_outlasts_the_run_in_a_token_file_that_only_its_owner_reads),
        HOME_TEST(a_muted_player_is_not_heard_until_unmuted),
        HOME_TEST(an_administrator_announces_and_kicks_and_the_kicked_client_stays_out),
        HOME_TEST(a_move_that_could_not_be_stored_is_sent_again_while_its_turn_stands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

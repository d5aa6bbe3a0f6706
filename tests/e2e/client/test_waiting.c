/* Waiting for an opponent, for the server, and for an answer. */
#include <signal.h>
#include <unistd.h>

#include "tests/e2e/client/match.h"

static struct match wait_in_lobby_1(void)
{
    struct match match = match_prepare("bob");
    match_run(&match, "menu", "New lobby");
    viewer_type(&match.ann, "/new as=black\r");
    viewer_await(&match.ann, "Waiting for one more player");
    return match;
}

TEST(a_waiting_lobby_outlasts_a_game_with_the_ai_and_calls_its_player_back)
{
    struct match match = wait_in_lobby_1();
    viewer_type(&match.ann, "/ai as=black level=1\rh8\r");
    viewer_await(&match.ann, "ai-1 played");
    viewer_type(&match.ann, "a");
    viewer_await(&match.ann, "> a");
    assert_lacks(match.ann.output.bytes, "\a");
    peer_must(&match.bob, "JOIN 1");
    viewer_await(&match.ann, "Your game has begun");
    assert_contains(match.ann.output.bytes, "\a");
    viewer_type(&match.ann, "c3\r");
    assert_contains(peer_await(&match.bob, "MOVE 1"), "at=c3");
    match_stop(&match);
}

TEST(a_player_in_a_game_with_a_person_is_told_of_a_second_and_stays)
{
    struct match match = wait_in_lobby_1();
    peer_must(&match.bob, "CREATE first=2");
    viewer_type(&match.ann, "/join\r");
    peer_await(&match.bob, "START 2");
    peer_must(&match.bob, "JOIN 1");
    viewer_await(&match.ann, "Your game in lobby 1 has begun");
    viewer_type(&match.ann, "c3\r");
    peer_await(&match.bob, "MOVE 2 ply=1");
    match_stop(&match);
}

TEST(plain_mode_is_called_too_and_quitting_gives_up_every_waiting_seat)
{
    struct match match = match_prepare("bob");
    struct process ann =
        process_start(ARGV(CLIENT, "new", "--server", match.server.address, "--as", "black"), NULL);
    peer_send(&ann.input, "/ai as=black");
    player_await(&ann, "Your move");
    peer_must(&match.bob, "JOIN 1");
    player_await(&ann, "Your game has begun");
    peer_send(&ann.input, "c3");
    peer_await(&match.bob, "MOVE 1 ply=1");
    player_kill(&ann);
    assert_run(ARGV(CLIENT, "new", "--server", match.server.address, "--name", "cat"),
               "/ai as=black\n", ARGV("Lobby 3", "Lobby 4"));
    assert_contains(peer_ask(&match.bob, "JOIN 3"), "no-lobby");
    peer_close(&match.bob);
    server_stop(&match.server);
}

TEST(the_menu_keeps_a_waiting_seat_unless_it_is_given_up)
{
    struct match match = wait_in_lobby_1();
    viewer_type(&match.ann, "/menu\rn\r");
    viewer_await(&match.ann, "Resume #1 (waiting)");
    viewer_type(&match.ann, "1\r/menu\ry\r/who\r");
    viewer_await(&match.ann, "Online");
    assert_contains(peer_ask(&match.bob, "JOIN 1"), "no-lobby");
    match_stop(&match);
}

TEST(a_question_goes_when_the_game_begins_or_ends)
{
    struct match match = wait_in_lobby_1();
    viewer_type(&match.ann, "/menu\r");
    viewer_await(&match.ann, "Give up your seat?");
    peer_must(&match.bob, "JOIN 1");
    viewer_await(&match.ann, "Your move");
    viewer_type(&match.ann, "/resign\r");
    viewer_await(&match.ann, "Resign this game?");
    peer_must(&match.bob, "RESIGN 1");
    viewer_await(&match.ann, "You win!");
    match_stop(&match);
}

TEST(a_move_to_a_stalled_server_shows_at_once_and_the_keys_come_back)
{
    struct match match = match_start("bob", "");
    kill(match.server.process.pid, SIGSTOP);
    viewer_type(&match.ann, "c3\r");
    viewer_await(&match.ann, "{●}");
    viewer_await(&match.ann, "Sending C3...");
    viewer_type(&match.ann, "\thello");
    viewer_await(&match.ann, "Say: hello");
    kill(match.server.process.pid, SIGCONT);
    viewer_await(&match.ann, "(●)");
    match_stop(&match);
}

TEST(a_port_that_says_nothing_is_being_connected_to_in_both_modes)
{
    char address[32];
    int listener = listen_anywhere(address, sizeof address);
    struct process plain = process_start(ARGV(CLIENT, "--server", address), NULL);
    struct viewer viewer = viewer_start(ARGV(CLIENT, "--server", address), ROWS, COLUMNS);
    viewer_await(&viewer, "Connecting to 127.0.0.1");
    assert_contains(peer_read(&plain.output), "Connecting to 127.0.0.1");
    viewer_type(&viewer, "x");
    viewer_await(&viewer, "> x");
    assert_contains(viewer.text.bytes, "Connecting to 127.0.0.1");
    assert_lacks(viewer.text.bytes, "lobby");
    kill(viewer.pid, SIGTERM);
    viewer_finish(&viewer);
    player_kill(&plain);
    close(listener);
}

TEST(while_the_servers_disk_fails_the_clock_stands_and_the_move_waits)
{
    struct path controls = home_path("");
    setenv("FAULTY_DISK", controls.text, 1);
    setenv("LD_PRELOAD", FAULTY_DISK, 1);
    setenv("ASAN_OPTIONS", "verify_asan_link_order=0", 1);
    struct match match = match_prepare("bob");
    unsetenv("LD_PRELOAD");
    peer_must(&match.bob, "CREATE first=2 clock=5+0 moves=h8,h9");
    match_run(&match, "join", "Your move");
    struct path broken = scratch_write(&controls, "broken", "");
    viewer_type(&match.ann, "c3\r");
    viewer_await(&match.ann,
                 "Sending C3... The server cannot store moves just now. The clock stands.");
    unlink(broken.text);
    assert_contains(peer_await(&match.bob, "MOVE 1 ply=3"), "at=c3");
    viewer_await(&match.ann, "bob to move");
    match_stop(&match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(a_waiting_lobby_outlasts_a_game_with_the_ai_and_calls_its_player_back),
        HOME_TEST(a_player_in_a_game_with_a_person_is_told_of_a_second_and_stays),
        HOME_TEST(plain_mode_is_called_too_and_quitting_gives_up_every_waiting_seat),
        HOME_TEST(the_menu_keeps_a_waiting_seat_unless_it_is_given_up),
        HOME_TEST(a_question_goes_when_the_game_begins_or_ends),
        HOME_TEST(a_move_to_a_stalled_server_shows_at_once_and_the_keys_come_back),
        HOME_TEST(a_port_that_says_nothing_is_being_connected_to_in_both_modes),
        HOME_TEST(while_the_servers_disk_fails_the_clock_stands_and_the_move_waits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

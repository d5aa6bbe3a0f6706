/* A tournament from the client: on the full screen, in plain mode, and from a shell. */
#include <signal.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "tests/e2e/client/match.h"

/* bob organises tournament 1, and plays in it. */
static struct match prepare(const char *options)
{
    struct match match = match_prepare("bob");
    peer_must(&match.bob, "TOURNAMENT create size=3 clock=5+3 pause=manual %s :Club night",
              options);
    peer_must(&match.bob, "TOURNAMENT join 1");
    return match;
}

TEST(a_player_enters_from_the_first_screen_and_is_brought_to_each_board)
{
    struct match match = prepare("system=roundrobin");
    match_run(&match, "menu", "Tournament 1, Club night: not started, 1 player.");
    viewer_press(&match.ann, VTERM_KEY_DOWN);
    viewer_type(&match.ann, "\r");
    viewer_await(&match.ann, "> Enter");
    viewer_type(&match.ann, "\r");
    viewer_await(&match.ann, "ann (you)");
    peer_must(&match.bob, "TOURNAMENT say 1 :Tea is served");
    viewer_await(&match.ann, "bob (to all): Tea is served");

    /* An open question does not keep her. */
    viewer_type(&match.ann, "/tournament leave\r");
    viewer_await(&match.ann, "Withdraw?");
    peer_must(&match.bob, "TOURNAMENT start 1");
    viewer_await(&match.ann, "Round 1 has begun");
    viewer_await(&match.ann, "/resign");
    assert_lacks(match.ann.text.bytes, "/undo");
    assert_lacks(match.ann.text.bytes, "/hint");
    peer_must(&match.bob, "MOVE 1 b2");
    peer_must(&match.bob, "RESIGN 1");
    viewer_await(&match.ann, "/standings");
    viewer_type(&match.ann, "/standings\r");
    viewer_await(&match.ann, "The tournament is over, and ann has won it.");
    viewer_await(&match.ann, "W2");
    match_stop(&match);
}

TEST(a_spectator_steps_into_a_board_and_the_standings_stay_live_past_a_crash)
{
    struct match match = prepare("private=yes");
    peer_must(&match.bob, "TOURNAMENT watch 1");
    struct value code = value_of(peer_seen(&match.bob), "code");
    struct peer cat = peer_enter(match.server.port, "--cat");
    struct value token = value_of(cat.line.bytes, "token");
    peer_must(&cat, "TOURNAMENT join 1 code=%s", code.text);
    peer_must(&match.bob, "TOURNAMENT start 1");
    peer_must(&match.bob, "MOVE 1 b2");
    match.ann = viewer_start(
        ARGV(CLIENT, "tournament", "watch", "1", match.server.address, "--code", code.text), ROWS,
        COLUMNS);
    VTermPos at = viewer_await(&match.ann, "bob - --cat");
    viewer_click(&match.ann, at.row, at.col);
    viewer_await(&match.ann, " 1 B2");
    viewer_press(&match.ann, VTERM_KEY_ESCAPE);
    at = viewer_await(&match.ann, "2 --cat");
    viewer_click(&match.ann, at.row, at.col);
    viewer_await(&match.ann, "Round 1: is playing bob");
    viewer_press(&match.ann, VTERM_KEY_ESCAPE);

    server_halt(&match.server, SIGKILL);
    server_restart(&match.server, NULL);
    peer_close(&cat);
    cat = peer_connect(match.server.port);
    peer_must(&cat, "RESUME %s", token.text);
    viewer_await(&match.ann, "Connected again");
    peer_must(&cat, "RESIGN 1");
    viewer_await(&match.ann, "W2");
    peer_close(&cat);
    match_stop(&match);
}

TEST(a_script_waits_for_its_round_and_plays_it)
{
    struct match match = prepare("rounds=1");
    struct process ann = process_start(
        ARGV(CLIENT, "tournament", "join", match.server.address, "--name", "ann"), NULL);
    peer_send(&ann.input, "a1\n/resign\n/standings");
    player_await(&ann, "Waiting for bob to start round 1.");
    peer_must(&match.bob, "TOURNAMENT start 1");
    peer_must(&match.bob, "MOVE 1 b2");
    peer_await(&match.bob, "MOVE 1 ply=2");
    peer_must(&match.bob, "MOVE 1 c3");
    player_await(&ann, "The tournament is over, and bob has won it.");
    assert_int_equal(process_finish(&ann, NULL), 0);
    peer_close(&match.bob);
    server_stop(&match.server);
}

#define ORDER(...) ARGV(CLIENT, "tournament", "--server", server.address, __VA_ARGS__)

TEST(an_organiser_runs_it_from_a_shell_and_saves_its_files)
{
    struct test_server server = server_start(NULL);
    struct path saved = home_path("cup");
    assert_run(ORDER("create", "=1+1", "cup", "--system=roundrobin", "--pause=0", "--size=3"), "",
               ARGV("=1+1 cup: not started", "Players run: fiveline tournament join 1 127.0.0.1:"));
    assert_fails(ORDER("start"), 1, "at least two players");
    assert_run(ORDER("addai", "--level", "1"), "", ARGV("Done."));
    assert_run(ORDER("addai", "1", "--level", "2"), "", ARGV("Done."));
    struct peer bob = peer_enter(server.port, "bob");
    peer_must(&bob, "TOURNAMENT watch 1");
    assert_run(ORDER("start"), "", ARGV("Done."));
    peer_await(&bob, "TOURNAMENT 1 state=over");
    assert_run(ORDER("correct", "ai-1", "win"), "", ARGV("Done."));
    assert_run(ORDER("games"), "", ARGV("Round 1: ai-1 - ai-2, 1-0"));
    assert_run(ORDER("standings"), "", ARGV("Buchholz", "1 ai-1", "W2", "2 ai-2", "L1"));
    assert_run(ORDER("export", saved.text), "", ARGV("Saved"));
    assert_fails(ORDER("export", saved.text), 1, "already such a file");
    assert_run(ARGV("cat", home_path("cup.sgf").text), "", ARGV("EV[=1+1 cup]", "RO[1]"));
    struct run_result csv = process_run(ORDER("export", "--format", "csv"), "");
    assert_string_equal(csv.output.bytes, "rank,name,points,buchholz,berger,round 1\n"
                                          "1,ai-1,1,0,0,W2\n2,ai-2,0,1,0,L1\n");
    run_result_free(&csv);
    peer_close(&bob);
    server_stop(&server);
}

TEST(a_host_who_has_quit_carries_on_and_reads_the_results)
{
    char address[32];
    close(listen_anywhere(address, sizeof address));
    const char *const *create = ARGV(CLIENT, "tournament", "create", "Cup", "--listen", address);
    assert_run(create, "/tournament addai\n", ARGV("Cup: not started", "has 1 player"));
    assert_run(create, "", ARGV("still on", "ai-4"));
    assert_run(ARGV(CLIENT, "tournament", "export", "--format=trf", "--listen", address), "",
               ARGV("012 Cup\n062 1\n"));
}

TEST(wrong_usage_says_what_is_right)
{
    static const char *const MISTAKES[][3] = {
        {"dance", NULL, "followed by list, create"},
        {"create", "--system=knockout", "swiss or roundrobin"},
        {"create", "--rounds=0", "1 to 63"},
        {"create", "--pause=soon", "manual"},
        {"join", "--rounds=3", "does not go with tournament join"},
        {"correct", "ann", "NAME win|draw|loss"},
        {"export", "--format=pdf", "csv, trf or sgf"},
    };
    for (int i = 0; i < COUNT_OF(MISTAKES); i++)
        assert_fails(
            ARGV(CLIENT, "tournament", "--server=127.0.0.1:1", MISTAKES[i][0], MISTAKES[i][1]), 2,
            MISTAKES[i][2]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(a_player_enters_from_the_first_screen_and_is_brought_to_each_board),
        HOME_TEST(a_spectator_steps_into_a_board_and_the_standings_stay_live_past_a_crash),
        HOME_TEST(a_script_waits_for_its_round_and_plays_it),
        HOME_TEST(an_organiser_runs_it_from_a_shell_and_saves_its_files),
        HOME_TEST(a_host_who_has_quit_carries_on_and_reads_the_results),
        HOME_TEST(wrong_usage_says_what_is_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

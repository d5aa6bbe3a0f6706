/* Lines as they really arrive. */
#include <stdio.h>
#include <sys/socket.h>

#include "common/base/memory.h"
#include "common/base/random.h"
#include "tests/e2e/server/match.h"

TEST(each_kind_of_wrong_command_gets_its_code_and_changes_nothing)
{
    static const char *const WRONG[][2] = {
        {"DANCE", "unknown-command"},
        {"HELP dance", "unknown-command"},
        {"MOVE", "syntax"},
        {"MOVE 1", "syntax"},
        {"MOVE 1 h8 h9", "syntax"},
        {"MOVE one h8", "syntax"},
        {"MOVE 1 88", "syntax"},
        {"MOVE 99999999999999999999 h8", "syntax"},
        {"MOVE 9 h8 :text", "syntax"},
        {"SAY 1 hello", "syntax"},
        {"SAY 1 :", "syntax"},
        {"SAY 1 :\033c", "syntax"},
        {"SAY 1 :a\rOK", "syntax"},
        {"SAY 1 :\xc3", "syntax"},
        {"SAY 1 :\xc2\x9b", "syntax"},
        {"ASK 1 tea", "syntax"},
        {"MOVE 9 h8 speed=1", "bad-option"},
        {"MOVE 1 h8 turn=1 turn=1", "bad-option"},
        {"LIST follow=maybe", "bad-option"},
        {"MOVE 9 h8", "no-lobby"},
        {"GAME 1", "not-found"},
        {"KICK bob", "denied"},
        {"RESIGN 1 seat=2", "denied"},
        {"MOVE 1 h8 turn=5", "stale"},
        {"MOVE 1 p1", "off-board"},
        {"MOVE 1 a0", "off-board"},
        {"MOVE 1 pass", "illegal"},
        {"OFFER 1 a1,a2", "illegal"},
        {"DECLINE 1", "illegal"},
    };
    struct match match;
    match_start(&match, "");
    for (int i = 0; i < COUNT_OF(WRONG); i++) {
        char start[64];
        snprintf(start, sizeof start, "ERR %s :", WRONG[i][1]);
        assert_contains(peer_ask(&match.ann, "%s", WRONG[i][0]), start);
        assert_int_equal(strlen(peer_seen(&match.ann)), match.ann.line.length + 1);
    }
    assert_string_equal(news_for(&match.bob), "OK\n");
    peer_must(&match.ann, "  move  1   H8  TURN=1 \r");
    match_stop(&match);
}

TEST(most_commands_need_a_name)
{
    struct test_server server = server_start(NULL);
    struct peer peer = peer_connect(server.port);
    assert_error(peer_ask(&peer, "LIST"), "hello-first");
    assert_error(peer_ask(&peer, "MOVE 1 ?"), "syntax");
    assert_error(peer_ask(&peer, "HELLO a*b"), "syntax");
    assert_error(peer_ask(&peer, "HELLO abcdefghijklmnopqrstu"), "syntax");
    peer_send_bytes(&peer, "PING\0x\n", 7);
    assert_error(peer_read(&peer), "syntax");
    assert_string_equal(peer_ask(&peer, "\n \r\nPING"), "OK");
    peer_close(&peer);
    server_stop(&server);
}

TEST(a_line_may_be_split_at_any_byte)
{
    static const char LINES[] = "SAY 1 :五子棋\r\nPING\n";
    struct match match;
    match_start(&match, "");
    for (size_t split = 1; split < strlen(LINES); split++) {
        peer_send_bytes(&match.ann, LINES, split);
        /* Once another's command has been answered twice, the first part has been read. */
        news_for(&match.bob);
        news_for(&match.bob);
        peer_send_bytes(&match.ann, LINES + split, strlen(LINES) - split);
        assert_string_equal(peer_read(&match.ann), "SAID 1 name=ann :五子棋");
        assert_string_equal(peer_read(&match.ann), "OK");
        assert_string_equal(peer_read(&match.ann), "OK");
    }
    match_stop(&match);
}

TEST(a_half_closed_connection_gets_all_its_replies_in_order)
{
    static const char SCRIPT[] =
        "HELLO ann\nCREATE\nPING\nJOIN 1 guest=bob\nMOVE 1 h8\nMOVE 1 h8\nMOVE 1 h1";
    static const char *const REPLIES[] = {
        "OK name=", "OK lobby=1 seat=1", "OK", "OK lobby=1 seat=2", "OK", "ERR occupied"};
    struct test_server server = server_start(NULL);
    struct peer peer = peer_connect(server.port);
    peer_send_bytes(&peer, SCRIPT, strlen(SCRIPT));
    shutdown(peer.fd, SHUT_WR);
    for (int i = 0; i < COUNT_OF(REPLIES); i++)
        peer_await(&peer, "%s", REPLIES[i]);
    /* The last line has no end: it may be what is left of "h10". */
    assert_null(peer_read(&peer));
    peer_close(&peer);
    server_stop(&server);
}

TEST(a_browser_is_sent_away_and_the_game_goes_on)
{
    struct match match;
    match_start(&match, "");
    struct peer browser = peer_connect(match.server.port);
    assert_error(peer_ask(&browser, "GET / HTTP/1.1\r\nHost: x\r\n\r\nHELLO eve"),
                 "unknown-command");
    assert_null(peer_read(&browser));
    peer_close(&browser);
    match_play(&match, "h8 h9");
    match_stop(&match);
}

TEST(noise_and_sudden_exits_harm_nobody)
{
    static const char BUSY[] =
        "CREATE sit=no\nWATCH 1\nLIST follow=yes\nHINT 1\nCREATE\nHISTORY\nREGISTER :x\n";
    struct match match;
    struct random random = {3};
    match_start(&match, "");
    for (int round = 0; round < 30; round++) {
        struct peer rude = peer_connect(match.server.port);
        char noise[500];
        for (size_t i = 0; i < sizeof noise; i++)
            noise[i] = (char)random_next(&random);
        peer_send(&rude, "HELLO rude%d", round);
        peer_send_bytes(&rude, BUSY,
                        round < 2 ? strlen(BUSY) : strlen(BUSY) - strlen("REGISTER :x\n"));
        peer_send_bytes(&rude, noise, sizeof noise);
        for (int lines = random_below(&random, 12); lines > 0; lines--)
            assert_non_null(peer_read(&rude));
        setsockopt(rude.fd, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
        peer_close(&rude);
    }
    match_play(&match, "h8 h9");
    match_stop(&match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_wrong_command_gets_its_code_and_changes_nothing),
        cmocka_unit_test(most_commands_need_a_name),
        cmocka_unit_test(a_line_may_be_split_at_any_byte),
        cmocka_unit_test(a_half_closed_connection_gets_all_its_replies_in_order),
        cmocka_unit_test(a_browser_is_sent_away_and_the_game_goes_on),
        cmocka_unit_test(noise_and_sudden_exits_harm_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

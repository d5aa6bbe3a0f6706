#include <stdio.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include "common/game/point.h"
#include "tests/e2e/server/match.h"

/* Returns how many were granted before the first `limit`. Any other error is a grant too. */
static int count_until_limit(struct peer *peer, const char *command, int most)
{
    for (int count = 0; count < most; count++)
        if (strncmp(peer_ask(peer, "%s", command), "ERR limit :", strlen("ERR limit :")) == 0)
            return count;
    fail_because("%s was never limited", command);
}

static void assert_turned_away(int port, const char *why)
{
    struct peer peer = peer_connect(port);
    assert_contains(peer_read(&peer), why);
    assert_null(peer_read(&peer));
    peer_close(&peer);
}

TEST(connections_are_limited_in_all_and_by_address)
{
    struct match match;
    match_enter(&match, ARGV("limits.connections=2"));
    assert_turned_away(match.server.port, "ERR limit :the server is full");
    match_stop(&match);
    match_enter(&match, ARGV("limits.per_address=2"));
    assert_turned_away(match.server.port, "ERR limit :there are too many connections from your");
    match_stop(&match);
    match_enter(&match, ARGV("limits.arrivals_per_minute=2"));
    peer_must(&match.bob, "QUIT");
    assert_turned_away(match.server.port, "ERR limit :your address connects too often");
    match_stop(&match);
}

TEST(a_client_must_say_hello_in_time)
{
    struct match match;
    match_enter(&match, ARGV("limits.hello_seconds=1"));
    struct peer shy = peer_connect(match.server.port);
    assert_contains(peer_await(&shy, "ERR"), "ERR limit :you took too long");
    assert_null(peer_read(&shy));
    peer_must(&match.ann, "PING");
    peer_close(&shy);
    match_stop(&match);
}

TEST(a_line_may_be_as_long_as_its_limit_and_no_longer)
{
    struct match match;
    match_enter(&match, NULL);
    struct peer nameless = peer_connect(match.server.port);
    peer_must(&nameless, "%-1024s\r", "PING");
    assert_error(peer_ask(&nameless, "%-1025s", "PING"), "too-long");
    assert_null(peer_read(&nameless));
    peer_must(&match.ann, "%-65536s", "PING");
    assert_error(peer_ask(&match.ann, "%-300000s", "PING"), "too-long");
    assert_null(peer_read(&match.ann));
    peer_close(&nameless);
    match_stop(&match);
}

TEST(commands_and_chat_are_limited_for_each_player)
{
    struct match match;
    match_enter(&match, ARGV("limits.commands_per_second=10", "limits.chat_per_minute=2"));
    match_begin(&match, "");
    assert_error(peer_ask(&match.bob, "SAY 1 :%401d", 0), "too-long");
    peer_must(&match.bob, "SAY 1 :%400d", 0);
    assert_int_equal(count_until_limit(&match.bob, "SAY 1 :again", 5), 1);
    assert_true(count_until_limit(&match.ann, "PING", 1000) >= 18);
    peer_must(&match.bob, "PING");
    match_stop(&match);
}

TEST(lobbies_are_limited_but_a_finished_one_makes_room)
{
    struct match match;
    match_enter(&match, ARGV("limits.lobbies=2", "limits.all_lobbies=4"));
    match_begin(&match, "");
    assert_int_equal(count_until_limit(&match.ann, "CREATE", 5), 1);
    peer_must(&match.ann, "RESIGN 1");
    peer_must(&match.ann, "CREATE");
    assert_contains(peer_seen(&match.ann), "GONE 1\n");
    peer_must(&match.bob, "CREATE");
    assert_error(peer_ask(&match.ann, "JOIN 4"), "limit");
    struct peer cat = peer_enter(match.server.port, "cat");
    assert_contains(peer_ask(&cat, "CREATE"), "ERR limit :the server has no room");
    peer_must(&cat, "WATCH 1");
    peer_must(&cat, "WATCH 2");
    assert_error(peer_ask(&cat, "WATCH 3"), "limit");
    peer_close(&cat);
    match_stop(&match);
}

TEST(new_guests_do_not_give_an_address_more_lobbies)
{
    struct match match;
    match_enter(&match, ARGV("limits.lobbies=1", "limits.per_address=2"));
    peer_must(&match.ann, "CREATE");
    peer_must(&match.bob, "CREATE");
    shutdown(match.ann.fd, SHUT_WR);
    assert_null(peer_read(&match.ann));
    peer_close(&match.ann);
    news_for(&match.bob);
    match.ann = peer_enter(match.server.port, "ann-again");
    assert_contains(peer_ask(&match.ann, "CREATE"),
                    "ERR limit :too many lobbies are open from your");
    match_stop(&match);
}

TEST(ai_games_are_limited_for_each_player_and_in_all)
{
    struct match match;
    match_enter(&match, ARGV("limits.ai_games=1", "limits.all_ai_games=2"));
    struct peer cat = peer_enter(match.server.port, "cat");
    struct peer *creators[] = {&match.ann, &match.ann, &match.bob, &cat};
    for (int i = 0; i < 4; i++)
        peer_must(creators[i], "CREATE first=1");
    peer_must(&match.ann, "ADDAI 1");
    assert_contains(peer_ask(&match.ann, "ADDAI 2"), "ERR limit :you have 1 games");
    peer_must(&match.bob, "ADDAI 3");
    assert_contains(peer_ask(&cat, "ADDAI 4"), "ERR limit :the AIs are in as many");
    peer_must(&match.bob, "QUIT");
    peer_must(&cat, "ADDAI 4");
    peer_close(&cat);
    match_stop(&match);
}

TEST(hints_are_limited_for_each_player_and_in_all)
{
    struct match match;
    match_enter(&match, ARGV("limits.hints_per_minute=2", "limits.all_hints=1"));
    match_begin(&match, "");
    peer_send(&match.ann,
              "REVIEW moves=h8,a1,k11,o1,d4,a15,m3,o15\nHINT 1\nCANCEL\nHINT 1\nHINT 1");
    assert_contains(peer_await(&match.ann, "ERR"), "ERR limit :the AI is busy");
    assert_contains(peer_await(&match.ann, "ERR"), "ERR limit :at most 2 hints");
    match_stop(&match);
}

TEST(guessing_is_limited_even_across_connections)
{
    struct match match;
    match_enter(&match, ARGV("limits.guesses_per_minute=2", "limits.address_guesses_per_minute=3"));
    struct value code = value_of(peer_must(&match.ann, "CREATE private=yes"), "code");
    for (int i = 0; i < 4; i++) {
        peer_must(&match.bob, "WATCH 1 code=%s", code.text);
        peer_must(&match.bob, "LEAVE 1");
    }
    assert_int_equal(count_until_limit(&match.bob, "JOIN 1 code=000000", 5), 2);
    assert_error(peer_ask(&match.bob, "JOIN 1 code=%s", code.text), "limit");
    resume(&match.bob, match.server.port, &match.bob_token);
    assert_int_equal(count_until_limit(&match.bob, "LOGIN ann :guess", 5), 1);
    match_stop(&match);
}

TEST(the_password_queue_is_bounded)
{
    struct match match;
    match_enter(&match, ARGV("limits.password_queue=1"));
    peer_send(&match.ann, "REGISTER :one");
    peer_send(&match.bob, "REGISTER :two");
    const char *replies[] = {peer_read(&match.ann), peer_read(&match.bob)};
    int refused = replies[0][0] == 'O';
    assert_error(replies[refused], "limit");
    assert_string_equal(replies[1 - refused], "OK");
    match_stop(&match);
}

TEST(a_reader_who_has_stopped_is_dropped_and_the_game_goes_on)
{
    struct match match;
    match_enter(&match, ARGV("limits.output_kb=16", "limits.chat_per_minute=0"));
    match_begin(&match, "");
    setsockopt(match.bob.fd, SOL_SOCKET, SO_RCVBUF, &(int){4096}, sizeof(int));
    for (int sent = 0; !strstr(peer_seen(&match.ann), "away=yes"); sent++) {
        assert_true(sent < 100000);
        peer_must(&match.ann, "SAY 1 :%400d", sent);
    }
    peer_must(&match.ann, "MOVE 1 h8");
    match_stop(&match);
}

TEST(a_full_100x100_snapshot_gets_through_any_output_limit)
{
    struct match match;
    match_enter(&match, ARGV("limits.output_kb=1"));
    struct buffer moves = {0};
    for (int i = 0; i < 9999; i++)
        buffer_printf(&moves, ",%s", point_name(point_at((i + i / 200) % 100, i / 100)).text);
    peer_must(&match.ann, "CREATE size=100 k=100 players=3 moves=%s", moves.bytes + 1);
    peer_must(&match.ann, "JOIN 1 guest=cat");
    peer_must(&match.ann, "JOIN 1 guest=dan");
    peer_send(&match.bob, "WATCH 1\nBOARD 1");
    peer_await(&match.bob, "MOVE 1 ply=9999 ");
    assert_contains(peer_await(&match.bob, "TEXT :100 "), "(");
    buffer_free(&moves);
    match_stop(&match);
}

TEST(a_flooding_client_does_not_hold_up_a_game)
{
    struct match match;
    match_start(&match, "");
    struct peer flooder = peer_connect(match.server.port);
    struct buffer flood = {0};
    for (int i = 0; i < 10000; i++)
        buffer_add(&flood, "HELP\n");
    peer_send_bytes(&flooder, flood.bytes, flood.length);
    match_play(&match, "h8 h9 i8 i9");
    /* It has read nothing, so the game was played while most of its commands still waited. */
    peer_await(&flooder, "OK");
    buffer_free(&flood);
    peer_close(&flooder);
    match_stop(&match);
}

TEST(running_out_of_descriptors_is_said_and_survived)
{
    enum { DESCRIPTORS = 64 };
    struct match match;
    match_start(&match, "");
    assert_int_equal(prlimit(match.server.process.pid, RLIMIT_NOFILE,
                             &(struct rlimit){DESCRIPTORS, DESCRIPTORS}, NULL),
                     0);
    struct peer peers[DESCRIPTORS];
    for (int i = 0; i < DESCRIPTORS; i++)
        peers[i] = peer_connect(match.server.port);
    assert_turned_away(match.server.port, "ERR limit :the server is out of file descriptors");
    match_play(&match, "h8 h9");
    for (int i = 0; i < DESCRIPTORS; i++) {
        shutdown(peers[i].fd, SHUT_WR);
        while (peer_read(&peers[i]))
            continue;
        peer_close(&peers[i]);
    }
    resume(&match.ann, match.server.port, &match.ann_token);
    match_stop(&match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(connections_are_limited_in_all_and_by_address),
        cmocka_unit_test(a_client_must_say_hello_in_time),
        cmocka_unit_test(a_line_may_be_as_long_as_its_limit_and_no_longer),
        cmocka_unit_test(commands_and_chat_are_limited_for_each_player),
        cmocka_unit_test(lobbies_are_limited_but_a_finished_one_makes_room),
        cmocka_unit_test(new_guests_do_not_give_an_address_more_lobbies),
        cmocka_unit_test(ai_games_are_limited_for_each_player_and_in_all),
        cmocka_unit_test(hints_are_limited_for_each_player_and_in_all),
        cmocka_unit_test(guessing_is_limited_even_across_connections),
        cmocka_unit_test(the_password_queue_is_bounded),
        cmocka_unit_test(a_reader_who_has_stopped_is_dropped_and_the_game_goes_on),
        cmocka_unit_test(a_full_100x100_snapshot_gets_through_any_output_limit),
        cmocka_unit_test(a_flooding_client_does_not_hold_up_a_game),
        cmocka_unit_test(running_out_of_descriptors_is_said_and_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

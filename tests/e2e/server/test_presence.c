/* Going away and coming back. */
#include "tests/e2e/server/match.h"

TEST(a_dropped_player_is_announced_and_comes_back_to_the_game)
{
    struct match match;
    match_start(&match, "");
    match_play(&match, "h8");
    peer_close(&match.bob);
    assert_string_equal(peer_read(&match.ann),
                        "SEAT 1 seat=2 kind=human name=bob symbol=O away=yes");
    struct peer impostor = peer_connect(match.server.port);
    assert_error(peer_ask(&impostor, "HELLO bob"), "name-taken");
    assert_error(peer_ask(&impostor, "RESUME %.31s", match.bob_token.text), "denied");
    peer_close(&impostor);

    resume(&match.bob, match.server.port, &match.bob_token);
    assert_contains(peer_seen(&match.bob), "ENTER 1 seats=2\n");
    assert_contains(peer_seen(&match.bob),
                    "at=h8\nTURN 1 turn=2 ply=1 seat=2 do=move\nOK name=bob token=");
    assert_string_equal(peer_read(&match.ann), "SEAT 1 seat=2 kind=human name=bob symbol=O");
    peer_must(&match.bob, "MOVE 1 h9");
    match_stop(&match);
}

TEST(a_silent_connection_does_not_keep_the_seat)
{
    struct match match;
    match_start(&match, "");
    struct peer again = peer_connect(match.server.port);
    peer_must(&again, "RESUME %s", match.ann_token.text);
    assert_string_equal(peer_read(&match.ann), "BYE reason=replaced");
    assert_null(peer_read(&match.ann));
    peer_must(&again, "MOVE 1 h8");
    assert_lacks(news_for(&match.bob), "away");
    peer_close(&again);
    match_stop(&match);
}

TEST(a_name_is_free_again_once_its_guest_has_gone)
{
    struct match match;
    match_enter(&match, NULL);
    peer_must(&match.ann, "QUIT");
    peer_close(&match.ann);
    match.ann = peer_enter(match.server.port, "Ann");
    assert_error(peer_ask(&match.bob, "RESUME %s", match.ann_token.text), "name-taken");
    peer_must(&match.ann, "QUIT");
    resume(&match.ann, match.server.port, &match.ann_token);
    assert_contains(match.ann.line.bytes, "OK name=ann ");
    match_stop(&match);
}

TEST(the_absent_lose_to_a_person_while_a_game_against_the_ai_waits)
{
    struct match match;
    match_enter(&match, ARGV("games.away_seconds=1"));
    match_begin(&match, "");
    match_play(&match, "h8 h9");
    peer_must(&match.bob, "CREATE first=1 clock=1s+0");
    peer_must(&match.bob, "ADDAI 2 level=1");
    peer_must(&match.bob, "MOVE 2 h8");
    peer_close(&match.bob);
    assert_string_equal(peer_await(&match.ann, "END"), "END 1 winner=1 reason=abandoned");
    resume(&match.bob, match.server.port, &match.bob_token);
    assert_contains(peer_seen(&match.bob), "END 1 winner=1 reason=abandoned");
    assert_contains(peer_seen(&match.bob), "TURN 2 turn=3 ply=2 seat=1 do=move clocks=");
    match_stop(&match);
}

TEST(idle_lobbies_expire)
{
    struct match match;
    match_enter(&match, ARGV("games.idle_lobby_seconds=1", "games.idle_game_seconds=1"));
    peer_must(&match.ann, "CREATE");
    peer_must(&match.ann, "CREATE first=1");
    peer_must(&match.ann, "ADDAI 2");
    peer_must(&match.bob, "WATCH 1");
    peer_must(&match.bob, "WATCH 2");
    peer_close(&match.ann);
    peer_await(&match.bob, "GONE");
    peer_await(&match.bob, "GONE");
    assert_contains(peer_seen(&match.bob), "END 2 winner=none reason=aborted");
    resume(&match.ann, match.server.port, &match.ann_token);
    assert_lacks(peer_seen(&match.ann), "ENTER");
    match_stop(&match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dropped_player_is_announced_and_comes_back_to_the_game),
        cmocka_unit_test(a_silent_connection_does_not_keep_the_seat),
        cmocka_unit_test(a_name_is_free_again_once_its_guest_has_gone),
        cmocka_unit_test(the_absent_lose_to_a_person_while_a_game_against_the_ai_waits),
        cmocka_unit_test(idle_lobbies_expire),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

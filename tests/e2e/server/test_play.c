#include <stdio.h>

#include "tests/e2e/server/match.h"

TEST(two_people_play_to_a_line_and_no_further)
{
    struct match match;
    match_start(&match, "");
    match_play(&match, "h8 h9 i8 i9 j8 j9 k8 k9 l8");
    assert_string_equal(peer_seen(&match.bob), "MOVE 1 ply=9 seat=1 color=1 at=l8\n"
                                               "END 1 winner=1 reason=line line=h8,i8,j8,k8,l8\n"
                                               "OK\n");
    assert_error(peer_ask(&match.bob, "MOVE 1 l9"), "not-playing");
    match_stop(&match);
}

TEST(a_late_spectator_sees_the_whole_game_and_its_rematch)
{
    struct match match;
    match_start(&match, "size=3");
    match_play(&match, "a1 b1");
    struct peer cat = peer_enter(match.server.port, "cat");
    peer_must(&cat, "WATCH 1");
    assert_string_equal(
        peer_seen(&cat),
        "ENTER 1 seats=none\n"
        "LOBBY 1 state=playing rule=freestyle size=3x3 k=3 players=2 opening=free clock=none\n"
        "SEAT 1 seat=1 kind=human name=ann symbol=X\n"
        "SEAT 1 seat=2 kind=human name=bob symbol=O\n"
        "START 1 game=1 colors=1,2\n"
        "MOVE 1 ply=1 seat=1 color=1 at=a1\n"
        "MOVE 1 ply=2 seat=2 color=2 at=b1\n"
        "TURN 1 turn=3 ply=2 seat=1 do=move\n"
        "OK\n");
    assert_string_equal(peer_await(&match.ann, "WATCHERS"), "WATCHERS 1 count=1 names=cat");
    assert_error(peer_ask(&cat, "MOVE 1 c3"), "not-seated");
    match_play(&match, "a2 b2 a3");
    peer_must(&match.ann, "ASK 1 rematch");
    peer_must(&match.bob, "ASK 1 rematch");
    assert_string_equal(peer_await(&cat, "START"), "START 1 game=2 colors=2,1");
    peer_close(&cat);
    match_stop(&match);
}

TEST(a_resent_move_never_lands_twice)
{
    struct match match;
    match_enter(&match, NULL);
    peer_must(&match.ann, "CREATE");
    peer_must(&match.ann, "JOIN 1 guest=cat");
    assert_contains(peer_seen(&match.ann), "ENTER 1 seats=1,2\n");
    assert_error(peer_ask(&match.ann, "MOVE 1 h8 turn=0"), "stale");
    peer_must(&match.ann, "MOVE 1 h8 turn=1");
    assert_error(peer_ask(&match.ann, "MOVE 1 h9 turn=1"), "stale");
    match_stop(&match);
}

TEST(an_opening_is_played_with_move_choose_and_offer)
{
    struct match match;
    match_start(&match, "rule=renju opening=yamaguchi");
    assert_contains(match.ann.line.bytes, "do=move inside=h8-h8");
    assert_error(peer_ask(&match.ann, "MOVE 1 a1"), "illegal");
    peer_send(&match.ann, "MOVE 1 h8\nMOVE 1 h9\nMOVE 1 h10\nCHOOSE 1 2");
    assert_contains(peer_await(&match.bob, "TURN 1 turn=5"),
                    "do=choose about=swap options=keep,swap");
    peer_must(&match.bob, "choose 1 SWAP");
    peer_send(&match.ann, "MOVE 1 h7");
    assert_contains(peer_await(&match.bob, "TURN 1 turn=7"), "seat=2 do=offer count=2");
    assert_contains(peer_ask(&match.bob, "OFFER 1 g8,i8"), "ERR illegal :g8 and i8 are the same");
    peer_must(&match.bob, "OFFER 1 g8,i9");
    peer_send(&match.ann, "CHOOSE 1 i9");
    assert_string_equal(peer_await(&match.bob, "MOVE"), "MOVE 1 ply=5 seat=1 color=1 at=i9");
    match_stop(&match);
}

TEST(players_do_not_hear_spectators_until_the_game_is_over)
{
    struct match match;
    match_start(&match, "");
    struct peer cat = peer_enter(match.server.port, "cat");
    assert_error(peer_ask(&cat, "SAY 1 :let me in"), "denied");
    peer_must(&cat, "WATCH 1");
    peer_must(&cat, "SAY 1 :play h8");
    assert_contains(peer_seen(&cat), "SAID 1 name=cat :play h8\n");
    assert_lacks(news_for(&match.ann), "SAID");
    peer_must(&match.ann, "SAY 1 :100%% 好 :) a=b");
    assert_contains(news_for(&cat), "SAID 1 name=ann :100% 好 :) a=b\n");
    peer_must(&match.ann, "RESIGN 1");
    peer_must(&cat, "SAY 1 :pity");
    assert_contains(news_for(&match.ann), ":pity");
    peer_close(&cat);
    match_stop(&match);
}

TEST(a_muted_player_is_not_heard)
{
    struct match match;
    match_start(&match, "");
    peer_must(&match.ann, "MUTE BOB");
    peer_must(&match.bob, "SAY 1 :one");
    assert_lacks(news_for(&match.ann), "SAID");
    peer_must(&match.ann, "UNMUTE bob");
    peer_must(&match.bob, "SAY 1 :two");
    assert_contains(news_for(&match.ann), "SAID 1 name=bob :two");
    match_stop(&match);
}

TEST(a_clock_runs_out)
{
    struct match match;
    match_start(&match, "clock=1s+0");
    match_play(&match, "h8");
    peer_must(&match.bob, "MOVE 1 h9");
    assert_string_equal(peer_await(&match.bob, "END"), "END 1 winner=2 reason=time clocks=0,1000");
    match_stop(&match);
}

TEST(a_game_that_nobody_starts_is_called_off)
{
    struct match match;
    match_enter(&match, ARGV("games.first_move_seconds=1"));
    match_begin(&match, "clock=5+3");
    assert_contains(peer_await(&match.bob, "END"), "winner=none reason=aborted");
    match_stop(&match);
}

TEST(ais_play_each_other_in_several_lobbies_at_once)
{
    enum { LOBBIES = 4 };
    struct match match;
    match_enter(&match, ARGV("ai.pace_ms=1"));
    for (int lobby = 1; lobby <= LOBBIES; lobby++) {
        peer_send(&match.ann, "CREATE sit=no size=6 k=4 players=%d", lobby + 1);
        for (int seat = 0; seat <= lobby; seat++)
            peer_send(&match.ann, "ADDAI %d level=%d", lobby, seat % 4 + 1);
    }
    for (int ended = 0; ended < LOBBIES; ended++) {
        const char *end = peer_await(&match.ann, "END");
        assert_true(strstr(end, "reason=line") || strstr(end, "reason=full"));
    }
    assert_lacks(peer_seen(&match.ann), "ERR");
    match_stop(&match);
}

TEST(an_ai_grants_an_undo_in_the_middle_of_its_thought)
{
    struct match match;
    match_enter(&match, ARGV("ai.move_ms=600000"));
    peer_must(&match.ann, "CREATE first=1 moves=h8,k11");
    peer_must(&match.ann, "ADDAI 1 level=10");
    peer_must(&match.ann, "MOVE 1 d4");
    peer_must(&match.ann, "ASK 1 undo");
    assert_contains(peer_seen(&match.ann), "UNDO 1 ply=2\nTURN 1 turn=");
    assert_contains(peer_seen(&match.ann), "ply=2 seat=1 do=move\nOK");
    match_stop(&match);
}

TEST(a_hint_is_announced_to_the_other_person)
{
    struct match match;
    match_start(&match, "moves=h8,a1,h9,a3,h10,a5,h11,h12");
    assert_error(peer_ask(&match.bob, "HINT 1"), "not-your-turn");
    peer_must(&match.ann, "HINT 1");
    assert_string_equal(peer_await(&match.ann, "HINT"), "HINT 1 turn=1 at=h7 win=h7");
    assert_contains(news_for(&match.bob), "SAID 1 name=ai-hint :ann asked for a hint");
    assert_lacks(peer_seen(&match.bob), "h7");
    match_stop(&match);
}

TEST(help_and_board_are_enough_to_play_with)
{
    struct match match;
    match_enter(&match, NULL);
    peer_must(&match.ann, "HELP");
    struct buffer help = {0};
    buffer_add(&help, peer_seen(&match.ann));
    char *step = strstr(help.bytes, "TEXT :  CREATE first");
    for (int i = 0; i < 4; i++)
        peer_must(&match.ann, "%s", strsep(&step, "\n") + strlen("TEXT :"));
    assert_contains(peer_seen(&match.ann), "TEXT :   a b c d e f g h i j k l m n o\n");
    assert_contains(peer_seen(&match.ann), " to move: MOVE 1 POINT\n");
    buffer_free(&help);
    match_stop(&match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_people_play_to_a_line_and_no_further),
        cmocka_unit_test(a_late_spectator_sees_the_whole_game_and_its_rematch),
        cmocka_unit_test(a_resent_move_never_lands_twice),
        cmocka_unit_test(an_opening_is_played_with_move_choose_and_offer),
        cmocka_unit_test(players_do_not_hear_spectators_until_the_game_is_over),
        cmocka_unit_test(a_muted_player_is_not_heard),
        cmocka_unit_test(a_clock_runs_out),
        cmocka_unit_test(a_game_that_nobody_starts_is_called_off),
        cmocka_unit_test(ais_play_each_other_in_several_lobbies_at_once),
        cmocka_unit_test(an_ai_grants_an_undo_in_the_middle_of_its_thought),
        cmocka_unit_test(a_hint_is_announced_to_the_other_person),
        cmocka_unit_test(help_and_board_are_enough_to_play_with),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

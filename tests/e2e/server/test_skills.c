/* The ladder's seats, and the coach. */
#include "tests/e2e/server/match.h"

TEST(a_skill_keeps_its_seat_through_a_crash_and_its_name_in_the_record)
{
    struct match match;
    match_enter(&match, NULL);
    peer_must(&match.ann, "CREATE first=1");
    assert_error(peer_ask(&match.ann, "ADDAI 1 skill=26"), "bad-option");
    assert_error(peer_ask(&match.ann, "ADDAI 1 skill=7 level=4"), "bad-option");
    peer_must(&match.ann, "ADDAI 1 skill=7");
    assert_contains(peer_seen(&match.ann), "name=ai-skill7 symbol=O level=4 skill=7\n");
    match_crash(&match);
    assert_contains(peer_seen(&match.ann), "name=ai-skill7 symbol=O level=4 skill=7\n");
    peer_must(&match.ann, "MOVE 1 h8");
    peer_await(&match.ann, "MOVE 1 ply=2");
    peer_must(&match.ann, "RECORD 1");
    assert_contains(peer_seen(&match.ann), "ai-skill7");
    match_stop(&match);
}

TEST(a_skill_does_not_repeat_its_game_in_a_rematch)
{
    struct match match;
    match_enter(&match, NULL);
    peer_must(&match.ann, "CREATE first=2");
    peer_must(&match.ann, "ADDAI 1 skill=3 seed=1");
    struct value first = value_of(peer_await(&match.ann, "MOVE 1 ply=1"), "at");
    bool differs = false;
    for (int game = 1; game <= 6; game++) {
        peer_must(&match.ann, "RESIGN 1");
        peer_must(&match.ann, "ASK 1 rematch");
        if (game % 2 == 0)
            differs |= strcmp(value_of(peer_await(&match.ann, "MOVE 1 ply=1"), "at").text,
                              first.text) != 0;
    }
    assert_true(differs);
    match_stop(&match);
}

TEST(threats_are_named_and_the_opponent_is_told_of_it_once)
{
    struct match match;
    match_start(&match, "");
    match_play(&match, "g9 a1 h8 a3 i7");
    peer_must(&match.bob, "THREATS 1");
    assert_contains(peer_seen(&match.bob), "THREAT 1 kind=open-three color=1 from=g9 to=i7 at=");
    assert_contains(news_for(&match.ann), "bob is having the threats pointed out");
    peer_must(&match.bob, "THREATS 1");
    assert_lacks(news_for(&match.ann), "SAID");
    match_stop(&match);
}

TEST(nobody_is_coached_in_a_rated_game)
{
    struct match match;
    match_enter(&match, NULL);
    peer_must(&match.ann, "REGISTER :a");
    peer_must(&match.bob, "REGISTER :b");
    match_begin(&match, "rated=yes");
    match_play(&match, "g9 a1 h8 a3 i7");
    struct peer friend = peer_enter(match.server.port, "cat");
    peer_must(&friend, "WATCH 1");
    assert_error(peer_ask(&match.bob, "THREATS 1"), "denied");
    assert_error(peer_ask(&friend, "THREATS 1"), "denied");
    peer_close(&friend);
    match_stop(&match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_skill_keeps_its_seat_through_a_crash_and_its_name_in_the_record),
        cmocka_unit_test(a_skill_does_not_repeat_its_game_in_a_rematch),
        cmocka_unit_test(threats_are_named_and_the_opponent_is_told_of_it_once),
        cmocka_unit_test(nobody_is_coached_in_a_rated_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

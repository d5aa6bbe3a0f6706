#include "tests/e2e/server/match.h"

TEST(a_follower_of_the_list_hears_of_every_change)
{
    struct match match;
    match_enter(&match, NULL);
    struct peer cat = peer_enter(match.server.port, "cat");
    peer_must(&cat, "LIST follow=yes");
    peer_must(&match.ann, "CREATE rule=renju clock=5+3");
    assert_string_equal(peer_read(&cat),
                        "LISTED 1 state=waiting rule=renju size=15x15 k=5 players=2 "
                        "opening=center clock=5+3 names=ann watchers=0 ply=0");
    peer_must(&match.bob, "JOIN 1");
    assert_contains(peer_await(&cat, "LISTED 1 state=playing"), "names=ann,bob");
    peer_must(&match.ann, "LEAVE 1");
    peer_must(&match.bob, "LEAVE 1");
    assert_error(peer_ask(&match.bob, "WATCH 1"), "no-lobby");
    peer_await(&cat, "GONE 1");
    peer_close(&cat);
    match_stop(&match);
}

TEST(the_list_comes_in_pages)
{
    struct match match;
    match_enter(&match, ARGV("limits.lobbies=0"));
    for (int i = 0; i < 101; i++)
        peer_must(&match.ann, "CREATE");
    assert_string_equal(peer_must(&match.bob, "LIST"), "OK next=100 online=2");
    peer_must(&match.ann, "LEAVE 100");
    assert_string_equal(peer_must(&match.bob, "LIST after=100"), "OK online=2");
    assert_ptr_equal(strstr(peer_seen(&match.bob), "LISTED 101 "), peer_seen(&match.bob));
    match_stop(&match);
}

TEST(nobody_is_offered_a_seat_opposite_someone_who_left)
{
    struct match match;
    match_enter(&match, NULL);
    peer_must(&match.ann, "CREATE");
    peer_must(&match.ann, "QUIT");
    assert_null(peer_read(&match.ann));
    peer_must(&match.bob, "LIST");
    assert_lacks(peer_seen(&match.bob), "LISTED");
    resume(&match.ann, match.server.port, &match.ann_token);
    peer_must(&match.bob, "LIST");
    assert_contains(peer_seen(&match.bob), "LISTED 1 state=waiting");
    match_stop(&match);
}

TEST(a_private_lobby_is_unlisted_and_needs_its_code)
{
    struct match match;
    match_enter(&match, NULL);
    struct value code = value_of(peer_must(&match.ann, "CREATE private=yes"), "code");
    peer_must(&match.bob, "LIST");
    assert_lacks(peer_seen(&match.bob), "LISTED");
    assert_error(peer_ask(&match.bob, "JOIN 1"), "denied");
    assert_error(peer_ask(&match.bob, "WATCH 1 code=000000"), "denied");
    assert_error(peer_ask(&match.bob, "BOARD 1"), "denied");
    assert_error(peer_ask(&match.bob, "RECORD 1"), "denied");
    assert_error(peer_ask(&match.bob, "BOARD 1 code=000000"), "denied");
    peer_must(&match.bob, "BOARD 1 code=%s", code.text);
    assert_error(peer_ask(&match.bob, "RECORD 1 code=%s", code.text), "not-playing");
    peer_must(&match.bob, "WATCH 1 code=%s", code.text);
    assert_lacks(peer_seen(&match.bob), code.text);
    assert_contains(peer_must(&match.bob, "JOIN 1 code=%s", code.text), "OK lobby=1 seat=2");
    match_stop(&match);
}

TEST(a_combination_that_makes_no_sense_says_why)
{
    struct match match;
    match_enter(&match, NULL);
    assert_contains(peer_ask(&match.ann, "CREATE rule=renju players=3"),
                    "ERR bad-option :renju is for two");
    assert_contains(peer_ask(&match.ann, "CREATE size=3 opening=swap2"),
                    "ERR bad-option :the swap2 opening needs");
    assert_contains(peer_ask(&match.ann, "CREATE moves=h8,h8"),
                    "ERR bad-option :move 2: h8 already");
    assert_error(peer_ask(&match.ann, "CREATE symbol=."), "bad-option");
    assert_string_equal(peer_must(&match.ann, "CREATE players=3"), "OK lobby=1 seat=1");
    assert_error(peer_ask(&match.ann, "ADDAI 1 exact=9"), "bad-option");
    assert_error(peer_ask(&match.ann, "ADDAI 1 engine=nobody"), "bad-option");
    assert_error(peer_ask(&match.ann, "ADDAI 1 seat=4"), "bad-option");
    assert_error(peer_ask(&match.bob, "ADDAI 1"), "denied");
    match_stop(&match);
}

TEST(nobody_passes_for_an_ai_or_another_player)
{
    struct match match;
    match_enter(&match, NULL);
    struct peer eve = peer_connect(match.server.port);
    assert_error(peer_ask(&eve, "HELLO ANN"), "name-taken");
    assert_error(peer_ask(&eve, "HELLO \xd0\xb0nn"), "name-taken");
    assert_error(peer_ask(&eve, "HELLO AI-10"), "name-taken");
    peer_must(&eve, "HELLO 小明");
    assert_error(peer_ask(&eve, "HELLO other"), "denied");
    peer_must(&eve, "CREATE");
    assert_error(peer_ask(&eve, "JOIN 1 guest=Bob"), "name-taken");
    assert_error(peer_ask(&eve, "JOIN 1 guest=ai-3"), "name-taken");
    peer_close(&eve);
    match_stop(&match);
}

TEST(of_two_who_race_for_a_seat_or_a_name_one_gets_it)
{
    struct match match;
    match_enter(&match, NULL);
    struct peer racers[2] = {peer_connect(match.server.port), peer_connect(match.server.port)};
    int named = 0;
    for (int i = 0; i < 2; i++) {
        peer_await(&racers[i], "WELCOME");
        peer_send(&racers[i], "HELLO same");
    }
    for (int i = 0; i < 2; i++)
        named += peer_read(&racers[i])[0] == 'O';
    assert_int_equal(named, 1);

    peer_must(&match.ann, "CREATE");
    for (int i = 0; i < 2; i++)
        peer_send(&racers[i], "HELLO racer%d\nJOIN 1\nHELP PING", i);
    int seated = 0;
    for (int i = 0; i < 2; i++) {
        peer_await(&racers[i], "TEXT");
        seated += strstr(peer_seen(&racers[i]), "OK lobby=1 seat=2") != NULL;
        peer_close(&racers[i]);
    }
    assert_int_equal(seated, 1);
    match_stop(&match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_follower_of_the_list_hears_of_every_change),
        cmocka_unit_test(the_list_comes_in_pages),
        cmocka_unit_test(nobody_is_offered_a_seat_opposite_someone_who_left),
        cmocka_unit_test(a_private_lobby_is_unlisted_and_needs_its_code),
        cmocka_unit_test(a_combination_that_makes_no_sense_says_why),
        cmocka_unit_test(nobody_passes_for_an_ai_or_another_player),
        cmocka_unit_test(of_two_who_race_for_a_seat_or_a_name_one_gets_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

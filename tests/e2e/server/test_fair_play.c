/* What a sore loser might try. */
#include "tests/e2e/server/match.h"

static void enter_as_accounts(struct match *match, const char *const *settings)
{
    match_enter(match, settings);
    peer_must(&match->ann, "REGISTER :a");
    peer_must(&match->bob, "REGISTER :b");
}

/* ann is black, and each action is her stone in that column, or for x, bob's stone. Returns the
 * change in her rating once bob has given up with that verb. */
static int win(struct match *match, const char *options, const char *actions, const char *verb)
{
    int lobby = number_of(peer_must(&match->ann, "CREATE rated=yes first=1 %s", options), "lobby");
    peer_must(&match->bob, "JOIN %d", lobby);
    for (; *actions; actions++)
        peer_must(*actions < 'x' ? &match->ann : &match->bob, "MOVE %d %c1", lobby,
                  *actions < 'x' ? *actions : 'c');
    peer_must(&match->bob, "%s %d", verb, lobby);
    return number_of(peer_await(&match->ann, "RATED %d seat=1", lobby), "change");
}

TEST(only_a_real_game_moves_a_rating)
{
    struct match match;
    enter_as_accounts(&match, NULL);
    assert_int_equal(win(&match, "", "", "LEAVE"), 0);
    assert_int_equal(win(&match, "", "a", "RESIGN"), 0);
    assert_int_equal(win(&match, "size=3", "ax", "RESIGN"), 0);
    assert_int_equal(win(&match, "size=20x14", "ax", "RESIGN"), 0);
    assert_int_equal(win(&match, "k=4", "ax", "RESIGN"), 0);
    peer_must(&match.ann, "TOP");
    assert_lacks(peer_seen(&match.ann), "RANKED");
    assert_int_equal(win(&match, "", "ax", "LEAVE"), 162);
    assert_int_equal(win(&match, "rule=standard opening=swap2", "abc", "LEAVE"), 162);
    match_stop(&match);
}

TEST(beating_one_friend_all_day_is_worth_a_few_games)
{
    struct match match;
    enter_as_accounts(&match, NULL);
    int gained = 0;
    for (int game = 0; game < 20; game++)
        gained += win(&match, "", "ax", "RESIGN");
    assert_in_range(gained, 200, 300);
    assert_in_range(win(&match, "", "ax", "RESIGN"), 0, 1);
    match_stop(&match);
}

TEST(who_stalls_in_a_rated_game_is_warned_and_loses)
{
    struct match match;
    enter_as_accounts(&match, ARGV("games.rated_move_seconds=1"));
    match_begin(&match, "rated=yes");
    match_play(&match, "h8 h9");
    assert_contains(peer_await(&match.bob, "SAID"), "name=ai-referee :ann must move within");
    assert_string_equal(peer_read(&match.bob), "END 1 winner=2 reason=time");
    assert_contains(peer_read(&match.bob), "change=-162");
    match_stop(&match);
}

TEST(nobody_gets_an_engine_on_a_running_rated_game)
{
    struct match match;
    enter_as_accounts(&match, ARGV("ai.move_ms=20"));
    match_begin(&match, "rated=yes");
    match_play(&match, "h8 a1");
    struct peer friend = peer_enter(match.server.port, "cat");
    peer_must(&friend, "WATCH 1");
    assert_error(peer_ask(&friend, "REVIEW moves=h8,a1"), "denied");
    peer_must(&friend, "REVIEW moves=h8,h9");
    peer_must(&friend, "LEAVE 1");
    assert_error(peer_ask(&match.ann, "REVIEW moves=h8,h9"), "denied");

    match_play(&match, "i8 a3 j8 b5");
    static const char *const DISGUISES[] = {
        "h8,a1,i8,a3,j8,b5",  "h8,a1,i8,a3,j8",    "h8,a1,i8,a3,j8,b5,g8",      "j8,b5,h8,a3,i8,a1",
        "h8,a1,h9,c1,h10,e2", "h8,o1,g8,o3,f8,n5", "i9,b2,j9,b4,k9,c6 size=19",
    };
    for (size_t i = 0; i < sizeof DISGUISES / sizeof *DISGUISES; i++)
        assert_error(peer_ask(&friend, "REVIEW moves=%s", DISGUISES[i]), "denied");
    peer_must(&friend, "REVIEW moves=h8,a1,i8,a3,j9,b5");

    peer_must(&friend, "CREATE first=1 moves=%s", DISGUISES[0]);
    peer_must(&friend, "JOIN 2 guest=dan");
    assert_error(peer_ask(&friend, "HINT 2"), "denied");
    peer_must(&friend, "CREATE first=2 moves=%s", DISGUISES[0]);
    peer_must(&friend, "ADDAI 3 level=10");
    assert_contains(peer_await(&friend, "SAID 3"), "without thinking");

    peer_must(&match.bob, "RESIGN 1");
    peer_must(&friend, "REVIEW moves=%s", DISGUISES[0]);
    peer_close(&friend);
    match_stop(&match);
}

TEST(a_game_with_many_undos_comes_back_whole)
{
    struct match match;
    match_start(&match, "clock=1+5");
    match_play(&match, "h8 h9 i8 i9");
    for (int i = 0; i < 30; i++) {
        peer_must(&match.ann, "MOVE 1 a1");
        peer_must(&match.ann, "ASK 1 undo");
        peer_must(&match.bob, "ASK 1 undo");
    }
    match_crash(&match);
    assert_contains(peer_seen(&match.ann), "at=i9\nTURN 1 turn=65 ply=4 seat=1 ");
    peer_must(&match.ann, "ASK 1 undo");
    peer_must(&match.bob, "ASK 1 undo");
    const char *turn = strstr(peer_seen(&match.bob), "TURN 1 turn=66 ");
    assert_in_range(number_of(turn, "clocks"), 50000, 60000);
    assert_contains(turn, ",60000\n");
    match_stop(&match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_real_game_moves_a_rating),
        cmocka_unit_test(beating_one_friend_all_day_is_worth_a_few_games),
        cmocka_unit_test(who_stalls_in_a_rated_game_is_warned_and_loses),
        cmocka_unit_test(nobody_gets_an_engine_on_a_running_rated_game),
        cmocka_unit_test(a_game_with_many_undos_comes_back_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

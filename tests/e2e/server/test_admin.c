/* What the operator and the administrators can do about people. */
#include "tests/e2e/server/match.h"

/* ann and bob have entered, and the administrator is returned. */
static struct peer enter_with_admin(struct match *match)
{
    match_enter(match, ARGV("admin.accounts=root"));
    struct peer root = peer_enter(match->server.port, "root");
    peer_must(&root, "REGISTER :x");
    return root;
}

TEST(the_greeting_follows_the_welcome)
{
    struct test_server server = server_start(ARGV("server.greeting=Club night: 100% friendly"));
    struct peer peer = peer_connect(server.port);
    assert_contains(peer_read(&peer), "WELCOME ");
    assert_string_equal(peer_read(&peer), "NOTICE :Club night: 100% friendly");
    peer_close(&peer);
    server_stop(&server);
}

TEST(players_hear_an_administrator_who_watches_and_no_other_spectator)
{
    struct match match;
    struct peer root = enter_with_admin(&match);
    struct peer cat = peer_enter(match.server.port, "cat");
    match_begin(&match, "");
    peer_must(&cat, "WATCH 1");
    peer_must(&cat, "SAY 1 :play h8");
    peer_must(&root, "WATCH 1");
    peer_must(&root, "SAY 1 :last game");
    const char *heard = news_for(&match.ann);
    assert_contains(heard, "SAID 1 name=root :last game");
    assert_lacks(heard, "h8");
    peer_close(&cat);
    peer_close(&root);
    match_stop(&match);
}

TEST(a_ban_says_what_it_caught_and_tells_its_reason)
{
    struct match match;
    struct peer root = enter_with_admin(&match);
    peer_must(&match.ann, "REGISTER :a");
    assert_string_equal(peer_must(&root, "BAN bbo"), "OK name=bbo found=nobody");
    assert_string_equal(peer_must(&root, "BAN bob"), "OK name=bob found=guest");
    assert_string_equal(peer_must(&root, "BAN ann minutes=5 :100%% rude"),
                        "OK name=ann found=account");
    assert_string_equal(peer_read(&match.ann),
                        "NOTICE :you are banned from this server for 5 minutes: 100% rude");
    assert_string_equal(peer_read(&match.ann), "BYE reason=kicked");
    struct peer again = peer_connect(match.server.port);
    assert_contains(peer_ask(&again, "LOGIN ann :a"), "for 5 minutes: 100% rude");
    struct value code = value_of(peer_must(&root, "RESET ann"), "code");
    assert_contains(peer_ask(&again, "PASSWORD ann code=%s :b", code.text), "you are banned");

    assert_error(peer_ask(&root, "BAN eve :%0201d", 0), "too-long");
    peer_must(&root, "UNBAN bbo");
    peer_must(&root, "SILENCE ann");
    peer_must(&root, "BANS");
    assert_string_equal(peer_seen(&root), "BANNED name=bob what=entry :\n"
                                          "BANNED name=ann what=entry minutes=5 :100% rude\n"
                                          "BANNED name=ann what=chat :\nOK\n");
    for (int i = 0; i < 18; i++)
        peer_must(&root, "BAN eve%d", i);
    peer_must(&root, "BANS after=%d", number_of(peer_must(&root, "BANS"), "next"));
    assert_string_equal(peer_seen(&root), "BANNED name=eve17 what=entry :\nOK\n");
    peer_close(&again);
    peer_close(&root);
    match_stop(&match);
}

TEST(a_silence_stops_chat_alone_and_outlasts_a_reconnection)
{
    struct match match;
    struct peer root = enter_with_admin(&match);
    match_begin(&match, "");
    assert_error(peer_ask(&match.bob, "SILENCE ann"), "denied");
    assert_error(peer_ask(&root, "SILENCE root"), "denied");
    peer_must(&root, "SILENCE ANN minutes=1 :spam");
    peer_await(&match.ann, "NOTICE :an administrator has silenced you for 1 minute: spam");
    assert_error(peer_ask(&match.ann, "SAY 1 :more"), "denied");
    resume(&match.ann, match.server.port, &match.ann_token);
    assert_error(peer_ask(&match.ann, "SAY 1 :more"), "denied");
    peer_must(&match.ann, "MOVE 1 h8");
    assert_lacks(news_for(&match.bob), "SAID");
    assert_error(peer_ask(&root, "UNBAN ann"), "not-found");
    peer_must(&root, "UNSILENCE ann");
    peer_must(&match.ann, "SAY 1 :sorry");
    peer_close(&root);
    match_stop(&match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_greeting_follows_the_welcome),
        cmocka_unit_test(players_hear_an_administrator_who_watches_and_no_other_spectator),
        cmocka_unit_test(a_ban_says_what_it_caught_and_tells_its_reason),
        cmocka_unit_test(a_silence_stops_chat_alone_and_outlasts_a_reconnection),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_greeting_follows_the_welcome),
        cmocka_unit_test(players_hear_an_administrator_who_watches_and_no_other_spectator),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

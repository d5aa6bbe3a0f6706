/* What the operator and the administrators can do about people. */
#include <stdio.h>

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

/* In the last game of lobby 1, after a move each, in whichever order the colours give. */
static void lose(struct match *match, struct peer *loser)
{
    bool ann_began = strncmp(peer_ask(&match->ann, "MOVE 1 h8"), "OK", strlen("OK")) == 0;
    peer_must(&match->bob, "MOVE 1 h9");
    if (!ann_began)
        peer_must(&match->ann, "MOVE 1 h8");
    peer_must(loser, "RESIGN 1");
}

static void rematch(struct match *match)
{
    peer_must(&match->ann, "ASK 1 rematch");
    peer_must(&match->bob, "ASK 1 rematch");
}

static struct value leaderboard(struct peer *peer)
{
    struct value lines;
    peer_must(peer, "TOP");
    snprintf(lines.text, sizeof lines.text, "%s", peer_seen(peer));
    return lines;
}

TEST(voiding_a_game_takes_back_its_change_once_and_leaves_the_others)
{
    struct match match;
    struct peer root = enter_with_admin(&match);
    peer_must(&match.ann, "REGISTER :a");
    peer_must(&match.bob, "REGISTER :b");
    match_begin(&match, "rated=yes");
    assert_error(peer_ask(&root, "VOID 1"), "not-found");
    lose(&match, &match.bob);
    rematch(&match);
    lose(&match, &match.ann);
    int second_change = number_of(strstr(peer_seen(&match.ann), "RATED 1 seat=1"), "change");
    struct value after_two = leaderboard(&root);
    rematch(&match);
    lose(&match, &match.ann);

    assert_error(peer_ask(&match.ann, "VOID 3"), "denied");
    peer_must(&root, "VOID 3");
    peer_await(&match.bob, "NOTICE :game 3 is void");
    assert_error(peer_ask(&root, "VOID 3"), "not-found");
    assert_string_equal(leaderboard(&root).text, after_two.text);
    peer_must(&root, "GAME 3");
    assert_lacks(peer_seen(&root), "rated=yes");

    peer_must(&root, "VOID 1");
    int rating = number_of(strstr(peer_seen(&root), "VOIDED 1 name=ann"), "rating");
    assert_in_range(rating, 1500 + second_change - 1, 1500 + second_change + 1);
    peer_must(&root, "HISTORY ann");
    assert_lacks(strstr(peer_seen(&root), "PLAYED 1"), "rated=yes");
    assert_contains(strstr(peer_seen(&root), "PLAYED 2"), "rated=yes");

    peer_must(&match.bob, "LEAVE 1");
    peer_must(&match.bob, "UNREGISTER :b");
    peer_must(&root, "VOID 2");
    assert_contains(peer_seen(&root), "VOIDED 2 name=ann rating=1500");
    assert_string_equal(leaderboard(&root).text, "OK\n");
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
        cmocka_unit_test(voiding_a_game_takes_back_its_change_once_and_leaves_the_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Seeks, invitations, and what a first screen shows. */
#include <stdio.h>

#include "common/base/random.h"
#include "tests/e2e/server/match.h"

enum { CROWD = 24, ROUNDS = 6 };

static int seek(struct peer *peer, const char *options)
{
    return number_of(peer_must(peer, "SEEK %s", options), "lobby");
}

static struct peer enter_as_account(int port, const char *name)
{
    struct peer peer = peer_enter(port, name);
    peer_must(&peer, "REGISTER :secret");
    return peer;
}

TEST(a_seek_takes_the_oldest_lobby_that_fits_or_opens_one)
{
    struct match match;
    match_enter(&match, NULL);
    struct peer cat = peer_enter(match.server.port, "cat");
    assert_int_equal(seek(&match.ann, "clock=5+3"), 1);
    assert_int_equal(seek(&match.ann, "clock=5+3"), 2);
    peer_must(&match.ann, "CREATE clock=5+0 private=yes");
    peer_must(&match.ann, "CREATE clock=5+0 invite=cat");
    peer_must(&match.ann, "CREATE clock=5+0 moves=h8");
    assert_int_equal(seek(&match.bob, "clock=5+0"), 6);
    assert_string_equal(peer_must(&match.bob, "SEEK clock=300s+3"), "OK lobby=1 seat=2");
    assert_contains(peer_seen(&match.bob), "START 1 ");
    assert_error(peer_ask(&match.bob, "SEEK private=yes"), "bad-option");
    assert_error(peer_ask(&match.bob, "SEEK rated=yes"), "denied");

    peer_close(&match.ann);
    peer_await(&match.bob, "SEAT 1 seat=1 kind=human name=ann symbol=X away");
    assert_int_equal(seek(&cat, "clock=5+3"), 7);
    peer_close(&cat);
    match_crash(&match);
    assert_int_equal(seek(&match.bob, "clock=5+3"), 2);
    match_stop(&match);
}

/* What bob hears when he sends what the first release's `fiveline join` does. */
static void join_as_released(const char *opening_verb, struct buffer *heard)
{
    struct match match;
    match_enter(&match, NULL);
    peer_must(&match.ann, "%s first=2 clock=5+3", opening_verb);
    static const char *const COMMANDS[] = {"LIST", "JOIN 1", "MOVE 1 h8 turn=1"};
    for (size_t i = 0; i < sizeof COMMANDS / sizeof *COMMANDS; i++) {
        peer_must(&match.bob, "%s", COMMANDS[i]);
        buffer_add(heard, peer_seen(&match.bob));
    }
    match_stop(&match);
}

/* The release's transcripts hold CREATE's lobbies to what that client understands. */
TEST(to_a_released_client_a_seeks_lobby_is_like_any_other)
{
    struct buffer created = {0};
    struct buffer sought = {0};
    join_as_released("CREATE", &created);
    join_as_released("SEEK", &sought);
    assert_string_equal(sought.bytes, created.bytes);
    buffer_free(&created);
    buffer_free(&sought);
}

TEST(a_seek_takes_the_nearest_rating_which_the_lists_show)
{
    struct match match;
    match_enter(&match, NULL);
    peer_must(&match.ann, "REGISTER :a");
    peer_must(&match.bob, "REGISTER :b");
    match_begin(&match, "rated=yes");
    match_play(&match, "h8 h9");
    peer_must(&match.bob, "RESIGN 1");
    match_crash(&match);
    struct peer cat = enter_as_account(match.server.port, "cat");
    peer_must(&cat, "WHO");
    assert_contains(peer_seen(&cat), "name=bob account=yes playing=no rating=1338\n");

    peer_must(&match.bob, "CREATE rated=yes");
    peer_must(&match.bob, "CREATE rated=yes first=1");
    peer_must(&cat, "CREATE rated=yes first=1");
    peer_must(&cat, "CREATE rated=yes");
    assert_int_equal(seek(&match.ann, "rated=yes"), 5);
    assert_contains(peer_seen(&match.ann), "name=ann symbol=O rating=1662\n");
    assert_int_equal(seek(&match.ann, "rated=yes"), 2);
    assert_int_equal(seek(&match.ann, "rated=yes"), 6);
    news_for(&cat);
    assert_string_equal(peer_must(&cat, "LIST"), "OK online=3");
    const char *list = peer_seen(&cat);
    assert_contains(list, "names=cat,ann watchers=0 ply=0 ratings=1500,1662\nLISTED 6 ");
    assert_contains(list, "ply=2 ratings=1662,1338\nLISTED 2 ");
    peer_close(&cat);
    match_stop(&match);
}

TEST(only_those_who_say_so_are_paired_with_bots)
{
    struct match match;
    match_enter(&match, NULL);
    struct peer bot = peer_enter(match.server.port, "hal bot=yes");
    assert_int_equal(seek(&match.ann, ""), 1);
    assert_error(peer_ask(&bot, "JOIN 1"), "denied");
    assert_int_equal(seek(&bot, ""), 2);
    assert_int_equal(seek(&match.ann, ""), 3);
    assert_int_equal(seek(&match.ann, "bots=yes"), 2);
    assert_int_equal(seek(&match.ann, "bots=yes"), 4);
    assert_int_equal(seek(&bot, ""), 4);
    peer_must(&bot, "LIST");
    assert_contains(peer_seen(&bot), "names=ann,hal watchers=0 ply=0 bots=hal\n");
    peer_close(&bot);
    match_stop(&match);
}

static void assert_entered_once(struct peer *peer, int lobby)
{
    const char *entry = strstr(peer_seen(peer), "ENTER ");
    assert_int_equal(strtol(entry + strlen("ENTER "), NULL, 10), lobby);
    assert_null(strstr(entry + 1, "ENTER "));
}

/* Everyone sends at once. Half leave their lobby, waiting or not, and seek again. */
static void seek_together(struct peer *crowd, int *lobbies, const int *kinds, struct random *random)
{
    bool seeks[CROWD];
    for (int i = 0; i < CROWD; i++) {
        seeks[i] = lobbies[i] == 0 || random_below(random, 2);
        news_for(&crowd[i]);
    }
    for (int i = 0; i < CROWD; i++) {
        if (seeks[i] && lobbies[i] != 0)
            peer_send(&crowd[i], "LEAVE %d", lobbies[i]);
        if (seeks[i])
            peer_send(&crowd[i], "SEEK size=%d players=%d", 9 + kinds[i], 2 + kinds[i] % 2);
    }
    for (int i = 0; i < CROWD; i++) {
        if (!seeks[i])
            continue;
        const char *reply = peer_await(&crowd[i], "OK lobby=");
        int seat = number_of(reply, "seat");
        lobbies[i] = number_of(reply, "lobby");
        assert_entered_once(&crowd[i], lobbies[i]);
        assert_in_range(seat, 1, 2 + kinds[i] % 2);
    }
}

TEST(a_crowd_that_seeks_and_leaves_at_once_is_paired_exactly_once)
{
    enum { KINDS = 4 };
    struct test_server server = server_start(ARGV("limits.lobbies=0"));
    struct random random = {1};
    struct peer crowd[CROWD];
    int lobbies[CROWD] = {0};
    int kinds[CROWD];
    for (int i = 0; i < CROWD; i++) {
        char name[16];
        snprintf(name, sizeof name, "p%d", i);
        crowd[i] = peer_enter(server.port, name);
    }
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < CROWD; i++)
            kinds[i] = random_below(&random, KINDS);
        seek_together(crowd, lobbies, kinds, &random);
        peer_must(&crowd[0], "LIST");
        const char *list = peer_seen(&crowd[0]);
        for (int kind = 0; kind < KINDS; kind++) {
            char waiting[64];
            snprintf(waiting, sizeof waiting, "state=waiting rule=freestyle size=%dx", 9 + kind);
            const char *first = strstr(list, waiting);
            assert_true(!first || !strstr(first + 1, waiting));
        }
    }
    for (int i = 0; i < CROWD; i++)
        peer_close(&crowd[i]);
    server_stop(&server);
}

TEST(an_invitation_and_its_seat_hold_across_a_crash)
{
    struct match match;
    match_enter(&match, NULL);
    peer_must(&match.ann, "CREATE private=yes rule=renju invite=BOB");
    assert_contains(peer_seen(&match.ann), "SEAT 1 seat=2 kind=empty invited=bob\n");
    assert_contains(peer_read(&match.bob), "INVITED 1 from=ann rule=renju size=15x15 ");
    struct value code = value_of(peer_seen(&match.ann), "code");
    match_crash(&match);
    assert_contains(peer_seen(&match.ann), "SEAT 1 seat=2 kind=empty invited=bob\n");
    assert_contains(peer_seen(&match.bob), "INVITED 1 from=ann ");

    struct peer cat = peer_enter(match.server.port, "cat");
    assert_error(peer_ask(&cat, "JOIN 1 code=%s", code.text), "denied");
    assert_error(peer_ask(&cat, "DECLINE 1"), "not-seated");
    assert_error(peer_ask(&match.ann, "ADDAI 1"), "denied");
    peer_must(&match.bob, "JOIN 1");
    assert_lacks(news_for(&match.bob), "GONE");
    match_crash(&match);
    assert_lacks(peer_seen(&match.bob), "INVITED");
    peer_close(&cat);
    match_stop(&match);
}

TEST(an_organiser_opens_a_board_for_two_who_are_away)
{
    struct match match;
    match_enter(&match, NULL);
    peer_must(&match.ann, "REGISTER :a");
    peer_must(&match.ann, "QUIT");
    peer_must(&match.bob, "QUIT");
    struct peer cat = peer_enter(match.server.port, "cat");
    assert_error(peer_ask(&cat, "CREATE invite=nobody"), "not-found");
    assert_error(peer_ask(&cat, "CREATE invite=cat"), "bad-option");
    assert_error(peer_ask(&cat, "CREATE invite=ann,bob"), "bad-option");
    assert_error(peer_ask(&cat, "CREATE sit=no invite=ann,Ann"), "bad-option");
    assert_error(peer_ask(&cat, "CREATE sit=no rated=yes invite=ann,bob"), "denied");
    peer_must(&cat, "CREATE sit=no invite=bob,ann moves=h8");
    resume(&match.ann, match.server.port, &match.ann_token);
    assert_contains(peer_seen(&match.ann), "INVITED 1 from=cat ");
    assert_string_equal(peer_must(&match.ann, "JOIN 1"), "OK lobby=1 seat=2");
    resume(&match.bob, match.server.port, &match.bob_token);
    assert_string_equal(peer_must(&match.bob, "JOIN 1"), "OK lobby=1 seat=1");
    assert_contains(peer_await(&cat, "MOVE 1"), "at=h8");
    peer_close(&cat);
    match_stop(&match);
}

TEST(an_invitation_ends_when_refused_withdrawn_or_old)
{
    struct match match;
    match_enter(&match, ARGV("games.idle_lobby_seconds=2"));
    peer_must(&match.ann, "CREATE invite=bob");
    peer_must(&match.bob, "DECLINE 1");
    assert_string_equal(peer_read(&match.ann), "DECLINED 1 seat=2 name=bob");
    assert_string_equal(peer_read(&match.ann), "GONE 1");
    assert_error(peer_ask(&match.bob, "JOIN 1"), "no-lobby");
    peer_must(&match.ann, "CREATE invite=bob");
    peer_must(&match.ann, "LEAVE 2");
    peer_await(&match.bob, "GONE 2");
    peer_must(&match.ann, "CREATE invite=bob");
    peer_await(&match.bob, "GONE 3");
    peer_await(&match.ann, "GONE 3");
    match_stop(&match);
}

TEST(nobody_is_pestered_by_invitations_or_talk)
{
    struct match match;
    match_enter(&match, ARGV("limits.chat_per_minute=14", "limits.lobbies=0"));
    peer_must(&match.ann, "TELL Bob :a game?");
    assert_string_equal(peer_read(&match.bob), "TOLD name=ann :a game?");
    assert_error(peer_ask(&match.ann, "TELL cat :hello"), "not-found");
    for (int lobby = 1; lobby <= 6; lobby++) {
        peer_must(&match.ann, "CREATE invite=bob");
        peer_must(&match.bob, "JOIN %d", lobby);
    }
    peer_must(&match.bob, "MUTE ann");
    for (int i = 0; i < 5; i++)
        peer_must(&match.ann, "CREATE invite=bob");
    assert_contains(peer_ask(&match.ann, "CREATE invite=bob"), "ERR limit :bob has not accepted");
    while (strcmp(peer_ask(&match.ann, "TELL bob :please"), "OK") == 0)
        continue;
    assert_error(match.ann.line.bytes, "limit");
    assert_string_equal(news_for(&match.bob), "OK\n");
    struct peer cat = peer_enter(match.server.port, "cat");
    assert_error(peer_ask(&match.ann, "CREATE invite=cat"), "limit");
    peer_close(&cat);
    match_stop(&match);
}

TEST(a_game_can_be_called_off_only_before_it_has_begun_for_you)
{
    struct match match;
    match_start(&match, "opening=swap2");
    peer_must(&match.ann, "MOVE 1 h8");
    assert_error(peer_ask(&match.ann, "ABORT 1"), "denied");
    peer_must(&match.bob, "ABORT 1");
    assert_string_equal(peer_read(&match.ann), "END 1 winner=none reason=aborted");
    peer_must(&match.ann, "ASK 1 rematch");
    peer_must(&match.bob, "ASK 1 rematch");
    for (int row = 7; row <= 9; row++)
        peer_must(&match.bob, "MOVE 1 h%d", row);
    assert_error(peer_ask(&match.ann, "ABORT 1"), "denied");
    match_stop(&match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seek_takes_the_oldest_lobby_that_fits_or_opens_one),
        cmocka_unit_test(to_a_released_client_a_seeks_lobby_is_like_any_other),
        cmocka_unit_test(a_seek_takes_the_nearest_rating_which_the_lists_show),
        cmocka_unit_test(only_those_who_say_so_are_paired_with_bots),
        cmocka_unit_test(a_crowd_that_seeks_and_leaves_at_once_is_paired_exactly_once),
        cmocka_unit_test(an_invitation_and_its_seat_hold_across_a_crash),
        cmocka_unit_test(an_organiser_opens_a_board_for_two_who_are_away),
        cmocka_unit_test(an_invitation_ends_when_refused_withdrawn_or_old),
        cmocka_unit_test(nobody_is_pestered_by_invitations_or_talk),
        cmocka_unit_test(a_game_can_be_called_off_only_before_it_has_begun_for_you),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

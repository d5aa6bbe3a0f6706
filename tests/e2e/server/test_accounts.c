/* Accounts, ratings and past games. */
#include "common/base/memory.h"
#include "tests/e2e/server/match.h"

static void assert_file_lacks(const struct path *folder, const char *name, const char *secret)
{
    struct buffer content = {0};
    scratch_read(path_join(folder, name).text, &content);
    assert_null(memmem(buffer_text(&content), content.length, secret, strlen(secret)));
    buffer_free(&content);
}

TEST(an_account_keeps_its_name_and_its_secrets)
{
    static const char *const FILES[] = {"log", "data/fiveline.db", "data/fiveline.db-wal"};
    struct match match;
    match_start(&match, "");
    peer_must(&match.ann, "REGISTER :correct horse");
    match_crash(&match);
    assert_contains(match.ann.line.bytes, "account=yes");
    for (int i = 0; i < COUNT_OF(FILES); i++) {
        assert_file_lacks(&match.server.folder, FILES[i], "correct horse");
        assert_file_lacks(&match.server.folder, FILES[i], match.ann_token.text);
    }

    struct peer laptop = peer_connect(match.server.port);
    assert_error(peer_ask(&laptop, "LOGIN ann :correct"), "denied");
    assert_error(peer_ask(&laptop, "LOGIN bob :correct horse"), "denied");
    assert_contains(peer_must(&laptop, "LOGIN ANN :correct horse"), "OK name=ann token=");
    assert_contains(peer_seen(&laptop), "ENTER 1 seats=1");
    peer_await(&match.ann, "BYE reason=replaced");
    peer_must(&laptop, "LEAVE 1");
    peer_must(&laptop, "LOGOUT");
    assert_null(peer_read(&laptop));
    peer_close(&laptop);

    laptop = peer_connect(match.server.port);
    assert_error(peer_ask(&laptop, "RESUME %s", match.ann_token.text), "denied");
    assert_contains(peer_ask(&laptop, "HELLO Ann"), "ERR name-taken :Ann is an account");
    peer_must(&match.bob, "CREATE");
    assert_error(peer_ask(&match.bob, "JOIN 2 guest=ann"), "name-taken");
    peer_close(&laptop);
    match_stop(&match);
}

TEST(a_rated_game_changes_both_ratings_and_allows_no_help)
{
    struct match match;
    match_enter(&match, NULL);
    assert_error(peer_ask(&match.ann, "CREATE rated=yes"), "denied");
    peer_must(&match.ann, "REGISTER :a");
    peer_must(&match.bob, "REGISTER :b");
    match_begin(&match, "rated=yes rule=standard");
    struct peer cat = peer_enter(match.server.port, "cat");
    peer_must(&cat, "WATCH 1");
    assert_error(peer_ask(&cat, "HINT 1"), "denied");
    assert_error(peer_ask(&match.ann, "HINT 1"), "denied");
    assert_error(peer_ask(&match.ann, "REVIEW moves=h8"), "denied");
    peer_must(&cat, "WHO");
    assert_contains(
        peer_seen(&cat),
        "ONLINE name=bob account=yes playing=yes\nONLINE name=cat account=no playing=no\n");
    peer_close(&cat);

    match_play(&match, "h8 h9");
    peer_must(&match.bob, "RESIGN 1");
    assert_contains(peer_seen(&match.bob), "RATED 1 seat=1 rating=1662 change=162\n"
                                           "RATED 1 seat=2 rating=1338 change=-162\n");
    match_crash(&match);
    peer_must(&match.bob, "TOP rule=standard");
    assert_string_equal(peer_seen(&match.bob),
                        "RANKED rank=1 name=ann rating=1662 rd=290 games=1\n"
                        "RANKED rank=2 name=bob rating=1338 rd=290 games=1\nOK\n");
    peer_must(&match.bob, "RATINGS ann");
    assert_string_equal(peer_seen(&match.bob),
                        "RATING rule=standard rating=1662 rd=290 games=1\nOK\n");
    match_stop(&match);
}

TEST(an_account_that_was_once_a_bot_stays_marked_and_is_ranked_apart)
{
    struct match match;
    match_enter(&match, NULL);
    peer_must(&match.ann, "REGISTER :a");
    peer_must(&match.bob, "REGISTER :b");
    peer_close(&match.bob);
    match.bob = peer_connect(match.server.port);
    assert_error(peer_ask(&match.bob, "HELLO cat bot=maybe"), "bad-option");
    assert_error(peer_ask(&match.bob, "LOGIN bob bot=maybe :b"), "bad-option");
    assert_error(peer_ask(&match.bob, "LOGIN ann bot=yes :wrong"), "denied");
    peer_must(&match.bob, "LOGIN bob bot=yes :b");
    match_begin(&match, "rated=yes");
    match_play(&match, "h8 h9");
    peer_must(&match.bob, "RESIGN 1");

    match_crash(&match);
    peer_close(&match.bob);
    match.bob = peer_connect(match.server.port);
    peer_must(&match.bob, "LOGIN bob bot=no :b");
    peer_must(&match.bob, "WHO");
    assert_contains(strstr(peer_seen(&match.bob), "ONLINE name=bob"), "bot=yes");
    peer_must(&match.bob, "TOP");
    assert_string_equal(peer_seen(&match.bob),
                        "RANKED rank=1 name=ann rating=1662 rd=290 games=1\nOK\n");
    peer_must(&match.bob, "TOP bots=yes");
    assert_string_equal(peer_seen(&match.bob),
                        "RANKED rank=1 name=bob rating=1338 rd=290 games=1\nOK\n");
    match_stop(&match);
}

TEST(past_games_are_paged_and_outlast_their_lobby)
{
    struct match match;
    match_start(&match, "size=3");
    match_play(&match, "a1 b1 a2 b2 a3");
    for (int game = 2; game <= 21; game++) {
        peer_must(&match.ann, "ASK 1 rematch");
        peer_must(&match.bob, "ASK 1 rematch");
        peer_must(&match.bob, "RESIGN 1");
    }
    peer_must(&match.ann, "LEAVE 1");
    peer_must(&match.bob, "LEAVE 1");
    assert_string_equal(peer_must(&match.bob, "HISTORY ann"), "OK next=2");
    assert_string_equal(peer_must(&match.bob, "HISTORY after=2"), "OK");
    assert_contains(peer_seen(&match.bob), "names=ann,bob winner=1 reason=line plies=5\nOK");
    peer_must(&match.bob, "GAME 1");
    assert_contains(peer_seen(&match.bob), "a1 b1 a2 b2 a3");
    assert_error(peer_ask(&match.bob, "HISTORY nobody"), "not-found");
    match_stop(&match);
}

TEST(a_private_game_stays_private)
{
    struct match match;
    match_start(&match, "private=yes");
    peer_must(&match.bob, "RESIGN 1");
    peer_must(&match.bob, "GAME 1");
    peer_must(&match.bob, "HISTORY ann");
    assert_contains(peer_seen(&match.bob), "PLAYED 1 ");
    struct peer cat = peer_enter(match.server.port, "cat");
    assert_error(peer_ask(&cat, "GAME 1"), "denied");
    peer_must(&cat, "HISTORY ann");
    assert_lacks(peer_seen(&cat), "PLAYED");
    peer_close(&cat);
    match_stop(&match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_account_keeps_its_name_and_its_secrets),
        cmocka_unit_test(a_rated_game_changes_both_ratings_and_allows_no_help),
        cmocka_unit_test(an_account_that_was_once_a_bot_stays_marked_and_is_ranked_apart),
        cmocka_unit_test(past_games_are_paged_and_outlast_their_lobby),
        cmocka_unit_test(a_private_game_stays_private),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Changing a password, resetting it, and deleting the account. */
#include <signal.h>

#include "server/store/database.h"
#include "tests/e2e/server/match.h"

static struct database *open_database(const struct test_server *server)
{
    return database_open(path_join(&server->folder, "data/fiveline.db").text, false);
}

static void run_sql(const struct test_server *server, const char *sql)
{
    struct database *database = open_database(server);
    struct problem problem;
    database_run_script(database, sql);
    if (!database_finish(database, &problem))
        fail_because("%s", problem.text);
    database_close(database);
}

static void assert_not_logged(const struct test_server *server, const char *secret)
{
    struct buffer log = {0};
    scratch_read(path_join(&server->folder, "log").text, &log);
    assert_lacks(buffer_text(&log), secret);
    buffer_free(&log);
}

TEST(a_new_password_takes_the_old_one_and_ends_every_other_login)
{
    struct match match;
    match_enter(&match, NULL);
    assert_error(peer_ask(&match.ann, "VERIFY :old secret"), "denied");
    peer_must(&match.ann, "REGISTER :old secret");
    assert_error(peer_ask(&match.ann, "VERIFY :a guess"), "denied");
    assert_error(peer_ask(&match.ann, "PASSWORD ann :new secret"), "bad-option");
    assert_error(peer_ask(&match.ann, "PASSWORD ann code=%s :new secret", match.ann_token.text),
                 "denied");
    struct value code = value_of(peer_must(&match.ann, "VERIFY :old secret"), "code");
    struct value token =
        value_of(peer_must(&match.ann, "PASSWORD ann code=%s :new secret", code.text), "token");

    struct peer other = peer_connect(match.server.port);
    assert_error(peer_ask(&other, "RESUME %s", match.ann_token.text), "denied");
    assert_error(peer_ask(&other, "LOGIN ann :old secret"), "denied");
    assert_error(peer_ask(&other, "PASSWORD ann code=%s :again", code.text), "denied");
    peer_must(&other, "RESUME %s", token.text);
    peer_must(&other, "LOGIN ann :new secret");
    assert_not_logged(&match.server, "secret");
    assert_not_logged(&match.server, code.text);
    peer_close(&other);
    match_stop(&match);
}

TEST(a_reset_code_is_for_one_account_expires_and_cannot_be_guessed_at_speed)
{
    struct match match;
    match_enter(&match, ARGV("admin.accounts=ann", "limits.guesses_per_minute=3"));
    peer_must(&match.ann, "REGISTER :a");
    assert_error(peer_ask(&match.ann, "RESET bob"), "not-found");
    peer_must(&match.bob, "REGISTER :b");
    assert_error(peer_ask(&match.bob, "RESET ann"), "denied");

    struct peer other = peer_connect(match.server.port);
    struct value code = value_of(peer_must(&match.ann, "RESET bob minutes=1"), "code");
    assert_error(peer_ask(&other, "PASSWORD ann code=%s :mine", code.text), "denied");
    assert_error(peer_ask(&other, "PASSWORD nobody code=%s :mine", code.text), "denied");
    run_sql(&match.server, "UPDATE password_codes SET until = until - 60");
    assert_error(peer_ask(&other, "PASSWORD bob code=%s :mine", code.text), "denied");
    code = value_of(peer_must(&match.ann, "RESET bob"), "code");
    assert_error(peer_ask(&other, "PASSWORD bob code=%s :mine", code.text), "limit");
    peer_close(&other);

    other = peer_connect(match.server.port);
    assert_contains(peer_must(&other, "PASSWORD Bob code=%s :mine", code.text), "account=yes");
    assert_string_equal(peer_read(&match.bob), "BYE reason=replaced");
    peer_close(&other);
    match_stop(&match);
}

/* The erasure goes on after the OK, so this asks until it has reached that game. */
static const char *await_anonymous(struct peer *peer, int game)
{
    for (int tries = 0; tries < 100 * PATIENCE_MS; tries++) {
        peer_must(peer, "GAME %d", game);
        if (strstr(peer_seen(peer), "(anonymous)"))
            return peer_seen(peer);
    }
    fail_because("game %d still has its names", game);
}

TEST(a_deleted_account_leaves_anonymous_games_and_nothing_to_inherit)
{
    struct match match;
    match_enter(&match, NULL);
    peer_must(&match.ann, "REGISTER :a");
    peer_must(&match.bob, "REGISTER :b");
    match_begin(&match, "rated=yes");
    match_play(&match, "h8 a1 h9 a3 h10 a5 h11 a7");
    assert_contains(peer_ask(&match.ann, "UNREGISTER :a"), "ERR denied :you are still in lobby 1");
    match_play(&match, "h12");
    peer_must(&match.ann, "LEAVE 1");
    assert_error(peer_ask(&match.ann, "UNREGISTER :b"), "denied");
    peer_must(&match.ann, "UNREGISTER :a");
    assert_null(peer_read(&match.ann));

    assert_contains(await_anonymous(&match.bob, 1), "black=(anonymous) white=bob");
    for (int run = 0; run < 2; run++) {
        static const char *const QUESTIONS[] = {"HISTORY", "RECORD 1", "BOARD 1", "TOP", NULL};
        for (const char *const *question = QUESTIONS; *question; question++) {
            peer_must(&match.bob, "%s", *question);
            assert_contains(peer_seen(&match.bob), "bob");
            assert_lacks(peer_seen(&match.bob), "ann");
        }
        server_halt(&match.server, SIGKILL);
        server_restart(&match.server, NULL);
        resume(&match.bob, match.server.port, &match.bob_token);
    }

    struct peer next = peer_connect(match.server.port);
    assert_error(peer_ask(&next, "RESUME %s", match.ann_token.text), "denied");
    assert_error(peer_ask(&next, "LOGIN ann :a"), "denied");
    peer_must(&next, "HELLO ann");
    peer_must(&next, "REGISTER :c");
    peer_must(&next, "HISTORY");
    assert_string_equal(peer_seen(&next), "OK\n");
    peer_must(&next, "RATINGS");
    assert_string_equal(peer_seen(&next), "OK\n");
    peer_close(&next);
    match_stop(&match);
}

TEST(a_game_that_goes_on_without_a_deleted_player_ends_without_their_name)
{
    struct match match;
    match_enter(&match, NULL);
    struct peer white = peer_enter(match.server.port, "white");
    peer_must(&white, "REGISTER :w");
    peer_must(&match.ann, "CREATE players=3 first=1");
    peer_must(&match.bob, "JOIN 1");
    peer_must(&white, "JOIN 1");
    peer_must(&white, "LEAVE 1");
    peer_must(&white, "UNREGISTER :w");
    peer_must(&match.bob, "WATCH 1");
    assert_contains(peer_seen(&match.bob), "seat=3 kind=human name=(anonymous)");
    peer_must(&match.ann, "RESIGN 1");
    peer_must(&match.ann, "GAME 1");
    assert_contains(peer_seen(&match.ann), "black=ann white=bob color3=(anonymous)");
    peer_close(&white);
    match_stop(&match);
}

TEST(an_erasure_goes_a_little_at_a_time_and_outlasts_a_crash)
{
    struct match match;
    match_enter(&match, NULL);
    struct peer white = peer_enter(match.server.port, "white");
    peer_must(&white, "REGISTER :w");
    peer_must(&match.bob, "CREATE first=1");
    peer_must(&white, "JOIN 1");
    peer_must(&match.bob, "MOVE 1 h8");
    peer_must(&white, "MOVE 1 h9");
    peer_must(&match.bob, "RESIGN 1");
    peer_must(&white, "LEAVE 1");
    run_sql(&match.server, "CREATE TEMP TABLE game AS SELECT * FROM games;"
                           "CREATE TEMP TABLE seats AS SELECT * FROM participants;"
                           "CREATE TEMP TRIGGER copy AFTER UPDATE ON game BEGIN"
                           " INSERT INTO games SELECT * FROM game; UPDATE seats SET game = new.id;"
                           " INSERT INTO participants SELECT * FROM seats;"
                           " UPDATE game SET id = id + 1 WHERE id < 300; END;"
                           "PRAGMA recursive_triggers = ON; UPDATE game SET id = 2;");
    peer_must(&white, "UNREGISTER :w");
    server_halt(&match.server, SIGKILL);
    server_restart(&match.server, NULL);
    resume(&match.bob, match.server.port, &match.bob_token);
    assert_contains(await_anonymous(&match.bob, 300), "white=(anonymous) symbols=X,O result=white");

    struct database *database = open_database(&match.server);
    assert_int_equal(
        database_scalar(database,
                        "SELECT count(*) FROM games WHERE summary LIKE '%names=bob,(anonymous) %'",
                        NULL),
        300);
    database_close(database);
    peer_close(&white);
    match_stop(&match);
}

TEST(neither_an_administrator_nor_someone_silenced_can_delete_their_account)
{
    struct match match;
    match_enter(&match, ARGV("admin.accounts=ann"));
    peer_must(&match.ann, "REGISTER :a");
    peer_must(&match.bob, "REGISTER :b");
    assert_contains(peer_ask(&match.ann, "UNREGISTER :a"), "ERR denied :the operator must first");
    peer_must(&match.ann, "SILENCE bob");
    assert_contains(peer_ask(&match.bob, "UNREGISTER :b"), "ERR denied :an administrator has sil");
    match_stop(&match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_password_takes_the_old_one_and_ends_every_other_login),
        cmocka_unit_test(a_reset_code_is_for_one_account_expires_and_cannot_be_guessed_at_speed),
        cmocka_unit_test(a_deleted_account_leaves_anonymous_games_and_nothing_to_inherit),
        cmocka_unit_test(a_game_that_goes_on_without_a_deleted_player_ends_without_their_name),
        cmocka_unit_test(an_erasure_goes_a_little_at_a_time_and_outlasts_a_crash),
        cmocka_unit_test(neither_an_administrator_nor_someone_silenced_can_delete_their_account),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

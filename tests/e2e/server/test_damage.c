/* Damage harms only what it touches, is named, and is repaired as the manual says. */
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "tests/e2e/server/data.h"
#include "tests/e2e/server/match.h"

enum { PAGE_BYTES = 4096 };

/* Lobby 1 has three moves, and lobby 2 none. */
static void stop_after_opening_two_games(struct match *match)
{
    match_start(match, "");
    match_play(match, "h8 j10 i8");
    peer_must(&match->ann, "CREATE");
    peer_must(&match->bob, "JOIN 2");
    server_halt(&match->server, SIGTERM);
}

/* Returns the port of /healthz. */
static int restart(struct match *match)
{
    server_restart(&match->server, ARGV("metrics.listen=127.0.0.1:0"));
    const char *line = peer_await(&match->server.process.output, "metrics on");
    resume(&match->ann, match->server.port, &match->ann_token);
    resume(&match->bob, match->server.port, &match->bob_token);
    return (int)strtol(strrchr(line, ':') + 1, NULL, 10);
}

static void assert_health(int port, const char *status, const char *body)
{
    struct peer browser = peer_connect(port);
    peer_send(&browser, "GET /healthz HTTP/1.0\r\n\r");
    while (peer_read(&browser))
        continue;
    assert_contains(peer_seen(&browser), status);
    assert_contains(peer_seen(&browser), body);
    peer_close(&browser);
}

static void assert_sets_aside(const char *sql, const char *cause)
{
    struct match match;
    stop_after_opening_two_games(&match);
    alter(&match.server, sql);
    assert_health(restart(&match), "200", "ok\ndamaged lobbies set aside: 1\nsee RECOVERY");
    assert_logged(&match.server, "lobby 1 is damaged, and is set aside");
    assert_logged(&match.server, cause);
    assert_error(peer_ask(&match.ann, "BOARD 1"), "no-lobby");
    peer_must(&match.bob, "RESIGN 2");

    server_halt(&match.server, SIGTERM);
    alter(&match.server, "DELETE FROM lobbies WHERE id = 1");
    restart(&match);
    assert_logged(&match.server, "with 1 open lobbies");
    match_stop(&match);
}

TEST(a_lobby_with_a_changed_or_missing_row_is_set_aside_and_named)
{
    assert_sets_aside("UPDATE journal SET events = replace(events, 'j10', 'j11')",
                      "(entry 4, in game 1: its checksum is wrong)");
    assert_sets_aside("DELETE FROM journal WHERE events LIKE '%j10%'", "its checksum is wrong");
    assert_sets_aside("UPDATE lobbies SET opening = replace(opening, '15', '19') WHERE id = 1",
                      "(its header: its checksum is wrong)");
    assert_sets_aside("UPDATE journal SET events = replace(events, 'j10', 'z99'), checksum = NULL",
                      "z99 is off its board");
}

TEST(a_game_begun_without_checksums_goes_on_with_them)
{
    struct match match;
    stop_after_opening_two_games(&match);
    alter(&match.server, "UPDATE journal SET checksum = NULL; UPDATE lobbies SET checksum = NULL");
    restart(&match);
    peer_must(&match.bob, "MOVE 1 a1");
    match_crash(&match);
    peer_must(&match.ann, "MOVE 1 a2 turn=5");
    match_stop(&match);
}

static void zero_top_page(const struct test_server *server, const char *table)
{
    struct database *database = database_open(database_of(server).text, false);
    database_adopt(database);
    int64_t page = database_scalar(database, "SELECT rootpage FROM sqlite_schema WHERE name = ?",
                                   WITH(text(table)));
    database_close(database);
    int fd = open(database_of(server).text, O_WRONLY | O_CLOEXEC);
    assert_int_equal(pwrite(fd, (char[PAGE_BYTES]){0}, PAGE_BYTES, (page - 1) * PAGE_BYTES),
                     PAGE_BYTES);
    close(fd);
}

static void assert_repair(const struct test_server *server, int status, const char *says)
{
    static const char PROGRAM[] = PROGRAM_DIR "/fivelined";
    struct path data = path_join(&server->folder, "data");
    struct run_result run =
        process_run(ARGV(PROGRAM, "--config", "/dev/null", "--data", data.text, "--repair"), "");
    assert_int_equal(run.status, status);
    assert_contains(buffer_text(status == 0 ? &run.output : &run.errors), says);
    run_result_free(&run);
}

TEST(a_game_ends_though_the_history_is_damaged_and_is_in_it_after_a_repair)
{
    struct match match;
    stop_after_opening_two_games(&match);
    zero_top_page(&match.server, "games");
    int port = restart(&match);
    peer_must(&match.bob, "RESIGN 1");
    peer_must(&match.ann, "LEAVE 1");
    peer_must(&match.bob, "LEAVE 1");
    assert_contains(peer_ask(&match.bob, "GAME 1"),
                    "ERR storage :on the server, the database is damaged");
    assert_health(port, "503", "cannot store\nthe database is damaged\nsee RECOVERY");
    assert_logged(&match.server, "cannot store lobby 1: the database is damaged");
    assert_repair(&match.server, 1, "in use by another fivelined");

    server_halt(&match.server, SIGKILL);
    assert_repair(&match.server, 0, "games: damaged; 0 rows were saved\n");
    assert_health(restart(&match), "200", "\nok\n");
    peer_must(&match.bob, "HISTORY");
    assert_contains(peer_seen(&match.bob), "PLAYED 1 ");
    peer_must(&match.bob, "GAME 1");
    assert_contains(peer_seen(&match.bob), "j10");
    peer_must(&match.bob, "RESIGN 2");
    match_stop(&match);
}

TEST(the_lists_of_past_games_are_rebuilt_after_a_repair)
{
    struct match match;
    match_start(&match, "");
    peer_must(&match.bob, "RESIGN 1");
    server_halt(&match.server, SIGTERM);
    zero_top_page(&match.server, "visible_games");
    assert_repair(&match.server, 0, "visible_games: damaged");
    restart(&match);
    peer_must(&match.bob, "HISTORY");
    assert_contains(peer_seen(&match.bob), "PLAYED 1 ");
    match_stop(&match);
}

TEST(a_repair_that_fails_changes_nothing)
{
    struct match match;
    stop_after_opening_two_games(&match);
    zero_top_page(&match.server, "server");
    struct buffer before = {0};
    struct buffer after = {0};
    scratch_read(database_of(&match.server).text, &before);
    assert_repair(&match.server, 1, "the server's id is lost");
    scratch_read(database_of(&match.server).text, &after);
    assert_int_equal(after.length, before.length);
    assert_memory_equal(after.bytes, before.bytes, before.length);
    buffer_free(&before);
    buffer_free(&after);
    match_stop(&match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lobby_with_a_changed_or_missing_row_is_set_aside_and_named),
        cmocka_unit_test(a_game_begun_without_checksums_goes_on_with_them),
        cmocka_unit_test(a_game_ends_though_the_history_is_damaged_and_is_in_it_after_a_repair),
        cmocka_unit_test(the_lists_of_past_games_are_rebuilt_after_a_repair),
        cmocka_unit_test(a_repair_that_fails_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

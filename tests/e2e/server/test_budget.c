/* What one address can make the server spend, and what is left for the others. */
#include <signal.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include "common/game/point.h"
#include "tests/e2e/server/match.h"

static const char ELSEWHERE[] = "127.0.0.2";
static const char THIRD_PLACE[] = "127.0.0.3";

static struct peer enter_from(const struct match *match, const char *host, const char *name)
{
    struct peer peer = peer_connect_from(host, match->server.port);
    peer_must(&peer, "HELLO %s", name);
    return peer;
}

/* A lobby whose snapshot is 400 KB once its game has begun. */
static int create_full_board(struct peer *peer)
{
    struct buffer moves = {0};
    for (int i = 0; i < 9990; i++)
        buffer_printf(&moves, ",%s", point_name(point_at((i + i / 200) % 100, i / 100)).text);
    int id = number_of(peer_must(peer, "CREATE size=100 k=100 moves=%s", moves.bytes + 1), "lobby");
    buffer_free(&moves);
    return id;
}

static int start_full_board(struct peer *peer)
{
    int id = create_full_board(peer);
    peer_must(peer, "JOIN %d guest=friend", id);
    return id;
}

/* Returns the reply to the first ADDAI, if that is refused. */
static const char *leave_two_ais(struct peer *peer)
{
    int id = number_of(peer_must(peer, "CREATE sit=no"), "lobby");
    if (*peer_ask(peer, "ADDAI %d level=1", id) == 'E')
        return peer->line.bytes;
    peer_must(peer, "ADDAI %d level=1", id);
    return peer_must(peer, "LEAVE %d", id);
}

TEST(games_that_were_left_to_the_ais_still_count_even_after_a_restart)
{
    const char *const *settings =
        ARGV("ai.pace_ms=600000", "limits.ai_games=2", "limits.address_ai_games=3");
    struct match match;
    match_enter(&match, settings);
    leave_two_ais(&match.ann);
    leave_two_ais(&match.ann);
    assert_contains(leave_two_ais(&match.ann), "ERR limit :you have 2 games");
    leave_two_ais(&match.bob);
    assert_contains(leave_two_ais(&match.bob), "ERR limit :too many games with AIs");
    struct peer cat = enter_from(&match, ELSEWHERE, "cat");
    assert_string_equal(leave_two_ais(&cat), "OK");

    server_halt(&match.server, SIGKILL);
    server_restart(&match.server, settings);
    resume(&match.ann, match.server.port, &match.ann_token);
    assert_contains(leave_two_ais(&match.ann), "ERR limit :you have 2 games");
    peer_close(&cat);
    match_stop(&match);
}

TEST(coming_back_to_many_ai_games_takes_nobody_elses_place)
{
    struct match match;
    match_enter(&match, ARGV("limits.address_ai_games=1", "limits.all_ai_games=2"));
    peer_must(&match.ann, "CREATE first=1");
    peer_must(&match.ann, "ADDAI 1");
    peer_must(&match.ann, "QUIT");
    peer_must(&match.bob, "CREATE first=1");
    peer_must(&match.bob, "ADDAI 2");
    resume(&match.ann, match.server.port, &match.ann_token);
    struct peer cat = enter_from(&match, ELSEWHERE, "cat");
    peer_must(&cat, "CREATE first=1");
    peer_must(&cat, "ADDAI 3");
    peer_close(&cat);
    match_stop(&match);
}

/* Opens lobbies of 100x100 until one is refused, and returns how many there were. */
static int fill_memory(struct peer *peer, const char *refusal)
{
    int count = 0;
    while (*peer_ask(peer, "CREATE size=100") == 'O')
        count++;
    assert_contains(peer->line.bytes, refusal);
    return count;
}

TEST(the_memory_of_lobbies_is_bounded_by_address_and_in_all_and_after_a_restart)
{
    const char *const *settings = ARGV("limits.address_games_mb=1", "limits.all_games_mb=2");
    struct match match;
    match_enter(&match, settings);
    int share = fill_memory(&match.ann, "ERR limit :the lobbies from your address");
    assert_in_range(share, 8, 12);
    assert_int_equal(fill_memory(&match.bob, "from your address"), 0);
    peer_must(&match.bob, "WATCH 1");
    peer_must(&match.ann, "LEAVE 1");
    peer_await(&match.bob, "GONE 1");
    peer_must(&match.bob, "CREATE size=100");
    struct peer cat = enter_from(&match, ELSEWHERE, "cat");
    assert_int_equal(fill_memory(&cat, "ERR limit"), share);

    server_halt(&match.server, SIGKILL);
    server_restart(&match.server, settings);
    struct peer dan = enter_from(&match, THIRD_PLACE, "dan");
    assert_in_range(fill_memory(&dan, "ERR limit :the server has no memory"), 0, 1);
    peer_close(&cat);
    peer_close(&dan);
    match_stop(&match);
}

TEST(a_lobby_counts_against_its_owner_of_the_moment)
{
    const char *const *settings = ARGV("limits.lobbies=1", "limits.per_address=2");
    struct match match;
    match_enter(&match, settings);
    struct peer cat = enter_from(&match, ELSEWHERE, "cat");
    peer_must(&match.ann, "CREATE players=3");
    peer_must(&match.bob, "CREATE");
    peer_must(&cat, "JOIN 1");
    peer_must(&match.ann, "LEAVE 1");
    peer_must(&match.ann, "CREATE");

    server_halt(&match.server, SIGKILL);
    server_restart(&match.server, settings);
    resume(&match.ann, match.server.port, &match.ann_token);
    resume(&match.bob, match.server.port, &match.bob_token);
    shutdown(match.bob.fd, SHUT_WR);
    while (peer_read(&match.bob))
        continue;
    news_for(&match.ann);
    struct peer dan = peer_enter(match.server.port, "dan");
    assert_contains(peer_ask(&dan, "CREATE"), "ERR limit :too many lobbies are open from your");
    peer_close(&cat);
    peer_close(&dan);
    match_stop(&match);
}

TEST(an_error_takes_nobody_out_of_a_finished_lobby)
{
    struct match match;
    match_enter(&match, ARGV("limits.lobbies=1"));
    struct peer cat = peer_enter(match.server.port, "cat");
    match_begin(&match, "");
    peer_must(&match.ann, "RESIGN 1");
    peer_must(&cat, "REGISTER :secret");
    peer_must(&cat, "CREATE rated=yes");
    assert_error(peer_ask(&match.ann, "JOIN 2"), "denied");
    assert_null(strstr(peer_seen(&match.ann), "GONE"));
    peer_must(&match.ann, "ASK 1 rematch");
    struct value code = value_of(peer_must(&match.ann, "CREATE private=yes"), "code");
    assert_contains(peer_seen(&match.ann), "GONE 1\n");
    assert_int_equal(strlen(code.text), 6);
    peer_close(&cat);
    match_stop(&match);
}

TEST(output_that_nobody_reads_is_bounded_for_the_address)
{
    enum { READERS = 12 };
    struct match match;
    match_enter(&match, ARGV("limits.address_buffers_mb=1"));
    int id = start_full_board(&match.ann);
    struct peer readers[READERS];
    int refused = 0;
    for (int i = 0; i < READERS; i++) {
        readers[i] = peer_connect_from(ELSEWHERE, match.server.port);
        peer_must(&readers[i], "HELLO reader%d", i);
        peer_send(&readers[i], "WATCH %d", id);
        refused += strstr(peer_read(&readers[i]), "ERR limit :too much data is waiting") != NULL;
    }
    assert_in_range(refused, 1, READERS - 2);
    peer_must(&match.bob, "WATCH %d", id);
    peer_await(&readers[0], "MOVE %d ply=9990 ", id);
    for (int i = 0; i < READERS; i++)
        peer_close(&readers[i]);
    match_stop(&match);
}

TEST(an_address_that_has_used_up_its_disk_can_only_finish_its_games)
{
    struct match match;
    match_enter(&match, ARGV("limits.address_disk_mb_per_hour=2"));
    match_begin(&match, "");
    struct peer cat = peer_enter(match.server.port, "cat");
    int id = start_full_board(&cat);
    int games = 0;
    do {
        assert_true(++games < 10);
        peer_must(&cat, "RESIGN %d seat=1", id);
    } while (*peer_ask(&cat, "ASK %d rematch", id) == 'O');
    assert_contains(cat.line.bytes, "ERR limit :your address has stored too much");
    assert_error(peer_ask(&match.ann, "CREATE"), "limit");
    match_play(&match, "h8 h9");
    peer_must(&match.ann, "RESIGN 1");
    struct peer dan = enter_from(&match, ELSEWHERE, "dan");
    peer_must(&dan, "CREATE");
    peer_close(&cat);
    peer_close(&dan);
    match_stop(&match);
}

TEST(a_closed_lobby_gives_its_disk_back)
{
    struct match match;
    match_enter(&match, ARGV("limits.address_disk_mb_per_hour=2"));
    for (int i = 0; i < 10; i++)
        peer_must(&match.ann, "LEAVE %d", create_full_board(&match.ann));
    match_stop(&match);
}

TEST(a_classroom_on_one_address_meets_no_limit)
{
    enum { PUPILS = 120 };
    struct test_server server = server_start(ARGV("limits.commands_per_second=200"));
    struct peer pupils[PUPILS];
    for (int i = 0; i < PUPILS; i++) {
        pupils[i] = peer_connect(server.port);
        peer_send(&pupils[i], "HELLO pupil%d\nLIST follow=yes\nCREATE size=100 first=1", i);
    }
    for (int i = 0; i < PUPILS; i++) {
        int id = number_of(peer_await(&pupils[i], "OK lobby="), "lobby");
        peer_send(&pupils[i], "ADDAI %d level=1\nMOVE %d h8\nWHO\nHISTORY\nQUIT", id, id);
    }
    for (int i = 0; i < PUPILS; i++) {
        while (peer_read(&pupils[i]))
            continue;
        assert_contains(peer_seen(&pupils[i]), "at=h8");
        assert_null(strstr(peer_seen(&pupils[i]), "\nERR "));
        peer_close(&pupils[i]);
    }
    server_stop(&server);
}

TEST(running_out_of_memory_is_said_and_a_restart_recovers)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || defined(__clang__)
    skip(); /* a sanitizer takes its memory in its own way */
#endif
    struct match match;
    match_start(&match, "");
    match_play(&match, "h8");
    struct peer cat = peer_enter(match.server.port, "cat");
    int id = start_full_board(&cat);
    pid_t pid = match.server.process.pid;
    assert_int_equal(prlimit(pid, RLIMIT_CORE, &(struct rlimit){0}, NULL), 0);
    assert_int_equal(prlimit(pid, RLIMIT_AS, &(struct rlimit){0}, NULL), 0);
    struct buffer log = {0};
    struct peer readers[40];
    int count = 0;
    for (bool is_up = true; is_up; count++) {
        assert_true(count < 40);
        readers[count] = peer_connect(match.server.port);
        peer_send(&readers[count], "HELLO reader%d\nWATCH %d", count, id);
        const char *line;
        while ((line = peer_read(&readers[count])) && strncmp(line, "ENTER", strlen("ENTER")) != 0)
            continue;
        is_up = line;
    }
    assert_int_equal(process_finish(&match.server.process, NULL), 128 + SIGABRT);
    scratch_read(path_join(&match.server.folder, "log").text, &log);
    assert_contains(buffer_text(&log), "out of memory");
    server_restart(&match.server, NULL);
    resume(&match.bob, match.server.port, &match.bob_token);
    peer_must(&match.bob, "MOVE 1 h9");
    while (count > 0)
        peer_close(&readers[--count]);
    buffer_free(&log);
    peer_close(&cat);
    match_stop(&match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(games_that_were_left_to_the_ais_still_count_even_after_a_restart),
        cmocka_unit_test(coming_back_to_many_ai_games_takes_nobody_elses_place),
        cmocka_unit_test(
            the_memory_of_lobbies_is_bounded_by_address_and_in_all_and_after_a_restart),
        cmocka_unit_test(a_lobby_counts_against_its_owner_of_the_moment),
        cmocka_unit_test(an_error_takes_nobody_out_of_a_finished_lobby),
        cmocka_unit_test(output_that_nobody_reads_is_bounded_for_the_address),
        cmocka_unit_test(an_address_that_has_used_up_its_disk_can_only_finish_its_games),
        cmocka_unit_test(a_closed_lobby_gives_its_disk_back),
        cmocka_unit_test(a_classroom_on_one_address_meets_no_limit),
        cmocka_unit_test(running_out_of_memory_is_said_and_a_restart_recovers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

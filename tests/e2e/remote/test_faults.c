/* The test plays a faulty worker, a faulty server and a faulty Redis to the real others. */
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "tests/e2e/remote/processes.h"

#define SERVER "0123456789abcdef"

static const char TICKETS[] = "fiveline:1:tickets";
static const char REPORTS[] = "fiveline:1:reports:" SERVER;

static struct game_server start_with_fake_worker(struct redis *redis, int timeout_ms)
{
    redis_ask(redis, "ZADD fiveline:1:workers 0 fake");
    struct game_server game_server = game_server_start(redis->url.text, timeout_ms, 5);
    game_server_await_metric(&game_server, "workers", 1);
    return game_server;
}

static void report(struct redis *redis, struct value ticket, const char *verb, const char *rest)
{
    char *number = strchr(ticket.text, ':');
    *number++ = '\0';
    struct buffer line = {0};
    buffer_printf(&line, "%s %s worker=fake %s", verb, number, rest);
    redis_ask(redis, "RPUSH fiveline:1:reports:%s %s", ticket.text, line.bytes);
    buffer_free(&line);
}

static void assert_moves(struct game_server *game_server, const char *part)
{
    assert_contains(game_server_next_move(game_server), part);
}

TEST(a_bad_late_or_doubled_answer_harms_no_game)
{
    struct redis redis = redis_start("");
    struct game_server game_server = start_with_fake_worker(&redis, NEVER_TIMES_OUT_MS);
    game_server_open_game(&game_server, "", "level=10", "level=10");
    struct value ticket = redis_await(&redis, TICKETS);
    report(&redis, ticket, "ANSWER", "act=a1");
    report(&redis, ticket, "ANSWER", "act=o15");
    assert_moves(&game_server, "seat=1 color=1 at=a1");

    static const char *const FAULTS[][2] = {
        {"ANSWER", "act=a1"}, {"ANSWER", "act=zz99"}, {"SHRUG", ""}, {"DECLINED", ":tired"}};
    for (int i = 0; i < COUNT_OF(FAULTS); i++) {
        ticket = redis_await(&redis, TICKETS);
        report(&redis, ticket, FAULTS[i][0], FAULTS[i][1]);
        report(&redis, ticket, "ANSWER", "act=o15");
        assert_lacks(game_server_next_move(&game_server), "at=o15");
    }
    report(&redis, ticket, "\xff\n", "");
    game_server_await_metric(&game_server, "worker_dropped_total", 2 + COUNT_OF(FAULTS));
    assert_int_equal(game_server_metric(&game_server, FALLBACKS("bad-answer")), 3);
    assert_int_equal(game_server_metric(&game_server, FALLBACKS("declined")), 1);
    await_log(&game_server.server.folder, "worker fake gave a bad answer: a1 already has a stone");
    game_server_stop(&game_server);
    assert_string_equal(redis_ask(&redis, "DBSIZE").text, "1");
    redis_stop(&redis);
}

TEST(a_false_analysis_never_reaches_a_player_and_a_cancelled_one_leaves_redis)
{
    struct redis redis = redis_start("");
    struct game_server game_server = start_with_fake_worker(&redis, NEVER_TIMES_OUT_MS);
    peer_must(&game_server.ann, "CREATE first=1 moves=a1,h8,a2,h9,a3,h10,a4,h11");
    peer_must(&game_server.ann, "ADDAI 1");
    peer_must(&game_server.ann, "HINT 1");
    report(&redis, redis_await(&redis, TICKETS), "ANSWER", "act=b1 chance=1000000 win=b1");
    assert_contains(peer_await(&game_server.ann, "HINT 1"), "at=a5 win=a5");

    peer_must(&game_server.ann, "REVIEW size=3 moves=a1,b1,a2,b2");
    report(&redis, redis_await(&redis, TICKETS), "ANSWER", "act=a3 chance=-4");
    assert_contains(peer_await(&game_server.ann, "JUDGED"), "ply=4 chance=100 at=a3");
    peer_await(&game_server.ann, "REVIEWED");

    peer_must(&game_server.ann, "REVIEW moves=h8");
    struct value ticket = redis_await(&redis, TICKETS);
    peer_must(&game_server.ann, "CANCEL");
    report(&redis, ticket, "ANSWER", "act=a1 chance=7");
    game_server_await_metric(&game_server, "worker_dropped_total", 1);
    peer_must(&game_server.ann, "PING");
    assert_lacks(peer_seen(&game_server.ann), "JUDGED");
    game_server_stop(&game_server);
    assert_string_equal(redis_ask(&redis, "DBSIZE").text, "1");
    redis_stop(&redis);
}

/* Takes jobs and answers none. On a busy machine the first may be withdrawn before it is taken. */
static void assert_gives_up(int timeout_ms, const char *settings, const char *counter)
{
    struct redis redis = redis_start("");
    struct game_server game_server = start_with_fake_worker(&redis, timeout_ms);
    game_server_open_game(&game_server, settings, "level=10", "level=10");
    while (game_server_metric(&game_server, counter) == 0) {
        report(&redis, redis_await(&redis, TICKETS), "WORKING", "");
        assert_moves(&game_server, "at=");
    }
    int not_taken = game_server_metric(&game_server, FALLBACKS("not-taken"));
    while (game_server_metric(&game_server, FALLBACKS("not-taken")) == not_taken)
        assert_moves(&game_server, "at=");
    game_server_stop(&game_server);
    redis_stop(&redis);
}

TEST(a_silent_worker_is_given_up_after_the_timeout)
{
    assert_gives_up(100, "", FALLBACKS("silent"));
}

TEST(a_clock_does_not_wait_for_the_timeout)
{
    assert_gives_up(NEVER_TIMES_OUT_MS, "clock=3s+0", FALLBACKS("late"));
}

static void post(struct redis *redis, int number, const char *job)
{
    redis_ask(redis, "SET fiveline:1:job:" SERVER ":%d %s EX 600", number, job);
    redis_ask(redis, "RPUSH %s " SERVER ":%d", TICKETS, number);
}

static struct value await_outcome(struct redis *redis)
{
    struct value line;
    do
        line = redis_await(redis, REPORTS);
    while (strstr(line.text, "WORKING"));
    return line;
}

TEST(a_worker_declines_nonsense_drops_what_is_withdrawn_and_gives_back_the_rest)
{
    static const char ENDLESS[] = "PLAY ms=500000 beat=10 colors=1,2 actions=1:m9/2:h8/1:j7";
    struct redis redis = redis_start("");
    struct test_worker worker = worker_start(redis.url.text);
    redis_ask(&redis, "RPUSH %s nonsense " SERVER ":404", TICKETS);
    post(&redis, 1, "PLAY colors=1,2 actions=1:h8/2:h8");
    assert_contains(await_outcome(&redis).text, ":action 2: h8 already has a stone");
    redis_ask(&redis, "SET fiveline:1:job:" SERVER ":2 %s", ENDLESS);
    redis_ask(&redis, "RPUSH %s " SERVER ":2", TICKETS);
    assert_contains(await_outcome(&redis).text, ":it has no deadline");
    await_log(&worker.folder, "refused a job: its ticket cannot be read");

    post(&redis, 3, ENDLESS);
    assert_contains(redis_await(&redis, REPORTS).text, "WORKING 3");
    redis_ask(&redis, "DEL fiveline:1:job:" SERVER ":3");
    kill(worker.process.pid, SIGHUP);
    post(&redis, 4, "HINT size=3 colors=1,2 actions=1:a1/2:b1/1:a2/2:b2");
    assert_contains(await_outcome(&redis).text, "act=a3 chance=1000000 win=a3");

    post(&redis, 5, ENDLESS);
    assert_contains(redis_await(&redis, REPORTS).text, "WORKING 5");
    assert_int_equal(worker_stop(&worker, SIGTERM), 1);
    assert_contains(await_outcome(&redis).text, "DECLINED 5");
    redis_stop(&redis);
}

static struct peer accept_peer(int listener)
{
    assert_int_equal(poll(&(struct pollfd){listener, .events = POLLIN}, 1, PATIENCE_MS), 1);
    return (struct peer){.fd = accept4(listener, NULL, NULL, SOCK_CLOEXEC)};
}

TEST(what_does_not_speak_as_redis_is_hung_up_on)
{
    static const char *const CASES[][2] = {
        {"HTTP/1.1 400 Bad Request", "cannot be read: Protocol error"},
        {"+PONG\r\n+PONG", "it spoke without being asked"},
        {"*2000000000", "cannot be read: Out of memory"},
    };
    int port;
    int listener = bind_loopback(&port);
    assert_int_equal(listen(listener, SOMAXCONN), 0);
    struct value url;
    snprintf(url.text, sizeof url.text, "127.0.0.1:%d", port);
    struct game_server game_server = game_server_start(url.text, NEVER_TIMES_OUT_MS, 5);
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        struct peer commands = accept_peer(listener);
        struct peer inbox = accept_peer(listener);
        peer_await(&commands, "PING");
        peer_send(&commands, "%s\r", CASES[i][0]);
        await_log(&game_server.server.folder, CASES[i][1]);
        peer_close(&commands);
        peer_close(&inbox);
    }
    game_server_open_game(&game_server, "", "level=10", "level=10");
    assert_moves(&game_server, "at=");
    game_server_stop(&game_server);
    close(listener);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_late_or_doubled_answer_harms_no_game),
        cmocka_unit_test(a_false_analysis_never_reaches_a_player_and_a_cancelled_one_leaves_redis),
        cmocka_unit_test(a_silent_worker_is_given_up_after_the_timeout),
        cmocka_unit_test(a_clock_does_not_wait_for_the_timeout),
        cmocka_unit_test(
            a_worker_declines_nonsense_drops_what_is_withdrawn_and_gives_back_the_rest),
        cmocka_unit_test(what_does_not_speak_as_redis_is_hung_up_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

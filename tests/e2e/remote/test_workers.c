/* Real servers, workers and Redis: together, and with each part killed in the middle of a game. */
#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "tests/e2e/remote/processes.h"

static const char ANSWERS[] = "worker_answers_total";
static const char ALL_FALLBACKS[] = "worker_fallbacks_total";

/* As docs/server.md has it. */
static const char ACCOUNT[] =
    "user fiveline on >" PASSWORD " ~fiveline:* +ping +select +time +multi +exec +set +get +del "
    "+exists +pexpire +pttl +rpush +blpop +lrem +zadd +zrem +zcard +zremrangebyscore";

static bool has_ipv6(void)
{
    int fd = socket(AF_INET6, SOCK_STREAM, 0);
    struct sockaddr_in6 address = {AF_INET6, .sin6_addr = IN6ADDR_LOOPBACK_INIT};
    bool is_bound = bind(fd, (struct sockaddr *)&address, sizeof address) == 0;
    close(fd);
    return is_bound;
}

/* Each is another way into the same database. */
static struct value url_of(const struct redis *redis, const char *game_server)
{
    struct value url;
    if (game_server)
        snprintf(url.text, sizeof url.text, "redis://fiveline:" PASSWORD "@%s:%d/3", game_server,
                 redis->port);
    else
        snprintf(url.text, sizeof url.text, "unix://fiveline:" PASSWORD "@%.100s?db=3",
                 redis->socket.text);
    return url;
}

static void open_seeded_game(struct game_server *game_server)
{
    game_server_open_game(game_server, "size=5", "level=6 seed=1", "level=5 seed=2");
}

/* Returns how many there were. */
static int collect_moves(struct game_server *game_server, struct buffer *points)
{
    int count = 0;
    for (const char *line; (line = game_server_next_move(game_server)); count++)
        buffer_printf(points, "%s ", value_of(line, "at").text);
    return count;
}

static void assert_advises(struct peer *ann)
{
    int lobby =
        number_of(peer_must(ann, "CREATE first=1 moves=a1,h8,a2,h9,a3,h10,a4,h11"), "lobby");
    peer_must(ann, "ADDAI %d", lobby);
    peer_send(ann, "HINT %d", lobby);
    assert_contains(peer_await(ann, "HINT %d", lobby), "at=a5 win=a5");

    peer_send(ann, "REVIEW size=3 moves=a1,b1,a2,b2,c1,b3");
    assert_contains(peer_await(ann, "JUDGED"), "ply=6 chance=0");
    peer_await(ann, "JUDGED");
    assert_contains(peer_await(ann, "JUDGED"), "ply=4 chance=100 at=a3 win=a3 missed=yes");
    assert_contains(peer_await(ann, "REVIEWED"), "lost=5");

    /* Its first round is made on the server, and its second by a worker. */
    peer_send(ann, "ANALYSE white=h8 turn=white moves=h9 only=a1 ms=30");
    assert_contains(peer_await(ann, "LINE 1 rank=1"), "moves=a1");
    peer_await(ann, "ANALYSED");
}

TEST(two_workers_do_all_the_thinking_of_two_servers_and_leave_nothing_behind)
{
    enum { ADVICE_JOBS = 1 + 6 + 1 };
    struct redis redis = redis_start(ACCOUNT);
    struct game_server game_servers[] = {
        game_server_start(url_of(&redis, "localhost").text, NEVER_TIMES_OUT_MS, 20),
        game_server_start(url_of(&redis, "127.0.0.1").text, NEVER_TIMES_OUT_MS, 20)};
    struct buffer alone = {0};
    game_server_await_metric(&game_servers[0], "redis_up", 1);
    open_seeded_game(&game_servers[0]);
    int moves = collect_moves(&game_servers[0], &alone);
    assert_int_equal(game_server_metric(&game_servers[0], FALLBACKS("no-worker")), moves);

    struct test_worker first = worker_start(url_of(&redis, NULL).text);
    struct test_worker second = worker_start(url_of(&redis, has_ipv6() ? "[::1]" : NULL).text);
    for (int i = 0; i < 2; i++) {
        game_server_await_metric(&game_servers[i], "workers", 2);
        open_seeded_game(&game_servers[i]);
    }
    for (int i = 0; i < 2; i++) {
        struct buffer helped = {0};
        collect_moves(&game_servers[i], &helped);
        assert_string_equal(helped.bytes, alone.bytes);
        assert_int_equal(game_server_metric(&game_servers[i], ANSWERS), moves);
        buffer_free(&helped);
    }
    assert_advises(&game_servers[1].ann);
    assert_int_equal(game_server_metric(&game_servers[1], ALL_FALLBACKS), 0);
    await_log(&game_servers[1].server.folder, "connected to Redis at 127.0.0.1:");
    await_log(&first.folder, "connected to Redis at /tmp/");

    redis_ask(&redis, "SELECT 3");
    assert_string_equal(redis_ask(&redis, "ZCARD fiveline:1:workers").text, "2");
    int by_first = worker_stop(&first, SIGTERM);
    assert_in_range(by_first, 1, 2 * moves + ADVICE_JOBS - 1);
    assert_int_equal(worker_stop(&second, SIGINT), 2 * moves + ADVICE_JOBS - by_first);
    game_server_stop(&game_servers[0]);
    game_server_stop(&game_servers[1]);
    assert_string_equal(redis_ask(&redis, "KEYS *").text, "");
    buffer_free(&alone);
    redis_stop(&redis);
}

/* Level 10 plays itself on a clock, game after game, until the counter has risen by two; so at
 * least one whole move was made that way. */
static void play_until_more(struct game_server *game_server, const char *counter)
{
    time_t end = time(NULL) + PATIENCE_MS / 1000;
    for (int goal = game_server_metric(game_server, counter) + 2;
         game_server_metric(game_server, counter) < goal;) {
        if (time(NULL) > end)
            fail_because("%s does not rise", counter);
        if (!game_server->lobby)
            game_server_open_game(game_server, "clock=1+0", "level=10", "level=10");
        game_server_next_move(game_server);
    }
}

TEST(games_go_on_whatever_dies_or_hangs_and_the_workers_come_back)
{
    struct redis redis = redis_start("");
    struct test_worker first = worker_start(redis.url.text);
    struct test_worker second = worker_start(redis.url.text);
    struct game_server game_server = game_server_start(redis.url.text, 100, 2);
    game_server_await_metric(&game_server, "workers", 2);
    play_until_more(&game_server, ANSWERS);

    worker_stop(&first, SIGKILL);
    play_until_more(&game_server, ANSWERS);

    kill(redis.process.pid, SIGSTOP);
    play_until_more(&game_server, FALLBACKS("no-redis"));
    await_log(&game_server.server.folder, "it does not answer");
    kill(redis.process.pid, SIGCONT);
    play_until_more(&game_server, ANSWERS);

    redis_kill(&redis);
    play_until_more(&game_server, FALLBACKS("no-redis"));
    redis_restart(&redis);
    play_until_more(&game_server, ANSWERS);

    worker_stop(&second, SIGKILL);
    play_until_more(&game_server, ALL_FALLBACKS);
    struct test_worker third = worker_start(redis.url.text);
    play_until_more(&game_server, ANSWERS);

    server_halt(&game_server.server, SIGKILL);
    assert_true(worker_stop(&third, SIGTERM) >= 2);
    /* Whatever the dead have left behind will expire. */
    assert_string_equal(redis_ask(&redis, "EVAL %s 0",
                                  "for _, key in ipairs(redis.call('KEYS', '*')) do "
                                  "if redis.call('PTTL', key) == -1 then return key end end")
                            .text,
                        "");
    game_server_stop(&game_server);
    redis_stop(&redis);
}

TEST(a_refused_password_is_logged_without_being_shown)
{
    static const char *const CASES[][2] = {{"user ann on >other", "WRONGPASS"},
                                           {"rename-command AUTH \"\"", "unknown command"}};
    for (int i = 0; i < 2; i++) {
        struct redis redis = redis_start(CASES[i][0]);
        struct test_worker worker = worker_start(url_of(&redis, NULL).text);
        await_log(&worker.folder, CASES[i][1]);
        worker_stop(&worker, SIGTERM);
        redis_stop(&redis);
    }
}

TEST(the_command_line_asks_for_redis_and_hides_its_password)
{
    static const char PROGRAM[] = PROGRAM_DIR "/fivelined";
    static const char SETTING[] = "--set=ai.redis=unix://ann:" PASSWORD "@/no/socket";
    struct run_result run = process_run(ARGV(PROGRAM, "--config=/dev/null", "--worker"), "");
    assert_int_equal(run.status, 1);
    assert_contains(run.errors.bytes, "--worker needs ai.redis");
    run_result_free(&run);
    run = process_run(
        ARGV(PROGRAM, "--config=/dev/null", "--data=d", SETTING, "--check", "--worker"), "");
    assert_contains(run.output.bytes, "ai.redis = unix://***@/no/socket\n");
    run_result_free(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_workers_do_all_the_thinking_of_two_servers_and_leave_nothing_behind),
        cmocka_unit_test(games_go_on_whatever_dies_or_hangs_and_the_workers_come_back),
        cmocka_unit_test(a_refused_password_is_logged_without_being_shown),
        cmocka_unit_test(the_command_line_asks_for_redis_and_hides_its_password),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The memory that a connection or a game holds while it does nothing. */
#include <openssl/ssl.h>
#include <unistd.h>

#include "tests/bench/benchmarks.h"
#include "tests/bench/pair.h"
#include "tests/bench/report.h"
#include "tests/bench/usage.h"
#include "tests/support/certificate.h"
#include "tests/support/test.h"

enum {
    IDLE_SECONDS = 4, /* Redis trims a client's buffers after two */
    MOST_KB = 2,
    GAMES = 4000,
    MOVES_EACH = 30,
    MOST_GAME_KB = 8,
    FULL_GAMES = 400,
    MOST_FULL_GAME_KB = 150,
    TLS_CLIENTS = 2000,
};

static double added_kb_each(const struct test_server *server, int64_t before_kb, int count)
{
    return (double)(usage_resident_kb(server) - before_kb) / count;
}

static double connection_kb(const struct backend *backend)
{
    struct testbed *testbed = testbed_open(backend);
    int64_t before_kb = usage_resident_kb(&testbed->server);
    free(testbed_admit(testbed, MOST_CLIENTS));
    client_set_read_until(&testbed->set, usage_wall_ns() + (int64_t)IDLE_SECONDS * SECOND_NS);
    double kb = added_kb_each(&testbed->server, before_kb, MOST_CLIENTS);
    testbed_close(testbed);
    return kb;
}

static double game_kb(void)
{
    struct testbed *testbed = testbed_open(&FIVELINE);
    struct pairs pairs = pairs_seat(testbed, GAMES);
    int64_t before_kb = usage_resident_kb(&testbed->server);
    pairs_open(&pairs, USUAL_SETUP);
    pairs_join(&pairs);
    pairs_move(&pairs, MOVES_EACH);
    double kb = added_kb_each(&testbed->server, before_kb, GAMES);
    pairs_free(&pairs);
    testbed_close(testbed);
    return kb;
}

/* One after another, so that their snapshots are not counted. */
static double full_game_kb(void)
{
    struct testbed *testbed = testbed_open(&FIVELINE);
    struct pairs pairs = pairs_seat(testbed, 1);
    int64_t before_kb = usage_resident_kb(&testbed->server);
    for (int i = 0; i < FULL_GAMES; i++) {
        pairs_open(&pairs, FULL_SETUP);
        pairs_join(&pairs);
    }
    double kb = added_kb_each(&testbed->server, before_kb, FULL_GAMES);
    pairs_free(&pairs);
    testbed_close(testbed);
    return kb;
}

/* Returns the socket, which is all that has to stay. */
static int enter_with_tls(SSL_CTX *context, int port, int number)
{
    int fd = peer_connect(port).fd;
    SSL *tls = SSL_new(context);
    SSL_set_fd(tls, fd);
    assert_int_equal(SSL_connect(tls), 1);
    char line[256] = "";
    assert_true(SSL_read(tls, line, sizeof line) > 0);
    assert_true(SSL_write(tls, line, snprintf(line, sizeof line, "HELLO player%d\n", number)) > 0);
    assert_true(SSL_read(tls, line, sizeof line) > 0);
    assert_memory_equal(line, "OK", strlen("OK"));
    SSL_free(tls);
    return fd;
}

static double tls_connection_kb(void)
{
    struct path folder = scratch_make();
    struct certificate certificate = certificate_make(&folder, "/CN=localhost");
    int port;
    struct test_server server = fiveline_start_with_tls(&certificate, &port);
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());
    int64_t before_kb = usage_resident_kb(&server);
    int fds[TLS_CLIENTS];
    for (int i = 0; i < TLS_CLIENTS; i++)
        fds[i] = enter_with_tls(context, port, i);
    double kb = added_kb_each(&server, before_kb, TLS_CLIENTS);
    for (int i = 0; i < TLS_CLIENTS; i++)
        close(fds[i]);
    SSL_CTX_free(context);
    server_stop(&server);
    scratch_remove(&folder);
    return kb;
}

bool bench_idle(void)
{
    struct figure ours = {"fivelined, resident memory each", connection_kb(&FIVELINE), "KB"};
    struct figure redis = {"Redis", connection_kb(&REDIS_PUBSUB), "KB"};
    bool is_met = report_target(ours, MOST_KB);
    report_figure(redis);
    report_figure((struct figure){"ratio", ours.value / redis.value, ""});
    report_figure((struct figure){"fivelined, a connection with TLS", tls_connection_kb(), "KB"});
    return is_met;
}

bool bench_games(void)
{
    bool is_met =
        report_target((struct figure){"15x15, with 30 moves", game_kb(), "KB"}, MOST_GAME_KB);
    return report_target((struct figure){"100x100, with 9,990 moves", full_game_kb(), "KB"},
                         MOST_FULL_GAME_KB) &&
           is_met;
}

#include <stdio.h>

#include "tests/bench/backend.h"
#include "tests/bench/pair.h"
#include "tests/support/test.h"

static const char *const SETTINGS[] = {
    /* One address stands in for thousands, and a few players for many. */
    "limits.per_address=0",
    "limits.lobbies=0",
    /* So that the soak sees deserted lobbies close. */
    "games.idle_lobby_seconds=1",
    "metrics.listen=127.0.0.1:0",
    NULL,
};

static struct test_server start(void)
{
    return server_start(SETTINGS);
}

void fiveline_restart(struct test_server *server)
{
    server_restart(server, SETTINGS);
}

static void greet(struct bench_client *client, int number)
{
    bench_client_send(client, "HELLO player%d\n", number);
    bench_client_expect(client, 1, "OK");
}

static void open_lobby(const struct pair *pair)
{
    struct buffer moves = {0};
    buffer_add(&moves, pair->setup.stones > 0 ? " moves=" : "");
    pair_write_moves(&moves, pair);
    bench_client_send(pair->black, "CREATE rule=%s size=%d clock=10+5 first=1%s\n",
                      pair->setup.rule, pair->setup.side, buffer_text(&moves));
    bench_client_expect(pair->black, 1, "OK");
    buffer_free(&moves);
}

static void join(const struct pair *pair)
{
    bench_client_send(pair->white, "JOIN %d\n", pair->lobby);
    bench_client_expect(pair->white, 1, "OK");
    bench_client_expect(pair->black, 1, "START %d ", pair->lobby);
}

static void watch(const struct pair *pair, struct bench_client *spectator)
{
    bench_client_send(spectator, "WATCH %d\n", pair->lobby);
    bench_client_expect(spectator, 1, "OK");
}

static void move(const struct pair *pair)
{
    bench_client_send(pair_mover(pair), "MOVE %d %s\n", pair->lobby,
                      pair_point(pair, pair->ply).text);
    bench_client_expect(pair_mover(pair), 1, "OK");
    pair_expect_move(pair, pair_opponent(pair));
}

static void leave_seat(const struct pair *pair, struct bench_client *player)
{
    bench_client_send(player, "LEAVE %d\n", pair->lobby);
    bench_client_expect(player, 1, "OK");
}

static void leave(const struct pair *pair)
{
    leave_seat(pair, pair->black);
    leave_seat(pair, pair->white);
}

static void list(struct bench_client *client)
{
    bench_client_send(client, "LIST\n");
    bench_client_expect(client, 1, "OK next=");
}

static void history(const struct pair *pair)
{
    bench_client_send(pair->black, "HISTORY\n");
    bench_client_expect(pair->black, 1, "OK next=");
}

const struct backend FIVELINE = {start, greet, open_lobby, join, watch, move, leave, list, history};

static int read_port(struct test_server *server, const char *label)
{
    const char *line = peer_await(&server->process.output, "%s", label);
    return (int)strtol(strrchr(line, ':') + 1, NULL, 10);
}

struct test_server fiveline_start_with_tls(const struct certificate *certificate, int *tls_port)
{
    struct buffer path = {0};
    struct buffer key_path = {0};
    buffer_printf(&path, "tls.certificate=%s", certificate->path.text);
    buffer_printf(&key_path, "tls.key=%s", certificate->key_path.text);
    struct test_server server = server_start(
        ARGV("limits.per_address=0", "tls.listen=127.0.0.1:0", path.bytes, key_path.bytes));
    *tls_port = read_port(&server, "listening with TLS on ");
    buffer_free(&path);
    buffer_free(&key_path);
    return server;
}

int fiveline_read_metrics_port(struct test_server *server)
{
    return read_port(server, "metrics on ");
}

int fiveline_metric(int metrics_port, const char *name)
{
    struct peer peer = peer_connect(metrics_port);
    peer_send(&peer, "GET /metrics HTTP/1.0\r\n\r");
    const char *line = peer_await(&peer, "fiveline_%s ", name);
    int value = (int)strtol(strrchr(line, ' ') + 1, NULL, 10);
    peer_close(&peer);
    return value;
}

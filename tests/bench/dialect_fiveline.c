#include <stdio.h>

#include "tests/bench/dialect.h"
#include "tests/bench/table.h"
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

static void greet(struct client *client, int number)
{
    client_send(client, "HELLO player%d\n", number);
    client_expect(client, 1, "OK");
}

static void open_lobby(const struct table *table)
{
    struct buffer moves = {0};
    for (int ply = 1; ply <= table->setup.stones; ply++)
        buffer_printf(&moves, "%s%s", ply == 1 ? " moves=" : ",", table_point(table, ply).text);
    client_send(table->host, "CREATE rule=%s size=%d clock=10+5 first=1%s\n", table->setup.rule,
                table->setup.side, buffer_text(&moves));
    client_expect(table->host, 1, "OK");
    buffer_free(&moves);
}

static void join(const struct table *table)
{
    client_send(table->guest, "JOIN %d\n", table->lobby);
    client_expect(table->guest, 1, "OK");
    client_expect(table->host, 1, "START %d ", table->lobby);
}

static void watch(const struct table *table, struct client *spectator)
{
    client_send(spectator, "WATCH %d\n", table->lobby);
    client_expect(spectator, 1, "OK");
}

static void move(const struct table *table)
{
    client_send(table_mover(table), "MOVE %d %s\n", table->lobby,
                table_point(table, table->ply).text);
    client_expect(table_mover(table), 1, "OK");
    table_expect_move(table, table_opponent(table));
}

static void leave_seat(const struct table *table, struct client *player)
{
    client_send(player, "LEAVE %d\n", table->lobby);
    client_expect(player, 1, "OK");
}

static void leave(const struct table *table)
{
    leave_seat(table, table->host);
    leave_seat(table, table->guest);
}

static void list(struct client *client)
{
    client_send(client, "LIST\n");
    client_expect(client, 1, "OK next=");
}

static void history(const struct table *table)
{
    client_send(table->host, "HISTORY\n");
    client_expect(table->host, 1, "OK next=");
}

const struct dialect FIVELINE = {start, greet, open_lobby, join, watch, move, leave, list, history};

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

/* The same work, in the cheapest way that Redis can do it. Under RESP3 a subscriber may send
 * commands, so a game takes two connections here too, and a move one read and two writes. What is
 * published has the length and the lines of what fivelined sends. */
#include <stdio.h>
#include <unistd.h>

#include "tests/bench/backend.h"
#include "tests/bench/pair.h"
#include "tests/support/redis_server.h"
#include "tests/support/test.h"

#define SETTINGS "rule=freestyle size=15x15 k=5 players=2 opening=free clock=10+5"

struct text {
    char bytes[256];
};

__attribute__((format(printf, 1, 2))) static struct text text(const char *format, ...)
{
    struct text result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.bytes, sizeof result.bytes, format, arguments);
    va_end(arguments);
    return result;
}

static void add_command(struct buffer *out, const char *const *words)
{
    int count = 0;
    while (words[count])
        count++;
    buffer_printf(out, "*%d\r\n", count);
    for (int i = 0; i < count; i++)
        buffer_printf(out, "$%zu\r\n%s\r\n", strlen(words[i]), words[i]);
}

/* In one write, and frees them. */
static void send_commands(struct bench_client *client, struct buffer *commands)
{
    bench_client_send(client, "%s", commands->bytes);
    buffer_free(commands);
}

static void send_command(struct bench_client *client, const char *const *words)
{
    struct buffer command = {0};
    add_command(&command, words);
    send_commands(client, &command);
}

static struct test_server start_redis(const char *append_only)
{
    struct test_server server = {.folder = scratch_make()};
    int port_holder = bind_loopback(&server.port);
    struct text config = text("bind 127.0.0.1\nport %d\ndir %s\nmaxclients 12000\nsave \"\"\n"
                              "appendonly %s\nappendfsync always\nauto-aof-rewrite-percentage 0\n",
                              server.port, server.folder.text, append_only);
    scratch_write(&server.folder, "redis.conf", config.bytes);
    server.process = redis_server_run(&server.folder);
    close(port_holder);
    return server;
}

static struct test_server start_storing(void)
{
    return start_redis("yes");
}

static struct test_server start_without_storing(void)
{
    return start_redis("no");
}

static void greet(struct bench_client *client, int number)
{
    send_command(client, ARGV("HELLO", "3", "SETNAME", text("player%d", number).bytes));
    bench_client_expect(client, 1, "modules");
}

static struct text key(const char *kind, int id)
{
    return text("%s:%d", kind, id);
}

static void open_lobby(const struct pair *pair)
{
    int id = pair->serial;
    struct text listed =
        text("LISTED %d state=playing " SETTINGS " names=player100,player101 watchers=0", id);
    struct buffer out = {0};
    add_command(&out, ARGV("ZADD", "lobbies", text("%d", id).bytes, listed.bytes));
    for (int ply = 1; ply <= pair->setup.stones; ply++)
        add_command(&out, ARGV("RPUSH", key("moves", id).bytes, pair_point(pair, ply).text));
    add_command(&out, ARGV("SUBSCRIBE", key("news", id).bytes));
    add_command(&out, ARGV("ECHO", text("OK lobby=%d", id).bytes));
    send_commands(pair->black, &out);
    bench_client_expect(pair->black, 1, "OK");
}

static void join(const struct pair *pair)
{
    int id = pair->lobby;
    struct text news = text("SEAT %d seat=2 kind=human name=player101 symbol=O\n"
                            "START %d game=%d colors=1,2\nTURN %d turn=1 ply=0 seat=1 do=move\n",
                            id, id, id, id);
    struct buffer out = {0};
    add_command(&out, ARGV("SUBSCRIBE", key("news", id).bytes));
    add_command(&out, ARGV("RPUSH", key("moves", id).bytes, "SEATED seat=2 name=player101"));
    add_command(&out, ARGV("PUBLISH", key("news", id).bytes, news.bytes));
    send_commands(pair->white, &out);
    bench_client_expect(pair->white, 1, "START %d ", id);
    bench_client_expect(pair->black, 1, "START %d ", id);
}

static void watch(const struct pair *pair, struct bench_client *spectator)
{
    send_command(spectator, ARGV("SUBSCRIBE", key("news", pair->lobby).bytes));
    bench_client_expect(spectator, 1, "subscribe");
}

static void publish_move(const struct pair *pair, struct buffer *out)
{
    int id = pair->lobby;
    int ply = pair->ply;
    int seat = pair_mover(pair) == pair->black ? 1 : 2;
    struct text news =
        text("MOVE %d ply=%d seat=%d color=%d at=%s\n"
             "TURN %d turn=%d ply=%d seat=%d do=move clocks=600000,600000\n",
             id, ply, seat, seat, pair_point(pair, ply).text, id, ply + 1, ply, seat % 2 + 1);
    add_command(out, ARGV("PUBLISH", key("news", id).bytes, news.bytes));
    send_commands(pair_mover(pair), out);
    pair_expect_move(pair, pair->black);
    pair_expect_move(pair, pair->white);
}

static void store_and_publish(const struct pair *pair)
{
    struct buffer out = {0};
    add_command(&out,
                ARGV("RPUSH", key("moves", pair->lobby).bytes, pair_point(pair, pair->ply).text));
    publish_move(pair, &out);
}

static void only_publish(const struct pair *pair)
{
    publish_move(pair, &(struct buffer){0});
}

static void unsubscribe(const struct pair *pair, struct bench_client *player, struct buffer *out)
{
    add_command(out, ARGV("UNSUBSCRIBE", key("news", pair->lobby).bytes));
    send_commands(player, out);
    bench_client_expect(player, 1, "unsubscribe");
}

/* The list of moves stays, as the stored game. */
static void leave(const struct pair *pair)
{
    struct text id = text("%d", pair->lobby);
    struct text played = text("PLAYED %s ended=1800000000 " SETTINGS
                              " names=player100,player101 winner=2 reason=resign plies=%d",
                              id.bytes, pair->ply);
    struct buffer out = {0};
    add_command(&out, ARGV("ZREMRANGEBYSCORE", "lobbies", id.bytes, id.bytes));
    add_command(&out, ARGV("LPUSH", key("history", pair->black->fd).bytes, played.bytes));
    unsubscribe(pair, pair->black, &out);
    unsubscribe(pair, pair->white, &out);
}

static void list(struct bench_client *client)
{
    send_command(client, ARGV("ZRANGE", "lobbies", "0", text("%d", LIST_PAGE - 1).bytes));
    bench_client_expect(client, LIST_PAGE, "LISTED ");
}

static void history(const struct pair *pair)
{
    send_command(pair->black, ARGV("LRANGE", key("history", pair->black->fd).bytes, "0",
                                   text("%d", HISTORY_PAGE - 1).bytes));
    bench_client_expect(pair->black, HISTORY_PAGE, "PLAYED ");
}

const struct backend REDIS = {
    start_storing, greet, open_lobby, join, watch, store_and_publish, leave, list, history,
};

const struct backend REDIS_PUBSUB = {
    start_without_storing, greet, open_lobby, join, watch, only_publish, leave, list, history,
};

/* The server's whole command path, from sockets to an in-memory database and back.
 * A line that starts with a digit moves the input on to that connection. */
#include <event2/event.h>
#include <sodium.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/sys/now.h"
#include "common/text/text.h"
#include "server/command/dispatch.h"
#include "server/director/director.h"
#include "server/lobby/clock.h"
#include "tests/fuzz/bounds.h"
#include "tests/fuzz/fuzz.h"

enum { CLIENTS = 4 };

struct world {
    struct config config;
    struct event_base *base;
    struct database *database;
    struct server server;
    struct network network;
    int clients[CLIENTS];
    struct buffer heard[CLIENTS];
};

static void open_world(struct world *world)
{
    struct problem problem;
    if (sodium_init() < 0)
        abort();
    config_init(&world->config);
    bounds_lower(&world->config);
    world->config.ai.threads = 1;
    world->config.ai.table_mb = 1;
    world->config.limits.commands_per_second = 0;
    world->base = event_base_new();
    world->database = database_open(":memory:", false);
    if (!config_set(&world->config, "admin.accounts", "root", NULL, &problem) ||
        !schema_prepare(world->database, &problem) ||
        !server_open(&world->server, world->base, &world->config, world->database, &problem))
        abort();
    world->network = (struct network){world->base, &world->config.network,
                                      .handlers = dispatch_handlers(&world->server)};
    for (int i = 0; i < CLIENTS; i++) {
        int ends[2];
        struct sockaddr_storage address = {.ss_family = AF_INET};
        /* Only the last is on loopback and may send passwords, which are slow to hash. */
        ((struct sockaddr_in *)&address)->sin_addr.s_addr =
            i == CLIENTS - 1 ? htonl(INADDR_LOOPBACK) : 0;
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) != 0)
            abort();
        world->clients[i] = ends[0];
        network_accept(&world->network, ends[1], &address, NULL);
    }
}

static void let_it_answer(struct world *world)
{
    for (bool busy = true; busy;) {
        event_base_loop(world->base, EVLOOP_ONCE | EVLOOP_NONBLOCK);
        busy = network_end_pass(&world->network) || store_backlog(world->server.store) > 0 ||
               job_thread_backlog(world->server.passwords) > 0;
        busy |= directors_drain(&world->server.directors);
        job_thread_drain(world->server.passwords);
        store_drain(world->server.store);
    }
    char bytes[4096];
    for (int i = 0; i < CLIENTS; i++)
        for (ssize_t length; (length = read(world->clients[i], bytes, sizeof bytes)) > 0;)
            buffer_add_bytes(&world->heard[i], bytes, (size_t)length);
}

static void check_lines_are_clean(const struct buffer *heard)
{
    const char *line = buffer_text(heard);
    for (const char *end; (end = strchr(line, '\n')); line = end + 1)
        if (*line < 'A' || *line > 'Z' || text_fault(line, (size_t)(end - line)))
            abort();
}

/* A clock runs while anyone is there, and holds no more than the rules have given. */
static void check_clocks(const struct lobby *lobby)
{
    const struct time_control *clock = &lobby->settings.clock;
    if (lobby->state != LOBBY_PLAYING)
        return;
    if (clock_is_attended(lobby) && !lobby->stopwatch.running)
        abort();
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++) {
        int64_t most_ms = clock->base_ms + SECOND_MS; /* which an undo always leaves */
        for (int i = 0; i < lobby->game.action_count; i++)
            most_ms += lobby->game.actions[i].seat == seat ? clock->increment_ms : 0;
        if (lobby->seats[seat].left_ms < 0 || lobby->seats[seat].left_ms > most_ms)
            abort();
    }
}

static void check_rooms(const struct rooms *rooms)
{
    for (const struct room *room = rooms->by_id; room; room = room->hh.next)
        if (!room->commit)
            check_clocks(&room->lobby);
}

static void close_server(struct world *world)
{
    server_wind_down(&world->server);
    network_shut_down(&world->network, false);
    server_close(&world->server);
    bounds_check_all_given_back(&world->server);
}

static void close_world(struct world *world)
{
    close_server(world);
    /* Whatever was stored must also come back. */
    if (!server_open(&world->server, world->base, &world->config, world->database,
                     &(struct problem){0}))
        abort();
    close_server(world);
    peer_address_sweep(&world->network.peers, PEER_ADDRESS_END_OF_TIME_MS);
    for (int i = 0; i < CLIENTS; i++) {
        check_lines_are_clean(&world->heard[i]);
        buffer_free(&world->heard[i]);
        close(world->clients[i]);
    }
    database_close(world->database);
    event_base_free(world->base);
    config_free(&world->config);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct world world = {0};
    open_world(&world);
    for (int client = 0; size > 0;) {
        const uint8_t *end = memchr(data, '\n', size);
        size_t length = end ? (size_t)(end - data) + 1 : size;
        size_t prefix = data[0] >= '0' && data[0] <= '9';
        if (prefix)
            client = (data[0] - '0') % CLIENTS;
        send(world.clients[client], data + prefix, length - prefix, MSG_NOSIGNAL);
        let_it_answer(&world);
        check_rooms(&world.server.rooms);
        bounds_check(&world.server, &world.network);
        data += length;
        size -= length;
    }
    close_world(&world);
    return 0;
}

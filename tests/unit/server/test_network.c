/* The network a pass at a time, so that what one pass does for whom can be counted. */
#include <event2/event.h>
#include <openssl/ssl.h>
#include <signal.h>
#include <unistd.h>

#include "common/sys/now.h"
#include "server/net/connection.h"
#include "tests/support/certificate.h"
#include "tests/support/test.h"

enum { MOST_CLIENTS = 100, ENOUGH_PASSES = 100, THINKING_US = 5000 };

/* A server that says "hi", and then says each line back. */
struct world {
    struct config config;
    struct budget budget;
    struct meter meter;
    struct network network;
    SSL_CTX *server_tls;
    SSL_CTX *client_tls;
    struct client {
        int fd;
        SSL *tls;
        char heard[256];
    } clients[MOST_CLIENTS];
    int client_count;
};

static void *on_opened(void *context, struct connection *connection)
{
    (void)context;
    connection_answer(connection, "hi\n", strlen("hi\n"));
    return connection;
}

static void on_line(void *owner, char *bytes, size_t length)
{
    bytes[length] = '\0';
    if (strcmp(bytes, "admit") == 0)
        connection_admit(owner);
    if (strcmp(bytes, "think") == 0)
        for (int64_t until_us = now_thread_cpu_us() + THINKING_US; now_thread_cpu_us() < until_us;)
            continue;
    bytes[length] = '\n';
    connection_answer(owner, bytes, length + 1);
}

static void on_closed(void *owner)
{
    (void)owner;
}

static SSL_CTX *make_server_tls(void)
{
    struct path folder = scratch_make();
    struct certificate made = certificate_make(&folder, "/CN=test");
    SSL_CTX *tls = tls_load_context(made.path.text, made.key_path.text, &(struct problem){0});
    assert_non_null(tls);
    scratch_remove(&folder);
    return tls;
}

static void world_open(struct world *world, struct network_limits limits)
{
    *world = (struct world){.config.network = limits,
                            .server_tls = make_server_tls(),
                            .client_tls = SSL_CTX_new(TLS_client_method())};
    world->budget = budget_of_server(&world->config);
    world->network = (struct network){
        event_base_new(), &world->config.network,
        .handlers = {on_opened, on_line, on_closed, NULL, &world->budget, &world->meter}};
}

static void world_close(struct world *world)
{
    network_shut_down(&world->network, false);
    peer_address_sweep(&world->network.peers, PEER_ADDRESS_END_OF_TIME_MS);
    event_base_free(world->network.base);
    for (int i = 0; i < world->client_count; i++) {
        SSL_free(world->clients[i].tls);
        close(world->clients[i].fd);
    }
    tls_free_context(world->server_tls);
    SSL_CTX_free(world->client_tls);
}

static void pass(struct world *world)
{
    event_base_loop(world->network.base, EVLOOP_ONCE | EVLOOP_NONBLOCK);
    network_end_pass(&world->network);
}

static struct client *arrive(struct world *world, SSL_CTX *tls)
{
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, ends), 0);
    network_accept(&world->network, ends[1], &(struct sockaddr_storage){.ss_family = AF_INET}, tls);
    struct client *client = &world->clients[world->client_count++];
    client->fd = ends[0];
    return client;
}

/* The handshake's first message is sent. */
static struct client *arrive_with_tls(struct world *world)
{
    struct client *client = arrive(world, world->server_tls);
    client->tls = SSL_new(world->client_tls);
    SSL_set_fd(client->tls, client->fd);
    SSL_connect(client->tls);
    return client;
}

static void say(const struct client *client, const char *text)
{
    int length = (int)strlen(text);
    assert_int_equal(client->tls ? SSL_write(client->tls, text, length)
                                 : send(client->fd, text, (size_t)length, 0),
                     length);
}

/* What has come already; it may be nothing. */
static const char *hear(struct client *client)
{
    int room = sizeof client->heard - 1;
    ssize_t length = client->tls ? SSL_read(client->tls, client->heard, room)
                                 : recv(client->fd, client->heard, (size_t)room, 0);
    client->heard[length > 0 ? length : 0] = '\0';
    return client->heard;
}

static const char *hear_next(struct world *world, struct client *client)
{
    for (int i = 0; i < ENOUGH_PASSES && !*hear(client); i++)
        pass(world);
    return client->heard;
}

/* One pass is enough. */
static void assert_served_at_once(struct world *world, struct client *player)
{
    say(player, "move\n");
    pass(world);
    assert_string_equal(hear(player), "move\n");
}

static struct client *greeted(struct world *world, struct client *client)
{
    assert_string_equal(hear_next(world, client), "hi\n");
    return client;
}

TEST(a_flood_of_lines_is_served_a_few_at_a_time)
{
    struct world world;
    world_open(&world, (struct network_limits){0});
    struct client *flooder = greeted(&world, arrive(&world, NULL));
    struct client *player = greeted(&world, arrive(&world, NULL));
    for (int i = 0; i < 100; i++)
        say(flooder, "x\n");
    assert_served_at_once(&world, player);
    assert_in_range(strlen(hear(flooder)) / strlen("x\n"), 1, 20);
    world_close(&world);
}

static const char *hear_after_rest(struct world *world, struct client *client)
{
    while (!*hear(client)) {
        event_base_loop(world->network.base, EVLOOP_ONCE);
        network_end_pass(&world->network);
    }
    return client->heard;
}

TEST(an_address_pays_for_its_lines_and_is_then_heard_one_at_a_time)
{
    struct world world;
    world_open(&world, (struct network_limits){.per_address = 10});
    world.config.limits.commands_per_second = 1;
    struct client *thinker = greeted(&world, arrive(&world, NULL));
    struct client *neighbour = greeted(&world, arrive(&world, NULL));
    struct budget *address = &world.network.peers->budget;
    int64_t before_ms = now_ms();
    say(thinker, "think\n");
    pass(&world);
    assert_false(budget_is_clear(address, before_ms + 4 * THINKING_US / MILLISECOND_US));

    budget_charge(address, COST_TIME_US, 10000000);
    say(neighbour, "a\nb\n");
    pass(&world);
    assert_string_equal(hear(neighbour), "a\n");
    assert_string_equal(hear_after_rest(&world, neighbour), "b\n");
    say(neighbour, "c\n");
    assert_string_equal(hear_after_rest(&world, neighbour), "c\n");
    assert_false(budget_check(address, COST_TIME_US, 0, NULL));
    world_close(&world);
}

TEST(unfinished_lines_count_against_the_buffers_and_are_given_back)
{
    static char part[60 * 1024];
    memset(part, 'x', sizeof part - 1);
    struct world world;
    world_open(&world, (struct network_limits){.line_bytes = sizeof part});
    world.config.limits.all_buffers_mb = 1;
    int refused = 0;
    for (int i = 0; i < 20; i++) {
        struct client *client = greeted(&world, arrive(&world, NULL));
        say(client, "admit\n");
        hear_next(&world, client);
        say(client, part);
        refused += strstr(hear_next(&world, client), "ERR limit :too much data") != NULL;
    }
    assert_int_equal(refused, 3);
    world_close(&world);
    assert_int_equal(world.budget.held[COST_BUFFER_BYTES], 0);
}

TEST(a_flood_of_handshakes_is_served_a_few_at_a_time)
{
    enum { ARRIVALS = 10 };
    struct world world;
    world_open(&world, (struct network_limits){0});
    struct client *player = greeted(&world, arrive_with_tls(&world));
    struct client *arrivals[ARRIVALS];
    for (int i = 0; i < ARRIVALS; i++)
        arrivals[i] = arrive_with_tls(&world);
    assert_served_at_once(&world, player);

    int answered = 0;
    for (int i = 0; i < ARRIVALS; i++)
        answered += recv(arrivals[i]->fd, &(char){0}, 1, MSG_PEEK) > 0;
    assert_in_range(answered, 1, 2);
    for (int i = 0; i < ARRIVALS; i++)
        greeted(&world, arrivals[i]);
    world_close(&world);
}

TEST(a_flood_of_key_updates_is_served_a_few_at_a_time)
{
    struct world world;
    world_open(&world, (struct network_limits){0});
    struct client *flooder = greeted(&world, arrive_with_tls(&world));
    struct client *player = greeted(&world, arrive_with_tls(&world));
    for (int i = 0; i < 20; i++) {
        assert_true(SSL_key_update(flooder->tls, SSL_KEY_UPDATE_NOT_REQUESTED));
        assert_int_equal(SSL_do_handshake(flooder->tls), 1);
    }
    say(flooder, "last\n");
    assert_served_at_once(&world, player);
    assert_string_equal(hear(flooder), "");
    assert_string_equal(hear_next(&world, flooder), "last\n");
    world_close(&world);
}

TEST(a_refusal_comes_inside_tls_and_takes_nobodys_place)
{
    struct world world;
    world_open(&world, (struct network_limits){.connections = 1});
    struct client *first = greeted(&world, arrive(&world, NULL));
    assert_contains(hear_next(&world, arrive_with_tls(&world)), "ERR limit :the server is full");
    shutdown(first->fd, SHUT_RDWR);
    pass(&world);
    pass(&world);
    greeted(&world, arrive_with_tls(&world));
    world_close(&world);
}

TEST(an_address_that_is_out_of_time_is_refused_without_a_handshake)
{
    struct world world;
    world_open(&world, (struct network_limits){.per_address = 1});
    world.config.limits.commands_per_second = 1;
    greeted(&world, arrive(&world, NULL));
    budget_charge(&world.network.peers->budget, COST_TIME_US, 10000000);
    assert_contains(hear(arrive(&world, world.server_tls)), "ERR limit :there are too many");
    world_close(&world);
}

TEST(the_refused_who_linger_are_bounded)
{
    struct world world;
    world_open(&world, (struct network_limits){.connections = 1});
    greeted(&world, arrive(&world, NULL));
    while (world.client_count < MOST_CLIENTS)
        assert_contains(hear_next(&world, arrive(&world, NULL)), "ERR limit :the server is full");
    assert_int_equal(world.network.refusals, 64);
    world_close(&world);
}

TEST(a_handshake_that_is_nonsense_or_cut_short_frees_its_place)
{
    struct world world;
    world_open(&world, (struct network_limits){0});
    say(arrive(&world, world.server_tls), "HELLO ann\n");
    shutdown(arrive(&world, world.server_tls)->fd, SHUT_WR);
    shutdown(arrive_with_tls(&world)->fd, SHUT_WR);
    for (int i = 0; i < ENOUGH_PASSES; i++)
        pass(&world);
    assert_int_equal(world.network.connections, 0);
    world_close(&world);
}

int main(void)
{
    signal(SIGPIPE, SIG_IGN);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_address_that_is_out_of_time_is_refused_without_a_handshake),
        cmocka_unit_test(an_address_pays_for_its_lines_and_is_then_heard_one_at_a_time),
        cmocka_unit_test(unfinished_lines_count_against_the_buffers_and_are_given_back),
        cmocka_unit_test(a_flood_of_lines_is_served_a_few_at_a_time),
        cmocka_unit_test(a_flood_of_handshakes_is_served_a_few_at_a_time),
        cmocka_unit_test(a_flood_of_key_updates_is_served_a_few_at_a_time),
        cmocka_unit_test(a_refusal_comes_inside_tls_and_takes_nobodys_place),
        cmocka_unit_test(the_refused_who_linger_are_bounded),
        cmocka_unit_test(a_handshake_that_is_nonsense_or_cut_short_frees_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

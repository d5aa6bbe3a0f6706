/* client/net on its own, with a loop of the test's and a real server. */
#include <event2/event.h>
#include <poll.h>
#include <signal.h>

#include "client/net/net.h"
#include "common/sys/now.h"
#include "tests/e2e/client/player.h"

struct client {
    struct test_server server;
    struct event_base *base;
    struct net net;
    struct buffer heard; /* a line for each completion and change, in order */
};

static void on_event(void *context, const struct message *event)
{
    (void)context;
    (void)event;
}

static void on_reply(void *context, const struct problem *refusal)
{
    struct client *client = context;
    if (refusal)
        buffer_printf(&client->heard, "unheard %s\n", ERROR_NAMES[refusal->code]);
}

static void on_change(void *context, enum net_change change, const struct problem *why)
{
    (void)why;
    struct client *client = context;
    buffer_add(&client->heard, change == NET_LOST ? "lost\n" : change == NET_BACK ? "back\n" : "");
}

static void on_done(void *context, struct reply *reply, const struct problem *failure)
{
    struct client *client = context;
    buffer_add(&client->heard, failure ? failure->text : "ok");
    while (reply && reply_take_row(reply, MESSAGE_ONLINE))
        buffer_add(&client->heard, " ONLINE");
    buffer_add(&client->heard, "\n");
}

static struct completion noted(struct client *client)
{
    return (struct completion){on_done, client};
}

/* None of it may have been heard before the loop runs. */
static void assert_heard(struct client *client, const char *expected)
{
    assert_string_equal(buffer_text(&client->heard), "");
    while (client->heard.length < strlen(expected))
        assert_int_equal(event_base_loop(client->base, EVLOOP_ONCE), 0);
    assert_string_equal(client->heard.bytes, expected);
    buffer_clear(&client->heard);
}

static void open_server(struct client *client)
{
    const struct destination there = {
        SERVER_REMOTE, .endpoint.address = {.host = "127.0.0.1", .port = client->server.port}};
    net_open(&client->net, &there, noted(client));
}

static void client_start(struct client *client)
{
    *client = (struct client){.server = server_start(NULL), .base = loop_new_for_any_file()};
    net_init(&client->net, client->base,
             (struct net_handler){client, on_event, on_reply, on_change},
             (struct login_handler){0});
    snprintf(client->net.login.wanted, NAME_BYTES, "ann");
    open_server(client);
    assert_heard(client, "ok\n");
}

static void client_stop(struct client *client)
{
    net_free(&client->net);
    event_base_free(client->base);
    buffer_free(&client->heard);
    server_stop(&client->server);
}

TEST(requests_that_are_out_together_each_get_their_own_reply_and_rows)
{
    struct client client;
    struct problem problem;
    client_start(&client);
    assert_true(net_request(&client.net, noted(&client), &problem, "WHO"));
    assert_true(net_request(&client.net, noted(&client), &problem, "LIST"));
    assert_true(net_request(&client.net, noted(&client), &problem, "WHO"));
    net_tell(&client.net, "WATCH 7");
    assert_heard(&client, "ok ONLINE\nok\nok ONLINE\nunheard no-lobby\n");
    client_stop(&client);
}

TEST(a_request_fails_with_its_link_and_none_is_taken_until_the_link_is_back)
{
    struct client client;
    struct problem problem;
    client_start(&client);
    server_halt(&client.server, SIGKILL);
    assert_true(net_request(&client.net, noted(&client), &problem, "WHO"));
    assert_heard(&client, "no reply came: the connection was closed\nlost\n");
    assert_false(net_request(&client.net, noted(&client), &problem, "WHO"));
    assert_contains(problem.text, "reconnecting");
    server_restart(&client.server, NULL);
    assert_heard(&client, "back\n");
    assert_string_equal(client.net.login.name, "ann");
    client_stop(&client);
}

TEST(leaving_lets_the_old_server_answer_first)
{
    struct client client;
    struct problem problem;
    client_start(&client);
    assert_true(net_request(&client.net, noted(&client), &problem, "WHO"));
    net_open(&client.net, &(struct destination){.kind = SERVER_NONE}, noted(&client));
    assert_heard(&client, "ok ONLINE\nok\n");
    assert_int_equal(client.net.presence, OFFLINE);
    client_stop(&client);
}

TEST(any_line_from_the_server_puts_off_the_deadline_for_its_answer)
{
    struct client client;
    client_start(&client);
    struct peer bob = peer_enter(client.server.port, "bob");
    peer_must(&bob, "CREATE");
    assert_true(net_request(&client.net, noted(&client), &(struct problem){0}, "JOIN 1"));
    assert_heard(&client, "ok\n");
    peer_must(&bob, "SAY 1 :still here");
    struct pollfd line = {.fd = client.net.link.transport.fd, .events = POLLIN};
    assert_int_equal(poll(&line, 1, PATIENCE_MS), 1);
    client.net.link.deadline_ms = now_ms();
    event_base_loop(client.base, EVLOOP_ONCE);
    assert_int_equal(client.net.presence, ONLINE);
    assert_true(client.net.link.deadline_ms > now_ms());
    peer_close(&bob);
    client_stop(&client);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(requests_that_are_out_together_each_get_their_own_reply_and_rows),
        HOME_TEST(a_request_fails_with_its_link_and_none_is_taken_until_the_link_is_back),
        HOME_TEST(leaving_lets_the_old_server_answer_first),
        HOME_TEST(any_line_from_the_server_puts_off_the_deadline_for_its_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

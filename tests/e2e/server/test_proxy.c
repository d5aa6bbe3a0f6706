/* server.proxy_socket. */
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/sys/unix_socket.h"
#include "tests/e2e/server/match.h"

#define BINARY "\r\n\r\n\0\r\nQUIT\n"
#define BYTES(literal)                                                                             \
    {                                                                                              \
        literal, sizeof(literal) - 1                                                               \
    }

struct header {
    const char *bytes;
    size_t length;
};

struct proxied {
    struct test_server server;
    struct path socket;
};

static void restart(struct proxied *proxied, const char *setting)
{
    struct buffer socket = {0};
    buffer_printf(&socket, "server.proxy_socket=%s", proxied->socket.text);
    server_restart(&proxied->server, ARGV(socket.bytes, setting));
    buffer_free(&socket);
}

static struct proxied start(const char *setting)
{
    struct proxied proxied = {.server = {.folder = scratch_make(), .address = "127.0.0.1:0"}};
    proxied.socket = path_join(&proxied.server.folder, "proxy");
    restart(&proxied, setting);
    return proxied;
}

static struct peer arrive(const struct proxied *proxied, struct header header)
{
    struct peer peer = {.fd = unix_socket_connect(proxied->socket.text)};
    assert_true(peer.fd >= 0);
    peer_send_bytes(&peer, header.bytes, header.length);
    return peer;
}

static struct peer arrive_from(const struct proxied *proxied, const char *host)
{
    struct peer peer = arrive(proxied, (struct header)BYTES("PROXY TCP4 "));
    peer_send(&peer, "%s 192.0.2.99 40000 5515\r", host);
    return peer;
}

static void assert_greeted(struct peer peer, const char *greeting)
{
    assert_contains(peer_read(&peer), greeting);
    peer_close(&peer);
}

TEST(both_versions_name_the_address_that_the_limits_count)
{
    static const struct header SAME[][2] = {
        {BYTES("PROXY TCP4 192.0.2.1 192.0.2.99 1 2\r\n"),
         BYTES(BINARY "\x21\x11\0\x10\xc0\0\2\1\xc0\0\2\x63\0\1\0\2\4\0\1?")},
        {BYTES(BINARY "\x21\x21\0\x24\x20\x01\x0d\xb8\0\0\0\0\0\0\0\0\0\0\0\1"
                      "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\1\0\2"),
         BYTES("PROXY TCP6 2001:db8::2 ::1 1 2\r\n")},
        {BYTES("PROXY UNKNOWN\r\n"), BYTES(BINARY "\x20\0\0\0")},
    };
    struct proxied proxied = start("limits.per_address=1");
    struct peer firsts[COUNT_OF(SAME)];
    for (int i = 0; i < COUNT_OF(SAME); i++) {
        firsts[i] = arrive(&proxied, SAME[i][0]);
        peer_must(&firsts[i], "HELLO player%d", i);
        assert_greeted(arrive(&proxied, SAME[i][1]), "too many connections from your address");
    }
    for (int i = 0; i < COUNT_OF(SAME); i++)
        peer_close(&firsts[i]);
    server_stop(&proxied.server);
}

TEST(the_header_is_required_there_and_believed_nowhere_else)
{
    static const struct header BAD[] = {
        BYTES("HELLO ann\n"),
        BYTES("PROXY \n"),
        BYTES("PROXY TCP4 192.0.2.1 192.0.2.99 1 2\n"),
        BYTES("PROXY TCP4 192.0.2.1 192.0.2.99 1\r\n"),
        BYTES("PROXY TCP4 192.0.2.1 192.0.2.99 1 65536\r\n"),
        BYTES("PROXY TCP4 192.0.2.1 192.0.2.99 1 2\0 3\r\n"),
        BYTES("PROXY TCP4 ::1 ::1 1 2\r\n"),
        BYTES(BINARY "\x31\x11\0\0"),
        BYTES(BINARY "\x21\x11\0\4\xc0\0\2\1"),
        BYTES(BINARY "\x21\x11\xff\xff"),
    };
    struct proxied proxied = start(NULL);
    struct peer silent = arrive(&proxied, (struct header)BYTES("PROX"));
    for (int i = 0; i < COUNT_OF(BAD); i++)
        assert_greeted(arrive(&proxied, BAD[i]), "must begin with a PROXY header");
    struct peer endless = arrive(&proxied, (struct header)BYTES("PROXY UNKNOWN"));
    peer_send(&endless, "%200s\r", "");
    assert_greeted(endless, "must begin with a PROXY header");

    struct peer direct = peer_connect(proxied.server.port);
    assert_error(peer_ask(&direct, "PROXY TCP4 192.0.2.1 192.0.2.99 1 2"), "unknown-command");
    peer_close(&direct);
    server_stop(&proxied.server);
    peer_close(&silent);
}

TEST(a_proxied_peer_is_encrypted_and_never_local)
{
    struct proxied proxied = start("admin.accounts=root");
    struct peer root = arrive_from(&proxied, "127.0.0.1");
    struct peer ann = arrive_from(&proxied, "192.0.2.1");
    peer_must(&root, "HELLO root");
    assert_contains(peer_ask(&root, "REGISTER :correct horse"), "the server's own machine");
    peer_must(&ann, "HELLO ann");
    peer_must(&ann, "REGISTER :correct horse");
    peer_close(&root);
    peer_close(&ann);
    server_stop(&proxied.server);
}

TEST(a_ban_follows_the_real_address_and_spares_the_others)
{
    struct proxied proxied = start("admin.accounts=root");
    struct peer root = peer_enter(proxied.server.port, "root");
    struct peer pest = arrive_from(&proxied, "127.0.0.1");
    peer_must(&root, "REGISTER :correct horse");
    peer_must(&pest, "HELLO pest");
    peer_must(&root, "BAN pest");
    struct peer again = arrive_from(&proxied, "127.0.0.1");
    struct peer other = arrive_from(&proxied, "192.0.2.1");
    struct peer local = peer_enter(proxied.server.port, "local");
    assert_error(peer_ask(&again, "HELLO innocent"), "denied");
    peer_must(&other, "HELLO other");
    struct peer *peers[] = {&root, &pest, &again, &other, &local};
    for (int i = 0; i < COUNT_OF(peers); i++)
        peer_close(peers[i]);
    server_stop(&proxied.server);
}

static void assert_not_taken(const struct proxied *proxied, const struct path *path)
{
    struct buffer setting = {0};
    buffer_printf(&setting, "server.proxy_socket=%s", path->text);
    struct path data = path_join(&proxied->server.folder, "second");
    static const char PROGRAM[] = PROGRAM_DIR "/fivelined";
    struct run_result second =
        process_run(ARGV(PROGRAM, "--config", "/dev/null", "--listen", "127.0.0.1:0", "--data",
                         data.text, "--set", setting.bytes),
                    "");
    assert_int_not_equal(second.status, 0);
    assert_contains(second.errors.bytes, "server.proxy_socket: cannot listen on");
    assert_int_equal(access(path->text, F_OK), 0);
    run_result_free(&second);
    buffer_free(&setting);
}

TEST(only_a_dead_servers_socket_is_replaced)
{
    struct proxied proxied = start(NULL);
    struct path file = scratch_write(&proxied.server.folder, "precious", "");
    assert_not_taken(&proxied, &proxied.socket);
    assert_not_taken(&proxied, &file);
    server_halt(&proxied.server, SIGKILL);
    restart(&proxied, NULL);
    assert_greeted(arrive_from(&proxied, "192.0.2.1"), "WELCOME");
    server_halt(&proxied.server, SIGTERM);
    assert_int_not_equal(access(proxied.socket.text, F_OK), 0);
    server_stop(&proxied.server);
}

TEST(a_silence_follows_a_guest_to_a_new_name_until_it_is_lifted)
{
    struct proxied proxied = start("admin.accounts=root");
    struct peer root = peer_enter(proxied.server.port, "root");
    struct peer eve = arrive_from(&proxied, "192.0.2.1");
    struct peer classmate = arrive_from(&proxied, "192.0.2.1");
    struct peer alias = arrive_from(&proxied, "192.0.2.1");
    peer_must(&root, "REGISTER :x");
    peer_must(&eve, "HELLO eve");
    peer_must(&classmate, "HELLO cat");
    assert_string_equal(peer_must(&root, "SILENCE eve"),
                        "OK name=eve found=guest address=192.0.2.1");
    peer_must(&classmate, "CREATE");
    peer_must(&classmate, "SAY 1 :hello");
    peer_must(&alias, "HELLO eva");
    peer_must(&alias, "WATCH 1");
    assert_error(peer_ask(&alias, "SAY 1 :me again"), "denied");
    assert_error(peer_ask(&alias, "REGISTER :y"), "denied");
    peer_must(&root, "UNSILENCE eve");
    peer_must(&alias, "SAY 1 :thanks");
    peer_close(&root);
    peer_close(&eve);
    peer_close(&classmate);
    peer_close(&alias);
    server_stop(&proxied.server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_versions_name_the_address_that_the_limits_count),
        cmocka_unit_test(the_header_is_required_there_and_believed_nowhere_else),
        cmocka_unit_test(a_proxied_peer_is_encrypted_and_never_local),
        cmocka_unit_test(a_ban_follows_the_real_address_and_spares_the_others),
        cmocka_unit_test(only_a_dead_servers_socket_is_replaced),
        cmocka_unit_test(a_silence_follows_a_guest_to_a_new_name_until_it_is_lifted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

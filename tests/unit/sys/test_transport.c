/* Both ends of a connection over loopback. */
#include <netinet/in.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

#include "common/sys/socket.h"
#include "common/sys/transport.h"
#include "tests/support/certificate.h"
#include "tests/support/test.h"

struct ends {
    struct transport client;
    struct transport server;
};

static void await_input(int fd)
{
    assert_int_equal(poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, PATIENCE_MS), 1);
}

static struct ends connect_ends(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct sockaddr *name = (struct sockaddr *)&address;
    int listening_fd = socket_open(AF_INET, SOCK_STREAM);
    assert_int_equal(bind(listening_fd, name, sizeof address), 0);
    assert_int_equal(listen(listening_fd, 1), 0);
    getsockname(listening_fd, name, &(socklen_t){sizeof address});
    struct ends ends = {.client.fd = socket_open(AF_INET, SOCK_STREAM)};
    (void)connect(ends.client.fd, name, sizeof address);
    await_input(listening_fd);
    struct sockaddr_storage peer;
    ends.server.fd = socket_accept(listening_fd, &peer);
    assert_int_equal(peer.ss_family, AF_INET);
    close(listening_fd);
    return ends;
}

static void close_ends(struct ends *ends)
{
    transport_close(&ends->client);
    transport_close(&ends->server);
}

static bool secure(struct ends *ends, SSL_CTX *context, const char *fingerprint,
                   struct problem *problem)
{
    transport_start_server_tls(&ends->server, context);
    assert_true(transport_start_client_tls(&ends->client, "127.0.0.1", fingerprint));
    while (ends->server.is_handshaking) {
        if (ends->client.is_handshaking &&
            transport_client_handshake(&ends->client, fingerprint, problem) == TRANSPORT_BROKEN)
            return false;
        assert_int_not_equal(transport_server_handshake(&ends->server), TRANSPORT_BROKEN);
    }
    return true;
}

static void assert_carries_bytes_and_their_end(struct ends *ends)
{
    char bytes[TRANSPORT_READ_BYTES];
    assert_int_equal(transport_read(&ends->server, bytes), TRANSPORT_WANTS_READ);
    assert_int_equal(transport_write(&ends->client, "PING", 4), 4);
    await_input(ends->server.fd);
    assert_int_equal(transport_read(&ends->server, bytes), 4);
    assert_memory_equal(bytes, "PING", 4);
    transport_end_output(&ends->client);
    await_input(ends->server.fd);
    assert_int_equal(transport_read(&ends->server, bytes), TRANSPORT_ENDED);
}

TEST(bytes_pass_in_the_clear)
{
    struct ends ends = connect_ends();
    assert_carries_bytes_and_their_end(&ends);
    close_ends(&ends);
}

TEST(an_unknown_certificate_passes_only_with_its_own_fingerprint)
{
    struct path folder = scratch_make();
    struct certificate made = certificate_make(&folder, "/CN=test");
    struct problem problem;
    SSL_CTX *context = tls_load_context(made.path.text, made.key_path.text, &problem);
    assert_non_null(context);

    struct ends ends = connect_ends();
    assert_false(secure(&ends, context, "", &problem));
    assert_contains(problem.text, "not trusted");
    assert_true(ends.client.is_handshaking);
    close_ends(&ends);

    char fingerprint[FINGERPRINT_BYTES];
    assert_true(tls_parse_fingerprint(strrchr(problem.text, ' ') + 1, fingerprint, &problem));
    ends = connect_ends();
    assert_true(secure(&ends, context, fingerprint, &problem));
    assert_carries_bytes_and_their_end(&ends);
    close_ends(&ends);

    fingerprint[0] = fingerprint[0] == '0' ? '1' : '0';
    ends = connect_ends();
    assert_false(secure(&ends, context, fingerprint, &problem));
    assert_contains(problem.text, "another fingerprint");
    close_ends(&ends);
    tls_free_context(context);
    scratch_remove(&folder);
}

int main(void)
{
    signal(SIGPIPE, SIG_IGN);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_pass_in_the_clear),
        cmocka_unit_test(an_unknown_certificate_passes_only_with_its_own_fingerprint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

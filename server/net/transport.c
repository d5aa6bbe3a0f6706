#include "server/net/transport.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <string.h>
#include <unistd.h>

/* Together these find a dead link within a minute, without the client having to answer anything. */
enum {
    KEEPALIVE_IDLE_SECONDS = 20,
    KEEPALIVE_INTERVAL_SECONDS = 5,
    UNACKNOWLEDGED_MS = 35000,
};

enum { MAX_WRITE_BYTES = 256 * 1024, MS_US = 1000 };

static void set_option(int fd, int level, int name, int value)
{
    setsockopt(fd, level, name, &value, sizeof value);
}

struct transport transport_open(int fd, SSL_CTX *tls)
{
    set_option(fd, IPPROTO_TCP, TCP_NODELAY, 1);
    set_option(fd, SOL_SOCKET, SO_KEEPALIVE, 1);
    set_option(fd, IPPROTO_TCP, TCP_KEEPIDLE, KEEPALIVE_IDLE_SECONDS);
    set_option(fd, IPPROTO_TCP, TCP_KEEPINTVL, KEEPALIVE_INTERVAL_SECONDS);
    set_option(fd, IPPROTO_TCP, TCP_USER_TIMEOUT, UNACKNOWLEDGED_MS);
    struct transport transport = {.fd = fd, .is_shaking_hands = tls != NULL};
    if (!tls)
        return transport;
    transport.tls = SSL_new(tls);
    if (!transport.tls || !SSL_set_fd(transport.tls, fd))
        abort(); /* out of memory; never carry on in the clear */
    SSL_set_accept_state(transport.tls);
    return transport;
}

static int plain_result(ssize_t result, int when_blocked)
{
    if (result >= 0)
        return (int)result;
    return errno == EAGAIN || errno == EINTR ? when_blocked : TRANSPORT_BROKEN;
}

static int tls_result(SSL *tls, int result)
{
    int error = SSL_get_error(tls, result);
    ERR_clear_error();
    switch (error) {
    case SSL_ERROR_NONE:
        return result;
    case SSL_ERROR_WANT_READ:
        return TRANSPORT_WANTS_READ;
    case SSL_ERROR_WANT_WRITE:
        return TRANSPORT_WANTS_WRITE;
    case SSL_ERROR_ZERO_RETURN:
        return TRANSPORT_ENDED;
    default:
        return TRANSPORT_BROKEN;
    }
}

int transport_shake_hands(struct transport *transport)
{
    int result = tls_result(transport->tls, SSL_do_handshake(transport->tls));
    transport->is_shaking_hands = result <= 0;
    return result == TRANSPORT_ENDED ? TRANSPORT_BROKEN : result;
}

int transport_read(struct transport *transport, char bytes[TRANSPORT_READ_BYTES])
{
    if (transport->tls)
        return tls_result(transport->tls, SSL_read(transport->tls, bytes, TRANSPORT_READ_BYTES));
    return plain_result(recv(transport->fd, bytes, TRANSPORT_READ_BYTES, 0), TRANSPORT_WANTS_READ);
}

int transport_write(struct transport *transport, const char *bytes, size_t length)
{
    if (length > MAX_WRITE_BYTES)
        length = MAX_WRITE_BYTES;
    if (transport->tls)
        return tls_result(transport->tls, SSL_write(transport->tls, bytes, (int)length));
    return plain_result(send(transport->fd, bytes, length, MSG_NOSIGNAL), TRANSPORT_WANTS_WRITE);
}

void transport_end_output(struct transport *transport)
{
    if (transport->tls) {
        SSL_shutdown(transport->tls);
        ERR_clear_error();
    }
    shutdown(transport->fd, SHUT_WR);
}

void transport_close(struct transport *transport)
{
    SSL_free(transport->tls);
    close(transport->fd);
}

int transport_round_trip_ms(const struct transport *transport)
{
    struct tcp_info info = {0};
    getsockopt(transport->fd, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    return (int)(info.tcpi_rtt / MS_US);
}

static SSL_CTX *cannot_use(SSL_CTX *tls, const char *what, const char *path,
                           struct problem *problem)
{
    unsigned long error = ERR_peek_error();
    const char *reason =
        ERR_SYSTEM_ERROR(error) ? strerror(ERR_GET_REASON(error)) : ERR_reason_error_string(error);
    problem_describe(problem, ERROR_BAD_OPTION, "cannot use %s as a PEM %s: %s", path, what,
                     reason ? reason : "unknown error");
    ERR_clear_error();
    SSL_CTX_free(tls);
    return NULL;
}

SSL_CTX *tls_load(const char *certificate_path, const char *key_path, struct problem *problem)
{
    SSL_CTX *tls = SSL_CTX_new(TLS_server_method());
    if (!tls || !SSL_CTX_use_certificate_chain_file(tls, certificate_path))
        return cannot_use(tls, "certificate", certificate_path, problem);
    /* An empty passphrase, or OpenSSL would stop the server to ask for one. */
    SSL_CTX_set_default_passwd_cb_userdata(tls, "");
    if (!SSL_CTX_use_PrivateKey_file(tls, key_path, SSL_FILETYPE_PEM) ||
        !SSL_CTX_check_private_key(tls))
        return cannot_use(tls, "key for that certificate", key_path, problem);
    SSL_CTX_set_min_proto_version(tls, TLS1_2_VERSION);
    SSL_CTX_set_options(tls, SSL_OP_NO_RENEGOTIATION | SSL_OP_IGNORE_UNEXPECTED_EOF);
    SSL_CTX_set_mode(tls, SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER |
                              SSL_MODE_RELEASE_BUFFERS);
    /* Or one read would go on for as long as a client sent key updates. */
    SSL_CTX_clear_mode(tls, SSL_MODE_AUTO_RETRY);
    SSL_CTX_set_session_cache_mode(tls, SSL_SESS_CACHE_OFF);
    return tls;
}

void tls_context_free(SSL_CTX *tls)
{
    SSL_CTX_free(tls);
}

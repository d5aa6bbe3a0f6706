#include "common/sys/transport.h"

#include <errno.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/sys/socket.h"

enum { MAX_WRITE_BYTES = 256 * 1024 };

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

void transport_start_server_tls(struct transport *transport, SSL_CTX *context)
{
    transport->tls = tls_new_server(context, transport->fd);
    if (!transport->tls)
        memory_exhausted(); /* never carry on in the clear */
    transport->is_handshaking = true;
}

bool transport_start_client_tls(struct transport *transport, const char *host,
                                const char *fingerprint)
{
    transport->tls = tls_new_client(transport->fd, host, fingerprint);
    transport->is_handshaking = true;
    ERR_clear_error(); /* or the handshake would take them for its own */
    return transport->tls != NULL;
}

static int handshake(SSL *tls)
{
    int result = tls_result(tls, SSL_do_handshake(tls));
    return result == TRANSPORT_ENDED ? TRANSPORT_BROKEN : result;
}

int transport_server_handshake(struct transport *transport)
{
    int result = handshake(transport->tls);
    transport->is_handshaking = result < 0;
    return result;
}

int transport_client_handshake(struct transport *transport, const char *fingerprint,
                               struct problem *problem)
{
    int result = handshake(transport->tls);
    if (result == TRANSPORT_BROKEN)
        problem_describe(problem, ERROR_NOT_FOUND,
                         "the TLS handshake failed, so that may not be the server's TLS port");
    if (result > 0 && !tls_check_server(transport->tls, fingerprint, problem))
        result = TRANSPORT_BROKEN;
    transport->is_handshaking = result < 0;
    return result;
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
    return plain_result(socket_send(transport->fd, bytes, length), TRANSPORT_WANTS_WRITE);
}

bool transport_wants_write(const struct transport *transport)
{
    return transport->tls && SSL_want_write(transport->tls);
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

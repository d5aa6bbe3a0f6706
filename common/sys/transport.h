/* A non-blocking socket, with or without TLS, for the server and the client. With TLS, a write can
 * raise SIGPIPE, which the program must ignore. */
#pragma once

#include <stddef.h>

#include "common/sys/tls.h"

/* Starts as {.fd = fd}, in the clear, and owns the socket from then on. */
struct transport {
    int fd;
    bool is_handshaking; /* until that is over, nothing may be read or written */
    SSL *tls;            /* NULL in the clear */
};

/* A count of bytes, or one of these. With TLS, a read may have to write and a write to read. */
enum {
    TRANSPORT_ENDED = 0,
    TRANSPORT_WANTS_READ = -1,
    TRANSPORT_WANTS_WRITE = -2,
    TRANSPORT_BROKEN = -3,
};

/* A read of this size leaves nothing behind in TLS's buffer, where the event loop cannot see it. */
enum { TRANSPORT_READ_BYTES = 16 * 1024 };

void transport_start_server_tls(struct transport *transport, SSL_CTX *context);

/* Takes the handshake as far as it can go, which may cost a millisecond. Positive once it is over,
 * and never TRANSPORT_ENDED. */
int transport_server_handshake(struct transport *transport);

/* The server's certificate must have this fingerprint or, if that is empty, be trusted and name the
 * host. An empty host is localhost. */
bool transport_start_client_tls(struct transport *transport, const char *host,
                                const char *fingerprint);

/* As the server's, and positive only once the server has proved who it is. TRANSPORT_BROKEN comes
 * with a problem. */
int transport_client_handshake(struct transport *transport, const char *fingerprint,
                               struct problem *problem);

int transport_read(struct transport *transport, char bytes[TRANSPORT_READ_BYTES]);
int transport_write(struct transport *transport, const char *bytes, size_t length);

/* Whether TLS is waiting for room to write, even if the caller has nothing to send. */
bool transport_wants_write(const struct transport *transport);

void transport_end_output(struct transport *transport);
void transport_close(struct transport *transport);

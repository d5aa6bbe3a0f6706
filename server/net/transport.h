/* A non-blocking socket, with or without TLS. */
#pragma once

#include <stddef.h>

#include "common/base/problem.h"

typedef struct ssl_ctx_st SSL_CTX;

struct transport {
    int fd;
    bool is_shaking_hands; /* until it has, nothing may be read or written */
    struct ssl_st *tls;    /* NULL in the clear */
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

/* Takes the socket over. tls may be NULL. */
struct transport transport_open(int fd, SSL_CTX *tls);

/* Takes the handshake as far as it can go, which may cost a millisecond. Positive once it is over.
 */
int transport_shake_hands(struct transport *transport);

int transport_read(struct transport *transport, char bytes[TRANSPORT_READ_BYTES]);
int transport_write(struct transport *transport, const char *bytes, size_t length);
void transport_end_output(struct transport *transport);
void transport_close(struct transport *transport);

/* As the kernel measures it from acknowledgements, which a client cannot simply claim. */
int transport_round_trip_ms(const struct transport *transport);

/* Reads PEM files. Connections keep what they need, so a context can be freed at any time. */
SSL_CTX *tls_load(const char *certificate_path, const char *key_path, struct problem *problem);
void tls_context_free(SSL_CTX *tls);

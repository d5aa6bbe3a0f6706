/* All the connections, and the work that is put off to the end of each pass of the event loop. */
#pragma once

#include <stddef.h>

#include "common/sys/transport.h"
#include "server/config/config.h"
#include "server/net/meter.h"
#include "server/net/peer_address.h"

struct connection;
struct event_base;

/* None of these is called from inside a connection_ function, so an owner is never re-entered. */
struct network_handlers {
    void *(*opened)(void *context, struct connection *connection); /* returns its owner */
    void (*line)(void *owner, char *bytes, size_t length); /* bytes[length] may be overwritten */
    void (*closed)(void *owner); /* the connection must not be used again */
    void *context;
    struct budget *budget; /* the server's */
    struct meter *meter;
};

/* A connection waits in each of these at most once. */
enum queue {
    QUEUE_ALL,
    QUEUE_HANDSHAKE, /* can take TLS's handshake further */
    QUEUE_INPUT,     /* may have lines to hand over */
    QUEUE_PROMPT,    /* has output for a player, or a reply */
    QUEUE_BULK,      /* has output that is served a slice at a time */
    QUEUE_LEAVING,   /* its owner is to be told, or it is to be freed */
    QUEUE_COUNT
};

struct network {
    struct event_base *base;
    const struct network_limits *limits;
    struct network_handlers handlers;
    struct peer_address *peers;
    struct connection *queues[QUEUE_COUNT];
    int connections;
    int refusals; /* connections that are being told why they cannot stay */
    int64_t refused_total;
    int64_t dropped_slow_total;
};

/* Takes over an accepted socket, or refuses it if a limit is reached. tls may be NULL. */
void network_accept(struct network *network, int fd, const struct sockaddr_storage *address,
                    SSL_CTX *tls);

/* The same, for one that a proxy carries from that address. */
void network_accept_proxied(struct network *network, int fd,
                            const struct sockaddr_storage *address);

/* Closes it as any other, so that the reason comes inside TLS, and no reset overtakes it. */
void network_refuse(struct network *network, int fd, SSL_CTX *tls, const char *why);

/* Closes the socket before it returns, having said why in the clear if that took no waiting. */
void network_refuse_at_once(struct network *network, int fd, const char *why);

/* Hands over lines, writes output and frees what has closed. True if there is more to do at once,
 * so that the next pass must not wait. */
bool network_end_pass(struct network *network);

/* Says BYE to everyone, writes what can be written without waiting, and frees the connections. */
void network_shut_down(struct network *network, bool is_hosted);

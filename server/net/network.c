#include "server/net/network.h"

#include <unistd.h>

#include "common/sys/now.h"
#include "common/sys/socket.h"
#include "server/net/connection_state.h"

/* A write takes some 10 µs, so a slice keeps players waiting for well under a millisecond. */
enum { BULK_SLICE = 64 };

/* A handshake takes as long as a hundred writes. Those of the admitted are limited by their
 * arrivals, and those of the refused are charged to their address. */
enum { HANDSHAKE_SLICE = 2, HANDSHAKE_US = 1000 };

enum { MAX_REFUSALS = 64 };

/* Or the kernel would hold megabytes for each client that does not read, where no limit sees them.
 */
enum { KERNEL_UNSENT_BYTES = 128 * 1024 };

/* Finds a dead link without the client having to answer anything. The first write to one starts the
 * timeout again, so it can take twice that. */
static const struct keepalive KEEPALIVE = {
    .idle_seconds = 20, .interval_seconds = 5, .timeout_ms = 35000};

static struct transport open_transport(int fd, SSL_CTX *tls)
{
    struct transport transport = {.fd = fd};
    socket_tune(fd, KEEPALIVE);
    socket_limit_unsent(fd, KERNEL_UNSENT_BYTES);
    if (tls)
        transport_start_server_tls(&transport, tls);
    return transport;
}

static struct message refusal(struct network *network, const char *why)
{
    network->refused_total++;
    return message_error(ERROR_LIMIT, why);
}

void network_refuse_at_once(struct network *network, int fd, const char *why)
{
    struct message message = refusal(network, why);
    struct buffer line = {0};
    message_write(&line, &message);
    socket_send(fd, line.bytes, line.length);
    buffer_free(&line);
    close(fd);
}

void network_refuse(struct network *network, int fd, SSL_CTX *tls, const char *why)
{
    if (network->refusals >= MAX_REFUSALS) {
        network_refuse_at_once(network, fd, why);
        return;
    }
    struct message message = refusal(network, why);
    connection_close(connection_new(network, open_transport(fd, tls), NULL), &message);
}

/* NULL, or why not. */
static const char *take_place(const struct network *network, struct peer_address *peer)
{
    const struct network_limits *limits = network->limits;
    if (limit_is_reached(network->connections, limits->connections))
        return "the server is full; try again later";
    if (limit_is_reached(peer->connections, limits->per_address))
        return "there are too many connections from your address";
    struct rate rate = {limits->arrivals_per_minute, MINUTE_MS};
    if (limits->per_address > 0 && !rate_limit_take(&peer->arrivals, rate, now_ms()))
        return "your address connects too often; try again in a moment";
    return NULL;
}

static void admit(struct network *network, int fd, struct peer_address *peer, SSL_CTX *tls,
                  bool is_proxied)
{
    if (!peer->budget.parent)
        peer->budget = budget_within(network->handlers.budget);
    const char *why_not = take_place(network, peer);
    if (why_not && tls && !budget_take(&peer->budget, COST_TIME_US, HANDSHAKE_US, NULL)) {
        network_refuse_at_once(network, fd, why_not);
        return;
    }
    if (why_not) {
        network_refuse(network, fd, tls, why_not);
        return;
    }
    struct connection *connection = connection_new(network, open_transport(fd, tls), peer);
    connection->is_proxied = is_proxied;
    connection->owner = network->handlers.opened(network->handlers.context, connection);
}

void network_accept(struct network *network, int fd, const struct sockaddr_storage *address,
                    SSL_CTX *tls)
{
    admit(network, fd, peer_address_of(&network->peers, address), tls, false);
}

void network_accept_proxied(struct network *network, int fd, const struct sockaddr_storage *address)
{
    admit(network, fd, peer_address_of_proxied(&network->peers, address), NULL, true);
}

/* Only those that wait now: one that queues itself again has its turn in the next pass. */
static void serve_input(struct network *network)
{
    struct connection *first = network->queues[QUEUE_INPUT];
    struct connection *last = first ? first->links[QUEUE_INPUT].prev : NULL;
    for (struct connection *connection = NULL; connection != last;) {
        connection = network->queues[QUEUE_INPUT];
        connection_dequeue(connection, QUEUE_INPUT);
        connection_serve_input(connection);
    }
}

static void finish_closing(struct network *network)
{
    for (struct connection *connection; (connection = network->queues[QUEUE_LEAVING]);) {
        connection_dequeue(connection, QUEUE_LEAVING);
        if (connection->owner)
            network->handlers.closed(connection->owner);
        connection->owner = NULL;
        if (connection->phase == CONNECTION_DEAD)
            connection_free(connection);
    }
}

bool network_end_pass(struct network *network)
{
    struct connection **queues = network->queues;
    serve_input(network);
    finish_closing(network);
    while (queues[QUEUE_PROMPT])
        connection_flush(queues[QUEUE_PROMPT]);
    for (int i = 0; i < BULK_SLICE && queues[QUEUE_BULK]; i++)
        connection_flush(queues[QUEUE_BULK]);
    for (int i = 0; i < HANDSHAKE_SLICE && queues[QUEUE_HANDSHAKE]; i++)
        connection_handshake(queues[QUEUE_HANDSHAKE]);
    for (enum queue queue = QUEUE_ALL + 1; queue < QUEUE_COUNT; queue++)
        if (queues[queue])
            return true;
    return false;
}

void network_shut_down(struct network *network, bool is_hosted)
{
    struct connection *connection = network->queues[QUEUE_ALL];
    for (; connection; connection = connection->links[QUEUE_ALL].next) {
        connection_close(connection,
                         &(struct message){MESSAGE_BYE, .bye_reason.index = BYE_SHUTDOWN,
                                           .is_hosted = is_hosted});
        connection_flush(connection);
        connection->phase = CONNECTION_DEAD;
        connection_enqueue(connection, QUEUE_LEAVING);
    }
    finish_closing(network);
}

#include "server/net/network.h"

#include <unistd.h>

#include "server/net/connection_state.h"

/* A write takes some 10 µs, so a slice keeps players waiting for well under a millisecond. */
enum { AUDIENCE_SLICE = 64 };

void network_refuse(struct network *network, int fd, const char *why)
{
    struct buffer line = {0};
    buffer_printf(&line, "ERR limit :%s\n", why);
    send(fd, line.bytes, line.length, MSG_DONTWAIT | MSG_NOSIGNAL);
    buffer_free(&line);
    close(fd);
    network->refused_total++;
}

static bool has_reached(int count, int limit)
{
    return limit > 0 && count >= limit;
}

void network_accept(struct network *network, int fd, const struct sockaddr_storage *address,
                    SSL_CTX *tls)
{
    if (has_reached(network->connections, network->limits->connections)) {
        network_refuse(network, fd, "the server is full; try again later");
        return;
    }
    struct origin *origin = origin_of(&network->origins, address);
    if (has_reached(origin->connections, network->limits->per_address)) {
        network_refuse(network, fd, "there are too many connections from your address");
        return;
    }
    struct connection *connection = connection_new(network, transport_open(fd, tls), origin);
    connection->owner = network->handlers.opened(network->handlers.context, connection);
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

static void see_off_leavers(struct network *network)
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
    see_off_leavers(network);
    while (queues[QUEUE_PROMPT])
        connection_flush(queues[QUEUE_PROMPT]);
    for (int i = 0; i < AUDIENCE_SLICE && queues[QUEUE_AUDIENCE]; i++)
        connection_flush(queues[QUEUE_AUDIENCE]);
    return queues[QUEUE_INPUT] || queues[QUEUE_AUDIENCE] || queues[QUEUE_LEAVING];
}

void network_shut_down(struct network *network)
{
    struct connection *connection = network->queues[QUEUE_ALL];
    for (; connection; connection = connection->links[QUEUE_ALL].next) {
        connection_close(connection, "BYE reason=shutdown\n");
        connection_flush(connection);
        connection->phase = CONNECTION_DEAD;
        connection_enqueue(connection, QUEUE_LEAVING);
    }
    see_off_leavers(network);
}

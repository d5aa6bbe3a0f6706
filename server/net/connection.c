#include "server/net/connection_state.h"

#include <utlist.h>

#include "common/base/memory.h"
#include "common/sys/loop.h"
#include "common/sys/now.h"

enum {
    CLOSING_MS = 5000,
    READ_AHEAD_BYTES = 4 * KB,
    SMALL_BUFFER_BYTES = 32 * KB, /* any page fits; so much is allowed even past the budget */
};

static bool is_queued(const struct connection *connection, enum queue queue)
{
    return connection->links[queue].prev;
}

void connection_enqueue(struct connection *connection, enum queue queue)
{
    if (!is_queued(connection, queue))
        DL_APPEND2(connection->network->queues[queue], connection, links[queue].prev,
                   links[queue].next);
}

void connection_dequeue(struct connection *connection, enum queue queue)
{
    if (is_queued(connection, queue))
        DL_DELETE2(connection->network->queues[queue], connection, links[queue].prev,
                   links[queue].next);
    connection->links[queue].prev = NULL;
}

void connection_mark_dead(struct connection *connection)
{
    connection->phase = CONNECTION_DEAD;
    connection_enqueue(connection, QUEUE_LEAVING);
}

void connection_charge_buffers(struct connection *connection)
{
    size_t bytes = connection->input.length + connection->output.length;
    budget_charge(&connection->budget, COST_BUFFER_BYTES,
                  (int64_t)bytes - (int64_t)connection->charged_bytes);
    connection->charged_bytes = bytes;
}

bool connection_check_buffer_may_grow(const struct connection *connection,
                                      const struct buffer *buffer, size_t extra,
                                      struct problem *problem)
{
    return buffer->length + extra <= SMALL_BUFFER_BYTES ||
           budget_check(&connection->budget, COST_BUFFER_BYTES, (int64_t)extra, problem);
}

/* Input that cannot be served yet is left with the kernel, which slows the sender down. */
void connection_update_reading(struct connection *connection)
{
    bool wanted = !connection->input_ended && !connection->rest &&
                  !is_queued(connection, QUEUE_HANDSHAKE) &&
                  (connection->phase != CONNECTION_OPEN ||
                   connection->input.length - connection->scanned_bytes < READ_AHEAD_BYTES);
    if (wanted && !connection->reading)
        event_add(connection->readable, NULL);
    if (!wanted && connection->reading)
        event_del(connection->readable);
    connection->reading = wanted;
}

static void queue_handshake(struct connection *connection)
{
    connection_enqueue(connection, QUEUE_HANDSHAKE);
    connection_update_reading(connection);
}

static void on_writable(evutil_socket_t fd, short what, void *argument)
{
    (void)fd;
    struct connection *connection = argument;
    if (connection->transport.is_handshaking)
        queue_handshake(connection);
    connection_enqueue(connection, QUEUE_BULK);
    if (connection->transport.tls && connection->reading)
        event_active(connection->readable, what, 0);
}

void connection_await_writable(struct connection *connection)
{
    if (!connection->writable)
        connection->writable = event_new(connection->network->base, connection->transport.fd,
                                         EV_WRITE, on_writable, connection);
    event_add(connection->writable, NULL);
}

static void on_readable(evutil_socket_t fd, short what, void *argument)
{
    (void)fd;
    (void)what;
    struct connection *connection = argument;
    if (connection->transport.is_handshaking)
        queue_handshake(connection);
    else
        connection_read(connection);
}

void connection_handshake(struct connection *connection)
{
    connection_dequeue(connection, QUEUE_HANDSHAKE);
    int result = transport_server_handshake(&connection->transport);
    if (result > 0)
        connection_enqueue(connection, QUEUE_PROMPT);
    if (result == TRANSPORT_WANTS_WRITE)
        connection_await_writable(connection);
    if (result == TRANSPORT_BROKEN)
        connection_mark_dead(connection);
    connection_update_reading(connection);
}

static void on_deadline(evutil_socket_t fd, short what, void *argument)
{
    (void)fd;
    (void)what;
    struct connection *connection = argument;
    struct message late = message_error(ERROR_LIMIT, "you took too long to say HELLO");
    if (connection->phase == CONNECTION_OPEN)
        connection_close(connection, &late);
    else
        connection_mark_dead(connection);
}

static void set_deadline(struct connection *connection, int64_t delay_ms)
{
    if (!connection->deadline)
        connection->deadline = evtimer_new(connection->network->base, on_deadline, connection);
    timer_start(connection->deadline, delay_ms);
}

static void count(const struct connection *connection, int change)
{
    if (!connection->peer) {
        connection->network->refusals += change;
        return;
    }
    connection->network->connections += change;
    connection->peer->connections += change;
}

struct connection *connection_new(struct network *network, struct transport transport,
                                  struct peer_address *peer)
{
    struct connection *connection = memory_alloc(1, sizeof *connection);
    connection->network = network;
    connection->peer = peer;
    connection->budget = budget_within(peer ? &peer->budget : network->handlers.budget);
    connection->transport = transport;
    connection->readable =
        event_new(network->base, transport.fd, EV_READ | EV_PERSIST, on_readable, connection);
    connection_update_reading(connection);
    if (network->limits->hello_seconds > 0)
        set_deadline(connection, (int64_t)network->limits->hello_seconds * SECOND_MS);
    connection_enqueue(connection, QUEUE_ALL);
    count(connection, 1);
    return connection;
}

void connection_free(struct connection *connection)
{
    for (enum queue queue = 0; queue < QUEUE_COUNT; queue++)
        connection_dequeue(connection, queue);
    count(connection, -1);
    event_free(connection->readable);
    if (connection->writable)
        event_free(connection->writable);
    if (connection->deadline)
        event_free(connection->deadline);
    if (connection->rest)
        event_free(connection->rest);
    transport_close(&connection->transport);
    buffer_free(&connection->input);
    buffer_free(&connection->output);
    connection_charge_buffers(connection);
    free(connection);
}

void connection_admit(struct connection *connection)
{
    connection->admitted = true;
    if (connection->phase == CONNECTION_OPEN && connection->deadline) {
        event_free(connection->deadline);
        connection->deadline = NULL;
    }
}

void connection_close(struct connection *connection, const struct message *last)
{
    if (connection->phase != CONNECTION_OPEN)
        return;
    if (last)
        message_write(&connection->output, last);
    connection_charge_buffers(connection);
    connection->phase = CONNECTION_CLOSING;
    connection_enqueue(connection, QUEUE_PROMPT);
    connection_enqueue(connection, QUEUE_LEAVING);
    set_deadline(connection, CLOSING_MS);
    connection_update_reading(connection);
}

bool connection_is_encrypted(const struct connection *connection)
{
    return connection->transport.tls || connection->is_proxied;
}

struct peer_address *connection_peer(const struct connection *connection)
{
    return connection->peer;
}

struct budget *connection_budget(struct connection *connection)
{
    return &connection->budget;
}

const struct transport *connection_transport(const struct connection *connection)
{
    return &connection->transport;
}

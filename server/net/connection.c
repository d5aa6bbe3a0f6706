#include "server/net/connection_state.h"

#include <utlist.h>

#include "common/base/memory.h"
#include "common/protocol/protocol.h"
#include "common/sys/loop.h"
#include "common/sys/now.h"
#include "server/runtime/log.h"

enum {
    LINES_PER_PASS = 16, /* so that one flooding client does not delay the others */
    CLOSING_MS = 5000,
    KB = 1024,
    READ_AHEAD_BYTES = 4 * KB,
    SMALL_BUFFER_BYTES = 32 * KB, /* any page fits; so much is allowed even past the budget */
    SYSTEM_CALL_US = 10,          /* what is charged for a read or a write */
    REST_MS_PER_CONNECTION = 4,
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

static void mark_dead(struct connection *connection)
{
    connection->phase = CONNECTION_DEAD;
    connection_enqueue(connection, QUEUE_LEAVING);
}

static size_t unsent_bytes(const struct connection *connection)
{
    return connection->output.length - connection->written_bytes;
}

static void charge_buffers(struct connection *connection)
{
    size_t bytes = connection->input.length + connection->output.length;
    budget_charge(&connection->budget, COST_BUFFER_BYTES,
                  (int64_t)bytes - (int64_t)connection->charged_bytes);
    connection->charged_bytes = bytes;
}

static bool check_buffer_may_grow(const struct connection *connection, const struct buffer *buffer,
                                  size_t extra, struct problem *problem)
{
    return buffer->length + extra <= SMALL_BUFFER_BYTES ||
           budget_check(&connection->budget, COST_BUFFER_BYTES, (int64_t)extra, problem);
}

/* Frees all but the next so many bytes. */
static void keep_output(struct connection *connection, size_t bytes)
{
    struct buffer old = connection->output;
    connection->output = (struct buffer){0};
    if (bytes > 0)
        buffer_add_bytes(&connection->output, old.bytes + connection->written_bytes, bytes);
    connection->written_bytes = 0;
    buffer_free(&old);
    charge_buffers(connection);
}

/* Closes without sending what waits, but for a line that may be half written. */
static void drop(struct connection *connection, struct message last)
{
    const char *unsent = buffer_text(&connection->output) + connection->written_bytes;
    keep_output(connection, *unsent ? strcspn(unsent, "\n") + 1 : 0);
    connection_close(connection, &last);
}

static size_t max_line_bytes(const struct connection *connection)
{
    return connection->admitted ? (size_t)connection->network->limits->line_bytes
                                : MAX_NAMELESS_LINE_BYTES;
}

static bool exceeds_output_limit(const struct connection *connection, size_t bytes)
{
    size_t limit = (size_t)connection->network->limits->output_kb * KB;
    return limit > 0 && bytes > limit;
}

/* Input that cannot be served yet is left with the kernel, which slows the sender down. */
static void update_reading(struct connection *connection)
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
    update_reading(connection);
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

static void await_writable(struct connection *connection)
{
    if (!connection->writable)
        connection->writable = event_new(connection->network->base, connection->transport.fd,
                                         EV_WRITE, on_writable, connection);
    event_add(connection->writable, NULL);
}

static void add_input(struct connection *connection, const char *bytes, size_t length)
{
    struct problem problem;
    if (check_buffer_may_grow(connection, &connection->input, length, &problem))
        buffer_add_bytes(&connection->input, bytes, length);
    else
        drop(connection, message_error(problem.code, problem.text));
}

static void read_input(struct connection *connection)
{
    char bytes[TRANSPORT_READ_BYTES];
    int result = transport_read(&connection->transport, bytes);
    budget_charge(&connection->budget, COST_TIME_US, SYSTEM_CALL_US);
    if (result > 0 && connection->phase == CONNECTION_OPEN)
        add_input(connection, bytes, (size_t)result);
    if (result == TRANSPORT_WANTS_WRITE)
        await_writable(connection);
    if (result == TRANSPORT_BROKEN)
        mark_dead(connection);
    connection->input_ended |= result == TRANSPORT_ENDED;

    connection_enqueue(connection, QUEUE_INPUT);
    /* Output may have been waiting for TLS to read, or the close for the input's end. */
    if ((connection->transport.tls && connection->output.length > 0) ||
        connection->phase == CONNECTION_CLOSING)
        connection_enqueue(connection, QUEUE_PROMPT);
}

static void on_readable(evutil_socket_t fd, short what, void *argument)
{
    (void)fd;
    (void)what;
    struct connection *connection = argument;
    if (connection->transport.is_handshaking)
        queue_handshake(connection);
    else
        read_input(connection);
}

void connection_handshake(struct connection *connection)
{
    connection_dequeue(connection, QUEUE_HANDSHAKE);
    int result = transport_server_handshake(&connection->transport);
    if (result > 0)
        connection_enqueue(connection, QUEUE_PROMPT);
    if (result == TRANSPORT_WANTS_WRITE)
        await_writable(connection);
    if (result == TRANSPORT_BROKEN)
        mark_dead(connection);
    update_reading(connection);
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
        mark_dead(connection);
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
    update_reading(connection);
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
    charge_buffers(connection);
    free(connection);
}

static void refuse_long_line(struct connection *connection)
{
    struct buffer words = {0};
    buffer_printf(&words, "a line is at most %zu bytes%s", max_line_bytes(connection),
                  connection->admitted ? "" : " before HELLO");
    struct message refusal = message_error(ERROR_TOO_LONG, words.bytes);
    connection_close(connection, &refusal);
    buffer_free(&words);
}

/* Hands over the line that starts at *start. False if none is complete. A last line without its
 * end is never served: it may be a cut "h10" that reads as "h1". */
static bool serve_line(struct connection *connection, size_t *start)
{
    size_t available = connection->input.length - *start;
    if (available == 0)
        return false;
    char *line = connection->input.bytes + *start;
    char *end =
        memchr(line + connection->scanned_bytes, '\n', available - connection->scanned_bytes);
    size_t length = end ? (size_t)(end - line) : available;
    connection->scanned_bytes = end ? 0 : available;
    *start += end ? length + 1 : 0;
    length -= length > 0 && line[length - 1] == '\r';
    if (length > max_line_bytes(connection))
        refuse_long_line(connection);
    else if (end)
        connection->network->handlers.line(connection->owner, line, length);
    return end;
}

static bool can_take_a_line(const struct connection *connection)
{
    return connection->phase == CONNECTION_OPEN && !connection->held && !connection->rest &&
           !exceeds_output_limit(connection, unsent_bytes(connection));
}

static void on_rested(evutil_socket_t fd, short what, void *argument)
{
    (void)fd;
    (void)what;
    struct connection *connection = argument;
    event_free(connection->rest);
    connection->rest = NULL;
    connection_enqueue(connection, QUEUE_INPUT);
    update_reading(connection);
}

/* Even refusing a line takes time. An address that has none left is heard at the same slow pace in
 * all, however many connections it has. */
static void rest_if_overdrawn(struct connection *connection)
{
    if (connection->held || budget_check(&connection->budget, COST_TIME_US, 0, NULL))
        return;
    bool shares_an_address = connection->peer && connection->network->limits->per_address > 0;
    connection->rest = evtimer_new(connection->network->base, on_rested, connection);
    timer_start(connection->rest, (int64_t)REST_MS_PER_CONNECTION *
                                      (shares_an_address ? connection->peer->connections : 1));
}

void connection_serve_input(struct connection *connection)
{
    size_t start = 0;
    bool may_have_more = true;
    struct meter *meter = connection->network->handlers.meter;
    if (connection->phase == CONNECTION_CLOSING && !connection->rest)
        rest_if_overdrawn(connection);
    for (int i = 0; i < LINES_PER_PASS && may_have_more && can_take_a_line(connection); i++) {
        meter_start(meter, &connection->budget);
        may_have_more = serve_line(connection, &start);
        meter_stop(meter);
        rest_if_overdrawn(connection);
    }
    buffer_drop_front(&connection->input, start);
    if (connection->input.length == 0 || connection->phase != CONNECTION_OPEN)
        buffer_free(&connection->input);
    charge_buffers(connection);

    if (may_have_more && can_take_a_line(connection))
        connection_enqueue(connection, QUEUE_INPUT);
    if (!may_have_more && connection->input_ended)
        connection_close(connection, NULL);
    update_reading(connection);
}

static void note_written(struct connection *connection, size_t bytes)
{
    if (exceeds_output_limit(connection, unsent_bytes(connection)))
        connection_enqueue(connection, QUEUE_INPUT);
    connection->answered_bytes -=
        bytes < connection->answered_bytes ? bytes : connection->answered_bytes;
    connection->written_bytes += bytes;
    /* Moving the rest after every write would make a long answer's cost grow with its square. */
    if (connection->written_bytes >= unsent_bytes(connection))
        keep_output(connection, unsent_bytes(connection));
}

void connection_flush(struct connection *connection)
{
    connection_dequeue(connection, QUEUE_PROMPT);
    connection_dequeue(connection, QUEUE_BULK);
    if (connection->transport.is_handshaking)
        return;
    struct buffer *output = &connection->output;
    if (output->length > 0 && connection->phase != CONNECTION_DEAD) {
        int result =
            transport_write(&connection->transport, output->bytes + connection->written_bytes,
                            unsent_bytes(connection));
        if (result > 0)
            note_written(connection, (size_t)result);
        if (result == TRANSPORT_BROKEN || result == TRANSPORT_ENDED)
            mark_dead(connection);
        else if (output->length > 0 && result != TRANSPORT_WANTS_READ)
            await_writable(connection);
    }
    if (connection->phase != CONNECTION_CLOSING || output->length > 0)
        return;
    transport_end_output(&connection->transport);
    if (connection->input_ended)
        mark_dead(connection);
}

/* A write is charged to whoever causes it, if that is the same address. The audience of a popular
 * game is not its players' doing, and is served a slice at a time instead. */
static void add_output(struct connection *connection, const char *bytes, size_t length,
                       enum queue queue)
{
    struct budget *cause = connection->network->handlers.meter->payer;
    const struct budget *address = connection->budget.parent;
    if (connection->output.length == 0 && cause && (cause == address || cause->parent == address))
        budget_charge(cause, COST_TIME_US, SYSTEM_CALL_US);
    buffer_add_bytes(&connection->output, bytes, length);
    charge_buffers(connection);
    connection_enqueue(connection, queue);
}

void connection_send(struct connection *connection, const char *bytes, size_t length,
                     enum urgency urgency)
{
    if (connection->phase != CONNECTION_OPEN)
        return;
    if (!exceeds_output_limit(connection, unsent_bytes(connection) - connection->answered_bytes) &&
        check_buffer_may_grow(connection, &connection->output, length, NULL)) {
        add_output(connection, bytes, length,
                   urgency == URGENCY_PROMPT ? QUEUE_PROMPT : QUEUE_BULK);
        return;
    }
    log_info("dropped %s, which had stopped reading", connection->peer->name);
    connection->network->dropped_slow_total++;
    drop(connection, (struct message){MESSAGE_BYE, .bye_reason.index = BYE_SLOW});
}

void connection_answer(struct connection *connection, const char *bytes, size_t length)
{
    struct problem problem;
    if (connection->phase != CONNECTION_OPEN)
        return;
    if (!check_buffer_may_grow(connection, &connection->output, length, &problem)) {
        drop(connection, message_error(problem.code, problem.text));
        return;
    }
    add_output(connection, bytes, length, QUEUE_PROMPT);
    connection->answered_bytes = unsent_bytes(connection);
}

void connection_hold(struct connection *connection)
{
    connection->held = true;
}

void connection_release(struct connection *connection)
{
    connection->held = false;
    if (connection->input.length > 0 || connection->input_ended)
        connection_enqueue(connection, QUEUE_INPUT);
}

void connection_admit(struct connection *connection)
{
    connection->admitted = true;
    if (connection->phase == CONNECTION_OPEN && connection->deadline) {
        event_free(connection->deadline);
        connection->deadline = NULL;
    }
}

void connection_answer_message(struct connection *connection, const struct message *message)
{
    struct buffer line = {0};
    message_write(&line, message);
    connection_answer(connection, line.bytes, line.length);
    buffer_free(&line);
}

void connection_close(struct connection *connection, const struct message *last)
{
    if (connection->phase != CONNECTION_OPEN)
        return;
    if (last)
        message_write(&connection->output, last);
    charge_buffers(connection);
    connection->phase = CONNECTION_CLOSING;
    connection_enqueue(connection, QUEUE_PROMPT);
    connection_enqueue(connection, QUEUE_LEAVING);
    set_deadline(connection, CLOSING_MS);
    update_reading(connection);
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

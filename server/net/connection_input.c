/* A client's bytes: read, cut into lines, and handed over at a bounded pace. */
#include "server/net/connection_state.h"

#include <string.h>

#include "common/protocol/protocol.h"
#include "common/sys/loop.h"

enum {
    LINES_PER_PASS = 16, /* so that one flooding client does not delay the others */
    REST_MS_PER_CONNECTION = 4,
};

static size_t max_line_bytes(const struct connection *connection)
{
    return connection->admitted ? (size_t)connection->network->limits->line_bytes
                                : MAX_NAMELESS_LINE_BYTES;
}

static void add_input(struct connection *connection, const char *bytes, size_t length)
{
    struct problem problem;
    if (connection_check_buffer_may_grow(connection, &connection->input, length, &problem))
        buffer_add_bytes(&connection->input, bytes, length);
    else
        connection_drop(connection, message_error(problem.code, problem.text));
}

void connection_read(struct connection *connection)
{
    char bytes[TRANSPORT_READ_BYTES];
    int result = transport_read(&connection->transport, bytes);
    budget_charge(&connection->budget, COST_TIME_US, SYSTEM_CALL_US);
    if (result > 0 && connection->phase == CONNECTION_OPEN)
        add_input(connection, bytes, (size_t)result);
    if (result == TRANSPORT_WANTS_WRITE)
        connection_await_writable(connection);
    if (result == TRANSPORT_BROKEN)
        connection_mark_dead(connection);
    connection->input_ended |= result == TRANSPORT_ENDED;

    connection_enqueue(connection, QUEUE_INPUT);
    /* Output may have been waiting for TLS to read, or the close for the input's end. */
    if ((connection->transport.tls && connection->output.length > 0) ||
        connection->phase == CONNECTION_CLOSING)
        connection_enqueue(connection, QUEUE_PROMPT);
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
           !connection_is_behind(connection);
}

static void on_rested(evutil_socket_t fd, short what, void *argument)
{
    (void)fd;
    (void)what;
    struct connection *connection = argument;
    event_free(connection->rest);
    connection->rest = NULL;
    /* With nothing to serve, it would only rest again, and never be read. */
    if (connection->input.length > connection->scanned_bytes || connection->input_ended)
        connection_enqueue(connection, QUEUE_INPUT);
    connection_update_reading(connection);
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
    connection_charge_buffers(connection);

    if (may_have_more && can_take_a_line(connection))
        connection_enqueue(connection, QUEUE_INPUT);
    if (!may_have_more && connection->input_ended)
        connection_close(connection, NULL);
    connection_update_reading(connection);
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

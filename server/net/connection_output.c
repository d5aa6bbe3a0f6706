/* Lines for a client: queued, charged, and written. */
#include "server/net/connection_state.h"

#include <string.h>

#include "server/runtime/log.h"

static size_t unsent_bytes(const struct connection *connection)
{
    return connection->output.length - connection->written_bytes;
}

static bool exceeds_output_limit(const struct connection *connection, size_t bytes)
{
    size_t limit = (size_t)connection->network->limits->output_kb * KB;
    return limit > 0 && bytes > limit;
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
    connection_charge_buffers(connection);
}

void connection_drop(struct connection *connection, struct message last)
{
    const char *unsent = buffer_text(&connection->output) + connection->written_bytes;
    keep_output(connection, *unsent ? strcspn(unsent, "\n") + 1 : 0);
    connection_close(connection, &last);
}

static void note_written(struct connection *connection, size_t bytes)
{
    if (connection_is_behind(connection))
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
            connection_mark_dead(connection);
        else if (output->length > 0 && result != TRANSPORT_WANTS_READ)
            connection_await_writable(connection);
    }
    if (connection->phase != CONNECTION_CLOSING || output->length > 0)
        return;
    transport_end_output(&connection->transport);
    if (connection->input_ended)
        connection_mark_dead(connection);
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
    connection_charge_buffers(connection);
    connection_enqueue(connection, queue);
}

void connection_send(struct connection *connection, const char *bytes, size_t length,
                     enum urgency urgency)
{
    if (connection->phase != CONNECTION_OPEN)
        return;
    if (!exceeds_output_limit(connection, unsent_bytes(connection) - connection->answered_bytes) &&
        connection_check_buffer_may_grow(connection, &connection->output, length, NULL)) {
        add_output(connection, bytes, length,
                   urgency == URGENCY_PROMPT ? QUEUE_PROMPT : QUEUE_BULK);
        return;
    }
    log_info("dropped %s, which had stopped reading", connection->peer->name);
    connection->network->dropped_slow_total++;
    connection_drop(connection, (struct message){MESSAGE_BYE, .bye_reason.index = BYE_SLOW});
}

void connection_answer(struct connection *connection, const char *bytes, size_t length)
{
    struct problem problem;
    if (connection->phase != CONNECTION_OPEN)
        return;
    if (!connection_check_buffer_may_grow(connection, &connection->output, length, &problem)) {
        connection_drop(connection, message_error(problem.code, problem.text));
        return;
    }
    add_output(connection, bytes, length, QUEUE_PROMPT);
    connection->answered_bytes = unsent_bytes(connection);
}

void connection_answer_message(struct connection *connection, const struct message *message)
{
    struct buffer line = {0};
    message_write(&line, message);
    connection_answer(connection, line.bytes, line.length);
    buffer_free(&line);
}

bool connection_is_behind(const struct connection *connection)
{
    return exceeds_output_limit(connection, unsent_bytes(connection));
}

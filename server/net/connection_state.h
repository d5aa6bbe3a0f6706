/* What a connection's three files and network.c share. */
#pragma once

#include <event2/event.h>

#include "common/base/buffer.h"
#include "server/net/connection.h"

enum { KB = 1024 };

/* What is charged for a read or a write. */
enum { SYSTEM_CALL_US = 10 };

enum connection_phase {
    CONNECTION_OPEN,
    CONNECTION_CLOSING, /* writing its last, and discarding input so that no reset overtakes that */
    CONNECTION_DEAD,
};

struct connection {
    struct network *network;
    struct peer_address *peer; /* NULL if it is only being refused, and counts against no limit */
    void *owner;               /* NULL once told of the close */
    struct budget budget;
    struct transport transport;
    struct event *readable;
    struct event *writable; /* made when first needed */
    struct event *deadline; /* only before HELLO and while closing */
    struct event *rest;     /* only while it is not listened to, for having taken too much time */
    enum connection_phase phase;
    bool is_proxied;
    bool admitted;
    bool held;
    bool reading;
    bool input_ended;

    /* Both are freed when empty, so an idle connection holds neither. */
    struct buffer input;
    struct buffer output;
    size_t scanned_bytes;  /* of input, known to hold no line end */
    size_t written_bytes;  /* of output, which are dropped in large steps */
    size_t charged_bytes;  /* of both */
    size_t answered_bytes; /* of output, up to the end of the last answer */

    struct {
        struct connection *prev; /* NULL when not in that queue */
        struct connection *next;
    } links[QUEUE_COUNT];
};

struct connection *connection_new(struct network *network, struct transport transport,
                                  struct peer_address *peer);
void connection_free(struct connection *connection);

void connection_enqueue(struct connection *connection, enum queue queue);
void connection_dequeue(struct connection *connection, enum queue queue);

void connection_mark_dead(struct connection *connection);
void connection_update_reading(struct connection *connection);
void connection_await_writable(struct connection *connection);

/* Brings what its budget holds up to date with its two buffers. */
void connection_charge_buffers(struct connection *connection);
bool connection_check_buffer_may_grow(const struct connection *connection,
                                      const struct buffer *buffer, size_t extra,
                                      struct problem *problem);

/* Closes without sending what waits, but for a line that may be half written. */
void connection_drop(struct connection *connection, struct message last);

/* Whether it has more to read than limits.output_kb. */
bool connection_is_behind(const struct connection *connection);

/* Reads once. */
void connection_read(struct connection *connection);

/* Hands a few lines to the owner, and queues the connection again if there are more. */
void connection_serve_input(struct connection *connection);

/* One step of TLS's handshake. */
void connection_handshake(struct connection *connection);

/* Writes once. */
void connection_flush(struct connection *connection);

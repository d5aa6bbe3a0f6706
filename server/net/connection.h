/* One client's lines, in and out. Nothing here writes, calls back or frees at once: that is left
 * to network_end_pass, so every function is safe anywhere, on a closing connection too. */
#pragma once

#include "common/protocol/message.h"
#include "server/net/network.h"

enum urgency { URGENCY_PROMPT, URGENCY_BULK };

/* Queues whole lines. A reader who has fallen too far behind is dropped. */
void connection_send(struct connection *connection, const char *bytes, size_t length,
                     enum urgency urgency);

/* As connection_send, for what the client asked for. That is too much only past the budget for
 * buffers: otherwise its next command waits until it has read enough. */
void connection_answer(struct connection *connection, const char *bytes, size_t length);
void connection_answer_message(struct connection *connection, const struct message *message);

/* No line is handed over between these two. */
void connection_hold(struct connection *connection);
void connection_release(struct connection *connection);

/* The client has a name: it has no deadline any more, and may send longer lines. */
void connection_admit(struct connection *connection);

/* Sends this last line, unless it is NULL, and closes when all has been written. */
void connection_close(struct connection *connection, const struct message *last);

/* By TLS or, as its operator vouches, by a proxy. */
bool connection_is_encrypted(const struct connection *connection);

struct budget *connection_budget(struct connection *connection);
struct peer_address *connection_peer(const struct connection *connection);
const struct transport *connection_transport(const struct connection *connection);

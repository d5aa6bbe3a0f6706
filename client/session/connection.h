/* Reaching a server and signing in. Each of the three first leaves any other server. */
#pragma once

#include "client/session/session.h"

/* The user's own server, on loopback. */
bool connection_open_private(struct session *session);
bool connection_open_hosted(struct session *session, const struct address *listen);
bool connection_open_remote(struct session *session, const struct endpoint *endpoint);

/* Stays where the session is or, if that is nowhere, goes to the private server. */
bool connection_ensure(struct session *session);

/* The same server again, as whoever the user now wants to be. */
bool connection_reopen(struct session *session);

/* Resigns nothing. */
void connection_close(struct session *session);

/* Starts a new link to the endpoint, and returns at once. */
void connection_dial(struct connection *connection);

/* Waits for the WELCOME of the private or hosted server, which it starts if need be. */
bool connection_reach_local(struct session *session);

/* The server as a person would type it: without the usual port. */
void connection_write_address(struct buffer *out, const struct endpoint *endpoint);

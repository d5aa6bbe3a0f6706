/* Reaching a server and signing in. Each of the three first leaves any other server. */
#pragma once

#include "client/app/app.h"

/* The user's own server, on loopback. */
bool net_open_private(struct app *app);
bool net_open_hosted(struct app *app, const struct address *listen);
bool net_open_remote(struct app *app, const struct endpoint *endpoint);

/* Stays where the app is or, if that is nowhere, goes to the private server. */
bool net_ensure(struct app *app);

/* The same server again, as whoever the user now wants to be. */
bool net_reopen(struct app *app);

/* Resigns nothing. */
void net_close(struct app *app);

/* Starts a new link to the endpoint, and returns at once. */
void net_dial(struct net *net);

/* Waits for the WELCOME of the private or hosted server, which it starts if need be. */
bool net_reach_local(struct app *app);

/* The server as a person would type it: without the usual port. */
void net_write_address(struct buffer *out, const struct endpoint *endpoint);

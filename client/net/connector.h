/* Getting a link as far as the server's WELCOME. A server on this machine is started if need be. */
#pragma once

#include "client/config/guest.h"
#include "client/net/link.h"
#include "client/net/local_gateway.h"
#include "common/protocol/message.h"

/* A server that is just exiting with its last client, or another client that is just starting one,
 * can each spoil a try. */
enum { LOCAL_TRIES = 4 };

enum server_kind {
    SERVER_NONE,
    SERVER_PRIVATE, /* the user's own, on loopback */
    SERVER_HOSTED,  /* the user's own, for others too */
    SERVER_REMOTE,
};

struct destination {
    enum server_kind kind;
    struct endpoint endpoint; /* REMOTE: where it is. HOSTED: where it is to listen */
};

/* Starts as {.link = link}. */
struct connector {
    struct link *link;

    /* Set once, for a guest. The gateway's server then stands in for the private one, as a REMOTE,
     * and there is no other. */
    const struct guest *guest;

    enum server_kind kind;
    struct endpoint endpoint;
    char server_id[SERVER_ID_BYTES]; /* from the last WELCOME */

    struct local_server local;      /* PRIVATE and HOSTED */
    char found_id[SERVER_ID_BYTES]; /* of the running one that is being tried, or empty */
    int tries_left;
    int hosting_lock;             /* HOSTED: a descriptor that keeps a second host out */
    struct local_gateway gateway; /* HOSTED */
};

/* The destination stays until it is forgotten, which must also follow a failure. */
bool connector_choose(struct connector *connector, const struct destination *destination,
                      struct problem *problem);
void connector_forget(struct connector *connector);

/* What the link brings next is for the two functions below. */
bool connector_start(struct connector *connector, struct problem *problem);

/* False unless the link's first line is the right WELCOME. NULL stands for nonsense. */
bool connector_take_greeting(struct connector *connector, const struct message *greeting,
                             struct problem *why);

/* The link has closed, or its greeting was wrong. False if there is nothing else to try. */
bool connector_try_again(struct connector *connector, const struct problem *why,
                         struct problem *problem);

/* Whether this user has ever hosted on that port. */
bool connector_has_hosted(int port);

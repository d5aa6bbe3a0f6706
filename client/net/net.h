/* The client's place on one server: getting there, logging in, sending requests, getting back in
 * when the link is lost, and leaving. */
#pragma once

#include "client/net/login.h"

enum presence { OFFLINE, CONNECTING, ONLINE, RECONNECTING };

enum net_change {
    NET_LEFT,      /* what was known of the server no longer holds */
    NET_LOGGED_IN, /* while RECONNECTING, this is the time for net_restore */
    NET_LOST,      /* with why */
    NET_RETRYING,  /* the events since the loss or the last try are void */
    NET_BACK,
    NET_GAVE_UP, /* with why */
};

/* These are called from the loop, never from a function below. */
struct net_handler {
    void *context;
    void (*on_event)(void *context, const struct message *event);

    /* After every reply. The refusal is NULL unless it is one that no completion has heard. */
    void (*on_reply)(void *context, const struct problem *refusal);

    void (*on_change)(void *context, enum net_change change, const struct problem *why);
};

enum net_phase {
    PHASE_IDLE,
    PHASE_LEAVING, /* the old server is given a moment to answer what it was sent */
    PHASE_BACKING_OFF,
    PHASE_GREETING,
    PHASE_LOGGING_IN,
    PHASE_RESTORING,
};

struct net {
    enum presence presence;
    int64_t patience_ms; /* how long to go on reconnecting; 0 for ever */
    struct link link;
    struct requests requests;
    struct connector connector;
    struct login login;

    struct net_handler handler;
    enum net_phase phase;
    struct event *timer; /* ends LEAVING and BACKING_OFF */

    struct destination next;
    bool stays; /* instead of going to the next */
    struct completion opened;
    int logins_left;

    char server_id[SERVER_ID_BYTES]; /* of the server that was logged in to */
    int64_t lost_ms;
    bool is_closed_by_host; /* RECONNECTING: the server stopped because its host quit */
    int backoff_ms;
};

void net_init(struct net *net, struct event_base *base, struct net_handler handler,
              struct login_handler login_handler);
void net_free(struct net *net);

/* Leaves the present server, resigning nothing, and logs in at the destination. SERVER_NONE only
 * leaves. A failure ends on no server. An opening that is still under way never completes. */
void net_open(struct net *net, const struct destination *destination, struct completion done);

/* As net_open, to the same server, as whoever is now wanted. */
void net_reopen(struct net *net, struct completion done);

/* False unless a request can be sent now. */
bool net_check_online(const struct net *net, struct problem *problem);

/* With a zeroed completion, a refusal goes to the handler. */
__attribute__((format(printf, 4, 5))) bool net_request(struct net *net, struct completion done,
                                                       struct problem *problem, const char *format,
                                                       ...);

/* For tidying up, which is moot without a link. A refusal goes to the handler. */
__attribute__((format(printf, 2, 3))) void net_tell(struct net *net, const char *format, ...);

/* The same, where a refusal is of no interest. */
__attribute__((format(printf, 2, 3))) void net_try(struct net *net, const char *format, ...);

/* A request that is answered before NET_BACK. */
void net_restore(struct net *net, const char *line);

static inline enum server_kind net_kind(const struct net *net)
{
    return net->connector.kind;
}

/* Whether this is a server where there can be other people. */
static inline bool net_is_shared(const struct net *net)
{
    return net_kind(net) == SERVER_HOSTED || net_kind(net) == SERVER_REMOTE;
}

/* The other machine's server that is being connected to, or NULL. */
static inline const struct endpoint *net_destination(const struct net *net)
{
    enum server_kind kind = net->stays ? net_kind(net) : net->next.kind;
    if (net->presence != CONNECTING || kind != SERVER_REMOTE)
        return NULL;
    return net->stays ? &net->connector.endpoint : &net->next.endpoint;
}

static inline bool net_awaits_reply(const struct net *net)
{
    return net->requests.waiting != NULL;
}

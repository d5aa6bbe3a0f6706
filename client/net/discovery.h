/* This machine's networks, and the servers on them. */
#pragma once

#include "client/net/completion.h"
#include "common/protocol/address.h"
#include "common/sys/loop.h"

enum { MAX_FOUND = 32, SERVER_ID_BYTES = 65, SERVER_NAME_BYTES = 128 };

struct found {
    struct address address;
    char id[SERVER_ID_BYTES];
    char name[SERVER_NAME_BYTES];
};

struct lan_search {
    struct found found[MAX_FOUND]; /* by name */
    int count;

    int fd;
    int rounds;
    struct event *answers;
    struct event *timer;
    struct completion done;
};

/* Asks on every IPv4 network, and completes within a second and a half. It never fails, but may
 * find nothing. Ending it early cancels the completion. */
void lan_search_start(struct lan_search *search, struct event_base *base, struct completion done);
void lan_search_end(struct lan_search *search);

/* The address under which another machine most likely knows this one. False without a network. */
bool discovery_own_host(char *host, size_t size);

/* This machine's networks, and the servers on them. */
#pragma once

#include "common/protocol/address.h"

enum { MAX_FOUND = 32, SERVER_ID_BYTES = 65, SERVER_NAME_BYTES = 128 };

struct found {
    struct address address;
    char id[SERVER_ID_BYTES];
    char name[SERVER_NAME_BYTES];
};

/* Asks on every IPv4 network, and waits up to a second and a half. Returns how many servers
 * answered, at most MAX_FOUND. */
int discovery_find(struct found *found);

/* The address under which another machine most likely knows this one. False without a network. */
bool discovery_own_host(char *host, size_t size);

/* Where connections come from: an IPv4 address or an IPv6 /64, since one household has a whole /64.
 * A peer address outlives its connections for as long as anything counts against it. */
#pragma once

#include <netinet/in.h>
#include <uthash.h>

#include "server/net/budget.h"

enum { PEER_ADDRESS_BYTES = INET6_ADDRSTRLEN + sizeof "/64" };

struct peer_address {
    char name[PEER_ADDRESS_BYTES];
    bool is_loopback;
    int connections;
    struct budget budget; /* set up by the network */
    struct rate_limit arrivals;
    struct rate_limit guesses;
    UT_hash_handle hh;
};

/* Finds it in the table, or adds it. */
struct peer_address *peer_address_of(struct peer_address **peers,
                                     const struct sockaddr_storage *address);

/* The same, for an address that a proxy names. That is never loopback: 127.0.0.1 becomes the
 * separate "127.0.0.1/proxy". */
struct peer_address *peer_address_of_proxied(struct peer_address **peers,
                                             const struct sockaddr_storage *address);

#define PEER_ADDRESS_END_OF_TIME_MS (INT64_MAX / 1000)

/* Frees those that nothing counts against at that time. */
void peer_address_sweep(struct peer_address **peers, int64_t now_ms);

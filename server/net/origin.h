/* Where connections come from: an IPv4 address or an IPv6 /64, since one household has a whole /64.
 * An origin outlives its connections for as long as anything counts against it. */
#pragma once

#include <netinet/in.h>
#include <uthash.h>

#include "server/net/allowance.h"

enum { ORIGIN_NAME_BYTES = INET6_ADDRSTRLEN + sizeof "/64" };

struct origin {
    char name[ORIGIN_NAME_BYTES];
    bool is_loopback;
    int connections;
    int lobbies; /* open, and opened from here */
    struct allowance arrivals;
    struct allowance guesses;
    UT_hash_handle hh;
};

/* Finds it in the table, or adds it. */
struct origin *origin_of(struct origin **table, const struct sockaddr_storage *address);

#define ORIGIN_END_OF_TIME_MS (INT64_MAX / 1000)

/* Frees those that nothing counts against at that time. */
void origin_sweep(struct origin **table, int64_t now_ms);

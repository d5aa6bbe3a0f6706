#include "server/net/peer_address.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <sys/socket.h>

#include "common/base/memory.h"

enum { PREFIX_BYTES = 8, MAPPED_IPV4_OFFSET = 12, LOOPBACK_NETWORK = 127 };

static void describe_ipv4(const uint8_t *bytes, struct peer_address *peer)
{
    inet_ntop(AF_INET, bytes, peer->name, sizeof peer->name);
    peer->is_loopback = bytes[0] == LOOPBACK_NETWORK;
}

static void describe_ipv6(struct in6_addr address, struct peer_address *peer)
{
    if (IN6_IS_ADDR_V4MAPPED(&address)) {
        describe_ipv4(address.s6_addr + MAPPED_IPV4_OFFSET, peer);
        return;
    }
    peer->is_loopback = IN6_IS_ADDR_LOOPBACK(&address);
    if (!peer->is_loopback)
        memset(address.s6_addr + PREFIX_BYTES, 0, sizeof address.s6_addr - PREFIX_BYTES);
    char text[INET6_ADDRSTRLEN];
    inet_ntop(AF_INET6, &address, text, sizeof text);
    snprintf(peer->name, sizeof peer->name, "%s%s", text, peer->is_loopback ? "" : "/64");
}

static struct peer_address describe(const struct sockaddr_storage *address)
{
    struct peer_address peer = {0};
    if (address->ss_family == AF_INET6)
        describe_ipv6(((const struct sockaddr_in6 *)address)->sin6_addr, &peer);
    else
        describe_ipv4((const uint8_t *)&((const struct sockaddr_in *)address)->sin_addr, &peer);
    return peer;
}

static struct peer_address *find_or_add(struct peer_address **peers,
                                        const struct peer_address *wanted)
{
    struct peer_address *peer;
    HASH_FIND_STR(*peers, wanted->name, peer);
    if (!peer) {
        peer = memory_copy(wanted, 1, sizeof *wanted);
        HASH_ADD_STR(*peers, name, peer);
    }
    return peer;
}

struct peer_address *peer_address_of(struct peer_address **peers,
                                     const struct sockaddr_storage *address)
{
    struct peer_address wanted = describe(address);
    return find_or_add(peers, &wanted);
}

struct peer_address *peer_address_of_proxied(struct peer_address **peers,
                                             const struct sockaddr_storage *address)
{
    struct peer_address wanted = describe(address);
    size_t length = strlen(wanted.name);
    if (wanted.is_loopback)
        snprintf(wanted.name + length, sizeof wanted.name - length, "/proxy");
    wanted.is_loopback = false;
    return find_or_add(peers, &wanted);
}

void peer_address_sweep(struct peer_address **peers, int64_t now_ms)
{
    struct peer_address *peer = *peers;
    HASH_CLEAR(hh, *peers);
    for (struct peer_address *next; peer; peer = next) {
        next = peer->hh.next;
        if (peer->connections == 0 && budget_is_clear(&peer->budget, now_ms) &&
            rate_limit_is_full(&peer->arrivals, now_ms) &&
            rate_limit_is_full(&peer->guesses, now_ms))
            free(peer);
        else
            HASH_ADD_STR(*peers, name, peer);
    }
}

#include "server/net/origin.h"

#include <arpa/inet.h>
#include <stdio.h>

#include "common/base/memory.h"

enum { PREFIX_BYTES = 8, MAPPED_IPV4_OFFSET = 12, LOOPBACK_NETWORK = 127 };

static void describe_ipv4(const uint8_t *bytes, struct origin *origin)
{
    inet_ntop(AF_INET, bytes, origin->name, sizeof origin->name);
    origin->is_loopback = bytes[0] == LOOPBACK_NETWORK;
}

static void describe_ipv6(struct in6_addr address, struct origin *origin)
{
    if (IN6_IS_ADDR_V4MAPPED(&address)) {
        describe_ipv4(address.s6_addr + MAPPED_IPV4_OFFSET, origin);
        return;
    }
    origin->is_loopback = IN6_IS_ADDR_LOOPBACK(&address);
    if (!origin->is_loopback)
        memset(address.s6_addr + PREFIX_BYTES, 0, sizeof address.s6_addr - PREFIX_BYTES);
    char text[INET6_ADDRSTRLEN];
    inet_ntop(AF_INET6, &address, text, sizeof text);
    snprintf(origin->name, sizeof origin->name, "%s%s", text, origin->is_loopback ? "" : "/64");
}

struct origin *origin_of(struct origin **table, const struct sockaddr_storage *address)
{
    struct origin wanted = {0};
    if (address->ss_family == AF_INET6)
        describe_ipv6(((const struct sockaddr_in6 *)address)->sin6_addr, &wanted);
    else
        describe_ipv4((const uint8_t *)&((const struct sockaddr_in *)address)->sin_addr, &wanted);

    struct origin *origin;
    HASH_FIND_STR(*table, wanted.name, origin);
    if (!origin) {
        origin = memory_copy(&wanted, 1, sizeof wanted);
        HASH_ADD_STR(*table, name, origin);
    }
    return origin;
}

void origin_sweep(struct origin **table, int64_t now_ms)
{
    struct origin *origin = *table;
    HASH_CLEAR(hh, *table);
    for (struct origin *next; origin; origin = next) {
        next = origin->hh.next;
        if (origin->connections == 0 && origin->lobbies == 0 &&
            allowance_is_full(&origin->arrivals, now_ms) &&
            allowance_is_full(&origin->guesses, now_ms))
            free(origin);
        else
            HASH_ADD_STR(*table, name, origin);
    }
}

#include "client/net/discovery.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "client/model/fields.h"
#include "client/net/now.h"
#include "common/base/memory.h"
#include "common/protocol/protocol.h"

enum { ROUNDS = 3, ROUND_MS = 500, STRAGGLERS_MS = 150, MAX_PORT = 65535 };

static bool is_live_ipv4(const struct ifaddrs *interface)
{
    return interface->ifa_addr && interface->ifa_netmask &&
           interface->ifa_addr->sa_family == AF_INET && (interface->ifa_flags & IFF_UP);
}

static struct in_addr ipv4_of(const struct sockaddr *address)
{
    return ((const struct sockaddr_in *)address)->sin_addr;
}

static void ask_everywhere(int fd)
{
    char question[DISCOVERY_QUESTION_BYTES + 1];
    snprintf(question, sizeof question, "%-*s", DISCOVERY_QUESTION_BYTES, DISCOVERY_QUESTION);
    struct ifaddrs *interfaces;
    if (getifaddrs(&interfaces) != 0)
        return;
    for (const struct ifaddrs *each = interfaces; each; each = each->ifa_next) {
        if (!is_live_ipv4(each) || !(each->ifa_flags & (IFF_BROADCAST | IFF_LOOPBACK)))
            continue;
        struct sockaddr_in to = {.sin_family = AF_INET,
                                 .sin_port = htons(DEFAULT_PORT),
                                 .sin_addr = ipv4_of(each->ifa_addr)};
        if (each->ifa_flags & IFF_BROADCAST)
            to.sin_addr.s_addr |= ~ipv4_of(each->ifa_netmask).s_addr;
        sendto(fd, question, DISCOVERY_QUESTION_BYTES, 0, (struct sockaddr *)&to, sizeof to);
    }
    freeifaddrs(interfaces);
}

static bool read_answer(int fd, struct found *found)
{
    char bytes[DISCOVERY_QUESTION_BYTES + 1];
    struct sockaddr_in from = {0};
    ssize_t length = recvfrom(fd, bytes, sizeof bytes - 1, 0, (struct sockaddr *)&from,
                              &(socklen_t){sizeof from});
    if (length < 0)
        return false;
    bytes[length] = '\0';
    struct line answer;
    struct problem ignored;
    if (strncmp(bytes, DISCOVERY_ANSWER, strlen(DISCOVERY_ANSWER)) != 0 ||
        !line_parse(&answer, bytes, strcspn(bytes, "\r\n"), &ignored))
        return false;
    inet_ntop(AF_INET, &from.sin_addr, found->address.host, sizeof found->address.host);
    found->address.port = (int)field_number(&answer, "port", MAX_PORT);
    field_copy(&answer, "server", found->id, sizeof found->id);
    field_copy(&answer, "name", found->name, sizeof found->name);
    return found->address.port > 0;
}

static bool is_known(const struct found *found, int count, const char *id)
{
    for (int i = 0; i < count; i++)
        if (strcmp(found[i].id, id) == 0)
            return true;
    return false;
}

static int gather(int fd, struct found *found)
{
    int count = 0;
    int64_t deadline_ms = now_ms() + ROUND_MS;
    struct pollfd interest = {.fd = fd, .events = POLLIN};
    while (count < MAX_FOUND && now_ms() < deadline_ms &&
           poll(&interest, 1, timeout_until(deadline_ms, WAIT_FOREVER)) > 0) {
        if (!read_answer(fd, &found[count]) || is_known(found, count, found[count].id))
            continue;
        if (count++ == 0)
            deadline_ms = now_ms() + STRAGGLERS_MS;
    }
    return count;
}

int discovery_find(struct found *found)
{
    int fd = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return 0;
    setsockopt(fd, SOL_SOCKET, SO_BROADCAST, &(int){1}, sizeof(int));
    int count = 0;
    for (int round = 0; round < ROUNDS && count == 0; round++) {
        ask_everywhere(fd);
        count = gather(fd, found);
    }
    close(fd);
    return count;
}

/* Bridges to containers and virtual machines are seldom where a friend is. */
static int likelihood_of(const struct ifaddrs *interface)
{
    static const char *const VIRTUAL[] = {"docker", "br-", "virbr", "lxc", "lxd", "vbox", "vmnet"};
    if (!is_live_ipv4(interface) || (interface->ifa_flags & IFF_LOOPBACK))
        return 0;
    for (int i = 0; i < COUNT_OF(VIRTUAL); i++)
        if (strncmp(interface->ifa_name, VIRTUAL[i], strlen(VIRTUAL[i])) == 0)
            return 1;
    return 2 + ((interface->ifa_flags & IFF_BROADCAST) && (interface->ifa_flags & IFF_RUNNING));
}

bool discovery_own_host(char *host, size_t size)
{
    struct ifaddrs *interfaces;
    if (getifaddrs(&interfaces) != 0)
        return false;
    int best = 0;
    for (const struct ifaddrs *each = interfaces; each; each = each->ifa_next) {
        if (likelihood_of(each) <= best)
            continue;
        best = likelihood_of(each);
        struct in_addr address = ipv4_of(each->ifa_addr);
        inet_ntop(AF_INET, &address, host, (socklen_t)size);
    }
    freeifaddrs(interfaces);
    return best > 0;
}

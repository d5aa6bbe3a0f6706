#include "client/net/discovery.h"

#include <arpa/inet.h>
#include <event2/event.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/protocol/message.h"
#include "common/protocol/protocol.h"
#include "common/sys/socket.h"
#include "common/text/text.h"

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
    struct message answer;
    bool is_answer = message_parse(bytes, strcspn(bytes, "\r\n"), &answer) &&
                     answer.kind == MESSAGE_HERE &&
                     strcmp(answer.server.product, PRODUCT_NAME) == 0;
    if (is_answer) {
        inet_ntop(AF_INET, &from.sin_addr, found->address.host, sizeof found->address.host);
        found->address.port = answer.server.port;
        text_copy(found->id, sizeof found->id, answer.server.id);
        text_copy(found->name, sizeof found->name, answer.server.name);
    }
    message_free(&answer);
    return is_answer;
}

static bool is_known(const struct found *found, int count, const char *id)
{
    for (int i = 0; i < count; i++)
        if (strcmp(found[i].id, id) == 0)
            return true;
    return false;
}

static void on_answer(evutil_socket_t fd, short what, void *context)
{
    (void)what;
    struct lan_search *search = context;
    struct found found;
    if (!read_answer(fd, &found) || search->count == MAX_FOUND ||
        is_known(search->found, search->count, found.id))
        return;
    search->found[search->count++] = found;
    if (search->count == 1)
        timer_start(search->timer, STRAGGLERS_MS);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const struct found *)a)->name, ((const struct found *)b)->name);
}

static void on_round(evutil_socket_t fd, short what, void *context)
{
    (void)fd;
    (void)what;
    struct lan_search *search = context;
    if (search->fd >= 0 && search->count == 0 && search->rounds++ < ROUNDS) {
        ask_everywhere(search->fd);
        timer_start(search->timer, ROUND_MS);
        return;
    }
    event_del(search->answers);
    qsort(search->found, (size_t)search->count, sizeof *search->found, compare_names);
    completion_call(search->done, NULL, NULL);
}

void lan_search_start(struct lan_search *search, struct event_base *base, struct completion done)
{
    int fd = socket_open(AF_INET, SOCK_DGRAM);
    *search = (struct lan_search){
        .fd = fd,
        .answers = event_new(base, fd, EV_READ | EV_PERSIST, on_answer, search),
        .timer = evtimer_new(base, on_round, search),
        .done = done,
    };
    if (fd >= 0) {
        socket_set_option(fd, SOL_SOCKET, SO_BROADCAST, 1);
        event_add(search->answers, NULL);
    }
    timer_start(search->timer, 0);
}

void lan_search_end(struct lan_search *search)
{
    event_free(search->answers);
    event_free(search->timer);
    if (search->fd >= 0)
        close(search->fd);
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

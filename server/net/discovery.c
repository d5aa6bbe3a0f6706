#include "server/net/discovery.h"

#include <errno.h>
#include <event2/event.h>
#include <ifaddrs.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/protocol/message.h"
#include "common/protocol/protocol.h"
#include "common/sys/now.h"
#include "common/sys/socket.h"
#include "server/net/rate_limit.h"

static const struct rate ANSWER_RATE = {200, SECOND_MS};

struct discovery {
    struct event *asked;
    struct buffer answer;
    struct rate_limit answers;
};

static in_addr_t ipv4_of(const struct sockaddr *address)
{
    return ((const struct sockaddr_in *)address)->sin_addr.s_addr;
}

/* Looked up each time, since a laptop's networks come and go. */
static bool is_neighbour(in_addr_t asker)
{
    struct ifaddrs *interfaces;
    if (getifaddrs(&interfaces) != 0)
        return false;
    bool found = false;
    for (const struct ifaddrs *each = interfaces; each && !found; each = each->ifa_next)
        found = each->ifa_addr && each->ifa_netmask && each->ifa_addr->sa_family == AF_INET &&
                ((ipv4_of(each->ifa_addr) ^ asker) & ipv4_of(each->ifa_netmask)) == 0;
    freeifaddrs(interfaces);
    return found;
}

static void on_asked(evutil_socket_t fd, short what, void *argument)
{
    (void)what;
    struct discovery *discovery = argument;
    char question[DISCOVERY_QUESTION_BYTES];
    struct sockaddr_in asker = {0};
    ssize_t length = recvfrom(fd, question, sizeof question, 0, (struct sockaddr *)&asker,
                              &(socklen_t){sizeof asker});
    if (length >= (ssize_t)discovery->answer.length &&
        memcmp(question, DISCOVERY_QUESTION, strlen(DISCOVERY_QUESTION)) == 0 &&
        rate_limit_take(&discovery->answers, ANSWER_RATE, now_ms()) &&
        is_neighbour(asker.sin_addr.s_addr))
        sendto(fd, discovery->answer.bytes, discovery->answer.length, 0, (struct sockaddr *)&asker,
               sizeof asker);
}

struct discovery *discovery_open(struct event_base *base, const struct discovery_options *options,
                                 struct problem *problem)
{
    int fd = socket_open(AF_INET, SOCK_DGRAM);
    struct sockaddr_in everywhere = {.sin_family = AF_INET,
                                     .sin_port = htons((uint16_t)options->udp_port)};
    /* Several servers on one machine all hear a broadcast. */
    if (fd < 0 || !socket_share_broadcasts(fd) ||
        bind(fd, (struct sockaddr *)&everywhere, sizeof everywhere) != 0) {
        problem_describe(problem, ERROR_BAD_OPTION, "cannot answer discovery on UDP port %d: %s",
                         options->udp_port, strerror(errno));
        if (fd >= 0)
            close(fd);
        return NULL;
    }
    struct discovery *discovery = memory_alloc(1, sizeof *discovery);
    struct server_message here = {PRODUCT_NAME, .port = options->game_port, options->server_id,
                                  options->name};
    message_write(&discovery->answer, &(struct message){MESSAGE_HERE, .server = here});
    discovery->answer.length--; /* a datagram has no line end */
    discovery->asked = event_new(base, fd, EV_READ | EV_PERSIST, on_asked, discovery);
    event_add(discovery->asked, NULL);
    return discovery;
}

void discovery_close(struct discovery *discovery)
{
    if (!discovery)
        return;
    int fd = event_get_fd(discovery->asked);
    event_free(discovery->asked);
    close(fd);
    buffer_free(&discovery->answer);
    free(discovery);
}

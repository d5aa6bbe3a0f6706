#include "client/net/link.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "client/net/now.h"
#include "common/base/memory.h"
#include "common/protocol/protocol.h"
#include "common/text/text.h"

enum {
    CONNECT_TIMEOUT_MS = 5 * SECOND_MS,
    HANDSHAKE_TIMEOUT_MS = 15 * SECOND_MS,
    READ_BYTES = 32 * 1024,
};

static void hang_up(struct link *link)
{
    tls_delete(link->tls);
    link->tls = NULL;
    if (link->state != LINK_CLOSED)
        close(link->fd);
    link->state = LINK_CLOSED;
    link->deadline_ms = 0;
}

static void fail(struct link *link, const char *why)
{
    problem_describe(&link->problem, ERROR_NOT_FOUND, "%s", why);
    hang_up(link);
}

void link_free(struct link *link)
{
    hang_up(link);
    if (link->addresses)
        freeaddrinfo(link->addresses);
    buffer_free(&link->input);
    buffer_free(&link->output);
    *link = (struct link){0};
}

/* The kernel notices a dead link within 20 seconds, so an idle client need never wake. */
static void tune(int fd)
{
    static const struct {
        int level;
        int name;
        int value;
    } OPTIONS[] = {
        {IPPROTO_TCP, TCP_NODELAY, 1},
        {SOL_SOCKET, SO_KEEPALIVE, 1},
        {IPPROTO_TCP, TCP_KEEPIDLE, 10},
        {IPPROTO_TCP, TCP_KEEPINTVL, 3},
        {IPPROTO_TCP, TCP_USER_TIMEOUT, 18 * SECOND_MS},
    };
    for (int i = 0; i < COUNT_OF(OPTIONS); i++)
        setsockopt(fd, OPTIONS[i].level, OPTIONS[i].name, &OPTIONS[i].value, sizeof(int));
}

static bool is_loopback(const struct addrinfo *address)
{
    if (address->ai_family == AF_INET6)
        return IN6_IS_ADDR_LOOPBACK(&((const struct sockaddr_in6 *)address->ai_addr)->sin6_addr);
    uint32_t host = ntohl(((const struct sockaddr_in *)address->ai_addr)->sin_addr.s_addr);
    return host >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
}

static void try_next_address(struct link *link)
{
    while (link->state == LINK_CLOSED && link->untried) {
        const struct addrinfo *address = link->untried;
        link->untried = address->ai_next;
        link->fd = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
        if (link->fd < 0) {
            fail(link, strerror(errno));
            continue;
        }
        tune(link->fd);
        link->state = LINK_CONNECTING;
        link->is_loopback = is_loopback(address);
        link->deadline_ms = now_ms() + CONNECT_TIMEOUT_MS;
        if (connect(link->fd, address->ai_addr, address->ai_addrlen) != 0 && errno != EINPROGRESS)
            fail(link, strerror(errno));
    }
}

void link_connect(struct link *link, const struct endpoint *endpoint)
{
    link_free(link);
    link->endpoint = *endpoint;
    char port[sizeof "65535"];
    snprintf(port, sizeof port, "%hu", (unsigned short)endpoint->address.port);
    const char *host = *endpoint->address.host ? endpoint->address.host : NULL;
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    int error = getaddrinfo(host, port, &hints, &link->addresses);
    if (error)
        fail(link, gai_strerror(error));
    link->untried = link->addresses;
    try_next_address(link);
}

struct pollfd link_interest(const struct link *link)
{
    if (link->state == LINK_CLOSED)
        return (struct pollfd){.fd = -1};
    bool writes = link->state == LINK_CONNECTING || (link->tls && tls_wants_to_write(link->tls)) ||
                  (link->state == LINK_OPEN && link->output.length > 0);
    return (struct pollfd){.fd = link->fd, .events = writes ? POLLIN | POLLOUT : POLLIN};
}

static void finish_connecting(struct link *link)
{
    struct pollfd interest = link_interest(link);
    int error = ETIMEDOUT;
    if (poll(&interest, 1, 0) > 0)
        getsockopt(link->fd, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error});
    else if (now_ms() < link->deadline_ms)
        return;
    if (error) {
        fail(link, strerror(error));
        try_next_address(link);
        return;
    }
    link->state = link->endpoint.uses_tls ? LINK_SECURING : LINK_OPEN;
    link->deadline_ms = link->endpoint.uses_tls ? now_ms() + HANDSHAKE_TIMEOUT_MS : 0;
    if (!link->endpoint.uses_tls)
        return;
    link->tls = tls_new(link->fd, link->endpoint.address.host, link->endpoint.fingerprint);
    if (!link->tls)
        fail(link, "TLS could not be set up");
}

static void secure(struct link *link)
{
    int outcome = tls_shake_hands(link->tls, &link->problem);
    if (outcome == 0) {
        link->state = LINK_OPEN;
        link->deadline_ms = 0;
    } else if (outcome == TLS_FAILED) {
        hang_up(link);
    } else if (now_ms() >= link->deadline_ms) {
        fail(link, "the TLS handshake timed out");
    }
}

/* A socket's result, in the terms of tls_read. */
static ssize_t outcome_of(ssize_t result)
{
    if (result > 0)
        return result;
    return result < 0 && (errno == EAGAIN || errno == EINTR) ? TLS_WAIT : TLS_FAILED;
}

/* A failure is left for the next read to find, since the server's last words may be waiting. */
static void flush(struct link *link)
{
    struct buffer *output = &link->output;
    if (output->length == 0)
        return;
    ssize_t sent = link->tls
                       ? tls_write(link->tls, output->bytes, output->length)
                       : outcome_of(send(link->fd, output->bytes, output->length, MSG_NOSIGNAL));
    if (sent != TLS_WAIT)
        buffer_drop_front(output, sent > 0 ? (size_t)sent : output->length);
}

static void receive(struct link *link)
{
    if (link->taken > 0)
        buffer_drop_front(&link->input, link->taken);
    link->taken = 0;
    char bytes[READ_BYTES];
    ssize_t length = link->tls ? tls_read(link->tls, bytes, sizeof bytes)
                               : outcome_of(recv(link->fd, bytes, sizeof bytes, 0));
    if (length > 0)
        buffer_add_bytes(&link->input, bytes, (size_t)length);
    else if (length == TLS_FAILED)
        fail(link, "the connection was closed");
    if (link->input.length > MAX_LINE_BYTES + strlen("\r") && !link_has_line(link))
        fail(link, "the server sent a line of more than 64 KiB");
}

void link_advance(struct link *link)
{
    if (link->state == LINK_CONNECTING)
        finish_connecting(link);
    if (link->state == LINK_SECURING)
        secure(link);
    if (link->state != LINK_OPEN)
        return;
    flush(link);
    if (!link_has_line(link))
        receive(link);
}

void link_write_line(struct link *link, const char *line)
{
    buffer_printf(&link->output, "%s\n", line);
    if (link->state == LINK_OPEN)
        flush(link);
}

static const char *line_end(const struct link *link)
{
    return memchr(buffer_text(&link->input) + link->taken, '\n', link->input.length - link->taken);
}

bool link_has_line(const struct link *link)
{
    return line_end(link) != NULL;
}

bool link_take_line(struct link *link, struct buffer *line)
{
    const char *end = line_end(link);
    if (!end)
        return false;
    const char *start = link->input.bytes + link->taken;
    size_t length = (size_t)(end - start);
    link->taken += length + 1;
    buffer_clear(line);
    buffer_add(line, "");
    text_add_cleaned(line, start, length - (length > 0 && end[-1] == '\r'));
    return true;
}

#include "client/net/link.h"

#include <errno.h>
#include <event2/event.h>
#include <netdb.h>
#include <netinet/in.h>
#include <stdio.h>
#include <string.h>

#include "common/protocol/protocol.h"
#include "common/sys/now.h"
#include "common/sys/socket.h"
#include "common/text/text.h"

enum {
    CONNECT_TIMEOUT_MS = 5 * SECOND_MS,
    HANDSHAKE_TIMEOUT_MS = 15 * SECOND_MS,
    ANSWER_TIMEOUT_MS = 20 * SECOND_MS,
};

/* The kernel notices a dead link within 20 seconds, so an idle client need never wake. */
static const struct keepalive KEEPALIVE = {10, 3, 18 * SECOND_MS};

static void on_ready(evutil_socket_t fd, short what, void *context);

static const char *line_end(const struct link *link)
{
    return memchr(buffer_text(&link->input) + link->taken, '\n', link->input.length - link->taken);
}

/* Sets the event to whatever the link now waits for. */
static void watch(struct link *link)
{
    struct event_base *base = event_get_base(link->event);
    event_del(link->event);
    if (link->state == LINK_BROKEN || line_end(link)) {
        evtimer_assign(link->event, base, on_ready, link);
        timer_start(link->event, 0);
    } else if (link->state != LINK_CLOSED) {
        bool writes = link->state == LINK_CONNECTING || transport_wants_write(&link->transport) ||
                      (link->state == LINK_OPEN && link->output.length > 0);
        struct timeval timeout = timeval_from_ms(link->deadline_ms - now_ms());
        event_assign(link->event, base, link->transport.fd, writes ? EV_READ | EV_WRITE : EV_READ,
                     on_ready, link);
        event_add(link->event, link->deadline_ms ? &timeout : NULL);
    }
}

static void close_socket(struct link *link)
{
    event_del(link->event);
    if (link->state >= LINK_CONNECTING)
        transport_close(&link->transport);
    link->state = LINK_BROKEN;
}

static void fail(struct link *link, const char *why)
{
    problem_describe(&link->why_broken, ERROR_NOT_FOUND, "%s", why);
    close_socket(link);
}

void link_init(struct link *link, struct event_base *base, struct link_handler handler)
{
    *link = (struct link){.handler = handler, .event = evtimer_new(base, on_ready, link)};
}

void link_drop(struct link *link)
{
    close_socket(link);
    if (link->addresses)
        freeaddrinfo(link->addresses);
    buffer_free(&link->input);
    buffer_free(&link->output);
    *link = (struct link){.handler = link->handler, .event = link->event};
}

void link_destroy(struct link *link)
{
    link_drop(link);
    event_free(link->event);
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
    while (link->state != LINK_CONNECTING && link->untried) {
        const struct addrinfo *address = link->untried;
        link->untried = address->ai_next;
        int fd = socket_open(address->ai_family, SOCK_STREAM);
        if (fd < 0) {
            fail(link, strerror(errno));
            continue;
        }
        socket_tune(fd, KEEPALIVE);
        link->transport = (struct transport){.fd = fd};
        link->state = LINK_CONNECTING;
        link->is_loopback = is_loopback(address);
        link->deadline_ms = now_ms() + CONNECT_TIMEOUT_MS;
        if (connect(fd, address->ai_addr, address->ai_addrlen) != 0 && errno != EINPROGRESS)
            fail(link, strerror(errno));
    }
}

void link_connect(struct link *link, const struct endpoint *endpoint)
{
    link_drop(link);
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
    watch(link);
}

static void await_greeting(struct link *link)
{
    link->state = LINK_OPEN;
    link->deadline_ms = now_ms() + ANSWER_TIMEOUT_MS;
}

void link_adopt(struct link *link, int fd)
{
    int error = errno;
    link_drop(link);
    link->transport = (struct transport){.fd = fd};
    link->is_loopback = true;
    if (fd < 0)
        fail(link, strerror(error));
    else
        await_greeting(link);
    watch(link);
}

static void finish_connecting(struct link *link, bool has_timed_out)
{
    const struct endpoint *endpoint = &link->endpoint;
    int error = ETIMEDOUT;
    if (!has_timed_out)
        getsockopt(link->transport.fd, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error});
    if (error) {
        fail(link, strerror(error));
        try_next_address(link);
    } else if (!endpoint->uses_tls) {
        await_greeting(link);
    } else if (transport_start_client_tls(&link->transport, endpoint->address.host,
                                          endpoint->fingerprint)) {
        link->state = LINK_SECURING;
        link->deadline_ms = now_ms() + HANDSHAKE_TIMEOUT_MS;
    } else {
        fail(link, "TLS could not be set up");
    }
}

static void secure(struct link *link)
{
    int outcome =
        transport_client_handshake(&link->transport, link->endpoint.fingerprint, &link->why_broken);
    if (outcome > 0)
        await_greeting(link);
    else if (outcome == TRANSPORT_BROKEN)
        close_socket(link);
    else if (now_ms() >= link->deadline_ms)
        fail(link, "the TLS handshake timed out");
}

static bool has_ended(int outcome)
{
    return outcome == TRANSPORT_ENDED || outcome == TRANSPORT_BROKEN;
}

/* A failure is left for the next read to find, since the server's last words may be waiting. */
static void flush(struct link *link)
{
    struct buffer *output = &link->output;
    if (link->state != LINK_OPEN || output->length == 0)
        return;
    int sent = transport_write(&link->transport, output->bytes, output->length);
    if (sent > 0 || has_ended(sent))
        buffer_drop_front(output, sent > 0 ? (size_t)sent : output->length);
}

static void receive(struct link *link)
{
    if (link->taken > 0)
        buffer_drop_front(&link->input, link->taken);
    link->taken = 0;
    char bytes[TRANSPORT_READ_BYTES];
    int length = transport_read(&link->transport, bytes);
    /* On a slow link, an answer may be long in coming behind other lines. */
    if (length > 0 && link->has_heard && link->deadline_ms)
        link->deadline_ms = now_ms() + ANSWER_TIMEOUT_MS;
    if (length > 0)
        buffer_add_bytes(&link->input, bytes, (size_t)length);
    else if (has_ended(length))
        fail(link, "the connection was closed");
    if (link->input.length > MAX_LINE_BYTES + strlen("\r") && !line_end(link))
        fail(link, "the server sent a line of more than 64 KiB");
}

static void hand_out_lines(struct link *link)
{
    struct buffer line = {0};
    bool goes_on = true;
    for (const char *end; goes_on && (end = line_end(link));) {
        const char *start = link->input.bytes + link->taken;
        size_t length = (size_t)(end - start);
        link->taken += length + 1;
        link->has_heard = true;
        buffer_clear(&line);
        buffer_add(&line, "");
        text_add_cleaned(&line, start, length - (length > 0 && end[-1] == '\r'));
        goes_on = link->handler.on_line(link->handler.context, &line);
    }
    buffer_free(&line);
}

static void check_deadline(struct link *link)
{
    if (link->state != LINK_OPEN || link->deadline_ms == 0 || now_ms() < link->deadline_ms)
        return;
    /* A TLS port says nothing until it is spoken to. */
    bool may_want_tls = !link->has_heard && !link->endpoint.uses_tls;
    fail(link, may_want_tls ? "the server does not answer (a TLS port needs --tls)"
                            : "the server does not answer");
}

static void on_ready(evutil_socket_t fd, short what, void *context)
{
    (void)fd;
    struct link *link = context;
    if (link->state == LINK_CONNECTING)
        finish_connecting(link, what == EV_TIMEOUT);
    if (link->state == LINK_SECURING)
        secure(link);
    flush(link);
    if (link->state == LINK_OPEN && !line_end(link))
        receive(link);
    hand_out_lines(link);
    check_deadline(link);
    if (link->state == LINK_BROKEN && !line_end(link)) {
        const struct problem why = link->why_broken;
        link_drop(link);
        link->handler.on_close(link->handler.context, &why);
    }
    watch(link);
}

void link_write_line(struct link *link, const char *line)
{
    buffer_printf(&link->output, "%s\n", line);
    flush(link);
    watch(link);
}

void link_expect_answer(struct link *link, bool is_expected)
{
    link->deadline_ms = is_expected ? now_ms() + ANSWER_TIMEOUT_MS : 0;
    watch(link);
}

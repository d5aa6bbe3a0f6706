#include "tests/support/peer.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "tests/support/test.h"

struct peer peer_connect_from(const char *host, int port)
{
    struct peer peer = {.fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    struct sockaddr_in address = {
        .sin_family = AF_INET,
        .sin_port = htons((uint16_t)port),
        .sin_addr.s_addr = htonl(INADDR_LOOPBACK),
    };
    struct sockaddr_in source = {AF_INET, .sin_addr.s_addr = host ? inet_addr(host) : 0};
    if (host && bind(peer.fd, (struct sockaddr *)&source, sizeof source) != 0)
        fail_because("cannot connect from %s: %s", host, strerror(errno));
    if (connect(peer.fd, (struct sockaddr *)&address, sizeof address) != 0)
        fail_because("cannot connect to port %d: %s", port, strerror(errno));
    setsockopt(peer.fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return peer;
}

struct peer peer_connect(int port)
{
    return peer_connect_from(NULL, port);
}

struct peer peer_enter(int port, const char *name)
{
    struct peer peer = peer_connect(port);
    peer_must(&peer, "HELLO %s", name);
    return peer;
}

void peer_close(struct peer *peer)
{
    if (peer->fd >= 0)
        close(peer->fd);
    peer->fd = -1;
    buffer_free(&peer->unread);
    buffer_free(&peer->line);
    buffer_free(&peer->seen);
}

/* A write to a closed peer is not a failure here: the next read reports the close. */
void peer_send_bytes(struct peer *peer, const void *bytes, size_t length)
{
    signal(SIGPIPE, SIG_IGN);
    for (size_t sent = 0; sent < length;) {
        ssize_t written = write(peer->fd, (const char *)bytes + sent, length - sent);
        if (written <= 0)
            return;
        sent += (size_t)written;
    }
}

__attribute__((format(printf, 2, 0))) static void send_line(struct peer *peer, const char *format,
                                                            va_list arguments)
{
    struct buffer line = {0};
    buffer_vprintf(&line, format, arguments);
    buffer_add(&line, "\n");
    peer_send_bytes(peer, line.bytes, line.length);
    buffer_free(&line);
}

void peer_send(struct peer *peer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    send_line(peer, format, arguments);
    va_end(arguments);
}

/* The end of what was seen, which is what explains a failure. */
static const char *recent_lines(const struct peer *peer)
{
    enum { SHOWN_BYTES = 800 };
    size_t length = peer->seen.length;
    return buffer_text(&peer->seen) + (length > SHOWN_BYTES ? length - SHOWN_BYTES : 0);
}

static bool read_more(struct peer *peer)
{
    if (poll(&(struct pollfd){.fd = peer->fd, .events = POLLIN}, 1, PATIENCE_MS) == 0)
        fail_because("nothing more came after:\n%s", recent_lines(peer));
    char chunk[4096];
    ssize_t length = read(peer->fd, chunk, sizeof chunk);
    if (length > 0)
        buffer_add_bytes(&peer->unread, chunk, (size_t)length);
    return length > 0;
}

const char *peer_read(struct peer *peer)
{
    const char *end;
    while (!(end = memchr(buffer_text(&peer->unread), '\n', peer->unread.length)))
        if (!read_more(peer))
            return NULL;
    size_t length = (size_t)(end - peer->unread.bytes);
    buffer_clear(&peer->line);
    buffer_add_bytes(&peer->line, peer->unread.bytes, length);
    buffer_add_bytes(&peer->seen, peer->unread.bytes, length + 1);
    buffer_drop_front(&peer->unread, length + 1);
    return peer->line.bytes;
}

static bool starts_with(const char *line, const char *start)
{
    return strncmp(line, start, strlen(start)) == 0;
}

static const char *read_until(struct peer *peer, const char *start, const char *or_start)
{
    for (const char *line; (line = peer_read(peer));)
        if (starts_with(line, start) || starts_with(line, or_start))
            return line;
    fail_because("closed before \"%s\" came, after:\n%s", start, recent_lines(peer));
}

const char *peer_await(struct peer *peer, const char *format, ...)
{
    char start[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(start, sizeof start, format, arguments);
    va_end(arguments);
    return read_until(peer, start, start);
}

__attribute__((format(printf, 2, 0))) static const char *ask(struct peer *peer, const char *format,
                                                             va_list arguments)
{
    send_line(peer, format, arguments);
    buffer_clear(&peer->seen);
    return read_until(peer, "OK", "ERR ");
}

const char *peer_ask(struct peer *peer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *reply = ask(peer, format, arguments);
    va_end(arguments);
    return reply;
}

const char *peer_must(struct peer *peer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *reply = ask(peer, format, arguments);
    va_end(arguments);
    if (!starts_with(reply, "OK"))
        fail_because("\"%s\" got: %s", format, reply);
    return reply;
}

const char *peer_seen(const struct peer *peer)
{
    return buffer_text(&peer->seen);
}

struct value value_of(const char *lines, const char *key)
{
    char marker[64];
    snprintf(marker, sizeof marker, " %s=", key);
    const char *found = strstr(lines, marker);
    if (!found)
        fail_because("no %s in: %s", key, lines);
    found += strlen(marker);
    struct value value;
    snprintf(value.text, sizeof value.text, "%.*s", (int)strcspn(found, " \n"), found);
    return value;
}

int number_of(const char *lines, const char *key)
{
    return (int)strtol(value_of(lines, key).text, NULL, 10);
}

#include "gateway/refusal.h"

#include <arpa/inet.h>
#include <event2/event.h>
#include <string.h>
#include <unistd.h>

#include "common/base/buffer.h"
#include "common/sys/now.h"
#include "common/sys/socket.h"

enum { MAX_LINGERING = 64, LINGER_MS = SECOND_MS };

/* RFC 4253, sections 6 and 11.1. */
enum { MESSAGE_DISCONNECT = 1, TOO_MANY_CONNECTIONS = 12, BLOCK_BYTES = 8, MIN_PADDING_BYTES = 4 };

static void add_number(struct buffer *out, size_t number)
{
    uint32_t bytes = htonl((uint32_t)number);
    buffer_add_bytes(out, &bytes, sizeof bytes);
}

static void write_disconnect(struct buffer *out, const char *why)
{
    static const char ZEROS[BLOCK_BYTES + MIN_PADDING_BYTES] = "";
    size_t payload = 1 + 3 * sizeof(uint32_t) + strlen(why);
    size_t unpadded = sizeof(uint32_t) + 1 + payload + MIN_PADDING_BYTES;
    size_t padding = MIN_PADDING_BYTES + (BLOCK_BYTES - unpadded % BLOCK_BYTES);
    buffer_add(out, "SSH-2.0-fiveline\r\n");
    add_number(out, 1 + payload + padding);
    buffer_add_bytes(out, (char[]){(char)padding, MESSAGE_DISCONNECT}, 2);
    add_number(out, TOO_MANY_CONNECTIONS);
    add_number(out, strlen(why));
    buffer_add(out, why);
    add_number(out, 0); /* no language tag */
    buffer_add_bytes(out, ZEROS, padding);
}

static void on_lingered(evutil_socket_t fd, short what, void *context)
{
    (void)what;
    struct refusals *refusals = context;
    refusals->lingering--;
    close(fd);
}

void refusal_send(struct refusals *refusals, int fd, const char *why, bool may_linger)
{
    struct buffer packet = {0};
    write_disconnect(&packet, why);
    socket_send(fd, packet.bytes, packet.length);
    shutdown(fd, SHUT_WR);
    buffer_free(&packet);
    struct timeval delay = timeval_from_ms(LINGER_MS);
    if (may_linger && refusals->lingering < MAX_LINGERING &&
        event_base_once(refusals->base, fd, EV_CLOSED, on_lingered, refusals, &delay) == 0)
        refusals->lingering++;
    else
        close(fd);
}

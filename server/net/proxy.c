#include "server/net/proxy.h"

#include <errno.h>
#include <event2/event.h>
#include <unistd.h>
#include <utlist.h>

#include "common/base/memory.h"
#include "common/sys/now.h"
#include "server/net/listener.h"
#include "server/net/proxy_header.h"

/* A proxy sends its header at once, so these are reached only by mistake. */
enum { MAX_ARRIVALS = 1024, HEADER_MS = 5 * SECOND_MS };

/* A connection whose header has yet to come. */
struct arrival {
    struct proxy *proxy;
    struct event *readable;
    int64_t deadline_ms;
    struct buffer header;
    struct arrival *prev;
    struct arrival *next;
};

struct proxy {
    struct network *network;
    struct listener *listener;
    char *path;
    struct arrival *arrivals;
    int arrival_count;
};

/* Returns its socket, still open. */
static int end_arrival(struct proxy *proxy, struct arrival *arrival)
{
    int fd = event_get_fd(arrival->readable);
    DL_DELETE(proxy->arrivals, arrival);
    proxy->arrival_count--;
    event_free(arrival->readable);
    buffer_free(&arrival->header);
    free(arrival);
    return fd;
}

/* As proxy_header_read. What follows the header stays in the socket. */
static int read_header(struct buffer *header, int fd, struct sockaddr_storage *source)
{
    char bytes[MAX_PROXY_HEADER_BYTES];
    int wanted;
    while ((wanted = proxy_header_read(header->bytes, header->length, source)) > 0) {
        ssize_t length = read(fd, bytes, (size_t)wanted);
        if (length <= 0)
            return length < 0 && errno == EAGAIN ? wanted : -1;
        buffer_add_bytes(header, bytes, (size_t)length);
    }
    return wanted;
}

static void on_readable(evutil_socket_t fd, short what, void *argument)
{
    (void)what;
    struct arrival *arrival = argument;
    struct proxy *proxy = arrival->proxy;
    struct sockaddr_storage source;
    int wanted = read_header(&arrival->header, fd, &source);
    struct timeval left = timeval_from_ms(arrival->deadline_ms - now_ms());
    if (wanted == 0)
        network_accept_proxied(proxy->network, end_arrival(proxy, arrival), &source);
    else if (wanted > 0 && now_ms() < arrival->deadline_ms)
        event_add(arrival->readable, &left);
    else
        network_refuse(proxy->network, end_arrival(proxy, arrival), NULL,
                       "a connection to this socket must begin with a PROXY header");
}

static void refuse_at_once(void *context, int fd, const char *why)
{
    const struct proxy *proxy = context;
    network_refuse_at_once(proxy->network, fd, why);
}

static void on_arrival(void *context, int fd, const struct sockaddr_storage *peer)
{
    (void)peer;
    struct proxy *proxy = context;
    if (proxy->arrival_count == MAX_ARRIVALS) {
        refuse_at_once(proxy, fd, "too many connections have sent no PROXY header");
        return;
    }
    struct arrival *arrival = memory_alloc(1, sizeof *arrival);
    arrival->proxy = proxy;
    arrival->readable = event_new(proxy->network->base, fd, EV_READ, on_readable, arrival);
    arrival->deadline_ms = now_ms() + HEADER_MS;
    DL_APPEND(proxy->arrivals, arrival);
    proxy->arrival_count++;
    event_active(arrival->readable, EV_READ, 0);
}

struct proxy *proxy_open(struct network *network, const char *path, struct problem *problem)
{
    struct proxy *proxy = memory_alloc(1, sizeof *proxy);
    const struct listener_owner owner = {network->base, proxy, on_arrival, refuse_at_once,
                                         "server.proxy_socket"};
    proxy->network = network;
    proxy->listener = listener_open_path(&owner, path, problem);
    if (!proxy->listener) {
        free(proxy);
        return NULL;
    }
    proxy->path = memory_copy_text(path);
    return proxy;
}

void proxy_close(struct proxy *proxy)
{
    if (!proxy)
        return;
    unlink(proxy->path);
    listener_close(proxy->listener);
    while (proxy->arrivals)
        close(end_arrival(proxy, proxy->arrivals));
    free(proxy->path);
    free(proxy);
}

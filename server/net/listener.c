#include "server/net/listener.h"

#include <errno.h>
#include <event2/event.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/sys/loop.h"
#include "common/sys/socket.h"
#include "common/sys/unix_socket.h"

enum { MAX_SOCKETS = 8, BACKLOG = 4096, ACCEPTS_PER_PASS = 32, REST_MS = 100 };

struct listener {
    struct listener_owner owner;
    struct address address;
    struct event *sockets[MAX_SOCKETS];
    int socket_count;
    int spare_fd; /* given up when descriptors run out, to have one to say so with */
    struct event *rest;
};

static int open_spare(void)
{
    return open("/dev/null", O_RDONLY | O_CLOEXEC);
}

static bool refuse_with_spare(struct listener *listener, int listening_fd)
{
    if (listener->spare_fd >= 0)
        close(listener->spare_fd);
    int fd = socket_accept(listening_fd, &(struct sockaddr_storage){0});
    bool handled = fd >= 0 || errno == EAGAIN;
    if (fd >= 0)
        listener->owner.refuse_at_once(listener->owner.context, fd,
                                       "the server is out of file descriptors");
    listener->spare_fd = open_spare();
    return handled;
}

static void on_rested(evutil_socket_t fd, short what, void *argument)
{
    (void)fd;
    (void)what;
    struct listener *listener = argument;
    for (int i = 0; i < listener->socket_count; i++)
        event_add(listener->sockets[i], NULL);
}

/* A connection that cannot be accepted stays pending, and would keep the loop spinning. */
static void rest(struct listener *listener)
{
    for (int i = 0; i < listener->socket_count; i++)
        event_del(listener->sockets[i]);
    timer_start(listener->rest, REST_MS);
}

static void on_pending(evutil_socket_t listening_fd, short what, void *argument)
{
    (void)what;
    struct listener *listener = argument;
    for (int i = 0; i < ACCEPTS_PER_PASS; i++) {
        struct sockaddr_storage peer;
        int fd = socket_accept(listening_fd, &peer);
        if (fd >= 0) {
            listener->owner.accept(listener->owner.context, fd, &peer);
            continue;
        }
        bool starved = errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM;
        if (starved && !refuse_with_spare(listener, listening_fd))
            rest(listener);
        return;
    }
}

static void set_port(struct sockaddr_storage *address, int port)
{
    if (address->ss_family == AF_INET6)
        ((struct sockaddr_in6 *)address)->sin6_port = htons((uint16_t)port);
    else
        ((struct sockaddr_in *)address)->sin_port = htons((uint16_t)port);
}

struct address listener_name_socket(int fd)
{
    struct address address = {0};
    struct sockaddr_storage bound;
    socklen_t length = sizeof bound;
    char port[NI_MAXSERV] = "";
    getsockname(fd, (struct sockaddr *)&bound, &length);
    getnameinfo((struct sockaddr *)&bound, length, address.host, HOST_BYTES, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    number_parse_int(port, 0, UINT16_MAX, &address.port);
    return address;
}

static void add_socket(struct listener *listener, int fd)
{
    struct event *pending =
        event_new(listener->owner.base, fd, EV_READ | EV_PERSIST, on_pending, listener);
    event_add(pending, NULL);
    listener->sockets[listener->socket_count++] = pending;
}

/* Returns 0 or an errno. */
static int listen_on(struct listener *listener, const struct addrinfo *candidate)
{
    int fd = socket_open(candidate->ai_family, SOCK_STREAM);
    if (fd < 0)
        return errno;
    socket_set_option(fd, SOL_SOCKET, SO_REUSEADDR, 1);
    /* On its own, [::] takes IPv4 too. */
    if (candidate->ai_family == AF_INET6)
        socket_set_option(fd, IPPROTO_IPV6, IPV6_V6ONLY, listener->socket_count > 0);
    struct sockaddr_storage address;
    memcpy(&address, candidate->ai_addr, candidate->ai_addrlen);
    set_port(&address, listener->address.port);
    if (bind(fd, (struct sockaddr *)&address, candidate->ai_addrlen) != 0 ||
        listen(fd, BACKLOG) != 0) {
        int error = errno;
        close(fd);
        return error;
    }
    if (listener->socket_count == 0)
        listener->address = listener_name_socket(fd);
    add_socket(listener, fd);
    return 0;
}

static bool is_repeat(const struct addrinfo *candidates, const struct addrinfo *candidate)
{
    for (; candidates != candidate; candidates = candidates->ai_next)
        if (candidates->ai_addrlen == candidate->ai_addrlen &&
            memcmp(candidates->ai_addr, candidate->ai_addr, candidate->ai_addrlen) == 0)
            return true;
    return false;
}

/* IPv4 first. A machine without one of the two families still listens on the other. */
static int listen_on_all(struct listener *listener, const struct addrinfo *candidates)
{
    static const int FAMILIES[] = {AF_INET, AF_INET6};
    int error = EADDRNOTAVAIL;
    for (int i = 0; i < COUNT_OF(FAMILIES); i++) {
        for (const struct addrinfo *each = candidates; each; each = each->ai_next) {
            if (each->ai_family != FAMILIES[i] || listener->socket_count == MAX_SOCKETS ||
                is_repeat(candidates, each))
                continue;
            error = listen_on(listener, each);
            if (error != 0 && error != EAFNOSUPPORT && error != EADDRNOTAVAIL)
                return error;
        }
    }
    return listener->socket_count > 0 ? 0 : error;
}

static bool start_listening(struct listener *listener, struct problem *why)
{
    const char *host = listener->address.host;
    struct addrinfo hints = {.ai_flags = AI_PASSIVE, .ai_socktype = SOCK_STREAM};
    struct addrinfo *candidates;
    int error = getaddrinfo(*host ? host : NULL, "0", &hints, &candidates);
    if (error != 0)
        return refuse(why, ERROR_BAD_OPTION, "%s", gai_strerror(error));
    error = listen_on_all(listener, candidates);
    freeaddrinfo(candidates);
    if (error == EADDRINUSE)
        return refuse(
            why, ERROR_BAD_OPTION,
            "the port is already in use; stop what is using it, or choose another with %s",
            listener->owner.setting);
    return error == 0 || refuse(why, ERROR_BAD_OPTION, "%s", strerror(error));
}

static struct listener *listener_new(const struct listener_owner *owner)
{
    struct listener *listener = memory_alloc(1, sizeof *listener);
    listener->owner = *owner;
    listener->spare_fd = open_spare();
    listener->rest = evtimer_new(owner->base, on_rested, listener);
    return listener;
}

struct listener *listener_open(const struct listener_owner *owner, const struct address *address,
                               struct problem *problem)
{
    struct listener *listener = listener_new(owner);
    struct problem why;
    listener->address = *address;
    if (start_listening(listener, &why))
        return listener;

    struct buffer name = {0};
    address_write(&name, address);
    problem_describe(problem, why.code, "cannot listen on %s: %s", name.bytes, why.text);
    buffer_free(&name);
    listener_close(listener);
    return NULL;
}

struct listener *listener_open_path(const struct listener_owner *owner, const char *path,
                                    struct problem *problem)
{
    int fd = unix_socket_listen(path);
    if (fd < 0) {
        problem_describe(problem, ERROR_BAD_OPTION, "%s: cannot listen on %s: %s", owner->setting,
                         path, strerror(errno));
        return NULL;
    }
    struct listener *listener = listener_new(owner);
    add_socket(listener, fd);
    return listener;
}

const struct address *listener_address(const struct listener *listener)
{
    return &listener->address;
}

void listener_close(struct listener *listener)
{
    if (!listener)
        return;
    for (int i = 0; i < listener->socket_count; i++) {
        int fd = event_get_fd(listener->sockets[i]);
        event_free(listener->sockets[i]);
        close(fd);
    }
    if (listener->spare_fd >= 0)
        close(listener->spare_fd);
    event_free(listener->rest);
    free(listener);
}

#include "tests/bench/client_set.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>
#include <utlist.h>

#include "common/base/memory.h"
#include "tests/bench/usage.h"
#include "tests/support/peer.h"
#include "tests/support/test.h"

enum { EVENTS_AT_ONCE = 256, READ_BYTES = 32 * 1024 };

struct client_set client_set_open(void)
{
    return (struct client_set){.epoll_fd = epoll_create1(EPOLL_CLOEXEC)};
}

void client_set_close(struct client_set *set)
{
    struct bench_client *client, *next;
    DL_FOREACH_SAFE (set->clients, client, next)
        bench_client_drop(client);
    close(set->epoll_fd);
}

static void join_set(struct bench_client *client, struct client_set *set)
{
    client->set = set;
    DL_APPEND(set->clients, client);
    struct epoll_event event = {.events = EPOLLIN, .data.ptr = client};
    if (epoll_ctl(set->epoll_fd, EPOLL_CTL_ADD, client->fd, &event) != 0)
        fail_because("cannot watch a connection: %s", strerror(errno));
}

static void stop_reading(const struct bench_client *client)
{
    epoll_ctl(client->set->epoll_fd, EPOLL_CTL_DEL, client->fd, NULL);
}

static void leave_set(struct bench_client *client)
{
    stop_reading(client);
    DL_DELETE(client->set->clients, client);
}

struct bench_client *bench_client_connect(struct client_set *set, int port)
{
    struct bench_client *client = memory_alloc(1, sizeof *client);
    client->fd = peer_connect(port).fd;
    join_set(client, set);
    return client;
}

void bench_client_change_set(struct bench_client *client, struct client_set *set)
{
    leave_set(client);
    join_set(client, set);
}

void bench_client_drop(struct bench_client *client)
{
    leave_set(client);
    struct linger reset = {.l_onoff = 1, .l_linger = 0};
    setsockopt(client->fd, SOL_SOCKET, SO_LINGER, &reset, sizeof reset);
    close(client->fd);
    buffer_free(&client->unfinished_line);
    buffer_free(&client->line);
    free(client);
}

void bench_client_send(struct bench_client *client, const char *format, ...)
{
    struct buffer bytes = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&bytes, format, arguments);
    va_end(arguments);
    if (send(client->fd, bytes.bytes, bytes.length, MSG_NOSIGNAL) != (ssize_t)bytes.length)
        fail_because("cannot send %s: %s", bytes.bytes, strerror(errno));
    buffer_free(&bytes);
}

void bench_client_expect(struct bench_client *client, int count, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(client->expected, sizeof client->expected, format, arguments);
    va_end(arguments);
    client->expected_count = count;
}

static bool starts_with(const char *line, const char *start)
{
    return strncmp(line, start, strlen(start)) == 0;
}

static void take_line(struct bench_client *client, const char *line)
{
    bool is_redis_error = line[0] == '-';
    if (is_redis_error || starts_with(line, "ERR "))
        fail_because("the server said: %s", line);
    if (client->expected_count == 0 || !starts_with(line, client->expected))
        return;
    client->expected_count--;
    client->heard_ns = usage_wall_ns();
    buffer_clear(&client->line);
    buffer_add(&client->line, line);
}

static void read_lines(struct bench_client *client)
{
    char bytes[READ_BYTES];
    ssize_t length = recv(client->fd, bytes, sizeof bytes, MSG_DONTWAIT);
    if (length <= 0) {
        if (client->expected_count > 0)
            fail_because("the server closed before \"%s\" came", client->expected);
        stop_reading(client);
        return;
    }
    struct buffer *input = &client->unfinished_line;
    buffer_add_bytes(input, bytes, (size_t)length);
    char *line = input->bytes;
    for (char *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        take_line(client, line);
    }
    buffer_drop_front(input, (size_t)(line - input->bytes));
}

static void read_ready(const struct client_set *set, int wait_ms)
{
    struct epoll_event events[EVENTS_AT_ONCE];
    int count = epoll_wait(set->epoll_fd, events, EVENTS_AT_ONCE, wait_ms);
    for (int i = 0; i < count; i++)
        read_lines(events[i].data.ptr);
}

void client_set_read_until(struct client_set *set, int64_t until_ns)
{
    /* epoll's own timeout is in whole milliseconds, which would send moves in bursts. */
    for (int64_t left_ns; (left_ns = until_ns - usage_wall_ns()) > 0;) {
        struct timespec left = {left_ns / SECOND_NS, left_ns % SECOND_NS};
        if (ppoll(&(struct pollfd){.fd = set->epoll_fd, .events = POLLIN}, 1, &left, NULL) > 0)
            read_ready(set, 0);
    }
}

const char *bench_client_wait(struct bench_client *client)
{
    int64_t give_up_ns = usage_wall_ns() + (int64_t)PATIENCE_MS * MS_NS;
    while (client->expected_count > 0) {
        if (usage_wall_ns() >= give_up_ns)
            fail_because("\"%s\" never came", client->expected);
        read_ready(client->set, PATIENCE_MS);
    }
    return buffer_text(&client->line);
}

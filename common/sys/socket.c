#include "common/sys/socket.h"

#include <netinet/in.h>
#include <netinet/tcp.h>

#include "common/sys/now.h"

int socket_open(int family, int type)
{
    return socket(family, type | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
}

int socket_accept(int listening_fd, struct sockaddr_storage *peer)
{
    *peer = (struct sockaddr_storage){0};
    return accept4(listening_fd, (struct sockaddr *)peer, &(socklen_t){sizeof *peer},
                   SOCK_NONBLOCK | SOCK_CLOEXEC);
}

bool socket_set_option(int fd, int level, int name, int value)
{
    return setsockopt(fd, level, name, &value, sizeof value) == 0;
}

void socket_tune(int fd, struct keepalive keepalive)
{
    socket_set_option(fd, IPPROTO_TCP, TCP_NODELAY, 1);
    socket_set_option(fd, SOL_SOCKET, SO_KEEPALIVE, 1);
    socket_set_option(fd, IPPROTO_TCP, TCP_KEEPIDLE, keepalive.idle_seconds);
    socket_set_option(fd, IPPROTO_TCP, TCP_KEEPINTVL, keepalive.interval_seconds);
    socket_set_option(fd, IPPROTO_TCP, TCP_USER_TIMEOUT, keepalive.timeout_ms);
}

ssize_t socket_send(int fd, const void *bytes, size_t length)
{
    return send(fd, bytes, length, MSG_NOSIGNAL);
}

int socket_round_trip_ms(int fd)
{
    struct tcp_info info = {0};
    getsockopt(fd, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    return (int)(info.tcpi_rtt / MILLISECOND_US);
}

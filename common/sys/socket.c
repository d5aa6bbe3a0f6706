#include "common/sys/socket.h"

#include <fcntl.h>
#include <netinet/tcp.h>

#include "common/sys/now.h"

#if defined __FreeBSD__
enum { IDLE_OPTION = TCP_KEEPIDLE, DATA_TIMEOUT_OPTION = TCP_MAXUNACKTIME };
#elif defined __APPLE__
enum { IDLE_OPTION = TCP_KEEPALIVE, DATA_TIMEOUT_OPTION = TCP_RXT_CONNDROPTIME };

/* macOS cannot set these in the call that makes the socket. */
static int with_flags(int fd)
{
    if (fd >= 0) {
        fcntl(fd, F_SETFD, FD_CLOEXEC);
        fcntl(fd, F_SETFL, O_NONBLOCK);
    }
    return fd;
}
#endif

int socket_open(int family, int type)
{
#ifdef __APPLE__
    return with_flags(socket(family, type, 0));
#else
    return socket(family, type | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
#endif
}

int socket_accept(int listening_fd, struct sockaddr_storage *peer)
{
    *peer = (struct sockaddr_storage){0};
    socklen_t size = sizeof *peer;
#ifdef __APPLE__
    return with_flags(accept(listening_fd, (struct sockaddr *)peer, &size));
#else
    return accept4(listening_fd, (struct sockaddr *)peer, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
#endif
}

bool socket_set_option(int fd, int level, int name, int value)
{
    return setsockopt(fd, level, name, &value, sizeof value) == 0;
}

bool socket_share_broadcasts(int fd)
{
#ifdef __linux__
    return socket_set_option(fd, SOL_SOCKET, SO_REUSEADDR, 1);
#else
    return socket_set_option(fd, SOL_SOCKET, SO_REUSEPORT, 1);
#endif
}

void socket_tune(int fd, struct keepalive keepalive)
{
    socket_set_option(fd, IPPROTO_TCP, TCP_NODELAY, 1);
    socket_set_option(fd, SOL_SOCKET, SO_KEEPALIVE, 1);
    socket_set_option(fd, IPPROTO_TCP, TCP_KEEPINTVL, keepalive.interval_seconds);
#ifdef __linux__
    socket_set_option(fd, IPPROTO_TCP, TCP_KEEPIDLE, keepalive.idle_seconds);
    socket_set_option(fd, IPPROTO_TCP, TCP_USER_TIMEOUT, keepalive.timeout_ms);
#else
    /* Elsewhere, probes and data have a limit each. */
    int timeout_seconds = keepalive.timeout_ms / SECOND_MS;
    int probes = (timeout_seconds - keepalive.idle_seconds) / keepalive.interval_seconds;
    socket_set_option(fd, IPPROTO_TCP, TCP_KEEPCNT, probes > 1 ? probes : 1);
    socket_set_option(fd, IPPROTO_TCP, IDLE_OPTION, keepalive.idle_seconds);
    socket_set_option(fd, IPPROTO_TCP, DATA_TIMEOUT_OPTION, timeout_seconds);
#endif
}

void socket_limit_unsent(int fd, int bytes)
{
#ifdef TCP_NOTSENT_LOWAT
    socket_set_option(fd, IPPROTO_TCP, TCP_NOTSENT_LOWAT, bytes);
#else
    /* FreeBSD can only limit the whole buffer, with what is sent but not yet acknowledged. */
    socket_set_option(fd, SOL_SOCKET, SO_SNDBUF, bytes);
#endif
}

ssize_t socket_send(int fd, const void *bytes, size_t length)
{
    return send(fd, bytes, length, MSG_NOSIGNAL);
}

int socket_round_trip_ms(int fd)
{
#ifdef __APPLE__
    struct tcp_connection_info info = {0};
    getsockopt(fd, IPPROTO_TCP, TCP_CONNECTION_INFO, &info, &(socklen_t){sizeof info});
    return (int)info.tcpi_srtt;
#else
    struct tcp_info info = {0};
    getsockopt(fd, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    return (int)(info.tcpi_rtt / MILLISECOND_US);
#endif
}

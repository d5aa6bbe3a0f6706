/* Sockets that never block, and that programs we start do not inherit. A function that returns -1
 * or false has set errno. */
#pragma once

#include <netinet/in.h>
#include <stdbool.h>
#include <sys/socket.h>
#include <sys/types.h>

/* How soon the kernel gives up on a peer that has gone silent. */
struct keepalive {
    int idle_seconds;     /* before the first probe */
    int interval_seconds; /* between probes */
    int timeout_ms;       /* for a probe or data to be acknowledged */
};

int socket_open(int family, int type);
int socket_accept(int listening_fd, struct sockaddr_storage *peer);

bool socket_set_option(int fd, int level, int name, int value);

/* Lets several UDP sockets bind one port, and each hear a broadcast to it. */
bool socket_share_broadcasts(int fd);

/* Makes a TCP socket send each line at once, and notice a dead link while it is idle. */
void socket_tune(int fd, struct keepalive keepalive);

/* Stops a TCP socket taking more once about that much waits to be sent. */
void socket_limit_unsent(int fd, int bytes);

/* As send, without SIGPIPE. */
ssize_t socket_send(int fd, const void *bytes, size_t length);

/* As the kernel measures it from acknowledgements, which a peer cannot simply claim. 0 if unknown.
 */
int socket_round_trip_ms(int fd);

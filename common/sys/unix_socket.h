/* Unix stream sockets, which programs that we start do not inherit. A function that returns -1 or
 * false has set errno. */
#pragma once

#include <stdbool.h>

/* Whether a socket can have so long a path: about a hundred bytes. */
bool unix_socket_fits(const char *path);

/* For the owner and the group. A socket that a dead program left is replaced. Never blocks. */
int unix_socket_listen(const char *path);

/* Never blocks. */
int unix_socket_connect(const char *path);

/* Both ends block. */
bool unix_socket_pair(int ends[2]);

/* Sends a copy of a descriptor or, for -1, the news that there is none and errno's reason. */
bool unix_socket_send_fd(int socket_fd, int fd);
int unix_socket_receive_fd(int socket_fd);

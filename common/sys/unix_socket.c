#include "common/sys/unix_socket.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/sys/socket.h"

bool unix_socket_fits(const char *path)
{
    return strlen(path) < sizeof((struct sockaddr_un *)NULL)->sun_path;
}

/* Closes it, and is -1. */
static int give_up(int fd)
{
    int error = errno;
    close(fd);
    errno = error;
    return -1;
}

static int open_at(const char *path, int (*attach)(int, const struct sockaddr *, socklen_t))
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    errno = ENAMETOOLONG;
    int fd = unix_socket_fits(path) ? socket_open(AF_UNIX, SOCK_STREAM) : -1;
    if (fd < 0)
        return -1;
    memcpy(address.sun_path, path, strlen(path));
    return attach(fd, (struct sockaddr *)&address, sizeof address) == 0 ? fd : give_up(fd);
}

int unix_socket_connect(const char *path)
{
    return open_at(path, connect);
}

static bool is_abandoned(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISSOCK(status.st_mode))
        return false;
    int fd = unix_socket_connect(path);
    if (fd >= 0)
        close(fd);
    return fd < 0 && errno == ECONNREFUSED;
}

int unix_socket_listen(const char *path)
{
    if (is_abandoned(path))
        unlink(path);
    int fd = open_at(path, bind);
    if (fd < 0)
        return -1;
    bool listens =
        chmod(path, S_IRUSR | S_IWUSR | S_IRGRP | S_IWGRP) == 0 && listen(fd, SOMAXCONN) == 0;
    return listens ? fd : give_up(fd);
}

bool unix_socket_pair(int ends[2])
{
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return false;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return true;
}

/* A descriptor travels beside one byte, which is the errno if there is none. */
struct parcel {
    struct msghdr message;
    struct iovec data;
    unsigned char error;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
};

static void parcel_init(struct parcel *parcel)
{
    *parcel = (struct parcel){
        .message = {.msg_iov = &parcel->data,
                    .msg_iovlen = 1,
                    .msg_control = parcel->control,
                    .msg_controllen = sizeof parcel->control},
        .data = {&parcel->error, sizeof parcel->error},
    };
}

bool unix_socket_send_fd(int socket_fd, int fd)
{
    struct parcel parcel;
    parcel_init(&parcel);
    struct cmsghdr *header = (struct cmsghdr *)parcel.control;
    *header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof fd), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(header), &fd, sizeof fd);
    if (fd < 0) {
        parcel.error = (unsigned char)errno;
        parcel.message.msg_control = NULL;
        parcel.message.msg_controllen = 0;
    }
    return sendmsg(socket_fd, &parcel.message, MSG_DONTWAIT) == 1;
}

int unix_socket_receive_fd(int socket_fd)
{
    struct parcel parcel;
    parcel_init(&parcel);
    ssize_t length;
    while ((length = recvmsg(socket_fd, &parcel.message, 0)) < 0 && errno == EINTR)
        continue;
    const struct cmsghdr *header = length == 1 ? CMSG_FIRSTHDR(&parcel.message) : NULL;
    if (!header) {
        errno = parcel.error ? parcel.error : ECONNRESET;
        return -1;
    }
    int fd;
    memcpy(&fd, CMSG_DATA(header), sizeof fd);
    fcntl(fd, F_SETFD, FD_CLOEXEC);
    return fd;
}

#include "tests/support/redis_server.h"

#include <arpa/inet.h>
#include <errno.h>
#include <unistd.h>

#include "tests/support/test.h"

int bind_loopback(int *port)
{
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct sockaddr_in address = {AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    assert_int_equal(bind(fd, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(getsockname(fd, (struct sockaddr *)&address, &(socklen_t){sizeof address}), 0);
    setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    *port = ntohs(address.sin_port);
    return fd;
}

struct process redis_server_run(const struct path *folder)
{
    if (access(REDIS_PROGRAM, X_OK) != 0)
        fail_because("there is no Redis: install redis-tools, and run CMake again");
    /* Debian's redis-check-rdb is the server itself, when it is run under the server's name. */
    struct path program = path_join(folder, "redis-server");
    assert_true(symlink(REDIS_PROGRAM, program.text) == 0 || errno == EEXIST);
    struct path settings = path_join(folder, "redis.conf");
    struct process process = process_start(ARGV(program.text, settings.text), NULL);
    for (const char *line; (line = peer_read(&process.output));)
        if (strcasestr(line, "ready to accept"))
            return process;
    fail_because("Redis did not start:\n%s", peer_seen(&process.output));
}

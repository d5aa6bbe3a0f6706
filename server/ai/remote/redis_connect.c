#include "server/ai/remote/redis_connect.h"

#include <event2/util.h>
#include <netdb.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/sys/now.h"

static redisContext *finish(redisContext *redis, struct problem *problem)
{
    if (!redis)
        memory_exhausted();
    if (redis->err) {
        problem_describe(problem, ERROR_NOT_FOUND, "%s", redis->errstr);
        redisFree(redis);
        return NULL;
    }
    evutil_make_socket_closeonexec(redis->fd);
    evutil_make_socket_nonblocking(redis->fd);
    redis->flags &= ~REDIS_BLOCK;
    return redis;
}

/* Left to itself, hiredis would not try IPv6 for a name that has an IPv4 address too. */
static redisContext *connect_to_host(const struct address *address, struct timeval timeout,
                                     struct problem *problem)
{
    struct addrinfo *found;
    int error =
        getaddrinfo(address->host, NULL, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (error != 0) {
        problem_describe(problem, ERROR_NOT_FOUND, "%s", gai_strerror(error));
        return NULL;
    }
    redisContext *redis = NULL;
    for (const struct addrinfo *each = found; each && !redis; each = each->ai_next) {
        char host[NI_MAXHOST] = "";
        getnameinfo(each->ai_addr, each->ai_addrlen, host, sizeof host, NULL, 0, NI_NUMERICHOST);
        redis = finish(redisConnectWithTimeout(host, address->port, timeout), problem);
    }
    freeaddrinfo(found);
    return redis;
}

redisContext *redis_connect(const struct redis_url *url, int timeout_ms, struct problem *problem)
{
    struct timeval timeout = timeval_from_ms(timeout_ms);
    if (url->path[0])
        return finish(redisConnectUnixWithTimeout(url->path, timeout), problem);
    return connect_to_host(&url->address, timeout, problem);
}

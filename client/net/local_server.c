#include "client/net/local_server.h"

#include <string.h>
#include <sys/wait.h>

#include "client/net/service.h"
#include "common/base/memory.h"
#include "common/sys/unix_socket.h"

enum { MAX_ARGUMENTS = 32 };

bool host_is_wildcard(const char *host)
{
    return !*host || strcmp(host, "0.0.0.0") == 0 || strcmp(host, "::") == 0;
}

bool host_is_loopback(const char *host)
{
    return strncmp(host, "127.", strlen("127.")) == 0 || strcmp(host, "::1") == 0 ||
           strcmp(host, "localhost") == 0;
}

void local_server_add_socket(struct buffer *path, const struct local_server *server)
{
    buffer_printf(path, "%s/proxy", server->folder);
}

bool local_server_find(const struct local_server *server, struct address *address, char *id)
{
    struct buffer path = {0};
    buffer_printf(&path, "%s/lock", server->folder);
    FILE *file = fopen(path.bytes, "re");
    buffer_free(&path);
    if (!file)
        return false;
    char line[SERVICE_LINE_BYTES];
    struct problem ignored;
    bool found = service_read_line(file, line) && address_parse(line, 0, address, &ignored) &&
                 service_read_line(file, line) && sscanf(line, "server=%64s", id) == 1;
    fclose(file);
    return found;
}

static void add_setting(const char **argv, const char *setting)
{
    while (*argv)
        argv++;
    argv[0] = "--set";
    argv[1] = setting;
}

/* A hosted server always has the socket, so that ssh can be offered in the middle of a game. */
static void add_settings(const char **argv, const struct local_server *server, struct buffer *proxy)
{
    static const char *const UNLIMITED[] = {
        "limits.lobbies=0",          "limits.ai_games=0",
        "limits.hints_per_minute=0", "limits.commands_per_second=0",
        "limits.chat_per_minute=0",  "accounts.guest_days=0"};
    add_setting(argv, "server.exit_when_empty=yes");
    for (int i = 0; !server->is_shared && i < COUNT_OF(UNLIMITED); i++)
        add_setting(argv, UNLIMITED[i]);
    if (!host_is_loopback(server->listen.host))
        add_setting(argv, "discovery.enabled=yes");
    buffer_add(proxy, "server.proxy_socket=");
    size_t path_start = proxy->length;
    local_server_add_socket(proxy, server);
    if (server->is_shared && unix_socket_fits(proxy->bytes + path_start))
        add_setting(argv, proxy->bytes);
}

bool local_server_start(struct local_server *server, struct address *address,
                        struct problem *problem)
{
    if (server->pid > 0)
        waitpid(server->pid, NULL, WNOHANG);
    struct buffer listen = {0};
    struct buffer proxy = {0};
    struct buffer log = {0};
    address_write(&listen, &server->listen);
    buffer_printf(&log, "%s/log", server->folder);
    const char *argv[MAX_ARGUMENTS] = {"fivelined",  "--config", "/dev/null",   "--listen",
                                       listen.bytes, "--data",   server->folder};
    add_settings(argv, server, &proxy);
    struct service service;
    bool has_started = service_start(&service, argv, "a server", log.bytes, problem);
    if (has_started)
        fclose(service.output);
    server->pid = service.pid;
    *address = service.address;
    buffer_free(&listen);
    buffer_free(&proxy);
    buffer_free(&log);
    return has_started;
}

void local_server_stop(struct local_server *server)
{
    service_stop(server->pid);
    server->pid = 0;
}

#include "client/net/local_gateway.h"

#include "client/config/folders.h"
#include "common/protocol/gateway.h"
#include "common/sys/unix_socket.h"

/* One folder for all of the user's servers, so that their friends always see the same host key. */
static bool start_at(struct local_gateway *gateway, const char *socket, struct address address,
                     struct problem *problem)
{
    char data[PATH_MAX];
    if (!folder_make(FOLDER_DATA, "ssh", data, problem))
        return false;
    struct buffer listen = {0};
    struct buffer log = {0};
    address_write(&listen, &address);
    buffer_printf(&log, "%s/log", data);
    const char *argv[] = {"fiveline-ssh", "--hosted", "--listen", listen.bytes, "--server",
                          socket,         "--data",   data,       NULL};
    bool has_started = service_start(&gateway->service, argv, "ssh", log.bytes, problem);
    buffer_free(&listen);
    buffer_free(&log);
    return has_started;
}

static bool start(struct local_gateway *gateway, const char *socket, struct address address,
                  const char *listen, struct problem *problem)
{
    if (!unix_socket_fits(socket))
        return refuse(problem, ERROR_STORAGE,
                      "ssh needs a socket, and %s is too long a path for one; set XDG_DATA_HOME to "
                      "a shorter one",
                      socket);
    if (listen)
        return address_parse(listen, DEFAULT_SSH_PORT, &address, problem) &&
               start_at(gateway, socket, address, problem);
    address.port = DEFAULT_SSH_PORT;
    if (start_at(gateway, socket, address, problem))
        return true;
    address.port = 0;
    return start_at(gateway, socket, address, problem);
}

bool local_gateway_start(struct local_gateway *gateway, const struct local_server *server,
                         const char *listen, struct problem *problem)
{
    struct buffer socket = {0};
    char line[SERVICE_LINE_BYTES];
    local_server_add_socket(&socket, server);
    bool has_started = start(gateway, socket.bytes, server->listen, listen, problem);
    if (has_started && service_read_line(gateway->service.output, line))
        sscanf(line, "host key %255s", gateway->key);
    buffer_free(&socket);
    return has_started;
}

void local_gateway_let_go(struct local_gateway *gateway)
{
    if (gateway->service.output)
        fclose(gateway->service.output);
    *gateway = (struct local_gateway){0};
}

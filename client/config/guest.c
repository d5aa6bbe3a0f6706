#include "client/config/guest.h"

#include <stdlib.h>

#include "common/protocol/gateway.h"
#include "common/sys/socket.h"
#include "common/sys/unix_socket.h"

bool guest_read(struct guest *guest, struct problem *problem)
{
    const char *gateway = getenv(GATEWAY_ADDRESS_VARIABLE);
    guest->return_user = getenv(GATEWAY_RETURN_VARIABLE);
    if (!gateway)
        return refuse(problem, ERROR_BAD_OPTION, GATEWAY_ARGUMENT " is for fiveline-ssh to give");
    return address_parse(gateway, DEFAULT_SSH_PORT, &guest->gateway, problem);
}

int guest_dial(void)
{
    return socket_send(GATEWAY_FD, "", 1) == 1 ? unix_socket_receive_fd(GATEWAY_FD) : -1;
}

bool guest_refuse(struct problem *problem, const char *prefix, const char *what)
{
    return refuse(problem, ERROR_DENIED, "%s%s cannot be used over ssh", prefix, what);
}

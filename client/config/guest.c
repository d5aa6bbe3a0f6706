#include "client/config/guest.h"

#include <stdlib.h>

#include "common/protocol/gateway.h"

bool guest_read(struct guest *guest, struct problem *problem)
{
    const char *gateway = getenv(GATEWAY_ADDRESS_VARIABLE);
    guest->return_user = getenv(GATEWAY_RETURN_VARIABLE);
    if (!gateway)
        return refuse(problem, ERROR_BAD_OPTION, GATEWAY_ARGUMENT " is for fiveline-ssh to give");
    return address_parse(gateway, DEFAULT_SSH_PORT, &guest->gateway, problem);
}

void guest_write_ssh(struct buffer *out, const struct address *gateway, const char *user,
                     bool has_command)
{
    buffer_add(out, has_command ? "ssh -t" : "ssh");
    if (gateway->port != STANDARD_SSH_PORT)
        buffer_printf(out, " -p %d", gateway->port);
    buffer_printf(out, " %s%s%s", user ? user : "", user ? "@" : "", gateway->host);
}

bool guest_refuse(struct problem *problem, const char *prefix, const char *what)
{
    return refuse(problem, ERROR_DENIED, "%s%s cannot be used over ssh", prefix, what);
}

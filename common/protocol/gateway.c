#include "common/protocol/gateway.h"

enum { STANDARD_SSH_PORT = 22 };

void gateway_write_ssh(struct buffer *out, const struct address *gateway, const char *user,
                       bool has_command)
{
    buffer_add(out, has_command ? "ssh -t" : "ssh");
    if (gateway->port != STANDARD_SSH_PORT)
        buffer_printf(out, " -p %d", gateway->port);
    buffer_printf(out, " %s%s%s", user ? user : "", user ? "@" : "", gateway->host);
}

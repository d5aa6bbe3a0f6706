#include "common/protocol/address.h"

#include <string.h>

#include "common/base/number.h"
#include "common/text/text.h"

enum { MAX_PORT = 65535 };

bool address_parse(const char *text, int default_port, struct address *address,
                   struct problem *problem)
{
    if (!*text || strchr(text, ' ') || text_fault(text, strlen(text)))
        return refuse(problem, ERROR_SYNTAX, "an address looks like HOST or HOST:PORT");
    bool bracketed = text[0] == '[';
    bool bare_ipv6 = !bracketed && strchr(text, ':') != strrchr(text, ':');
    const char *host = text + bracketed;
    size_t length = strcspn(host, bracketed ? "]" : bare_ipv6 ? "" : ":");
    if (length >= HOST_BYTES || (bracketed && host[length] != ']'))
        return refuse(problem, ERROR_SYNTAX, "not a host name or an address: %s", text);

    *address = (struct address){.port = default_port};
    memcpy(address->host, host, length);
    const char *rest = host + length + bracketed;
    if (*rest && (*rest != ':' || !number_parse_int(rest + 1, 0, MAX_PORT, &address->port)))
        return refuse(problem, ERROR_SYNTAX, "the port in %s must be a number from 0 to %d", text,
                      MAX_PORT);
    return true;
}

void address_write(struct buffer *out, const struct address *address)
{
    bool is_ipv6 = strchr(address->host, ':');
    buffer_printf(out, "%s%s%s:%d", is_ipv6 ? "[" : "", address->host, is_ipv6 ? "]" : "",
                  address->port);
}

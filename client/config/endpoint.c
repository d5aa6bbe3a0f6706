#include "client/config/endpoint.h"

#include <stdio.h>
#include <string.h>

#include "common/protocol/protocol.h"

bool endpoint_equal(const struct endpoint *a, const struct endpoint *b)
{
    return strcmp(a->address.host, b->address.host) == 0 && a->address.port == b->address.port &&
           a->uses_tls == b->uses_tls && strcmp(a->fingerprint, b->fingerprint) == 0;
}

void endpoint_write(struct buffer *out, const struct endpoint *endpoint)
{
    struct address address = endpoint->address;
    if (!*address.host)
        snprintf(address.host, sizeof address.host, "localhost");
    buffer_add(out, endpoint->uses_tls ? "tls://" : "");
    if (address.port == (endpoint->uses_tls ? DEFAULT_TLS_PORT : DEFAULT_PORT))
        buffer_add(out, address.host);
    else
        address_write(out, &address);
}

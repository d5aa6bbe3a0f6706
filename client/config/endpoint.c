#include "client/config/endpoint.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "client/config/pin.h"
#include "common/protocol/protocol.h"

static const char TLS_PREFIX[] = "tls://";

bool endpoint_parse(const char *text, bool wants_tls, const char *fingerprint,
                    struct endpoint *endpoint, struct problem *problem)
{
    bool has_prefix = strncasecmp(text, TLS_PREFIX, strlen(TLS_PREFIX)) == 0;
    const char *place = has_prefix ? text + strlen(TLS_PREFIX) : text;
    *endpoint = (struct endpoint){.uses_tls = true};
    if (!address_parse(place, DEFAULT_TLS_PORT, &endpoint->address, problem))
        return false;
    if (fingerprint)
        return strcasecmp(fingerprint, "none") == 0 ||
               tls_parse_fingerprint(fingerprint, endpoint->fingerprint, problem);
    if (!pin_recall(&endpoint->address, endpoint->fingerprint, problem))
        return false;
    /* A pin implies TLS, so that leaving the option out never means going in the clear. */
    endpoint->is_pin_remembered = *endpoint->fingerprint;
    endpoint->uses_tls = has_prefix || wants_tls || *endpoint->fingerprint;
    return endpoint->uses_tls || address_parse(place, DEFAULT_PORT, &endpoint->address, problem);
}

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
    buffer_add(out, endpoint->uses_tls ? TLS_PREFIX : "");
    if (address.port == (endpoint->uses_tls ? DEFAULT_TLS_PORT : DEFAULT_PORT))
        buffer_add(out, address.host);
    else
        address_write(out, &address);
}

#include "client/config/pin.h"

#include <ctype.h>
#include <string.h>

#include "client/config/profile.h"

/* It becomes a file's name. */
static struct buffer key_of(const struct address *address)
{
    struct buffer key = {0};
    buffer_printf(&key, "pin-%s-%d", *address->host ? address->host : "localhost", address->port);
    for (char *at = key.bytes; *at; at++)
        *at = (char)(*at == '/' ? '_' : tolower((unsigned char)*at));
    return key;
}

bool pin_recall(const struct address *address, char *fingerprint, struct problem *problem)
{
    struct buffer key = key_of(address);
    struct profile_value kept = profile_get(key.bytes);
    buffer_free(&key);
    fingerprint[0] = '\0';
    return !*kept.text || tls_parse_fingerprint(kept.text, fingerprint, problem) ||
           refuse(problem, ERROR_BAD_OPTION,
                  "the fingerprint remembered for %s is damaged; give --fingerprint again",
                  address->host);
}

void pin_keep(const struct endpoint *endpoint)
{
    struct buffer key = key_of(&endpoint->address);
    if (endpoint->uses_tls && strcmp(profile_get(key.bytes).text, endpoint->fingerprint) != 0)
        profile_set(key.bytes, endpoint->fingerprint);
    buffer_free(&key);
}

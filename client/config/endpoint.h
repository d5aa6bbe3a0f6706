/* Where a server is, and how to speak to it. */
#pragma once

#include "common/protocol/address.h"
#include "common/sys/tls.h"

struct endpoint {
    struct address address; /* an empty host is this machine */
    bool uses_tls;
    char fingerprint[FINGERPRINT_BYTES]; /* empty unless pinned */
    bool is_pin_remembered;              /* and not given this time */
};

/* Reads [tls://]HOST[:PORT]. With no fingerprint, one that was pinned for that place applies. */
bool endpoint_parse(const char *text, bool wants_tls, const char *fingerprint,
                    struct endpoint *endpoint, struct problem *problem);

bool endpoint_equal(const struct endpoint *a, const struct endpoint *b);

/* As a person would type it: without the usual port. */
void endpoint_write(struct buffer *out, const struct endpoint *endpoint);

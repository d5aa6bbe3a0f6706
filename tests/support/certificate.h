/* A self-signed certificate, from the openssl program. */
#pragma once

#include "tests/support/scratch.h"

struct certificate {
    struct path path;
    struct path key_path;
};

/* Writes cert.pem and key.pem. The subject is like "/CN=name". */
struct certificate certificate_make(const struct path *folder, const char *subject);

/* The header of HAProxy's PROXY protocol, versions 1 and 2, in which a proxy says whose connection
 * it carries. */
#pragma once

#include <stddef.h>
#include <sys/socket.h>

#include "common/base/buffer.h"

/* Version 2 may add the client's certificate and the like, which is skipped. */
enum { MAX_PROXY_HEADER_BYTES = 4096 };

/* How many more bytes are sure to belong to the header that begins so; -1 if it is none. At 0 it is
 * whole, and *source is set. A header that names nobody, as in a health check, gives 0.0.0.0. */
int proxy_header_read(const char *bytes, size_t length, struct sockaddr_storage *source);

/* Version 1. The two addresses are of one family. */
void proxy_header_write(struct buffer *out, const struct sockaddr_storage *source,
                        const struct sockaddr_storage *destination);

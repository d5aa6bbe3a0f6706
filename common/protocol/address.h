/* A server's address as people write it: host, host:port, :port, [::1]:port or a bare ::1. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/problem.h"

enum { HOST_BYTES = 256 };

struct address {
    char host[HOST_BYTES]; /* without brackets; empty for ":port" */
    int port;
};

bool address_parse(const char *text, int default_port, struct address *address,
                   struct problem *problem);

/* host:port, with an IPv6 host in brackets. */
void address_write(struct buffer *out, const struct address *address);

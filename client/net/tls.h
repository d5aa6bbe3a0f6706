/* The client's side of TLS, on a socket that never blocks. */
#pragma once

#include <stddef.h>
#include <sys/types.h>

#include "common/base/problem.h"

enum { FINGERPRINT_BYTES = 2 * 32 + 1, TLS_FAILED = -1, TLS_WAIT = -2 };

struct tls;

/* Reads a SHA-256 fingerprint, with or without colons or a label, into lower-case hex. */
bool tls_parse_fingerprint(const char *text, char *fingerprint, struct problem *problem);

/* The certificate must have this fingerprint or, if that is empty, be trusted and name the host. */
struct tls *tls_new(int fd, const char *host, const char *fingerprint);

/* Harmless on NULL. The socket stays open. */
void tls_delete(struct tls *tls);

/* 0 once the server has proved who it is, TLS_WAIT or TLS_FAILED. */
int tls_shake_hands(struct tls *tls, struct problem *problem);

/* A number of bytes, TLS_WAIT or TLS_FAILED. A read of 16 KiB or more leaves nothing held back. */
ssize_t tls_read(struct tls *tls, void *bytes, size_t size);
ssize_t tls_write(struct tls *tls, const void *bytes, size_t length);

/* Whether the last TLS_WAIT was for room to write. */
bool tls_wants_to_write(const struct tls *tls);

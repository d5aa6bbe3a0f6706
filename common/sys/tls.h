/* TLS settings and certificates, for both sides. transport.h carries the bytes. */
#pragma once

#include "common/base/problem.h"

typedef struct ssl_ctx_st SSL_CTX;
typedef struct ssl_st SSL;

/* A certificate's SHA-256 in lower-case hex, and a NUL. */
enum { FINGERPRINT_BYTES = 2 * 32 + 1 };

/* Reads a fingerprint, with or without colons or a label. */
bool tls_parse_fingerprint(const char *text, char *fingerprint, struct problem *problem);

/* Reads PEM files. Connections keep what they need, so a context can be freed at any time. */
SSL_CTX *tls_load_context(const char *certificate_path, const char *key_path,
                          struct problem *problem);
void tls_free_context(SSL_CTX *context);

/* The rest is for transport.c. */

/* NULL on failure. */
SSL *tls_new_server(SSL_CTX *context, int fd);
SSL *tls_new_client(int fd, const char *host, const char *fingerprint);

bool tls_check_server(const SSL *tls, const char *fingerprint, struct problem *problem);

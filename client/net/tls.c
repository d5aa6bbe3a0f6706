#include "client/net/tls.h"

#include <ctype.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <string.h>

#include "common/base/memory.h"

struct tls {
    SSL *ssl;
    char fingerprint[FINGERPRINT_BYTES];
};

bool tls_parse_fingerprint(const char *text, char *fingerprint, struct problem *problem)
{
    const char *label_end = strchr(text, '=');
    const char *cursor = label_end ? label_end + 1 : text;
    if (strncasecmp(cursor, "sha256:", strlen("sha256:")) == 0)
        cursor += strlen("sha256:");
    int digits = 0;
    for (; digits < FINGERPRINT_BYTES - 1 && (isxdigit((unsigned char)*cursor) || *cursor == ':');
         cursor++)
        if (*cursor != ':')
            fingerprint[digits++] = (char)tolower((unsigned char)*cursor);
    fingerprint[digits] = '\0';
    if (digits == FINGERPRINT_BYTES - 1 && *cursor == '\0')
        return true;
    return refuse(problem, ERROR_BAD_OPTION,
                  "a fingerprint is the 64 hexadecimal digits of a certificate's SHA-256");
}

static bool expect_host(SSL *ssl, const char *host)
{
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(ssl), host))
        return true;
    return SSL_set_tlsext_host_name(ssl, host) && SSL_set1_host(ssl, host);
}

struct tls *tls_new(int fd, const char *host, const char *fingerprint)
{
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());
    if (!context)
        return NULL;
    SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
    SSL_CTX_set_mode(context, SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
    if (!*fingerprint)
        SSL_CTX_set_default_verify_paths(context);
    struct tls *tls = memory_alloc(1, sizeof *tls);
    snprintf(tls->fingerprint, sizeof tls->fingerprint, "%s", fingerprint);
    tls->ssl = SSL_new(context);
    SSL_CTX_free(context);
    if (tls->ssl && SSL_set_fd(tls->ssl, fd) && expect_host(tls->ssl, *host ? host : "localhost"))
        return tls;
    tls_delete(tls);
    return NULL;
}

void tls_delete(struct tls *tls)
{
    if (tls)
        SSL_free(tls->ssl);
    free(tls);
}

static int outcome_of(const struct tls *tls, int result)
{
    if (result > 0)
        return result;
    int error = SSL_get_error(tls->ssl, result);
    return error == SSL_ERROR_WANT_READ || error == SSL_ERROR_WANT_WRITE ? TLS_WAIT : TLS_FAILED;
}

/* Judged once the handshake is over, and before a byte is sent, so that a refusal can show the
 * fingerprint to pin. */
static bool check_certificate(const struct tls *tls, struct problem *problem)
{
    const X509 *certificate = SSL_get0_peer_certificate(tls->ssl);
    unsigned char digest[EVP_MAX_MD_SIZE];
    if (!certificate || !X509_digest(certificate, EVP_sha256(), digest, NULL))
        return refuse(problem, ERROR_DENIED, "it showed no certificate");
    char seen[FINGERPRINT_BYTES];
    for (size_t i = 0; i < FINGERPRINT_BYTES / 2; i++)
        snprintf(seen + 2 * i, sizeof seen - 2 * i, "%02x", digest[i]);

    if (*tls->fingerprint)
        return strcmp(seen, tls->fingerprint) == 0 ||
               refuse(problem, ERROR_DENIED, "its certificate has another fingerprint, %s", seen);
    long verdict = SSL_get_verify_result(tls->ssl);
    return verdict == X509_V_OK ||
           refuse(problem, ERROR_DENIED,
                  "its certificate is not trusted (%s); if its operator confirms it, add "
                  "--fingerprint %s",
                  X509_verify_cert_error_string(verdict), seen);
}

int tls_shake_hands(struct tls *tls, struct problem *problem)
{
    ERR_clear_error();
    int outcome = outcome_of(tls, SSL_connect(tls->ssl));
    if (outcome == TLS_FAILED)
        problem_describe(problem, ERROR_NOT_FOUND,
                         "the TLS handshake failed, so that may not be the server's TLS port");
    if (outcome < 0)
        return outcome;
    return check_certificate(tls, problem) ? 0 : TLS_FAILED;
}

ssize_t tls_read(struct tls *tls, void *bytes, size_t size)
{
    ERR_clear_error();
    return outcome_of(tls, SSL_read(tls->ssl, bytes, (int)size));
}

ssize_t tls_write(struct tls *tls, const void *bytes, size_t length)
{
    ERR_clear_error();
    return outcome_of(tls, SSL_write(tls->ssl, bytes, (int)length));
}

bool tls_wants_to_write(const struct tls *tls)
{
    return SSL_want_write(tls->ssl);
}

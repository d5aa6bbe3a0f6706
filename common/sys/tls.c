#include "common/sys/tls.h"

#include <ctype.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <string.h>
#include <strings.h>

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

static SSL_CTX *new_context(const SSL_METHOD *method)
{
    SSL_CTX *context = SSL_CTX_new(method);
    if (!context)
        return NULL;
    /* The system's policy may be stricter. */
    if (SSL_CTX_get_min_proto_version(context) < TLS1_2_VERSION)
        SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
    SSL_CTX_set_mode(context, SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
    return context;
}

static SSL_CTX *cannot_use(SSL_CTX *context, const char *what, const char *path,
                           struct problem *problem)
{
    unsigned long error = ERR_peek_error();
    const char *reason =
        ERR_SYSTEM_ERROR(error) ? strerror(ERR_GET_REASON(error)) : ERR_reason_error_string(error);
    problem_describe(problem, ERROR_BAD_OPTION, "cannot use %s as a PEM %s: %s", path, what,
                     reason ? reason : "unknown error");
    ERR_clear_error();
    SSL_CTX_free(context);
    return NULL;
}

SSL_CTX *tls_load_context(const char *certificate_path, const char *key_path,
                          struct problem *problem)
{
    SSL_CTX *context = new_context(TLS_server_method());
    if (!context || !SSL_CTX_use_certificate_chain_file(context, certificate_path))
        return cannot_use(context, "certificate", certificate_path, problem);
    /* An empty passphrase, or OpenSSL would stop the server to ask for one. */
    SSL_CTX_set_default_passwd_cb_userdata(context, "");
    if (!SSL_CTX_use_PrivateKey_file(context, key_path, SSL_FILETYPE_PEM) ||
        !SSL_CTX_check_private_key(context))
        return cannot_use(context, "key for that certificate", key_path, problem);
    SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION | SSL_OP_IGNORE_UNEXPECTED_EOF);
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
    /* Or one read would go on for as long as a client sent key updates. */
    SSL_CTX_clear_mode(context, SSL_MODE_AUTO_RETRY);
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    return context;
}

void tls_free_context(SSL_CTX *context)
{
    SSL_CTX_free(context);
}

SSL *tls_new_server(SSL_CTX *context, int fd)
{
    SSL *tls = SSL_new(context);
    if (!tls || !SSL_set_fd(tls, fd)) {
        SSL_free(tls);
        return NULL;
    }
    SSL_set_accept_state(tls);
    return tls;
}

static bool expect_host(SSL *tls, const char *host)
{
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(tls), host))
        return true;
    return SSL_set_tlsext_host_name(tls, host) && SSL_set1_host(tls, host);
}

SSL *tls_new_client(int fd, const char *host, const char *fingerprint)
{
    SSL_CTX *context = new_context(TLS_client_method());
    if (!context)
        return NULL;
    if (!*fingerprint)
        SSL_CTX_set_default_verify_paths(context);
    SSL *tls = SSL_new(context);
    SSL_CTX_free(context);
    if (!tls || !SSL_set_fd(tls, fd) || !expect_host(tls, *host ? host : "localhost")) {
        SSL_free(tls);
        return NULL;
    }
    SSL_set_connect_state(tls);
    return tls;
}

/* Judged once the handshake is over, and before a byte is sent, so that a refusal can show the
 * fingerprint to pin. */
bool tls_check_server(const SSL *tls, const char *fingerprint, struct problem *problem)
{
    const X509 *certificate = SSL_get0_peer_certificate(tls);
    unsigned char digest[EVP_MAX_MD_SIZE];
    if (!certificate || !X509_digest(certificate, EVP_sha256(), digest, NULL))
        return refuse(problem, ERROR_DENIED, "it showed no certificate");
    char seen[FINGERPRINT_BYTES];
    for (size_t i = 0; i < FINGERPRINT_BYTES / 2; i++)
        snprintf(seen + 2 * i, sizeof seen - 2 * i, "%02x", digest[i]);

    if (*fingerprint)
        return strcmp(seen, fingerprint) == 0 ||
               refuse(problem, ERROR_DENIED, "its certificate has another fingerprint, %s", seen);
    long verdict = SSL_get_verify_result(tls);
    return verdict == X509_V_OK ||
           refuse(problem, ERROR_DENIED,
                  "its certificate is not trusted (%s); if its operator confirms it, add "
                  "--fingerprint %s",
                  X509_verify_cert_error_string(verdict), seen);
}

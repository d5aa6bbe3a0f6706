#include <openssl/pem.h>
#include <openssl/x509.h>
#include <signal.h>
#include <stdio.h>

#include "tests/e2e/client/player.h"

struct secure_server {
    struct test_server server;
    char by_name[64];
    char by_number[64];
    char fingerprint[2 * 32 + 1];
};

/* Self-signed, for localhost. */
static void make_certificate(char *fingerprint)
{
    EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, NULL, "EC", "P-256");
    X509 *certificate = X509_new();
    X509_NAME *name = X509_get_subject_name(certificate);
    X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const unsigned char *)"localhost", -1, -1,
                               0);
    X509_set_issuer_name(certificate, name);
    X509_gmtime_adj(X509_getm_notBefore(certificate), -3600);
    X509_gmtime_adj(X509_getm_notAfter(certificate), 3600);
    X509_set_pubkey(certificate, key);
    assert_true(X509_sign(certificate, key, EVP_sha256()));
    BIO *file = BIO_new_file(home_path("server.pem").text, "w");
    assert_true(PEM_write_bio_X509(file, certificate));
    assert_true(PEM_write_bio_PrivateKey(file, key, NULL, NULL, 0, NULL, NULL));
    unsigned char digest[EVP_MAX_MD_SIZE];
    X509_digest(certificate, EVP_sha256(), digest, NULL);
    for (size_t i = 0; i < 32; i++)
        snprintf(fingerprint + 2 * i, 3, "%02x", digest[i]);
    BIO_free(file);
    X509_free(certificate);
    EVP_PKEY_free(key);
}

static struct secure_server secure_start(void)
{
    struct secure_server secure;
    struct buffer certificate = {0};
    struct buffer key = {0};
    make_certificate(secure.fingerprint);
    buffer_printf(&certificate, "tls.certificate=%s", home_path("server.pem").text);
    buffer_printf(&key, "tls.key=%s", home_path("server.pem").text);
    secure.server = server_start(ARGV("tls.listen=127.0.0.1:0", certificate.bytes, key.bytes));
    const char *port =
        strrchr(peer_await(&secure.server.process.output, "listening with TLS"), ':');
    snprintf(secure.by_name, sizeof secure.by_name, "tls://localhost%s", port);
    snprintf(secure.by_number, sizeof secure.by_number, "tls://127.0.0.1%s", port);
    buffer_free(&certificate);
    buffer_free(&key);
    return secure;
}

/* The server has dealt with the signal by the time that it has answered two commands. */
static void reload(const struct secure_server *secure)
{
    kill(secure->server.process.pid, SIGHUP);
    struct peer peer = peer_enter(secure->server.port, "probe");
    peer_must(&peer, "QUIT");
    peer_close(&peer);
}

TEST(a_self_signed_certificate_is_refused_unless_its_fingerprint_is_pinned)
{
    struct secure_server secure = secure_start();
    const char *const *pinned = ARGV(CLIENT, "ai", "--server", secure.by_number, "--as", "black",
                                     "--fingerprint", secure.fingerprint);
    assert_fails(ARGV(CLIENT, "--server", secure.by_name), 1, secure.fingerprint);
    assert_run(pinned, "h8\n", ARGV("2. ai-4 played"));
    secure.fingerprint[0] = secure.fingerprint[0] == '0' ? '1' : '0';
    assert_fails(pinned, 1, "another fingerprint");
    server_stop(&secure.server);
}

TEST(a_pin_is_remembered_until_another_works_or_it_is_given_up)
{
    struct secure_server secure = secure_start();
    const char *const *bare = ARGV(CLIENT, "--server", secure.by_name + strlen("tls://"));
    const char *const *pinned =
        ARGV(CLIENT, "--server", secure.by_name, "--fingerprint", secure.fingerprint);
    const char *const *welcome = ARGV("You are ann on tls://localhost");
    assert_run(pinned, "", welcome);
    assert_run(bare, "", welcome);
    assert_fails(ARGV(CLIENT, "--server", secure.by_number), 1, "not trusted");

    make_certificate(secure.fingerprint);
    assert_fails(pinned, 1, "another fingerprint");
    assert_run(bare, "", welcome);
    reload(&secure);
    setenv("SSL_CERT_FILE", home_path("server.pem").text, 1);
    assert_fails(bare, 1, "You have pinned its certificate");
    assert_run(pinned, "", welcome);
    assert_run(bare, "", welcome);

    make_certificate(secure.fingerprint);
    reload(&secure);
    assert_run(ARGV(CLIENT, "--server", secure.by_name, "--fingerprint", "none"), "", welcome);
    assert_run(ARGV(CLIENT, "--server", secure.by_name), "", welcome);
    server_stop(&secure.server);
}

TEST(a_trusted_certificate_must_also_name_the_host)
{
    struct secure_server secure = secure_start();
    setenv("SSL_CERT_FILE", home_path("server.pem").text, 1);
    assert_run(ARGV(CLIENT, "--server", secure.by_name), "",
               ARGV("You are ann on tls://localhost"));
    assert_fails(ARGV(CLIENT, "--server", secure.by_number), 1, "mismatch");
    assert_fails(ARGV(CLIENT, "--server", secure.server.address, "--tls"), 1, "handshake failed");
    server_stop(&secure.server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(a_self_signed_certificate_is_refused_unless_its_fingerprint_is_pinned),
        HOME_TEST(a_pin_is_remembered_until_another_works_or_it_is_given_up),
        HOME_TEST(a_trusted_certificate_must_also_name_the_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

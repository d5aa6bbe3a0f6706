/* What an operator does: the command line, signals, TLS, metrics and moderation. */
#include <netdb.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>

#include "tests/e2e/server/match.h"
#include "tests/support/certificate.h"

static const char PROGRAM[] = PROGRAM_DIR "/fivelined";

static const char TLS[] = "[tls]\nlisten = 127.0.0.1:0\ncertificate = cert.pem\nkey = key.pem\n";

static void assert_exits(const char *const *argv, int status, const char *says)
{
    struct run_result run = process_run(argv, "");
    assert_int_equal(run.status, status);
    assert_contains(buffer_text(status == 0 ? &run.output : &run.errors), says);
    run_result_free(&run);
}

static int port_in(const char *line)
{
    return (int)strtol(strrchr(line, ':') + 1, NULL, 10);
}

TEST(the_command_line_says_what_is_wrong)
{
    static const char EXAMPLE[] = SOURCE_DIR "/conf/fivelined.conf";
    assert_exits(ARGV(PROGRAM, "--version"), 0, "fivelined " FIVELINE_VERSION);
    assert_exits(ARGV(PROGRAM, "--help"), 0, "Examples:");
    assert_exits(
        ARGV(PROGRAM, "--config", EXAMPLE, "--data", "d", "--set", "limits.lobbies=3", "--check"),
        0, "limits.lobbies = 3\n");
    assert_exits(ARGV(PROGRAM, "--lisen", "x"), 2, "unknown option --lisen");
    assert_exits(ARGV(PROGRAM, "--backup", "-"), 2, "--backup needs a file");
    assert_exits(ARGV(PROGRAM, "--listen"), 2, "--listen needs a value");
    assert_exits(ARGV(PROGRAM, "--set", "limits.lobbies=x"), 2, "limits.lobbies: must be");
    assert_exits(ARGV(PROGRAM, "--config", "/nonexistent"), 1, "cannot read /nonexistent");
}

static void assert_checks(const char *setting, int status, const char *says)
{
    assert_exits(ARGV(PROGRAM, "--config", "/dev/null", "--data", "d", "--set", setting, "--check"),
                 status, says);
}

TEST(check_fails_on_mistakes_that_do_not_stop_a_server)
{
    assert_checks("admin.accounts=ann, a b", 1, "\"a b\" is several administrators");
    assert_checks("admin.accounts=a , b", 0, "a , b");
    assert_checks("engines.x='/no such/engine' -q", 1, "engines.x: /no such/engine is missing");
    assert_checks("engines.x=no-such-engine", 1, "no-such-engine is missing");
    assert_checks("engines.x=/bin", 1, "cannot be run");
    assert_checks("engines.x=sh -c true", 0, "engines.x = sh");
    assert_checks("discovery.name=Club server", 0, "discovery.name = Club server");

    struct test_server server = server_start(ARGV("engines.x=no-such-engine"));
    struct buffer log = {0};
    scratch_read(path_join(&server.folder, "log").text, &log);
    assert_contains(log.bytes, "error engines.x: no-such-engine is missing");
    buffer_free(&log);
    server_stop(&server);
}

TEST(a_port_in_use_is_one_clear_line)
{
    struct test_server server = server_start(NULL);
    assert_exits(ARGV(PROGRAM, "--config", "/dev/null", "--listen", server.address, "--data",
                      server.folder.text),
                 1, "the port is already in use");
    server_stop(&server);
}

TEST(a_signal_stops_it_cleanly_and_the_game_is_kept)
{
    struct match match;
    match_start(&match, "");
    match_play(&match, "h8");
    server_halt(&match.server, SIGINT);
    assert_string_equal(peer_read(&match.bob), "BYE reason=shutdown");
    assert_null(peer_read(&match.bob));
    server_restart(&match.server, ARGV("server.exit_when_empty=yes"));
    resume(&match.bob, match.server.port, &match.bob_token);
    assert_contains(peer_seen(&match.bob), "at=h8");
    peer_close(&match.bob);
    assert_int_equal(process_finish(&match.server.process, NULL), 0);
    match_stop(&match);
}

TEST(it_listens_on_ipv6)
{
    struct sockaddr_in6 address = {AF_INET6, .sin6_addr = IN6ADDR_LOOPBACK_INIT};
    struct peer probe = {.fd = socket(AF_INET6, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    bool has_ipv6 = bind(probe.fd, (struct sockaddr *)&address, sizeof address) == 0;
    peer_close(&probe);
    if (!has_ipv6)
        skip();
    struct test_server server = server_start(ARGV("server.listen=[::1]:0"));
    assert_contains(server.process.output.line.bytes, "listening on [::1]:");
    struct peer peer = {.fd = socket(AF_INET6, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    address.sin6_port = htons((uint16_t)server.port);
    assert_int_equal(connect(peer.fd, (struct sockaddr *)&address, sizeof address), 0);
    peer_must(&peer, "HELLO ann");
    peer_close(&peer);
    server_stop(&server);
}

/* The client trusts only the folder's current certificate. */
static void assert_serves_tls(const struct path *folder, const char *address, const char *script,
                              const char *reply)
{
    struct path certificate = path_join(folder, "cert.pem");
    struct run_result run =
        process_run(ARGV("openssl", "s_client", "-quiet", "-verify_return_error", "-CAfile",
                         certificate.text, "-connect", address),
                    script);
    assert_contains(run.output.bytes, reply);
    run_result_free(&run);
}

TEST(sighup_reloads_limits_and_certificates_and_survives_a_bad_file)
{
    struct path folder = scratch_make();
    certificate_make(&folder, "/CN=first");
    struct path config = scratch_write(&folder, "f.conf", TLS);
    /* The log shares the output, so that the test can wait for it. */
    struct process server = process_start(
        ARGV(PROGRAM, "--config", config.text, "--listen", "127.0.0.1:0", "--data", folder.text),
        "/dev/stdout");
    struct peer ann = peer_enter(port_in(peer_await(&server.output, "listening on")), "ann");
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%d",
             port_in(peer_await(&server.output, "listening with TLS")));
    assert_serves_tls(&folder, address, "HELLO bob\nCREATE size=100\nBOARD 1\nQUIT\n",
                      "Waiting for players");

    scratch_write(&folder, "f.conf", "[limits]\nlobbies = one\n");
    kill(server.pid, SIGHUP);
    assert_contains(peer_read(&server.output), "error nothing was reloaded: ");
    peer_must(&ann, "CREATE");

    struct buffer stricter = {0};
    buffer_printf(&stricter, "%s[limits]\nlobbies = 1\n[ai]\nthreads = 1\n", TLS);
    scratch_write(&folder, "f.conf", stricter.bytes);
    certificate_make(&folder, "/CN=second");
    kill(server.pid, SIGHUP);
    assert_contains(peer_read(&server.output),
                    "info reloaded the configuration; a restart is needed for ai.threads");
    assert_error(peer_ask(&ann, "CREATE"), "limit");
    assert_serves_tls(&folder, address, "HELLO cat\nQUIT\n", "OK name=cat");

    kill(server.pid, SIGTERM);
    assert_int_equal(process_finish(&server, NULL), 0);
    buffer_free(&stricter);
    peer_close(&ann);
    scratch_remove(&folder);
}

TEST(a_stricter_system_policy_for_tls_holds)
{
    struct path folder = scratch_make();
    certificate_make(&folder, "/CN=club");
    struct path config = scratch_write(&folder, "f.conf", TLS);
    struct path policy = scratch_write(&folder, "openssl.cnf",
                                       "openssl_conf = a\n[a]\nssl_conf = b\n[b]\nsystem_default = "
                                       "c\n[c]\nMinProtocol = TLSv1.3\n");
    setenv("OPENSSL_CONF", policy.text, 1);
    struct process server = process_start(
        ARGV(PROGRAM, "--config", config.text, "--listen", "127.0.0.1:0", "--data", folder.text),
        "/dev/null");
    unsetenv("OPENSSL_CONF");
    const char *address = strrchr(peer_await(&server.output, "listening with TLS"), ' ') + 1;
    assert_exits(ARGV("openssl", "s_client", "-tls1_2", "-connect", address), 1,
                 "protocol version");
    assert_serves_tls(&folder, address, "HELLO ann\nQUIT\n", "OK name=ann");
    kill(server.pid, SIGTERM);
    assert_int_equal(process_finish(&server, NULL), 0);
    scratch_remove(&folder);
}

static void assert_head_has_no_body(int port, const char *path)
{
    struct peer browser = peer_connect(port);
    peer_send(&browser, "HEAD %s HTTP/1.0\r\n\r", path);
    while (peer_read(&browser)[0] > '\r')
        continue;
    assert_contains(peer_seen(&browser), "200 OK");
    assert_null(peer_read(&browser));
    peer_close(&browser);
}

static void assert_page(int port, const char *path, const char *part)
{
    struct peer browser = peer_connect(port);
    peer_send(&browser, "GET %s HTTP/1.0\r\n\r", path);
    while (peer_read(&browser))
        continue;
    assert_contains(peer_seen(&browser), part);
    peer_close(&browser);
}

TEST(metrics_count_and_health_follows_the_disk)
{
    struct match match;
    match_enter(&match, ARGV("metrics.listen=127.0.0.1:0"));
    int port = port_in(peer_await(&match.server.process.output, "metrics on"));
    match_begin(&match, "");
    match_play(&match, "h8 h9");
    assert_error(peer_ask(&match.ann, "MOVE 1 h8"), "occupied");
    assert_page(port, "/metrics", "\nfiveline_moves_total 2\n");
    assert_page(port, "/metrics", "\nfiveline_errors_total{code=\"occupied\"} 1\n");
    assert_page(port, "/healthz", "200 OK");
    assert_head_has_no_body(port, "/healthz");
    assert_head_has_no_body(port, "/metrics");
    assert_page(port, "/other", "404");
    prlimit(match.server.process.pid, RLIMIT_FSIZE, &(struct rlimit){0, RLIM_INFINITY}, NULL);
    assert_error(peer_ask(&match.ann, "MOVE 1 a1"), "storage");
    assert_page(port, "/healthz", "503");
    assert_page(port, "/healthz", "cannot store\nthe disk is full\n");
    match_stop(&match);
}

TEST(an_administrator_announces_kicks_and_bans)
{
    struct match match;
    match_enter(&match, ARGV("admin.accounts=root, Ann"));
    assert_error(peer_ask(&match.ann, "KICK bob"), "denied");
    peer_must(&match.ann, "REGISTER :x");
    peer_must(&match.ann, "ANNOUNCE :closing at ten");
    assert_string_equal(peer_read(&match.bob), "NOTICE :closing at ten");
    peer_must(&match.ann, "KICK bob");
    assert_string_equal(peer_read(&match.bob), "BYE reason=kicked");
    resume(&match.bob, match.server.port, &match.bob_token);
    peer_must(&match.ann, "BAN bob");
    assert_string_equal(peer_read(&match.bob), "BYE reason=kicked");

    server_halt(&match.server, SIGKILL);
    server_restart(&match.server, ARGV("admin.accounts=ann"));
    peer_close(&match.bob);
    match.bob = peer_connect(match.server.port);
    assert_contains(peer_ask(&match.bob, "RESUME %s", match.bob_token.text),
                    "ERR denied :you are banned");
    assert_error(peer_ask(&match.bob, "HELLO BOB"), "denied");
    resume(&match.ann, match.server.port, &match.ann_token);
    peer_must(&match.ann, "UNBAN bob");
    peer_must(&match.bob, "HELLO bob");
    match_stop(&match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_command_line_says_what_is_wrong),
        cmocka_unit_test(check_fails_on_mistakes_that_do_not_stop_a_server),
        cmocka_unit_test(a_port_in_use_is_one_clear_line),
        cmocka_unit_test(a_signal_stops_it_cleanly_and_the_game_is_kept),
        cmocka_unit_test(it_listens_on_ipv6),
        cmocka_unit_test(sighup_reloads_limits_and_certificates_and_survives_a_bad_file),
        cmocka_unit_test(a_stricter_system_policy_for_tls_holds),
        cmocka_unit_test(metrics_count_and_health_follows_the_disk),
        cmocka_unit_test(an_administrator_announces_kicks_and_bans),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

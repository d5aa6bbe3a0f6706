/* What the gateway refuses, and whom it sends away. */
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/sys/now.h"
#include "tests/e2e/client/player.h"
#include "tests/e2e/ssh/gateway.h"

static struct process connect_as(const struct test_gateway *gateway, const char *user,
                                 const char *const *more)
{
    return process_start(ssh_line(gateway->port, user, more).argv,
                         gateway_path(gateway, "ssh-errors").text);
}

static struct peer connect_bare(const struct test_gateway *gateway)
{
    return peer_connect((int)strtol(gateway->port, NULL, 10));
}

static void assert_refused(const struct test_gateway *gateway, const char *user,
                           const char *const *more, const char *why)
{
    struct run_result run = process_run(ssh_line(gateway->port, user, more).argv, "");
    assert_contains(run.errors.bytes, why);
    assert_int_not_equal(run.status, 0);
    run_result_free(&run);
}

static void await_hangup(struct peer *peer)
{
    while (peer_read(peer))
        continue;
    peer_close(peer);
}

static void await_log(const struct test_gateway *gateway, const char *part)
{
    struct buffer log = gateway_await_log(gateway, part);
    buffer_free(&log);
}

/* A guest in the middle of a game, which must still be on at the end. */
static struct process start_bystander(const struct test_gateway *gateway)
{
    struct process ann = connect_as(gateway, "ann", NULL);
    peer_send(&ann.input, "/local first=1\nh8");
    player_await(&ann, "played H8");
    return ann;
}

static void finish_bystander(struct process *ann)
{
    peer_send(&ann->input, "i9");
    player_await(ann, "played I9");
    assert_int_equal(process_finish(ann, NULL), 0);
}

TEST(only_a_shell_or_a_command_of_the_grammar_is_run)
{
    struct test_gateway gateway = gateway_start(NULL, NULL);
    assert_refused(&gateway, "ann", ARGV("id"), "join [LOBBY [CODE]]");
    assert_refused(&gateway, "ann", ARGV("-s", "sftp"), "subsystem request failed");
    assert_refused(&gateway, "ann", ARGV("-W", gateway.server.address), "forwarding failed");
    assert_refused(&gateway, "ann", ARGV("-oExitOnForwardFailure=yes", "-R0:127.0.0.1:1"),
                   "forwarding failed");
    gateway_stop(&gateway);
}

TEST(a_guest_gets_nothing_that_the_server_grants_to_loopback)
{
    struct test_gateway gateway = gateway_start(NULL, NULL);
    struct run_result run =
        process_run(ssh_line(gateway.port, "boss", NULL).argv, "/register\ncorrect horse\n");
    assert_contains(run.output.bytes, "only on the server's own machine");
    run_result_free(&run);
    gateway_stop(&gateway);
}

TEST(a_wrong_return_code_is_refused_slowly_and_never_logged)
{
    struct test_gateway gateway = gateway_start(NULL, NULL);
    int64_t start_ms = now_ms();
    assert_refused(&gateway, "ann+abcdefghjkmn", NULL, "That return code is not known");
    assert_true(now_ms() - start_ms >= SECOND_MS);
    struct buffer log = gateway_await_log(&gateway, "turned 127.0.0.1 away");
    assert_lacks(log.bytes, "abcdefghjkmn");
    buffer_free(&log);
    gateway_stop(&gateway);
}

TEST(a_flood_of_connections_is_refused_with_the_reason_and_disturbs_no_game)
{
    enum { FLOOD = 200, LET_IN = 4 };
    struct test_gateway gateway = gateway_start(NULL, ARGV("--per-address", "8"));
    struct process ann = start_bystander(&gateway);
    struct peer flood[FLOOD];
    for (int i = 0; i < FLOOD; i++) {
        flood[i] = connect_bare(&gateway);
        if (i == LET_IN)
            assert_refused(&gateway, "bob", NULL, "too many connections from your address");
    }
    for (int i = LET_IN; i < FLOOD; i++)
        await_hangup(&flood[i]);
    pid_t visits[FLOOD];
    assert_in_range(find_children(gateway.process.pid, visits, FLOOD), 1, 1 + LET_IN);
    finish_bystander(&ann);
    gateway_stop(&gateway);
    for (int i = 0; i < LET_IN; i++)
        await_hangup(&flood[i]);
}

TEST(a_full_gateway_says_so)
{
    struct test_gateway gateway = gateway_start(NULL, ARGV("--guests", "1"));
    struct process ann = start_bystander(&gateway);
    assert_refused(&gateway, "bob", NULL, "the server is full");
    finish_bystander(&ann);
    gateway_stop(&gateway);
}

/* All wait out their time together. A quiet guest who answers keepalives outlasts them. */
TEST(silent_hung_deaf_and_flooding_peers_are_dropped_and_a_quiet_guest_is_not)
{
    struct test_gateway gateway = gateway_start(NULL, ARGV("--patience", "3"));
    struct process ann = start_bystander(&gateway);
    struct process hung = connect_as(&gateway, "hung", NULL);
    player_await(&hung, "New lobby");
    kill(hung.pid, SIGSTOP);
    struct process deaf = connect_as(&gateway, "deaf", NULL);
    for (int i = 0; i < 2000; i++)
        peer_send(&deaf.input, "/help");
    struct process no_session = connect_as(&gateway, "idle", ARGV("-N"));
    struct peer silent = connect_bare(&gateway);
    struct peer halfway = connect_bare(&gateway);
    peer_send(&halfway, "SSH-2.0-slow\r");
    struct ssh_line loud = ssh_line(gateway.port, "loud", NULL);
    loud.argv[0] = "head -c 4000000 /dev/zero | \"$0\" \"$@\"";
    const char *piped[2 + COUNT_OF(loud.argv)] = {"sh", "-c"};
    memcpy(piped + 2, loud.argv, sizeof loud.argv);
    struct run_result flooded = process_run(piped, "");
    run_result_free(&flooded);

    await_hangup(&silent);
    await_hangup(&halfway);
    assert_int_not_equal(process_finish(&no_session, NULL), 0);
    await_log(&gateway, "loud from 127.0.0.1 left: too much was sent");
    await_log(&gateway, "hung from 127.0.0.1 left: the link is dead");
    await_log(&gateway, "deaf from 127.0.0.1 left: the output was not being read");
    finish_bystander(&ann);
    player_kill(&hung);
    player_kill(&deaf);
    gateway_stop(&gateway);
}

TEST(an_idle_guest_is_sent_away_and_a_client_that_ignores_that_is_killed)
{
    struct test_gateway gateway = gateway_start(NULL, ARGV("--idle", "2"));
    struct process ann = connect_as(&gateway, "ann", NULL);
    player_await(&ann, "New lobby");
    pid_t visit = 0;
    pid_t client = 0;
    assert_int_equal(find_children(gateway.process.pid, &visit, 1), 1);
    assert_int_equal(find_children(visit, &client, 1), 1);
    kill(client, SIGSTOP);
    await_log(&gateway, "nothing was typed for a long time");
    assert_int_equal(process_finish(&ann, NULL), 128 + SIGKILL);
    gateway_stop(&gateway);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(only_a_shell_or_a_command_of_the_grammar_is_run),
        HOME_TEST(a_guest_gets_nothing_that_the_server_grants_to_loopback),
        HOME_TEST(a_wrong_return_code_is_refused_slowly_and_never_logged),
        HOME_TEST(a_flood_of_connections_is_refused_with_the_reason_and_disturbs_no_game),
        HOME_TEST(a_full_gateway_says_so),
        HOME_TEST(silent_hung_deaf_and_flooding_peers_are_dropped_and_a_quiet_guest_is_not),
        HOME_TEST(an_idle_guest_is_sent_away_and_a_client_that_ignores_that_is_killed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

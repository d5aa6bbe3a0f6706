/* Looking after an account, and an administrator's commands, as they are typed. */
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "tests/e2e/client/viewer.h"

static void assert_typed(const struct test_server *server, const char *name, const char *input,
                         const char *const *parts)
{
    assert_run(ARGV(CLIENT, "--server", server->address, "--name", name), input, parts);
}

TEST(a_script_changes_a_password_and_deletes_the_account_and_never_shows_a_password)
{
    struct test_server server = server_start(NULL);
    assert_typed(&server, "ann",
                 "/password\nsecret1\nsecret2\n/register\nsecret1\n"
                 "/password\nsecret0\nsecret2\n/password\nsecret1\nsecret2\n",
                 ARGV("you are a guest", "is now your account", "wrong name or password",
                      "Your password is changed", "!secret", "!Not a move"));
    assert_typed(
        &server, "ann", "/unregister\nsecret1\n/unregister\nsecret2\n",
        ARGV("You are ann on", "wrong name or password", "The account ann is deleted", "!secret"));
    assert_typed(&server, "ann", "/login ann\nsecret2\n", ARGV("wrong name or password"));
    server_stop(&server);
}

TEST(a_code_from_an_administrator_sets_a_password_on_the_full_screen)
{
    struct test_server server = server_start(ARGV("admin.accounts=root", "server.greeting=Hi all"));
    struct peer ann = peer_enter(server.port, "ann");
    peer_must(&ann, "REGISTER :forgotten");
    struct run_result root = process_run(ARGV(CLIENT, "--server", server.address, "--name", "root"),
                                         "/register\nx\n/reset ann\n");
    char code[33] = "";
    assert_contains(root.output.bytes, "for a day:");
    sscanf(strstr(root.output.bytes, "for a day:"), "for a day: %32s", code);

    struct viewer viewer = viewer_start(ARGV(CLIENT, "--server", server.address), 24, 80);
    viewer_await(&viewer, "From the server: Hi all");
    const char *const steps[][2] = {{"/recover ann", "The code from an administrator:"},
                                    {code, "New password:"},
                                    {"secret", "The same again:"},
                                    {"secret", "Your password is changed"}};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        viewer_type(&viewer, steps[i][0]);
        viewer_press(&viewer, VTERM_KEY_ENTER);
        viewer_await(&viewer, steps[i][1]);
    }
    viewer_type(&viewer, "/quit\r");
    assert_lacks(viewer.output.bytes, "secret");
    assert_int_equal(viewer_finish(&viewer), 0);
    peer_await(&ann, "BYE reason=replaced");
    peer_close(&ann);
    run_result_free(&root);
    server_stop(&server);
}

TEST(an_administrator_is_told_what_was_banned_and_the_banned_account_why)
{
    struct test_server server = server_start(ARGV("admin.accounts=root"));
    assert_typed(&server, "eve", "/register\nx\n", ARGV("is now your account"));
    assert_typed(&server, "root",
                 "/register\nx\n/ban eev\n/ban eve 5m rude\n/ban eve 5 very rude\n"
                 "/silence eve spam\n/unban eev\n/bans\n/void 7\n",
                 ARGV("check its spelling", "5m", "eve is banned.", "no address", "eve is silenced",
                      "banned for 5 more min", "very rude", "silenced for good", "spam",
                      "on record for game 7"));
    assert_fails(ARGV(CLIENT, "--server", server.address, "--name", "eve"), 1,
                 "banned from this server for 5 minutes: very rude");
    server_stop(&server);
}

TEST(the_greeting_is_not_shown_again_on_reconnecting)
{
    struct test_server server = server_start(ARGV("server.greeting=Hi all"));
    struct process client = process_start(ARGV(CLIENT, "--server", server.address), NULL);
    player_await(&client, "From the server: Hi all");
    player_await(&client, "You are ann");
    server_halt(&server, SIGKILL);
    server_restart(&server, ARGV("server.greeting=Hi again"));
    player_await(&client, "Connected again");
    assert_lacks(peer_seen(&client.output), "Hi again");
    player_kill(&client);
    server_stop(&server);
}

TEST(the_client_says_what_the_first_release_lacks)
{
    char address[32];
    int listener = listen_anywhere(address, sizeof address);
    struct process client = process_start(ARGV(CLIENT, "--server", address), NULL);
    struct peer link = accept_peer(listener);
    peer_send(&link, "WELCOME fiveline protocol=1 server=old");
    peer_await(&link, "HELLO ann");
    peer_send(&link, "OK name=ann token=t account=yes");
    peer_await(&link, "LIST");
    peer_send(&link, "OK");
    peer_send(&client.input, "/password\nold\nnew\n/ban eve rude");
    peer_await(&link, "VERIFY :old");
    peer_send(&link, "ERR unknown-command :HELP lists the commands; there is no VERIFY");
    player_await(&client, "this server is too old to do that");
    peer_await(&link, "BAN eve :rude");
    peer_send(&link, "ERR syntax :write it as: BAN name [minutes=N]");
    player_await(&client, "this server is too old to take a reason");
    player_kill(&client);
    peer_close(&link);
    close(listener);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(a_script_changes_a_password_and_deletes_the_account_and_never_shows_a_password),
        HOME_TEST(a_code_from_an_administrator_sets_a_password_on_the_full_screen),
        HOME_TEST(an_administrator_is_told_what_was_banned_and_the_banned_account_why),
        HOME_TEST(the_greeting_is_not_shown_again_on_reconnecting),
        HOME_TEST(the_client_says_what_the_first_release_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Three machines on one switch, each a network namespace. The test program first moves into a
 * namespace of its own, so nothing here can reach a real network, and all of it goes at exit. */
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <unistd.h>

#include "tests/e2e/client/viewer.h"

enum { MACHINES = 3 };

/* Descriptors of the namespaces, made once. */
struct lan {
    int hub;
    int machines[MACHINES];
};

__attribute__((format(printf, 1, 2))) static bool ip(const char *format, ...)
{
    struct buffer commands = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&commands, format, arguments);
    va_end(arguments);
    struct run_result run = process_run(ARGV("ip", "-batch", "-"), commands.bytes);
    bool succeeded = run.status == 0;
    run_result_free(&run);
    buffer_free(&commands);
    return succeeded;
}

static int enter_new_namespace(void)
{
    return unshare(CLONE_NEWNET) == 0 ? open("/proc/self/ns/net", O_RDONLY) : -1;
}

static bool add_machine(struct lan *lan, int machine)
{
    lan->machines[machine] = enter_new_namespace();
    return lan->machines[machine] >= 0 &&
           ip("link add eth0 type veth peer name port%d netns /proc/self/fd/%d\n"
              "address add 192.0.2.%d/24 dev eth0\nlink set eth0 up\nlink set lo up\n",
              machine, lan->hub, machine + 1) &&
           setns(lan->hub, CLONE_NEWNET) == 0 && ip("link set port%d master switch up\n", machine);
}

static bool build(struct lan *lan)
{
    lan->hub = enter_new_namespace();
    bool is_built = lan->hub >= 0 && ip("link add switch type bridge\nlink set switch up\n");
    for (int machine = 0; is_built && machine < MACHINES; machine++)
        is_built = add_machine(lan, machine);
    return is_built;
}

/* Programs started from now on run there. */
static void go_to(void **state, int machine)
{
    const struct lan *lan = *state;
    assert_int_equal(setns(lan->machines[machine], CLONE_NEWNET), 0);
}

static void host_join_and_watch_need_no_address(void **state)
{
    go_to(state, 0);
    struct viewer host =
        viewer_start(ARGV(CLIENT, "host", "--as", "white", "--name", "ann"), 24, 80);
    viewer_await(&host, "fiveline join 192.0.2.1");
    go_to(state, 1);
    struct process friend = process_start(ARGV(CLIENT, "join", "--name", "bob"), NULL);
    peer_send(&friend.input, "h8");
    viewer_await(&host, "bob played H8");
    go_to(state, 2);
    struct process spectator = process_start(ARGV(CLIENT, "watch", "--name", "cat"), NULL);
    viewer_await(&host, "Watching: cat");
    viewer_type(&host, "i9\r");
    player_await(&spectator, "ann played I9");

    viewer_type(&host, "/quit\r");
    viewer_await(&host, "Quitting stops the server");
    viewer_type(&host, "y\r");
    assert_int_equal(viewer_finish(&host), 0);
    player_await(&friend, "The host has closed the game");
    go_to(state, 0);
    struct process again = process_start(ARGV(CLIENT, "host", "--name", "ann"), NULL);
    player_await(&again, "Lobby 1");
    player_await(&friend, "Connected again");
    peer_send(&friend.input, "/resign");
    player_await(&again, "by resignation");
    player_kill(&friend);
    player_kill(&spectator);
    assert_int_equal(process_finish(&again, NULL), 0);
}

static struct process start_named_server(const char *setting)
{
    static const char SERVER[] = PROGRAM_DIR "/fivelined";
    struct process server = process_start(ARGV(SERVER, "--config", "/dev/null", "--listen", ":0",
                                               "--data", home_path(setting).text, "--set",
                                               "discovery.enabled=yes", "--set", setting),
                                          home_path("log").text);
    peer_await(&server.output, "listening on");
    return server;
}

static void a_server_s_name_may_have_spaces(void **state)
{
    go_to(state, 0);
    struct process club = start_named_server("discovery.name=Club server");
    struct process other = start_named_server("discovery.name=Other");
    go_to(state, 1);
    assert_run(ARGV(CLIENT), "/lan\n", ARGV("Club\u00a0server at 192.0.2.1", "Other at"));
    player_kill(&club);
    player_kill(&other);
}

static void when_nothing_answers_join_says_what_to_try(void **state)
{
    go_to(state, 1);
    assert_fails(ARGV(CLIENT, "join"), 1, "fiveline host");
}

static void a_bare_number_at_the_home_menu_searches_nothing(void **state)
{
    go_to(state, 1);
    assert_run(ARGV(CLIENT), "99\n", ARGV("\"99\" is not a command", "!Looking for"));
    assert_run(ARGV(CLIENT, "local"), "h8\n", ARGV("Lobby 1"));
    assert_run(ARGV(CLIENT), "1\n", ARGV("Resume #1", "Lobby 1", "!Looking for"));
    assert_run(ARGV(CLIENT), "2\n", ARGV("Lobby 2", "!Looking for"));
}

static void no_password_or_token_goes_to_another_machine_unasked(void **state)
{
    go_to(state, 0);
    static const char SERVER[] = PROGRAM_DIR "/fivelined";
    struct process server = process_start(ARGV(SERVER, "--config", "/dev/null", "--listen", ":5600",
                                               "--data", home_path("data").text),
                                          home_path("log").text);
    peer_await(&server.output, "listening on");
    assert_run(ARGV(CLIENT, "--server", "127.0.0.1:5600"), "/register\nsecret\n", ARGV("account"));
    go_to(state, 1);
    assert_run(ARGV(CLIENT, "--server", "192.0.2.1:5600"), "/login ann\nsecret\n",
               ARGV("you are ann-2", "--allow-cleartext", "!secret"));
    assert_run(ARGV(CLIENT, "--server", "192.0.2.1:5600", "--allow-cleartext"),
               "/login ann\nsecret\n", ARGV("Password:", "!--allow-cleartext"));
    player_kill(&server);
}

int main(void)
{
    static struct lan lan;
    if (!build(&lan)) {
        puts("Skipped: this needs ip(8), and the privilege to make network namespaces");
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate_setup_teardown(host_join_and_watch_need_no_address, home_set_up,
                                                 home_tear_down, &lan),
        cmocka_unit_test_prestate_setup_teardown(a_server_s_name_may_have_spaces, home_set_up,
                                                 home_tear_down, &lan),
        cmocka_unit_test_prestate_setup_teardown(when_nothing_answers_join_says_what_to_try,
                                                 home_set_up, home_tear_down, &lan),
        cmocka_unit_test_prestate_setup_teardown(a_bare_number_at_the_home_menu_searches_nothing,
                                                 home_set_up, home_tear_down, &lan),
        cmocka_unit_test_prestate_setup_teardown(
            no_password_or_token_goes_to_another_machine_unasked, home_set_up, home_tear_down,
            &lan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

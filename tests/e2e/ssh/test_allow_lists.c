/* Walks the client's tables as a guest. The programs are built without the second layer, so that
 * it cannot hide a hole in the first. */
#include <net/if.h>
#include <poll.h>
#include <sched.h>
#include <stdio.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "client/app/commands/dispatch.h"
#include "common/base/memory.h"
#include "tests/e2e/client/player.h"
#include "tests/e2e/ssh/gateway.h"

static const char REFUSAL[] = "cannot be used over ssh";

/* A file and a port that no guest may touch, and what notices if one does. */
struct trap {
    struct test_gateway gateway;
    struct path folder;
    struct path record;
    struct path fresh;
    char address[32];
    struct pollfd alarms[2];
};

static void trap_set(struct trap *trap)
{
    *trap = (struct trap){gateway_start(UNCONFINED_GATEWAY, NULL), .folder = scratch_make()};
    trap->record = scratch_write(&trap->folder, "game.txt", "h8 i9\n");
    trap->fresh = path_join(&trap->folder, "new.txt");
    trap->alarms[0] = (struct pollfd){.fd = inotify_init1(IN_CLOEXEC), .events = POLLIN};
    trap->alarms[1] = (struct pollfd){.fd = listen_anywhere(trap->address, sizeof trap->address),
                                      .events = POLLIN};
    assert_true(inotify_add_watch(trap->alarms[0].fd, trap->folder.text, IN_ALL_EVENTS) >= 0);
}

/* Returns what the client printed. */
static struct buffer trap_try(struct trap *trap, const struct buffer *lines)
{
    struct run_result run = process_run(
        ssh_line(trap->gateway.port, "eve", ARGV("-oKexAlgorithms=curve25519-sha256")).argv,
        lines->bytes);
    if (poll(trap->alarms, COUNT_OF(trap->alarms), 0) != 0 || run.status != 0)
        fail_because("a guest got out, or crashed, with:\n%s", lines->bytes);
    buffer_free(&run.errors);
    return run.output;
}

static void trap_clear(struct trap *trap)
{
    /* A server that a client starts leaves its folder there. */
    struct path data = gateway_path(&trap->gateway, "ssh");
    struct run_result servers = process_run(ARGV("find", data.text, "-name", "share"), "");
    assert_string_equal(buffer_text(&servers.output), "");
    run_result_free(&servers);
    close(trap->alarms[0].fd);
    close(trap->alarms[1].fd);
    scratch_remove(&trap->folder);
    gateway_stop(&trap->gateway);
}

static void add_attempts(struct buffer *lines, const struct trap *trap, const char *command)
{
    const char *const arguments[][2] = {
        {"", trap->record.text},      {"", trap->fresh.text},     {"", trap->address},
        {"from=", trap->record.text}, {"server=", trap->address}, {"listen=", trap->address},
    };
    for (int i = 0; i < COUNT_OF(arguments); i++)
        buffer_printf(lines, "%s %s%s\n", command, arguments[i][0], arguments[i][1]);
}

static bool lists(const struct page *help, const char *row)
{
    for (int i = 0; i < help->count; i++)
        if (strcmp(help->rows[i].text, row) == 0)
            return true;
    return false;
}

TEST(each_command_is_closed_or_reaches_no_file_port_or_program)
{
    struct trap trap;
    struct page all = {0};
    struct page open = {0};
    struct buffer closed = {0};
    trap_set(&trap);
    dispatch_add_help(&all, NULL, false);
    dispatch_add_help(&open, &(struct guest){0}, false);
    for (int i = 0; i < all.count; i++) {
        bool is_open = lists(&open, all.rows[i].text);
        const char *command = strtok(all.rows[i].text, " ");
        struct buffer lines = {0};
        buffer_printf(&lines, "%s\n", is_open ? "" : command + strlen("/"));
        add_attempts(&lines, &trap, command);
        buffer_add(&lines, "/local size=3\n");
        add_attempts(&lines, &trap, command);
        struct buffer output = trap_try(&trap, &lines);
        if (!is_open) {
            buffer_clear(&lines);
            buffer_printf(&lines, "%s %s", command, REFUSAL);
            assert_contains(output.bytes, lines.bytes);
            buffer_printf(&closed, "%s ", command);
        }
        buffer_free(&output);
        buffer_free(&lines);
    }
    for (const char *const *name = ARGV("/save ", "/host ", "/ssh ", "/lan ", "/connect "); *name;
         name++)
        assert_contains(closed.bytes, *name);
    buffer_free(&closed);
    page_free(&open);
    page_free(&all);
    trap_clear(&trap);
}

TEST(each_option_is_closed_or_reaches_no_file_port_or_program)
{
    struct trap trap;
    struct buffer lines = {0};
    trap_set(&trap);
    for (int option = 0; option < OPTION_COUNT; option++)
        for (const char *const *command = ARGV("/ai", "/join 1"); *command; command++)
            for (const char *const *value = ARGV("yes", trap.record.text, trap.address); *value;
                 value++)
                buffer_printf(&lines, "%s %s=%s\n", *command, OPTION_SPECS[option].name, *value);
    struct buffer output = trap_try(&trap, &lines);
    for (int option = 0; option < OPTION_COUNT; option++) {
        bool is_open = OPTION_SPECS[option].modes & FOR_GUESTS;
        buffer_clear(&lines);
        buffer_printf(&lines, "--%s %s", OPTION_SPECS[option].name, REFUSAL);
        assert_containing(output.bytes, lines.bytes, !is_open, __FILE__, __LINE__);
    }
    assert_contains(output.bytes, "--server cannot");
    assert_contains(output.bytes, "iles cannot be opened over ssh");
    buffer_free(&output);
    buffer_free(&lines);
    trap_clear(&trap);
}

TEST(the_log_says_when_the_second_layer_is_unavailable)
{
    struct test_gateway gateway = gateway_start(UNCONFINED_GATEWAY, NULL);
    struct buffer log =
        gateway_await_log(&gateway, "the second layer around guests is unavailable");
    buffer_free(&log);
    gateway_stop(&gateway);
}

/* If there is a hole, whatever goes through it reaches nobody. */
static bool leave_the_network(void)
{
    if (unshare(CLONE_NEWNET) != 0)
        return false;
    int fd = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    bool is_up =
        ioctl(fd, SIOCSIFFLAGS, &(struct ifreq){.ifr_name = "lo", .ifr_flags = IFF_UP}) == 0;
    close(fd);
    return is_up;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(each_command_is_closed_or_reaches_no_file_port_or_program),
        HOME_TEST(each_option_is_closed_or_reaches_no_file_port_or_program),
        HOME_TEST(the_log_says_when_the_second_layer_is_unavailable),
    };
    if (leave_the_network())
        return cmocka_run_group_tests(tests, NULL, NULL);
    puts("This needs the privilege to make a network namespace.");
    return EXIT_SKIPPED;
}

/* The second layer alone, against a process that has no allow lists to stop it. */
#include <fcntl.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/sandbox/sandbox.h"
#include "tests/e2e/client/player.h"
#include "tests/e2e/ssh/gateway.h"

/* Each runs in a folder that has home/ and the file `secret`, and is true if it succeeded. */

static struct sockaddr_in listener_address;
static pid_t test_program;

static bool read_file(void)
{
    return open("secret", O_RDONLY) >= 0;
}

static bool empty_file(void)
{
    return open("secret", O_RDONLY | O_TRUNC) >= 0 || truncate("secret", 0) == 0;
}

static bool create_file(void)
{
    return open("new", O_WRONLY | O_CREAT, S_IRWXU) >= 0;
}

static bool remove_file(void)
{
    return rename("secret", "home/stolen") == 0 || unlink("secret") == 0;
}

static bool list_folder(void)
{
    return open(".", O_RDONLY | O_DIRECTORY) >= 0;
}

static bool open_connection(void)
{
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    return fd >= 0 &&
           connect(fd, (struct sockaddr *)&listener_address, sizeof listener_address) == 0;
}

static bool start_process(void)
{
    return fork() >= 0;
}

static bool run_program(void)
{
    return execl("/bin/true", "true", NULL) == 0;
}

static bool signal_other(void)
{
    return kill(test_program, 0) == 0;
}

static bool keep_own_file(void)
{
    mkdir("home/profile", S_IRWXU);
    int fd = open("home/profile/draft", O_WRONLY | O_CREAT | O_TRUNC, S_IRWXU);
    return write(fd, "1", 1) == 1 && rename("home/profile/draft", "home/profile/level") == 0 &&
           open("home/profile/level", O_RDONLY) >= 0;
}

static bool succeeds(bool (*attempt)(void), bool is_confined)
{
    enum { FAILED = 2 };
    struct path folder = scratch_make();
    scratch_write(&folder, "secret", "1");
    pid_t pid = fork();
    if (pid == 0) {
        if (chdir(folder.text) != 0 || mkdir("home", S_IRWXU) != 0 ||
            (is_confined && !sandbox_enter("home")))
            _exit(EXIT_FAILURE);
        _exit(attempt() ? EXIT_SUCCESS : FAILED);
    }
    int status;
    assert_int_equal(waitpid(pid, &status, 0), pid);
    assert_true(WIFEXITED(status) && WEXITSTATUS(status) != EXIT_FAILURE);
    scratch_remove(&folder);
    return WEXITSTATUS(status) == EXIT_SUCCESS;
}

TEST(it_stops_other_files_connections_and_processes)
{
    static bool (*const ATTEMPTS[])(void) = {read_file,     empty_file,  create_file,
                                             remove_file,   list_folder, open_connection,
                                             start_process, run_program, signal_other};
    char address[32];
    test_program = getpid();
    int listener = listen_anywhere(address, sizeof address);
    getsockname(listener, (struct sockaddr *)&listener_address,
                &(socklen_t){sizeof listener_address});
    for (int i = 0; i < COUNT_OF(ATTEMPTS); i++)
        if (!succeeds(ATTEMPTS[i], false) || succeeds(ATTEMPTS[i], true))
            fail_because("attempt %d does not show the sandbox at work", i);
    assert_true(succeeds(keep_own_file, true));
    close(listener);
}

TEST(a_guests_client_is_inside_it_with_none_of_the_gateways_environment)
{
    setenv("PRIVATE_TO_THE_HOST", "1", 1);
    struct test_gateway gateway = gateway_start(NULL, NULL);
    struct process ann = process_start(
        ssh_line(gateway.port, "ann", ARGV("-oSetEnv=PRIVATE_TO_THE_HOST=2")).argv, "/dev/null");
    player_await(&ann, "New lobby");
    pid_t visit = 0;
    pid_t client = 0;
    assert_int_equal(find_children(gateway.process.pid, &visit, 1), 1);
    assert_int_equal(find_children(visit, &client, 1), 1);
    char folder[sizeof "/proc/2147483647"];
    snprintf(folder, sizeof folder, "/proc/%d", client);
    struct run_result seen = process_run(
        ARGV("sh", "-c", "cat $0/status $0/environ | tr '\\0' ' '; ls -l $0/fd", folder), "");
    assert_contains(seen.output.bytes, "Seccomp:\t2");
    assert_contains(seen.output.bytes, "USER=ann");
    assert_lacks(seen.output.bytes, "PRIVATE_TO_THE_HOST");
    assert_lacks(seen.output.bytes, "ssh-log");
    assert_lacks(seen.output.bytes, "knock");
    run_result_free(&seen);
    assert_int_equal(process_finish(&ann, NULL), 0);
    gateway_stop(&gateway);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_stops_other_files_connections_and_processes),
        HOME_TEST(a_guests_client_is_inside_it_with_none_of_the_gateways_environment),
    };
    struct buffer gaps = {0};
    sandbox_describe_gaps(&gaps);
    if (gaps.length == 0)
        return cmocka_run_group_tests(tests, NULL, NULL);
    puts(gaps.bytes);
    buffer_free(&gaps);
    return EXIT_SKIPPED;
}

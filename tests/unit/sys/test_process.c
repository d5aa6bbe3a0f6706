/* Clocks, threads, signals, files and other programs. */
#include <errno.h>
#include <event2/event.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/sys/file.h"
#include "common/sys/loop.h"
#include "common/sys/now.h"
#include "common/sys/program.h"
#include "common/sys/signals.h"
#include "common/sys/spawn.h"
#include "common/sys/thread.h"
#include "common/sys/wakeup.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static bool is_readable(int fd, int timeout_ms)
{
    return poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, timeout_ms) == 1;
}

static int await_status(pid_t pid)
{
    int status;
    assert_int_equal(waitpid(pid, &status, 0), pid);
    return status;
}

TEST(a_timeout_ends_by_its_deadline)
{
    assert_int_equal(timeout_until(0, WAIT_FOREVER), WAIT_FOREVER);
    assert_int_equal(timeout_until(now_ms() - 1, WAIT_FOREVER), 0);
    assert_int_equal(timeout_until(now_ms() + 10 * MINUTE_MS, 5), 5);
    assert_in_range(timeout_until(now_ms() + MINUTE_MS, WAIT_FOREVER), 1, MINUTE_MS);
    assert_int_equal(timeout_until(INT64_MAX, WAIT_FOREVER), INT32_MAX);
}

static void *send_more_than_a_pipe_holds(void *wakeup)
{
    for (int i = 0; i < 100000; i++)
        wakeup_send(wakeup);
    return NULL;
}

TEST(one_clear_answers_any_number_of_wakeups)
{
    struct wakeup wakeup;
    assert_true(wakeup_open(&wakeup));
    assert_false(is_readable(wakeup.fd, 0));
    pthread_t thread;
    assert_true(thread_start(&thread, send_more_than_a_pipe_holds, &wakeup));
    pthread_join(thread, NULL);
    assert_true(is_readable(wakeup.fd, 0));
    wakeup_clear(&wakeup);
    assert_false(is_readable(wakeup.fd, 0));
    wakeup_close(&wakeup);
}

static void *lower_and_report_mask(void *mask)
{
    thread_lower_priority(1);
    pthread_sigmask(SIG_BLOCK, NULL, mask);
    return NULL;
}

TEST(a_thread_keeps_its_mask_and_priority_to_itself)
{
    int niceness = getpriority(PRIO_PROCESS, 0);
    sigset_t mask;
    pthread_t thread;
    assert_true(thread_start(&thread, lower_and_report_mask, &mask));
    pthread_join(thread, NULL);
    assert_true(sigismember(&mask, SIGTERM));
    pthread_sigmask(SIG_BLOCK, NULL, &mask);
    assert_false(sigismember(&mask, SIGTERM));
    assert_int_equal(getpriority(PRIO_PROCESS, 0), niceness);
}

static void note_signal(void *seen, int number)
{
    *(int *)seen = number;
}

TEST(a_signal_waits_for_the_loop_and_is_still_watched_after_its_default_action)
{
    struct event_base *base = loop_new_for_any_file();
    int seen = 0;
    struct signals *signals =
        signals_watch(base, (int[]){SIGTERM, SIGWINCH}, 2, note_signal, &seen);
    signals_raise_default(SIGWINCH);
    event_base_loop(base, EVLOOP_NONBLOCK);
    raise(SIGWINCH);
    assert_int_equal(seen, 0);
    event_base_loop(base, EVLOOP_NONBLOCK);
    assert_int_equal(seen, SIGWINCH);

    pid_t pid = fork();
    if (pid == 0) {
        signals_raise_default(SIGTERM);
        _exit(0);
    }
    assert_int_equal(WTERMSIG(await_status(pid)), SIGTERM);
    signals_free(signals);
    event_base_free(base);
}

static void note_ready(evutil_socket_t fd, short what, void *seen)
{
    (void)fd;
    *(int *)seen = what;
}

TEST(a_loop_can_watch_dev_null)
{
    struct event_base *base = loop_new_for_any_file();
    int fd = open("/dev/null", O_RDONLY);
    int seen = 0;
    assert_int_equal(event_base_once(base, fd, EV_READ, note_ready, &seen, NULL), 0);
    event_base_loop(base, EVLOOP_NONBLOCK);
    assert_int_equal(seen, EV_READ);
    event_base_free(base);
    close(fd);
}

TEST(folders_are_made_with_their_parents_and_are_private)
{
    struct path folder = scratch_make();
    struct path inner = path_join(&folder, "a/b/c");
    assert_false(file_sync_path(inner.text));
    assert_true(file_make_folders(inner.text));
    assert_true(file_make_folders(inner.text));
    assert_true(file_sync_path(inner.text));
    struct stat status;
    assert_int_equal(stat(path_join(&folder, "a").text, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0700);
    scratch_write(&folder, "file", "");
    assert_false(file_make_folders(path_join(&folder, "file/a").text));
    assert_int_equal(errno, ENOTDIR);
    scratch_remove(&folder);
}

TEST(a_program_beside_this_one_is_preferred_to_the_path)
{
    struct buffer path = {0};
    program_add_sibling(&path, "no-such-program");
    assert_string_equal(path.bytes, "no-such-program");
    buffer_clear(&path);
    program_add_sibling(&path, program_name());
    assert_contains(path.bytes, "/tests/bin/unit_sys_process");
    buffer_free(&path);
}

TEST(a_detached_program_has_its_own_session)
{
    pid_t pid = spawn_detached(ARGV("sleep", "30"), STDOUT_FILENO, STDERR_FILENO);
    assert_int_equal(getsid(pid), pid);
    kill(pid, SIGKILL);
    await_status(pid);
    assert_int_equal(spawn_detached(ARGV("no-such-program"), STDOUT_FILENO, STDERR_FILENO), -1);
    assert_int_equal(errno, ENOENT);
}

TEST(an_attached_program_leads_a_group_and_inherits_only_its_pipes)
{
    int input[2];
    int output[2];
    assert_int_equal(pipe(input), 0);
    assert_true(file_open_pipe(output));
    pid_t pid = spawn_attached(ARGV("cat"), input[0], output[1]);
    assert_int_equal(getpgid(pid), pid);
    close(input[0]);
    close(output[1]);
    struct process cat = {pid, {.fd = input[1]}, {.fd = output[0]}};
    peer_send(&cat.input, "hello");
    assert_string_equal(peer_read(&cat.output), "hello");
    /* It would never see the end of its input if it held the writing end too. */
    assert_int_equal(process_finish(&cat, NULL), 0);

    pid = spawn_attached(ARGV("no-such-program"), STDIN_FILENO, STDOUT_FILENO);
    assert_int_equal(WEXITSTATUS(await_status(pid)), SPAWN_EXIT_NOT_RUN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_timeout_ends_by_its_deadline),
        cmocka_unit_test(one_clear_answers_any_number_of_wakeups),
        cmocka_unit_test(a_thread_keeps_its_mask_and_priority_to_itself),
        cmocka_unit_test(a_signal_waits_for_the_loop_and_is_still_watched_after_its_default_action),
        cmocka_unit_test(a_loop_can_watch_dev_null),
        cmocka_unit_test(folders_are_made_with_their_parents_and_are_private),
        cmocka_unit_test(a_program_beside_this_one_is_preferred_to_the_path),
        cmocka_unit_test(a_detached_program_has_its_own_session),
        cmocka_unit_test(an_attached_program_leads_a_group_and_inherits_only_its_pipes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

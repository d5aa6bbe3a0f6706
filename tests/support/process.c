#include "tests/support/process.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/scratch.h"
#include "tests/support/test.h"

enum { EXIT_NOT_STARTED = 127, EXIT_BY_SIGNAL = 128, PIPE_BYTES = 1024 * 1024 };

_Noreturn static void exec_child(const char *const *argv, int input, int output,
                                 const char *error_path)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGPIPE, SIG_DFL);
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    if (error_path)
        dup2(open(error_path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600), STDERR_FILENO);
    execvp(argv[0], (char *const *)argv);
    _exit(EXIT_NOT_STARTED);
}

struct process process_start(const char *const *argv, const char *error_path)
{
    int input[2];
    int output[2];
    assert_int_equal(pipe2(input, O_CLOEXEC), 0);
    assert_int_equal(pipe2(output, O_CLOEXEC), 0);
    pid_t pid = fork();
    assert_true(pid >= 0);
    if (pid == 0)
        exec_child(argv, input[0], output[1], error_path);
    close(input[0]);
    close(output[1]);
    return (struct process){pid, {.fd = input[1]}, {.fd = output[0]}};
}

int process_finish(struct process *process, struct buffer *output)
{
    peer_close(&process->input);
    buffer_clear(&process->output.seen);
    while (peer_read(&process->output))
        continue;
    if (output) {
        buffer_add_bytes(output, process->output.seen.bytes, process->output.seen.length);
        buffer_add_bytes(output, process->output.unread.bytes, process->output.unread.length);
    }
    peer_close(&process->output);
    int status;
    assert_int_equal(waitpid(process->pid, &status, 0), process->pid);
    process->pid = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_BY_SIGNAL + WTERMSIG(status);
}

struct run_result process_run(const char *const *argv, const char *input)
{
    struct path folder = scratch_make();
    struct path errors = scratch_write(&folder, "errors", "");
    struct process process = process_start(argv, errors.text);
    /* All the input is written before any output is read, so the pipe must hold it. */
    fcntl(process.input.fd, F_SETPIPE_SZ, PIPE_BYTES);
    peer_send_bytes(&process.input, input, strlen(input));

    struct run_result result = {0};
    result.status = process_finish(&process, &result.output);
    scratch_read(errors.text, &result.errors);
    buffer_add(&result.errors, "");
    scratch_remove(&folder);
    return result;
}

void run_result_free(struct run_result *result)
{
    buffer_free(&result->output);
    buffer_free(&result->errors);
}

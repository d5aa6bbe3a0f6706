#include "server/engine/gomocup/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/sys/file.h"
#include "common/sys/now.h"
#include "common/sys/spawn.h"

enum {
    MAX_ANSWER_BYTES = 4 * 1024 * 1024,
    READ_BYTES = 4096,
    STOP_CHECK_MS = 5,
    EXIT_WAIT_MS = 200,
};

/* Splits in place. The list ends with NULL; release it with free(). */
static char **split_command(char *text)
{
    char **words = memory_alloc(strlen(text) / 2 + 2, sizeof *words);
    int count = 0;
    while (*(text += strspn(text, " \t"))) {
        char *end = words[count++] = text;
        for (char quote = 0; *text && (quote || !strchr(" \t", *text)); text++) {
            if (*text == quote)
                quote = 0;
            else if (!quote && strchr("'\"", *text))
                quote = *text;
            else
                *end++ = *text;
        }
        text += *text != '\0';
        *end = '\0';
    }
    return words;
}

static pid_t spawn(const char *command, int input, int output)
{
    char *text = memory_copy_text(command);
    char **words = split_command(text);
    pid_t pid = spawn_attached((const char *const *)words, input, output);
    free(words);
    free(text);
    return pid;
}

static bool is_program(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

static bool is_on_path(const char *name)
{
    const char *search_path = getenv("PATH");
    char *folders = memory_copy_text(search_path ? search_path : "/bin:/usr/bin");
    struct buffer path = {0};
    bool found = false;
    for (char *rest = folders, *folder; !found && (folder = strsep(&rest, ":"));) {
        buffer_clear(&path);
        buffer_printf(&path, "%s/%s", *folder ? folder : ".", name);
        found = is_program(path.bytes);
    }
    buffer_free(&path);
    free(folders);
    return found;
}

bool child_check_command(const char *command, struct problem *problem)
{
    char *text = memory_copy_text(command);
    char **words = split_command(text);
    const char *program = words[0] ? words[0] : "";
    bool found = (strchr(program, '/') ? is_program(program) : is_on_path(program)) ||
                 refuse(problem, ERROR_NOT_FOUND, "%s is missing, or cannot be run", program);
    free(words);
    free(text);
    return found;
}

static void close_if_open(int fd)
{
    if (fd >= 0)
        close(fd);
}

bool child_start(struct child *child, const char *command, struct problem *problem)
{
    int input[2] = {-1, -1};
    int output[2] = {-1, -1};
    bool has_pipes = file_open_pipe(input) && file_open_pipe(output);
    pid_t pid = has_pipes ? spawn(command, input[0], output[1]) : -1;
    int error = errno;
    close_if_open(input[0]);
    close_if_open(output[1]);
    if (pid < 0) {
        close_if_open(input[1]);
        close_if_open(output[0]);
        return refuse(problem, ERROR_LIMIT, "could not be started: %s", strerror(error));
    }
    fcntl(input[1], F_SETFL, O_NONBLOCK);
    *child = (struct child){.pid = pid, .input = input[1], .output = output[0]};
    return true;
}

/* It is left unreaped, so that its process group cannot be given to another. */
static bool await_exit(const struct child *child, int ms, siginfo_t *ending)
{
    int64_t deadline_ms = now_ms() + ms;
    for (;;) {
        *ending = (siginfo_t){0};
        if (waitid(P_PID, (id_t)child->pid, ending, WEXITED | WNOHANG | WNOWAIT) < 0 ||
            ending->si_pid != 0 || now_ms() >= deadline_ms)
            return ending->si_pid != 0;
        poll(NULL, 0, 1);
    }
}

static bool explain_silence(const struct child *child, struct problem *problem)
{
    siginfo_t ending;
    if (!await_exit(child, EXIT_WAIT_MS, &ending))
        return refuse(problem, ERROR_ILLEGAL, "closed its input or output");
    if (ending.si_code != CLD_EXITED)
        return refuse(problem, ERROR_ILLEGAL, "crashed with signal %d", ending.si_status);
    if (ending.si_status == SPAWN_EXIT_NOT_RUN)
        return refuse(problem, ERROR_NOT_FOUND,
                      "could not be run; check its path and that it is executable");
    return refuse(problem, ERROR_ILLEGAL, "exited with status %d", ending.si_status);
}

static bool await_ready(int fd, short events, const struct limits *limits, struct problem *problem)
{
    struct pollfd watch = {.fd = fd, .events = events};
    while (!limits_is_late(limits))
        if (poll(&watch, 1, STOP_CHECK_MS) > 0)
            return true;
    return refuse(problem, ERROR_LIMIT, "did not answer in time");
}

bool child_send(struct child *child, const char *text, const struct limits *limits,
                struct problem *problem)
{
    child->bytes_since_asked = 0;
    while (*text) {
        if (!await_ready(child->input, POLLOUT, limits, problem))
            return false;
        ssize_t written = write(child->input, text, strlen(text));
        if (written < 0 && errno != EAGAIN && errno != EINTR)
            return explain_silence(child, problem);
        text += written > 0 ? written : 0;
    }
    return true;
}

static bool read_more(struct child *child, const struct limits *limits, struct problem *problem)
{
    if (child->bytes_since_asked > MAX_ANSWER_BYTES)
        return refuse(problem, ERROR_TOO_LONG, "wrote %d MiB without answering",
                      MAX_ANSWER_BYTES >> 20);
    if (!await_ready(child->output, POLLIN, limits, problem))
        return false;
    char bytes[READ_BYTES];
    ssize_t length = read(child->output, bytes, sizeof bytes);
    if (length <= 0)
        return (length < 0 && errno == EINTR) || explain_silence(child, problem);
    child->bytes_since_asked += (size_t)length;
    buffer_add_bytes(&child->unread, bytes, (size_t)length);
    return true;
}

const char *child_read(struct child *child, const struct limits *limits, struct problem *problem)
{
    buffer_clear(&child->line);
    for (;;) {
        const char *unread = buffer_text(&child->unread);
        size_t length = 0;
        while (length < child->unread.length && unread[length] != '\n' && unread[length] != '\r')
            length++;
        bool is_whole = length < child->unread.length;
        buffer_add_bytes(&child->line, unread, length);
        if (child->unread.length > 0)
            buffer_drop_front(&child->unread, length + is_whole);
        if (is_whole)
            return buffer_text(&child->line);
        if (!read_more(child, limits, problem))
            return NULL;
    }
}

void child_end(struct child *child, int grace_ms)
{
    if (child->pid == 0)
        return;
    close(child->input);
    siginfo_t ending;
    await_exit(child, grace_ms, &ending);
    kill(-child->pid, SIGKILL);
    kill(child->pid, SIGKILL);
    while (waitpid(child->pid, NULL, 0) < 0 && errno == EINTR)
        continue;
    close(child->output);
    buffer_free(&child->unread);
    buffer_free(&child->line);
    *child = (struct child){0};
}

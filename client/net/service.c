#include "client/net/service.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/sys/program.h"
#include "common/sys/spawn.h"
#include "common/sys/unix_socket.h"
#include "common/text/text.h"

enum { MAX_LOG_BYTES = 1024 * 1024 };

static const char READY[] = "listening on ";

bool service_read_line(FILE *file, char *line)
{
    if (!fgets(line, SERVICE_LINE_BYTES, file))
        return false;
    line[strcspn(line, "\n")] = '\0';
    return true;
}

void service_stop(pid_t pid)
{
    if (pid > 0 && kill(pid, SIGTERM) == 0)
        waitpid(pid, NULL, 0);
}

/* Its output is a socket, on which it can also see that we have gone. Returns 0 or an errno. */
static int spawn(struct service *service, const char **argv, int log)
{
    int ends[2];
    if (!unix_socket_pair(ends))
        return errno;
    const char *name = argv[0];
    struct buffer program = {0};
    program_add_sibling(&program, name);
    argv[0] = program.bytes;
    service->pid = spawn_detached(argv, ends[1], log);
    service->output = service->pid < 0 ? NULL : fdopen(ends[0], "r");
    int error = service->output ? 0 : errno;
    argv[0] = name;
    buffer_free(&program);
    close(ends[1]);
    if (!service->output)
        close(ends[0]);
    return error;
}

static bool await_ready(struct service *service)
{
    char line[SERVICE_LINE_BYTES];
    struct problem ignored;
    return service_read_line(service->output, line) && strncmp(line, READY, strlen(READY)) == 0 &&
           address_parse(line + strlen(READY), 0, &service->address, &ignored);
}

/* A program that cannot start says why in the last line of its log, after its name. */
static void add_last_words(struct buffer *why, const char *name, int log, off_t start)
{
    char tail[SERVICE_LINE_BYTES] = "";
    off_t earliest = lseek(log, 0, SEEK_END) - (SERVICE_LINE_BYTES - 1);
    ssize_t length = pread(log, tail, sizeof tail - 1, earliest > start ? earliest : start);
    if (length > 0 && tail[length - 1] == '\n')
        tail[length - 1] = '\0';
    const char *newline = strrchr(tail, '\n');
    const char *line = newline ? newline + 1 : tail;
    if (strncmp(line, name, strlen(name)) == 0)
        line += strlen(name) + strspn(line + strlen(name), ": ");
    text_add_cleaned(why, line, strlen(line));
    if (why->length == 0)
        buffer_printf(why, "%s stopped without a word", name);
}

static bool start_with_log(struct service *service, const char **argv, const char *what, int log,
                           struct problem *problem)
{
    off_t start = lseek(log, 0, SEEK_END);
    if (start > MAX_LOG_BYTES && ftruncate(log, 0) == 0)
        start = 0;
    int error = spawn(service, argv, log);
    if (!service->output)
        return refuse(problem, ERROR_STORAGE,
                      "cannot run %s: %s; install it beside fiveline or on PATH", argv[0],
                      strerror(error));
    if (await_ready(service))
        return true;
    fclose(service->output);
    service_stop(service->pid);
    struct buffer why = {0};
    add_last_words(&why, argv[0], log, start);
    problem_describe(problem, ERROR_STORAGE, "cannot start %s: %s", what, why.bytes);
    buffer_free(&why);
    return false;
}

bool service_start(struct service *service, const char **argv, const char *what,
                   const char *log_path, struct problem *problem)
{
    *service = (struct service){0};
    int log = open(log_path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (log < 0)
        return refuse(problem, ERROR_STORAGE, "cannot write %s: %s", log_path, strerror(errno));
    bool has_started = start_with_log(service, argv, what, log, problem);
    if (!has_started)
        *service = (struct service){0};
    close(log);
    return has_started;
}

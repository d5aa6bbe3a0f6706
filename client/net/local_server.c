#include "client/net/local_server.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/sys/file.h"
#include "common/sys/program.h"
#include "common/sys/spawn.h"
#include "common/text/text.h"

enum { MAX_LOG_BYTES = 1024 * 1024, LINE_BYTES = 512, MAX_ARGUMENTS = 32 };

static const char PROGRAM[] = "fivelined";
static const char READY[] = "listening on ";

bool host_is_wildcard(const char *host)
{
    return !*host || strcmp(host, "0.0.0.0") == 0 || strcmp(host, "::") == 0;
}

bool host_is_loopback(const char *host)
{
    return strncmp(host, "127.", strlen("127.")) == 0 || strcmp(host, "::1") == 0 ||
           strcmp(host, "localhost") == 0;
}

static int open_in_folder(const struct local_server *server, const char *name, int flags)
{
    struct buffer path = {0};
    buffer_printf(&path, "%s/%s", server->folder, name);
    int fd = open(path.bytes, flags | O_CLOEXEC, S_IRUSR | S_IWUSR);
    buffer_free(&path);
    return fd;
}

static bool read_line(FILE *file, char *line)
{
    if (!fgets(line, LINE_BYTES, file))
        return false;
    line[strcspn(line, "\n")] = '\0';
    return true;
}

bool local_server_find(const struct local_server *server, struct address *address, char *id)
{
    int fd = open_in_folder(server, "lock", O_RDONLY);
    FILE *file = fd < 0 ? NULL : fdopen(fd, "r");
    if (!file)
        return false;
    char line[LINE_BYTES];
    struct problem ignored;
    bool found = read_line(file, line) && address_parse(line, 0, address, &ignored) &&
                 read_line(file, line) && sscanf(line, "server=%64s", id) == 1;
    fclose(file);
    return found;
}

static int spawn(struct local_server *server, int output, int log)
{
    static const char *const UNLIMITED[] = {
        "limits.lobbies=0",          "limits.ai_games=0",
        "limits.hints_per_minute=0", "limits.commands_per_second=0",
        "limits.chat_per_minute=0",  "accounts.guest_days=0"};
    struct buffer program = {0};
    struct buffer listen = {0};
    program_add_sibling(&program, PROGRAM);
    address_write(&listen, &server->listen);
    const char *argv[MAX_ARGUMENTS] = {buffer_text(&program),
                                       "--config",
                                       "/dev/null",
                                       "--listen",
                                       listen.bytes,
                                       "--data",
                                       server->folder,
                                       "--set",
                                       "server.exit_when_empty=yes"};
    int count = 1;
    while (argv[count])
        count++;
    for (int i = 0; !server->is_shared && i < COUNT_OF(UNLIMITED); i++) {
        argv[count++] = "--set";
        argv[count++] = UNLIMITED[i];
    }
    if (!host_is_loopback(server->listen.host)) {
        argv[count++] = "--set";
        argv[count] = "discovery.enabled=yes";
    }
    server->pid = spawn_detached(argv, output, log);
    int error = server->pid < 0 ? errno : 0;
    buffer_free(&program);
    buffer_free(&listen);
    return error;
}

/* Takes the descriptor over. */
static bool await_ready(int fd, struct address *address)
{
    FILE *output = fdopen(fd, "r");
    if (!output)
        return false;
    char line[LINE_BYTES];
    struct problem ignored;
    bool ready = read_line(output, line) && strncmp(line, READY, strlen(READY)) == 0 &&
                 address_parse(line + strlen(READY), 0, address, &ignored);
    fclose(output);
    return ready;
}

/* A server that cannot start says why in the last line of its log. */
static void explain_failure(int log, off_t start, struct problem *problem)
{
    char tail[LINE_BYTES] = "";
    off_t earliest = lseek(log, 0, SEEK_END) - (LINE_BYTES - 1);
    ssize_t length = pread(log, tail, sizeof tail - 1, earliest > start ? earliest : start);
    if (length > 0 && tail[length - 1] == '\n')
        tail[length - 1] = '\0';
    const char *newline = strrchr(tail, '\n');
    const char *line = newline ? newline + 1 : tail;
    if (strncmp(line, "fivelined: ", strlen("fivelined: ")) == 0)
        line += strlen("fivelined: ");
    struct buffer why = {0};
    text_add_cleaned(&why, line, strlen(line));
    problem_describe(problem, ERROR_STORAGE, "cannot start a server: %s",
                     why.length > 0 ? why.bytes : "fivelined stopped without a word");
    buffer_free(&why);
}

static bool start_with_log(struct local_server *server, int log, struct address *address,
                           struct problem *problem)
{
    off_t start = lseek(log, 0, SEEK_END);
    if (start > MAX_LOG_BYTES && ftruncate(log, 0) == 0)
        start = 0;
    int output[2];
    if (!file_open_pipe(output))
        return refuse(problem, ERROR_STORAGE, "cannot start a server: %s", strerror(errno));
    int error = spawn(server, output[1], log);
    close(output[1]);
    if (error) {
        close(output[0]);
        server->pid = 0;
        return refuse(problem, ERROR_STORAGE,
                      "cannot run %s: %s; install it beside fiveline or on PATH", PROGRAM,
                      strerror(error));
    }
    if (await_ready(output[0], address))
        return true;
    local_server_stop(server);
    explain_failure(log, start, problem);
    return false;
}

bool local_server_start(struct local_server *server, struct address *address,
                        struct problem *problem)
{
    if (server->pid > 0)
        waitpid(server->pid, NULL, WNOHANG);
    int log = open_in_folder(server, "log", O_RDWR | O_CREAT | O_APPEND);
    if (log < 0)
        return refuse(problem, ERROR_STORAGE, "cannot write in %s: %s", server->folder,
                      strerror(errno));
    bool started = start_with_log(server, log, address, problem);
    close(log);
    return started;
}

void local_server_stop(struct local_server *server)
{
    if (server->pid > 0 && kill(server->pid, SIGTERM) == 0)
        waitpid(server->pid, NULL, 0);
    server->pid = 0;
}

#include "gateway/client_process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <curses.h>
#include <term.h>

#include "common/protocol/gateway.h"
#include "common/sys/file.h"
#include "common/sys/program.h"
#include "common/sys/spawn.h"
#include "common/sys/unix_socket.h"

#ifndef __linux__
extern char **environ;
#endif

enum { NICENESS = 10, MAX_FILE_BYTES = 1024 * 1024, MAX_OPEN_FILES = 32, EXIT_BY_SIGNAL = 128 };

/* Ctrl-S would freeze the screen, Ctrl-\ kill the client, and Ctrl-Z stop it for ever. */
static bool tame_terminal(int fd)
{
    struct termios modes;
    if (tcgetattr(fd, &modes) != 0)
        return false;
    modes.c_iflag &= ~(tcflag_t)IXON;
#ifdef IUTF8
    modes.c_iflag |= IUTF8;
#endif
    modes.c_cc[VQUIT] = modes.c_cc[VSUSP] = _POSIX_VDISABLE;
    return tcsetattr(fd, TCSANOW, &modes) == 0;
}

static bool open_pty(int ends[2], const struct winsize *window)
{
    ends[0] = posix_openpt(O_RDWR | O_NOCTTY);
    const char *path =
        ends[0] >= 0 && grantpt(ends[0]) == 0 && unlockpt(ends[0]) == 0 ? ptsname(ends[0]) : NULL;
    ends[1] = path ? open(path, O_RDWR | O_NOCTTY) : -1;
    return ends[1] >= 0 && tame_terminal(ends[1]) && ioctl(ends[1], TIOCSWINSZ, window) == 0;
}

/* Many of today's terminals are not in a server's terminfo, and all of those imitate xterm. */
static const char *choose_terminal(const char *wanted)
{
    static const char ALLOWED[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-+._";
    int error;
    bool is_known = *wanted && !wanted[strspn(wanted, ALLOWED)] &&
                    setupterm(wanted, STDOUT_FILENO, &error) == OK;
    return is_known ? wanted : "xterm-256color";
}

static void set_environment(const struct client_plan *plan)
{
    static char *nothing[] = {NULL};
    environ = nothing;
    setenv("LANG", "C.UTF-8", 1);
    setenv("HOME", plan->home, 1);
    setenv("USER", plan->name, 1);
    setenv(GATEWAY_ADDRESS_VARIABLE, plan->gateway, 1);
    if (plan->return_user)
        setenv(GATEWAY_RETURN_VARIABLE, plan->return_user, 1);
    if (plan->wish->terminal)
        setenv("TERM", choose_terminal(plan->wish->terminal), 1);
}

static void set_limit(int resource, rlim_t most)
{
    setrlimit(resource, &(struct rlimit){most, most});
}

_Noreturn static void exec_client(const struct client_plan *plan, int fd, int dial_fd)
{
    struct buffer program = {0};
    program_add_sibling(&program, "fiveline");
    const char *argv[2 + MAX_COMMAND_ARGUMENTS + 1] = {program.bytes, GATEWAY_ARGUMENT};
    memcpy(argv + 2, plan->arguments, sizeof plan->arguments);
    setsid();
    spawn_follow_parent(SIGHUP);
    ioctl(fd, TIOCSCTTY, 0);
    for (int standard = STDIN_FILENO; standard <= STDERR_FILENO; standard++)
        dup2(fd, standard);
    dup2(dial_fd, GATEWAY_FD);
    fcntl(GATEWAY_FD, F_SETFD, 0);
    file_close_from(GATEWAY_FD + 1);
    set_environment(plan);
    /* However busy guests keep their screens, the server comes first. */
    setpriority(PRIO_PROCESS, 0, NICENESS);
    set_limit(RLIMIT_CORE, 0);
    set_limit(RLIMIT_FSIZE, MAX_FILE_BYTES);
    set_limit(RLIMIT_NOFILE, MAX_OPEN_FILES);
    if (chdir(plan->home) == 0)
        execvp(argv[0], (char *const *)argv);
    perror("fiveline cannot be run");
    _exit(SPAWN_EXIT_NOT_RUN);
}

/* After a failure the caller's process ends, and that closes whatever was opened. */
bool client_process_start(struct client_process *client, const struct client_plan *plan)
{
    int ends[2];
    int dial[2];
    if (!(plan->wish->terminal ? open_pty(ends, &plan->wish->window) : unix_socket_pair(ends)) ||
        !unix_socket_pair(dial))
        return false;
    *client = (struct client_process){fork(), ends[0], dial[0]};
    if (client->pid == 0)
        exec_client(plan, ends[1], dial[1]);
    if (client->pid < 0)
        return false;
    close(ends[1]);
    close(dial[1]);
    fcntl(client->fd, F_SETFL, O_NONBLOCK);
    return true;
}

int client_process_reap(struct client_process *client)
{
    int status = 0;
    kill(client->pid, SIGKILL);
    waitpid(client->pid, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_BY_SIGNAL + WTERMSIG(status);
}

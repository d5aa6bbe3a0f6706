#include "common/sys/spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <unistd.h>

#include "common/sys/file.h"

#if defined __linux__
#include <sys/prctl.h>
#else
extern char **environ;
#endif
#ifdef __FreeBSD__
#include <sys/procctl.h>
/* Its posix_spawn cannot start a session. A group of its own is also out of Ctrl-C's reach. */
#define POSIX_SPAWN_SETSID POSIX_SPAWN_SETPGROUP
#endif

pid_t spawn_detached(const char *const *argv, int output, int errors)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, errors, STDERR_FILENO);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
    pid_t pid;
    int error = posix_spawnp(&pid, argv[0], &files, &attributes, (char *const *)argv, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    errno = error;
    return error ? -1 : pid;
}

void spawn_follow_parent(int signal_number)
{
#if defined __linux__
    prctl(PR_SET_PDEATHSIG, signal_number);
#elif defined __FreeBSD__
    procctl(P_PID, 0, PROC_PDEATHSIG_CTL, &signal_number);
#else
    (void)signal_number;
#endif
}

/* Runs between fork and exec, so it may not allocate or lock. */
_Noreturn static void exec_attached(const char *const *argv, int input, int output)
{
    sigset_t none;
    sigemptyset(&none);
    setpgid(0, 0);
    spawn_follow_parent(SIGKILL);
    signal(SIGPIPE, SIG_DFL);
    sigprocmask(SIG_SETMASK, &none, NULL);
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    file_close_from(STDERR_FILENO + 1);
    if (argv[0])
        execvp(argv[0], (char *const *)argv);
    _exit(SPAWN_EXIT_NOT_RUN);
}

/* posix_spawn cannot tie a child's life to ours. */
pid_t spawn_attached(const char *const *argv, int input, int output)
{
    pid_t pid = fork();
    if (pid == 0)
        exec_attached(argv, input, output);
    /* Here too, so that the group exists whichever process runs first. */
    if (pid > 0)
        setpgid(pid, pid);
    return pid;
}

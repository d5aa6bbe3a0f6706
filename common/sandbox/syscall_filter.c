#include <asm/ioctls.h>
#include <asm/termbits.h>
#include <errno.h>
#include <fcntl.h>
#include <seccomp.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/sandbox/linux.h"

/* By name, since each processor and C library uses its own selection. */
static const char *const ALLOWED[] = {
    /* descriptors that it has */
    "read", "readv", "pread64", "write", "writev", "pwrite64", "lseek", "_llseek", "close", "fstat",
    "fstat64", "fsync", "fdatasync", "ftruncate", "ftruncate64", "flock", "getdents64", "recvmsg",
    "recvfrom", "sendto", "shutdown",
    /* paths, which Landlock watches */
    "mkdir", "mkdirat", "rename", "renameat", "renameat2", "unlink", "unlinkat", "stat", "stat64",
    "newfstatat", "fstatat64", "statx",
    /* waiting, and the time */
    "poll", "ppoll", "ppoll_time64", "select", "_newselect", "pselect6", "pselect6_time64", "futex",
    "nanosleep", "clock_nanosleep", "clock_gettime", "clock_gettime64", "gettimeofday", "time",
    "restart_syscall", "sched_yield",
    /* itself */
    "brk", "mmap", "mmap2", "mremap", "munmap", "mprotect", "madvise", "getrandom", "getpid",
    "gettid", "getuid", "getuid32", "rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "sigreturn",
    "sigaltstack", "exit", "exit_group"};

struct rule {
    const char *call;
    unsigned argument;
    scmp_datum_t mask;
    scmp_datum_t value;
};

static bool allow(scmp_filter_ctx filter, struct rule rule)
{
    const struct scmp_arg_cmp test = {rule.argument, SCMP_CMP_MASKED_EQ, rule.mask, rule.value};
    int call = seccomp_syscall_resolve_name(rule.call);
    errno = -seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, call, rule.mask != 0, &test);
    return errno == 0;
}

/* Landlock's first version lets any file be truncated by opening it for reading. */
static bool allow_opening(scmp_filter_ctx filter, const char *call, unsigned flags_argument)
{
    return allow(filter, (struct rule){call, flags_argument, O_TRUNC, 0}) &&
           allow(filter, (struct rule){call, flags_argument, O_ACCMODE, O_WRONLY}) &&
           allow(filter, (struct rule){call, flags_argument, O_ACCMODE, O_RDWR});
}

static bool allow_all(scmp_filter_ctx filter)
{
    static const scmp_datum_t TERMINAL_REQUESTS[] = {
        TCGETS,  TCSETS,  TCSETSW,  TCSETSF,  TCFLSH, TIOCGWINSZ,
#ifdef TCGETS2
        TCGETS2, TCSETS2, TCSETSW2, TCSETSF2,
#endif
    };
    static const scmp_datum_t FILE_REQUESTS[] = {F_GETFD, F_SETFD, F_GETFL, F_SETFL};
    const scmp_datum_t self = (scmp_datum_t)getpid();
    bool is_built = allow_opening(filter, "open", 1) && allow_opening(filter, "openat", 2) &&
                    allow(filter, (struct rule){"tgkill", 0, UINT32_MAX, self}) &&
                    allow(filter, (struct rule){"tkill", 0, UINT32_MAX, self});
    for (int i = 0; is_built && i < COUNT_OF(ALLOWED); i++)
        is_built = allow(filter, (struct rule){.call = ALLOWED[i]});
    for (int i = 0; is_built && i < COUNT_OF(TERMINAL_REQUESTS); i++)
        is_built = allow(filter, (struct rule){"ioctl", 1, UINT32_MAX, TERMINAL_REQUESTS[i]});
    for (int i = 0; is_built && i < COUNT_OF(FILE_REQUESTS); i++)
        is_built = allow(filter, (struct rule){"fcntl", 1, UINT32_MAX, FILE_REQUESTS[i]}) &&
                   allow(filter, (struct rule){"fcntl64", 1, UINT32_MAX, FILE_REQUESTS[i]});
    return is_built;
}

/* The first level is what libseccomp assumes of a kernel that does not answer. */
bool syscall_filter_is_available(void)
{
    return seccomp_api_get() > 1;
}

bool syscall_filter_install(void)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EPERM));
    bool is_installed = filter && allow_all(filter) && (errno = -seccomp_load(filter)) == 0;
    seccomp_release(filter);
    return is_installed;
}

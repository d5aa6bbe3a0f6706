#include "common/sys/program.h"

#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#if defined __APPLE__
#include <mach-o/dyld.h>
#elif defined __FreeBSD__
#include <sys/sysctl.h>
#endif

const char *program_name(void)
{
#ifdef __linux__
    return program_invocation_short_name;
#else
    return getprogname();
#endif
}

/* With symbolic links followed. */
static bool find_own_path(char own[PATH_MAX])
{
#if defined __APPLE__
    char started[PATH_MAX];
    return _NSGetExecutablePath(started, &(uint32_t){PATH_MAX}) == 0 && realpath(started, own);
#elif defined __FreeBSD__
    const int name[] = {CTL_KERN, KERN_PROC, KERN_PROC_PATHNAME, -1};
    return sysctl(name, sizeof name / sizeof name[0], own, &(size_t){PATH_MAX}, NULL, 0) == 0;
#else
    return realpath("/proc/self/exe", own);
#endif
}

static void add_own_folder(struct buffer *path)
{
    char own[PATH_MAX];
    if (!find_own_path(own))
        return;
    const char *slash = strrchr(own, '/');
    if (slash)
        buffer_add_bytes(path, own, (size_t)(slash + 1 - own));
}

void program_add_sibling(struct buffer *path, const char *name)
{
    struct buffer sibling = {0};
    add_own_folder(&sibling);
    buffer_add(&sibling, name);
    buffer_add(path, access(sibling.bytes, X_OK) == 0 ? sibling.bytes : name);
    buffer_free(&sibling);
}

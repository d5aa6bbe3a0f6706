#include "common/sys/program.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

const char *program_name(void)
{
    return program_invocation_short_name;
}

static void add_own_folder(struct buffer *path)
{
    char own[PATH_MAX] = "";
    if (readlink("/proc/self/exe", own, sizeof own - 1) <= 0)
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

#include "common/sandbox/sandbox.h"

#include "common/sandbox/linux.h"

void sandbox_describe_gaps(struct buffer *out)
{
    if (!landlock_is_available())
        buffer_add(out, "this kernel has no Landlock, to keep them from files");
    if (!syscall_filter_is_available())
        buffer_printf(out, "%sthis kernel has no seccomp, to keep them from sockets and programs",
                      out->length > 0 ? "; " : "");
}

bool sandbox_enter(const char *folder)
{
    return (!landlock_is_available() || landlock_confine(folder)) &&
           (!syscall_filter_is_available() || syscall_filter_install());
}

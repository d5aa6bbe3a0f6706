/* Stands in for the rest of this folder, where it cannot be built. */
#include "common/sandbox/sandbox.h"

void sandbox_describe_gaps(struct buffer *out)
{
    buffer_add(out, "this build has neither seccomp nor Landlock");
}

bool sandbox_enter(const char *folder)
{
    (void)folder;
    return true;
}

/* The second layer around a guest's client. Should its allow lists have a hole, or its memory be
 * corrupted, the kernel still refuses it other files, connections and processes. */
#pragma once

#include <stdbool.h>

#include "common/base/buffer.h"

/* Adds what this build or this kernel cannot enforce; nothing if the sandbox is whole. */
void sandbox_describe_gaps(struct buffer *out);

/* From here on the process has only the descriptors that it holds or is sent, and the files under
 * that folder. It must have one thread. False, with errno set, if a part that the kernel has could
 * not be applied. */
bool sandbox_enter(const char *folder);

/* Files that a test makes, in a folder of its own. */
#pragma once

#include "common/base/buffer.h"

struct path {
    char text[512];
};

struct path scratch_make(void);
void scratch_remove(const struct path *folder);

struct path path_join(const struct path *folder, const char *name);

/* Returns the file's path. */
struct path scratch_write(const struct path *folder, const char *name, const char *content);

/* Appends the whole file; fails the test if it cannot be read. */
void scratch_read(const char *path, struct buffer *content);

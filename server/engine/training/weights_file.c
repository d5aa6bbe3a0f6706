#include "server/engine/training/weights_file.h"

#include "common/base/memory.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool weights_read(const char *path, struct weights *weights, struct problem *problem)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return refuse(problem, ERROR_STORAGE, "cannot read %s: %s", path, strerror(errno));
    uint8_t *bytes = memory_alloc(WEIGHTS_FILE_BYTES + 1, 1);
    size_t length = fread(bytes, 1, WEIGHTS_FILE_BYTES + 1, file);
    bool is_read = ferror(file)
                       ? refuse(problem, ERROR_STORAGE, "cannot read %s: %s", path, strerror(errno))
                       : weights_decode(bytes, length, weights, problem) ||
                             refuse(problem, problem->code, "%s: %s", path, problem->text);
    free(bytes);
    fclose(file);
    return is_read;
}

static bool write_values(const char *path, const struct weights *weights)
{
    FILE *file = fopen(path, "w");
    if (!file)
        return false;
    uint8_t *bytes = memory_alloc(WEIGHTS_FILE_BYTES, 1);
    weights_encode(weights, bytes);
    bool is_written = fwrite(bytes, WEIGHTS_FILE_BYTES, 1, file) == 1;
    free(bytes);
    return fclose(file) == 0 && is_written;
}

bool weights_write(const char *path, const struct weights *weights, struct problem *problem)
{
    char unfinished[PATH_MAX];
    if (snprintf(unfinished, sizeof unfinished, "%s.part", path) >= (int)sizeof unfinished)
        return refuse(problem, ERROR_STORAGE, "the path for the weights is too long");
    if (write_values(unfinished, weights) && rename(unfinished, path) == 0)
        return true;
    int cause = errno;
    remove(unfinished);
    return refuse(problem, ERROR_STORAGE, "cannot write %s: %s", path, strerror(cause));
}

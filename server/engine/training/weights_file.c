#include "server/engine/training/weights_file.h"

#include "common/base/number.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { WEIGHTS_PER_LINE = 16 };

static bool read_values(FILE *file, const char *path, struct weights *weights,
                        struct problem *problem)
{
    int count = 0;
    for (char word[16]; fscanf(file, " %15[^, \t\r\n] ,", word) == 1; count++) {
        int value;
        if (!number_parse_int(word, -WEIGHT_MAX, WEIGHT_MAX, &value))
            return refuse(problem, ERROR_SYNTAX, "%s: weight %d is not a number from -%d to %d",
                          path, count + 1, WEIGHT_MAX, WEIGHT_MAX);
        if (count < WEIGHT_COUNT)
            weights->values[count] = (int16_t)value;
    }
    if (ferror(file))
        return refuse(problem, ERROR_STORAGE, "cannot read %s: %s", path, strerror(errno));
    if (count != WEIGHT_COUNT)
        return refuse(problem, ERROR_SYNTAX, "%s has %d weights, but this engine needs %d", path,
                      count, WEIGHT_COUNT);
    return true;
}

bool weights_read(const char *path, struct weights *weights, struct problem *problem)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return refuse(problem, ERROR_STORAGE, "cannot read %s: %s", path, strerror(errno));
    bool is_read = read_values(file, path, weights, problem);
    fclose(file);
    return is_read;
}

static bool write_values(const char *path, const struct weights *weights)
{
    FILE *file = fopen(path, "w");
    if (!file)
        return false;
    for (int i = 1; i <= WEIGHT_COUNT; i++) {
        bool ends_line = i % WEIGHTS_PER_LINE == 0 || i == WEIGHT_COUNT;
        fprintf(file, "%d,%s", weights->values[i - 1], ends_line ? "\n" : "");
    }
    bool has_failed = ferror(file);
    return fclose(file) == 0 && !has_failed;
}

bool weights_write(const char *path, const struct weights *weights, struct problem *problem)
{
    char draft[PATH_MAX];
    if (snprintf(draft, sizeof draft, "%s.part", path) >= (int)sizeof draft)
        return refuse(problem, ERROR_STORAGE, "the path for the weights is too long");
    if (write_values(draft, weights) && rename(draft, path) == 0)
        return true;
    int cause = errno;
    remove(draft);
    return refuse(problem, ERROR_STORAGE, "cannot write %s: %s", path, strerror(cause));
}

/* The INI file, however it was saved or typed. */
#include "server/config/config.h"

#include <errno.h>
#include <ini.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/text/source.h"

enum { MAX_FILE_BYTES = 1024 * 1024, MAX_CONFIG_LINE_BYTES = 4096 };

struct reading {
    struct config *config;
    const char *folder;
    struct source source;
    struct buffer line;
    int line_number;
    bool failed;
    struct problem *problem;
};

/* A comment starts at a # or ; that follows a space and is not within quotes. */
static size_t length_before_comment(const char *line)
{
    bool quoted = false;
    size_t length = 0;
    for (; line[length]; length++) {
        quoted ^= line[length] == '"';
        bool after_space = length == 0 || strchr(" \t", line[length - 1]);
        if (!quoted && after_space && strchr("#;", line[length]))
            break;
    }
    return length;
}

/* Gives inih trimmed lines, or it would take an indented key for the last value's continuation. */
static char *next_line(char *line, int size, void *argument)
{
    struct reading *reading = argument;
    const char *place = reading->failed ? NULL : source_take_line(&reading->source, &reading->line);
    if (!place)
        return NULL;
    reading->line_number = source_line_at(&reading->source, place);
    int length = (int)length_before_comment(reading->line.bytes);
    if (snprintf(line, (size_t)size, "%.*s\n", length, reading->line.bytes) >= size)
        problem_describe(reading->problem, ERROR_TOO_LONG, "a line is at most %d bytes", size - 2);
    else if (length > 0 && (line[0] == '[' ? !strchr(line, ']') : !strpbrk(line, "=:")))
        problem_describe(reading->problem, ERROR_SYNTAX, "expected [section] or key = value");
    else
        return line;
    reading->failed = true;
    return NULL;
}

static char *without_quotes(const char *value)
{
    size_t length = strlen(value);
    bool quoted =
        length >= 2 && strchr("\"'", value[0]) && strchr(value + 1, value[0]) == value + length - 1;
    char *copy = memory_copy_text(value + quoted);
    copy[quoted ? length - 2 : length] = '\0';
    return copy;
}

static int take_setting(void *argument, const char *section, const char *key, const char *value)
{
    struct reading *reading = argument;
    section += strspn(section, " \t");
    struct buffer name = {0};
    if (*section && !strchr(key, '.'))
        buffer_printf(&name, "%.*s.", (int)strcspn(section, " \t"), section);
    buffer_add(&name, key);
    /* In an engine's command, quotes keep a path with spaces together. */
    char *plain = strncasecmp(name.bytes, "engines.", strlen("engines.")) == 0
                      ? memory_copy_text(value)
                      : without_quotes(value);
    reading->failed =
        !config_set(reading->config, name.bytes, plain, reading->folder, reading->problem);
    free(plain);
    buffer_free(&name);
    return !reading->failed;
}

static bool load(const char *path, struct source *source, struct problem *problem)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return refuse(problem, ERROR_BAD_OPTION, "cannot read %s: %s", path, strerror(errno));
    char *bytes = memory_alloc(MAX_FILE_BYTES + 1, 1);
    size_t length = fread(bytes, 1, MAX_FILE_BYTES + 1, file);
    int error = ferror(file) ? errno : length > MAX_FILE_BYTES ? EFBIG : 0;
    if (error == 0)
        source_init(source, bytes, length);
    free(bytes);
    fclose(file);
    return error == 0 ||
           refuse(problem, ERROR_BAD_OPTION, "cannot read %s: %s", path, strerror(error));
}

bool config_read_file(struct config *config, const char *path, struct problem *problem)
{
    struct reading reading = {config, .problem = problem};
    if (!load(path, &reading.source, problem))
        return false;
    char *path_copy = memory_copy_text(path);
    reading.folder = dirname(path_copy);
#ifdef HAVE_INI_MAX_LINE
    ini_max_line = MAX_CONFIG_LINE_BYTES;
#endif
    bool parsed = ini_parse_stream(next_line, &reading, take_setting, &reading) == 0;
    if (reading.failed)
        problem_describe(problem, ERROR_BAD_OPTION, "%s, line %d: %s", path, reading.line_number,
                         problem->text);
    else if (!parsed)
        problem_describe(problem, ERROR_BAD_OPTION, "%s is not an INI file", path);
    free(path_copy);
    buffer_free(&reading.line);
    source_free(&reading.source);
    return parsed && !reading.failed;
}

/* The INI file, however it was saved or typed. */
#include "server/config/config.h"

#include <ctype.h>
#include <errno.h>
#include <ini.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/text/source.h"

enum { MAX_FILE_BYTES = 1024 * 1024 };

struct reading {
    struct config *config;
    const char *folder;
    struct source source;
    struct buffer line;
    const char *value; /* in line */
    int line_number;
    bool failed;
    struct problem *problem;
};

/* The end of the quotation that starts at `at`, or `at` itself. An apostrophe starts none. */
static const char *skip_quotation(const char *line, const char *at)
{
    bool opens = *at == '"' || (*at == '\'' && (at == line || !isalnum((unsigned char)at[-1])));
    const char *end = opens ? strchr(at + 1, *at) : NULL;
    return end ? end : at;
}

/* A comment starts at a # or ; that follows a space and is not within quotes. */
static void cut_comment(char *line)
{
    size_t length = 0;
    for (const char *at = line; *at; at++) {
        if (strchr("#;", *at) && (at == line || strchr(" \t", at[-1])))
            break;
        at = skip_quotation(line, at);
        if (!strchr(" \t", *at))
            length = (size_t)(at - line) + 1;
    }
    line[length] = '\0';
}

/* inih gets each line trimmed, or it would take an indented key for the last value's continuation.
 * It does not get the value, which it would cut at 200 bytes, or at a ; within quotes. */
static char *next_line(char *line, int size, void *argument)
{
    struct reading *reading = argument;
    const char *place = reading->failed ? NULL : source_take_line(&reading->source, &reading->line);
    if (!place)
        return NULL;
    reading->line_number = source_line_at(&reading->source, place);
    char *text = reading->line.bytes;
    cut_comment(text);
    const char *end = strpbrk(text, text[0] == '[' ? "]" : "=:");
    int length = end ? (int)(end - text) + 1 : 0;
    reading->value = text + length + strspn(text + length, " \t");
    bool is_whole = end ? text[0] != '[' || !strchr(reading->value, '=') : !*text;
    reading->failed = !is_whole || snprintf(line, (size_t)size, "%.*s\n", length, text) >= size;
    if (reading->failed)
        problem_describe(reading->problem, ERROR_SYNTAX, "expected [section] or key = value");
    return reading->failed ? NULL : line;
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

static int take_setting(void *argument, const char *section, const char *key, const char *empty)
{
    (void)empty;
    struct reading *reading = argument;
    section += strspn(section, " \t");
    struct buffer name = {0};
    if (*section && !strchr(key, '.'))
        buffer_printf(&name, "%.*s.", (int)strcspn(section, " \t"), section);
    buffer_add(&name, key);
    /* In an engine's command, quotes keep a path with spaces together. */
    char *plain = strncasecmp(name.bytes, "engines.", strlen("engines.")) == 0
                      ? memory_copy_text(reading->value)
                      : without_quotes(reading->value);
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

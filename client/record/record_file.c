#include "client/record/record_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/record/writer.h"
#include "common/text/decode.h"
#include "common/text/text.h"

/* A file's name can hold anything, and must not steer the terminal. */
static bool blame(const char *argument, const char *cause, struct problem *problem)
{
    enum { SHOWN_BYTES = 160 };
    struct buffer name = {0};
    text_add_cleaned(&name, argument, strnlen(argument, SHOWN_BYTES));
    problem_describe(problem, ERROR_NOT_FOUND, "%s%s: %s",
                     strcmp(argument, "-") == 0 ? "standard input" : buffer_text(&name),
                     strlen(argument) > SHOWN_BYTES ? "..." : "", cause);
    buffer_free(&name);
    return false;
}

/* Stops a little past the limit, which the reader then reports. Returns 0 or an errno. */
static int read_all(FILE *file, struct buffer *content)
{
    char chunk[BUFSIZ];
    for (size_t length;
         content->length <= RECORD_MAX_BYTES && (length = fread(chunk, 1, sizeof chunk, file)) > 0;)
        buffer_add_bytes(content, chunk, length);
    return ferror(file) ? errno : 0;
}

static int read_path(const char *path, struct buffer *content)
{
    if (strcmp(path, "-") == 0)
        return read_all(stdin, content);
    FILE *file = fopen(path, "re");
    if (!file)
        return errno;
    int error = read_all(file, content);
    fclose(file);
    return error;
}

/* A record with a slip in it gets that slip's error, but "g1.sgf" is a missing file. */
static bool is_a_record_itself(const char *argument, const struct record_options *options)
{
    const char *ending = strrchr(argument, '.');
    struct record record;
    struct problem ignored;
    struct point at;
    if (record_read(argument, strlen(argument), options, &record, &ignored)) {
        record_free(&record);
        return true;
    }
    if (strstr(argument, "://"))
        return true;
    if (strchr(argument, '[') || strchr(argument, '='))
        return !ending || strpbrk(ending, " )");
    const char *rest = point_scan(argument + strspn(argument, " 1."), &at);
    return rest && (*rest == ' ' || *rest == ',' || point_scan(rest, &at)) &&
           !strchr(argument, '/') && (!ending || strchr(ending, ' '));
}

struct record_reader *record_file_open(const char *argument, const struct record_options *options,
                                       struct problem *problem)
{
    struct buffer content = {0};
    int error = read_path(argument, &content);
    if ((error == ENOENT || error == ENAMETOOLONG) && is_a_record_itself(argument, options)) {
        buffer_add(&content, argument);
        error = 0;
    }
    struct record_reader *reader =
        error ? NULL : record_reader_open(buffer_text(&content), content.length, options);
    if (error)
        blame(argument, strerror(error), problem);
    buffer_free(&content);
    return reader;
}

bool record_file_load(const char *argument, int number, const struct record_options *options,
                      struct record *record, struct record_report *report, struct problem *problem)
{
    *record = (struct record){0};
    struct record_reader *reader = record_file_open(argument, options, problem);
    return reader && (record_pick(reader, number, record, report, problem) ||
                      blame(argument, problem->text, problem));
}

/* Returns 0 or an errno. */
static int write_new_file(const char *path, const struct buffer *content)
{
    FILE *file = fopen(path, "wxe");
    if (!file)
        return errno;
    int error =
        fwrite(buffer_text(content), 1, content->length, file) == content->length ? 0 : errno;
    if (fclose(file) != 0 && !error)
        error = errno;
    if (error)
        unlink(path);
    return error;
}

bool record_file_save(const char *path, const struct record *record, struct problem *problem)
{
    struct buffer content = {0};
    if (!record_write(&content, record, record_format_for(path), problem))
        return blame(path, problem->text, problem);
    bool is_saved = record_file_save_text(path, &content, problem);
    buffer_free(&content);
    return is_saved;
}

bool record_file_save_text(const char *path, const struct buffer *content, struct problem *problem)
{
    int error = write_new_file(path, content);
    if (error == EEXIST)
        return blame(path, "there is already such a file; choose another name", problem);
    return !error || blame(path, strerror(error), problem);
}

bool record_file_read_option(struct record_options *options, const char *key, const char *value,
                             struct problem *problem)
{
    struct line line = {.verb = "", .fields = {{key, value}}, .field_count = 1};
    int rule = (int)options->rule;
    struct rules sized;
    if (strcmp(key, "encoding") == 0) {
        options->encoding = value;
        return text_check_encoding(value, problem);
    }
    if (strcmp(key, "size") == 0) {
        if (!settings_read_rules(&line, &sized, problem))
            return false;
        options->width = sized.width;
        options->height = sized.height;
    }
    if (!line_read_keyword(&line, "rule", RULE_NAMES, RULE_COUNT, &rule, problem))
        return false;
    options->has_rule |= strcmp(key, "rule") == 0;
    options->rule = (enum rule)rule;
    return line_read_int(&line, "k", MIN_K, MAX_SIDE, &options->k, problem) &&
           line_read_int(&line, "players", MIN_PLAYERS, MAX_PLAYERS, &options->players, problem);
}

#include "common/protocol/line.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/base/words.h"
#include "common/text/text.h"

const char *const FLAG_NAMES[2] = {"no", "yes"};

/* Ends the token at *cursor and moves on to the next. */
static char *take_token(char **cursor)
{
    char *token = *cursor;
    char *end = token + strcspn(token, " ");
    *cursor = end + strspn(end, " ");
    *end = '\0';
    return token;
}

static bool add_token(struct line *line, char *token, struct problem *problem)
{
    char *equals = strchr(token, '=');
    if (!equals) {
        if (line->word_count == LINE_MAX_WORDS)
            return refuse(problem, ERROR_SYNTAX, "too many words; free text starts with a colon");
        line->words[line->word_count++] = token;
        return true;
    }
    if (equals == token)
        return refuse(problem, ERROR_SYNTAX, "there is no key before %s", token);
    if (line->field_count == LINE_MAX_FIELDS)
        return refuse(problem, ERROR_SYNTAX, "a line has at most %d keys", LINE_MAX_FIELDS);
    *equals = '\0';
    line->fields[line->field_count++] = (struct field){token, equals + 1};
    return true;
}

static bool parse(struct line *line, char *bytes, size_t length, bool has_verb,
                  struct problem *problem)
{
    const char *fault = text_fault(bytes, length);
    bytes[length] = '\0';
    char *cursor = bytes + strspn(bytes, " ");
    *line = (struct line){.verb = has_verb ? take_token(&cursor) : ""};
    if (fault)
        return refuse(problem, ERROR_SYNTAX, "the line contains %s", fault);
    while (*cursor && *cursor != ':')
        if (!add_token(line, take_token(&cursor), problem))
            return false;
    if (*cursor == ':')
        line->text = cursor + 1;
    return true;
}

bool line_parse(struct line *line, char *bytes, size_t length, struct problem *problem)
{
    return parse(line, bytes, length, true, problem);
}

bool line_parse_arguments(struct line *line, char *bytes, size_t length, struct problem *problem)
{
    return parse(line, bytes, length, false, problem);
}

void line_add_item(struct buffer *list, const char *item)
{
    buffer_add(list, list->length > 0 ? "," : "");
    buffer_add(list, item);
}

bool line_is(const struct line *line, const char *verb)
{
    return strcasecmp(line->verb, verb) == 0;
}

const char *line_value(const struct line *line, const char *key)
{
    for (int i = 0; i < line->field_count; i++)
        if (strcasecmp(line->fields[i].key, key) == 0)
            return line->fields[i].value;
    return NULL;
}

static bool is_among(const char *word, const char *list, const char *separator)
{
    size_t word_length = strlen(word);
    while (*list) {
        size_t length = strcspn(list, separator);
        if (length == word_length && strncasecmp(list, word, length) == 0)
            return true;
        list += length + (list[length] != '\0');
    }
    return false;
}

bool line_has_item(const char *list, const char *item)
{
    return is_among(item, list, ",");
}

bool line_check_keys(const struct line *line, const char *known, struct problem *problem)
{
    for (int i = 0; i < line->field_count; i++) {
        const struct field *field = &line->fields[i];
        if (!is_among(field->key, known, " "))
            return refuse(problem, ERROR_BAD_OPTION, "unknown key (%s%s): %s",
                          *known ? "the keys are " : "none is taken here", known, field->key);
        if (line_value(line, field->key) != field->value)
            return refuse(problem, ERROR_BAD_OPTION, "%s is given twice", field->key);
    }
    return true;
}

bool line_read_number(const struct line *line, const char *key, int64_t min, int64_t max,
                      int64_t *value, struct problem *problem)
{
    const char *text = line_value(line, key);
    if (!text || number_parse(text, min, max, value))
        return true;
    return refuse(problem, ERROR_BAD_OPTION,
                  "%s is a number from %" PRId64 " to %" PRId64 ", not \"%s\"", key, min, max,
                  text);
}

bool line_read_int(const struct line *line, const char *key, int min, int max, int *value,
                   struct problem *problem)
{
    int64_t wide = *value;
    if (!line_read_number(line, key, min, max, &wide, problem))
        return false;
    *value = (int)wide;
    return true;
}

bool line_read_keyword(const struct line *line, const char *key, const char *const *names,
                       int count, int *value, struct problem *problem)
{
    const char *text = line_value(line, key);
    int found = words_find(names, count, text);
    if (found >= 0)
        *value = found;
    if (found >= 0 || !text)
        return true;
    struct buffer choices = {0};
    words_list(&choices, names, count);
    problem_describe(problem, ERROR_BAD_OPTION, "%s is %s, not \"%s\"", key, choices.bytes, text);
    buffer_free(&choices);
    return false;
}

bool line_read_flag(const struct line *line, const char *key, bool *value, struct problem *problem)
{
    int flag = *value;
    if (!line_read_keyword(line, key, FLAG_NAMES, COUNT_OF(FLAG_NAMES), &flag, problem))
        return false;
    *value = flag;
    return true;
}

#include "tests/e2e/release/compare.h"

#include <stdio.h>
#include <string.h>

enum { ENTRY_BYTES = 128 };

struct entry {
    char text[ENTRY_BYTES];
};

bool has_prefix(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static int word_length(const char *word)
{
    return (int)strcspn(word, " ");
}

/* NULL after the last. Two spaces have an empty word between them. */
static const char *next_word(const char *word)
{
    const char *space = strchr(word, ' ');
    return space ? space + 1 : NULL;
}

/* 0 unless the word is key=value. */
static int length_of_key(const char *word)
{
    int length = (int)strspn(word, "abcdefghijklmnopqrstuvwxyz0123456789_-");
    return word[length] == '=' ? length : 0;
}

static struct entry word_entry(const char *word, int length)
{
    struct entry entry;
    snprintf(entry.text, sizeof entry.text, " %.*s ", length, word);
    return entry;
}

/* Each command's OK has keys of its own. */
static struct entry key_entry(const char *command, const char *line, const char *word)
{
    struct entry entry;
    snprintf(entry.text, sizeof entry.text, " %.*s%.*s/%.*s ", word_length(line), line,
             has_prefix(line, "OK") ? word_length(command) : 0, command, length_of_key(word), word);
    return entry;
}

static bool is_released(const struct tolerance *tolerance, struct entry entry)
{
    return strstr(buffer_text(&tolerance->released), entry.text);
}

static void learn_entry(struct tolerance *tolerance, struct entry entry)
{
    if (!is_released(tolerance, entry))
        buffer_add(&tolerance->released, entry.text);
}

void tolerance_learn(struct tolerance *tolerance, const char *command, const char *line)
{
    learn_entry(tolerance, word_entry(line, word_length(line)));
    for (const char *word = line; word; word = next_word(word))
        if (length_of_key(word))
            learn_entry(tolerance, key_entry(command, line, word));
}

bool is_new_verb(const struct tolerance *tolerance, const char *line)
{
    return !is_released(tolerance, word_entry(line, word_length(line)));
}

bool is_varying(const struct tolerance *tolerance, const char *word)
{
    size_t length = strcspn(word, "= ");
    for (const char *key = tolerance->varying; key && length; key = next_word(key))
        if ((size_t)word_length(key) == length && strncmp(key, word, length) == 0)
            return true;
    return false;
}

static int count_items(const char *value)
{
    int items = word_length(value) > 0;
    for (int i = 0; i < word_length(value); i++)
        items += value[i] == ',';
    return items;
}

/* A line of best play is as long as the engine finds it; any other list has an item a seat. */
static bool have_same_shape(const char *key, const char *recorded, const char *today)
{
    if (has_prefix(key, "win="))
        return count_items(today) > 0;
    return count_items(recorded) == count_items(today);
}

static bool words_agree(const struct tolerance *tolerance, const char *recorded, const char *today)
{
    int value = length_of_key(recorded) + 1;
    if (value > 1 && is_varying(tolerance, recorded))
        return strncmp(recorded, today, (size_t)value) == 0 &&
               have_same_shape(recorded, recorded + value, today + value);
    return word_length(recorded) == word_length(today) &&
           strncmp(recorded, today, (size_t)word_length(today)) == 0;
}

bool lines_agree(const struct tolerance *tolerance, const char *command, const char *recorded,
                 const char *today)
{
    const char *wanted = recorded;
    bool in_text = false;
    for (const char *word = today; word; word = next_word(word)) {
        if (wanted && has_prefix(today, "ERR ") && *wanted == ':' && *word == ':')
            return true;
        /* Only TEXT has keys after the colon: those of a record. */
        in_text |= *word == ':' && !has_prefix(today, "TEXT ");
        if (wanted && words_agree(tolerance, wanted, word))
            wanted = next_word(wanted);
        else if (in_text || !length_of_key(word) ||
                 is_released(tolerance, key_entry(command, today, word)))
            return false;
    }
    return !wanted;
}

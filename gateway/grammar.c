#include "gateway/grammar.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/text/text.h"

/* Each is a command of the client's own command line. */
static const struct verb {
    const char *words[2]; /* the second may be NULL */
    const char *numbered; /* what a number after them is of, if one may follow, and then a code */
} VERBS[] = {
    {{"join"}, "LOBBY"},
    {{"watch"}, "LOBBY"},
    {{"play"}, NULL},
    {{"ai"}, NULL},
    {{"learn"}, NULL},
    {{"puzzle"}, NULL},
    {{"tournament", "join"}, "N"},
    {{"tournament", "watch"}, "N"},
    {{"tournament", "standings"}, "N"},
};

static const struct verb *find_verb(const char *const *words)
{
    for (const struct verb *verb = VERBS; verb < VERBS + COUNT_OF(VERBS); verb++)
        if (strcmp(verb->words[0], words[0]) == 0 &&
            (!verb->words[1] || (words[1] && strcmp(verb->words[1], words[1]) == 0)))
            return verb;
    return NULL;
}

static bool refuse_command(struct problem *problem)
{
    struct buffer known = {0};
    for (const struct verb *verb = VERBS; verb < VERBS + COUNT_OF(VERBS); verb++) {
        buffer_printf(&known, ", %s", verb->words[0]);
        if (verb->words[1])
            buffer_printf(&known, " %s", verb->words[1]);
        if (verb->numbered)
            buffer_printf(&known, " [%s [CODE]]", verb->numbered);
    }
    problem_describe(problem, ERROR_SYNTAX,
                     "This is a game of fiveline. Give no command, or one of:%s.",
                     known.bytes + strlen(","));
    buffer_free(&known);
    return false;
}

static bool is_lobby_code(const char *code)
{
    for (const char *letter = code; *letter; letter++)
        if (!isalnum((unsigned char)*letter) && (*letter != '-' || letter == code))
            return false;
    return true;
}

bool grammar_read_command(char *command, const char *arguments[MAX_COMMAND_ARGUMENTS + 1],
                          struct problem *problem)
{
    char *rest;
    const char *words[MAX_COMMAND_ARGUMENTS] = {strtok_r(command, " ", &rest)};
    for (int i = 1; i < MAX_COMMAND_ARGUMENTS && words[i - 1]; i++)
        words[i] = strtok_r(NULL, " ", &rest);
    const struct verb *verb = words[0] ? find_verb(words) : NULL;
    int count = verb && verb->words[1] ? 2 : 1;
    const char *number = words[count];
    const char *code = words[count + 1];
    int64_t id;
    if (words[0] && (!verb || words[count + 2] || (code && !is_lobby_code(code)) ||
                     (number && !(verb->numbered && number_parse(number, 1, INT64_MAX, &id)))))
        return refuse_command(problem);
    const char *after[] = {number, code ? "--code" : NULL, code, NULL};
    memcpy(arguments, words, (size_t)count * sizeof *words);
    memcpy(arguments + count, after, sizeof after);
    return true;
}

static bool may_be_in_name(const char *character, size_t length)
{
    char trial[NAME_BYTES];
    struct problem ignored;
    snprintf(trial, sizeof trial, "a%.*s", (int)length, character);
    return name_check(trial, &ignored);
}

const char *grammar_read_user(const char *user, char name[NAME_BYTES])
{
    const char *plus = strrchr(user, '+');
    /* Windows gives DOMAIN\name. */
    const char *backslash = strchr(user, '\\');
    const char *end = plus ? plus : user + strlen(user);
    struct buffer made = {0};
    const char *at = backslash && backslash < end ? backslash + 1 : user;
    for (int count = 0; at < end && count < MAX_NAME_CHARACTERS; count++) {
        size_t length = text_next_character(at, (size_t)(end - at), &(int32_t){0});
        if (may_be_in_name(at, length))
            buffer_add_bytes(&made, at, length);
        else
            buffer_add(&made, "_");
        at += length;
    }
    struct problem ignored;
    bool is_valid = name_check(buffer_text(&made), &ignored) && !name_is_reserved(made.bytes);
    snprintf(name, NAME_BYTES, "%s", is_valid ? made.bytes : "player");
    buffer_free(&made);
    return plus ? plus + 1 : NULL;
}

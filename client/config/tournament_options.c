#include "client/config/tournament_options.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/number.h"
#include "common/base/words.h"
#include "common/protocol/tournament_terms.h"
#include "common/text/name.h"
#include "common/text/text.h"

enum { ANY_NUMBER = 1000 };

static const char *const VERB_NAMES[TOURNAMENT_VERB_COUNT] = {
    "list",   "create", "join",  "watch",  "leave",   "standings", "games", "player",
    "export", "start",  "addai", "remove", "correct", "say",       "end"};

/* What each takes after the tournament's number. One that takes no words may be given a host. */
static const struct {
    const char *usage;
    int least_words;
    int most_words;
    enum option first_option; /* these are its own */
    enum option last_option;
} VERBS[TOURNAMENT_VERB_COUNT] = {
    [VERB_CREATE] = {"[TITLE]", 0, ANY_NUMBER, OPTION_SYSTEM, OPTION_PAUSE},
    [VERB_GAMES] = {NULL, 0, 0, OPTION_ROUND, OPTION_ROUND},
    [VERB_PLAYER] = {"[N] NAME", 1, 1, 0, 0},
    [VERB_EXPORT] = {"[N] [NAME]", 0, 1, OPTION_FORMAT, OPTION_FORMAT},
    [VERB_ADDAI] = {NULL, 0, 0, OPTION_LEVEL, OPTION_ENGINE},
    [VERB_REMOVE] = {"[N] NAME", 1, 1, 0, 0},
    [VERB_CORRECT] = {"[N] NAME win|draw|loss", 2, 2, OPTION_ROUND, OPTION_ROUND},
    [VERB_SAY] = {"[N] TEXT", 0, ANY_NUMBER, 0, 0},
};

bool options_run_once(const struct options *options)
{
    return options->mode == MODE_TOURNAMENT && options->verb != VERB_CREATE &&
           options->verb != VERB_JOIN && options->verb != VERB_WATCH;
}

static bool take_verb(struct options *options, const char *word, struct problem *problem)
{
    int verb = words_find(VERB_NAMES, TOURNAMENT_VERB_COUNT, word);
    options->verb = verb < 0 ? VERB_LIST : (enum tournament_verb)verb;
    options->word_count = 1;
    if (verb >= 0)
        return true;
    struct buffer verbs = {0};
    words_list(&verbs, VERB_NAMES, TOURNAMENT_VERB_COUNT);
    problem_describe(problem, ERROR_BAD_OPTION, "tournament is followed by %s, not \"%s\"",
                     verbs.bytes, word);
    buffer_free(&verbs);
    return false;
}

bool tournament_options_take_word(struct options *options, const char *word,
                                  struct problem *problem)
{
    const char *fault = text_fault(word, strlen(word));
    if (fault)
        return refuse(problem, ERROR_BAD_OPTION, "that has %s in it", fault);
    if (options->word_count == 0)
        return take_verb(options, word, problem);
    if (options->verb != VERB_CREATE && !options->tournament && !options->words &&
        number_parse(word, 1, INT64_MAX, &options->tournament))
        return true;
    /* A shell can pass several words as one. */
    if ((options->verb == VERB_CORRECT || options->verb == VERB_REMOVE) &&
        !name_check(word, problem))
        return false;
    if (VERBS[options->verb].most_words == 0 && !options->values[OPTION_SERVER]) {
        options_set(options, OPTION_SERVER, word);
        return true;
    }
    struct buffer words = {0};
    buffer_printf(&words, "%s%s%s", options->words ? options->words : "", options->words ? " " : "",
                  word);
    free(options->words);
    options->words = words.bytes;
    options->word_count++;
    return true;
}

/* Those that every mode takes, and those that say where it is, go with any verb. */
static bool goes_with(enum tournament_verb verb, enum option option)
{
    if (OPTION_SPECS[option].modes & 1 << MODE_WATCH || option == OPTION_LISTEN)
        return true;
    if (option < OPTION_LEVEL || option == OPTION_SSH || option == OPTION_SSH_LISTEN)
        return verb == VERB_CREATE;
    return option >= VERBS[verb].first_option && option <= VERBS[verb].last_option;
}

static bool check_keyword(const struct options *options, enum option option,
                          const char *const *names, int count, struct problem *problem)
{
    const struct line line = {.fields = {{OPTION_SPECS[option].name, options->values[option]}},
                              .field_count = options->values[option] != NULL};
    return line_read_keyword(&line, OPTION_SPECS[option].name, names, count, &(int){0}, problem);
}

bool tournament_options_check(const struct options *options, struct problem *problem)
{
    enum tournament_verb verb = options->verb;
    int count = options->words ? options->word_count - 1 : 0;
    if (count < VERBS[verb].least_words || count > VERBS[verb].most_words)
        return refuse(problem, ERROR_BAD_OPTION, "that is written: tournament %s %s",
                      VERB_NAMES[verb], VERBS[verb].usage ? VERBS[verb].usage : "[N] [HOST]");
    for (enum option option = 0; option < OPTION_COUNT; option++)
        if (options->values[option] && !goes_with(verb, option))
            return refuse(problem, ERROR_BAD_OPTION, "--%s does not go with tournament %s",
                          OPTION_SPECS[option].name, VERB_NAMES[verb]);
    if (options->values[OPTION_FORMAT] && options->words)
        return refuse(problem, ERROR_BAD_OPTION, "give --format or a name for the files, not both");
    return pause_parse(options->values[OPTION_PAUSE], &(int){0}, problem) &&
           check_keyword(options, OPTION_SYSTEM, SYSTEM_NAMES, SYSTEM_COUNT, problem) &&
           check_keyword(options, OPTION_FORMAT, EXPORT_FORMAT_NAMES, EXPORT_FORMAT_COUNT, problem);
}

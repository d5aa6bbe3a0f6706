#include "server/engine/bot/terms.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/words.h"
#include "common/sys/now.h"
#include "common/text/name.h"
#include "server/engine/gomocup/gomocup.h"

typedef bool item_test(const char *item, void *context);

/* True if the test gives that outcome for some item. */
static bool has_item(const char *list, item_test *test, void *context, bool outcome)
{
    char *copy = memory_copy_text(list);
    char *rest = copy;
    bool is_found = false;
    for (const char *item; !is_found && (item = strsep(&rest, ","));)
        is_found = test(item, context) == outcome;
    free(copy);
    return is_found;
}

static bool check_keyword(const char *item, const char *const *names, int count,
                          struct problem *problem)
{
    if (words_find(names, count, item) >= 0)
        return true;
    struct buffer known = {0};
    words_list(&known, names, count);
    problem_describe(problem, ERROR_BAD_OPTION, "\"%s\" is not %s", item, known.bytes);
    buffer_free(&known);
    return false;
}

static bool is_rule(const char *item, void *problem)
{
    return check_keyword(item, RULE_NAMES, RULE_COUNT, problem);
}

static bool is_opening(const char *item, void *problem)
{
    return check_keyword(item, OPENING_NAMES, OPENING_COUNT, problem);
}

static bool read_size(const char *item, struct rules *rules, struct problem *problem)
{
    int width;
    int height;
    if (!settings_parse_size(item, &width, &height, problem))
        return false;
    *rules = rules_usual(RULE_FREESTYLE, width, height);
    return rules_check(rules, problem);
}

static bool is_size(const char *item, void *problem)
{
    struct rules rules;
    return read_size(item, &rules, problem);
}

static bool is_name(const char *item, void *problem)
{
    return name_check(item, problem);
}

static bool check_list(const char *option, const char *list, item_test *test,
                       struct problem *problem)
{
    return !list || !has_item(list, test, problem, false) ||
           refuse(problem, ERROR_BAD_OPTION, "--%s: %s", option, problem->text);
}

bool terms_check(const struct terms *terms, struct problem *problem)
{
    if (terms->clock_seconds[0] > terms->clock_seconds[1])
        return refuse(problem, ERROR_BAD_OPTION, "--clock takes the least time first");
    if (terms->rated && words_find(FLAG_NAMES, COUNT_OF(FLAG_NAMES), terms->rated) < 0)
        return refuse(problem, ERROR_BAD_OPTION, "--rated is yes or no");
    return check_list("rule", terms->rules, is_rule, problem) &&
           check_list("size", terms->sizes, is_size, problem) &&
           check_list("opening", terms->openings, is_opening, problem) &&
           check_list("from", terms->inviters, is_name, problem);
}

static bool take_size(const char *item, void *rules)
{
    return read_size(item, rules, &(struct problem){0});
}

struct rules terms_usual_rules(const struct terms *terms)
{
    struct rules rules = rules_usual(RULE_FREESTYLE, DEFAULT_SIDE, DEFAULT_SIDE);
    if (terms->sizes)
        has_item(terms->sizes, take_size, &rules, true);
    return rules;
}

static bool is_size_of(const char *item, void *context)
{
    const struct rules *rules = context;
    struct rules named;
    return take_size(item, &named) && named.width == rules->width && named.height == rules->height;
}

static bool is_name_of(const char *item, void *inviter)
{
    return name_equal(item, *(const char **)inviter);
}

static bool allows_word(const char *list, const char *word)
{
    return !list || line_has_item(list, word);
}

bool terms_allow(const struct terms *terms, const char *inviter, const struct settings *settings,
                 struct problem *problem)
{
    struct rules rules = settings->rules;
    int64_t seconds = settings->clock.base_ms / SECOND_MS;
    if (terms->inviters && !has_item(terms->inviters, is_name_of, (void *)&inviter, true))
        return refuse(problem, ERROR_DENIED, "I play only certain people");
    if (!allows_word(terms->rules, RULE_NAMES[rules.rule]))
        return refuse(problem, ERROR_DENIED, "I play only these rules: %s", terms->rules);
    if (terms->sizes && !has_item(terms->sizes, is_size_of, &rules, true))
        return refuse(problem, ERROR_DENIED, "I play only these sizes: %s", terms->sizes);
    if (!allows_word(terms->openings, OPENING_NAMES[settings->opening]))
        return refuse(problem, ERROR_DENIED, "I play only these openings: %s", terms->openings);
    if (seconds < terms->clock_seconds[0])
        return refuse(problem, ERROR_DENIED, "I need a clock of at least %d seconds",
                      terms->clock_seconds[0]);
    if (seconds > terms->clock_seconds[1])
        return refuse(problem, ERROR_DENIED, "I take a clock of at most %d seconds",
                      terms->clock_seconds[1]);
    return allows_word(terms->rated, FLAG_NAMES[settings->rated]) ||
           refuse(problem, ERROR_DENIED, "I play only %srated games", settings->rated ? "un" : "");
}

bool terms_can_play(const struct settings *settings, const struct unknown_settings *unknown,
                    bool is_program, struct problem *problem)
{
    struct problem ignored;
    if (*unknown->rule || *unknown->size || *unknown->opening || *unknown->clock ||
        !rules_check(&settings->rules, &ignored) ||
        !opening_check(settings->opening, &settings->rules, &ignored))
        return refuse(problem, ERROR_DENIED, "I do not know that kind of game");
    if (*unknown->players || settings->rules.players != 2)
        return refuse(problem, ERROR_DENIED, "I play only games for two");
    return !is_program || gomocup_check_rules(&settings->rules, &ignored) ||
           refuse(problem, ERROR_DENIED, "I play only five in a row");
}

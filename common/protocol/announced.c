#include "common/protocol/announced.h"

#include "common/base/number.h"
#include "common/base/words.h"
#include "common/text/text.h"

/* An absent key leaves the value as it is, and so does an unknown one. */
static void read_keyword(const char *text, const char *const *names, int count, int *value,
                         char unknown[LABEL_BYTES])
{
    int found = words_find(names, count, text);
    if (found >= 0)
        *value = found;
    if (text)
        text_copy(unknown, LABEL_BYTES, found < 0 ? text : "");
}

struct announced_rule announced_rule_read(const struct line *line)
{
    struct announced_rule read = {0};
    int rule = RULE_FREESTYLE;
    read_keyword(line_value(line, "rule"), RULE_NAMES, RULE_COUNT, &rule, read.unknown);
    read_keyword(line_value(line, "variant"), RULE_NAMES, RULE_COUNT, &rule, read.unknown);
    read.known = (enum rule)rule;
    return read;
}

static bool is_side(int side)
{
    return side >= MIN_SIDE && side <= MAX_SIDE;
}

/* Not rules_check: a newer server may allow what we would refuse, such as Renju with six. */
static struct rules read_rules(const struct line *line, struct unknown_settings *unknown)
{
    struct announced_rule rule = announced_rule_read(line);
    text_copy(unknown->rule, sizeof unknown->rule, rule.unknown);

    const char *size = line_value(line, "size");
    int width;
    int height;
    if (!size || !settings_parse_size(size, &width, &height, &(struct problem){0}) ||
        !is_side(width) || !is_side(height)) {
        text_copy(unknown->size, sizeof unknown->size, size);
        width = height = DEFAULT_SIDE;
    }

    struct rules rules = rules_usual(rule.known, width, height);
    const char *players = line_value(line, "players");
    number_parse_int(line_value(line, "k"), 1, MAX_SIDE, &rules.k);
    if (!number_parse_int(players, MIN_PLAYERS, MAX_PLAYERS, &rules.players))
        text_copy(unknown->players, sizeof unknown->players, players);
    return rules;
}

struct announced_settings announced_settings_read(const struct line *line)
{
    struct announced_settings read = {0};
    struct settings *known = &read.known;
    struct problem ignored;
    known->rules = read_rules(line, &read.unknown);

    int opening = OPENING_FREE;
    read_keyword(line_value(line, "opening"), OPENING_NAMES, OPENING_COUNT, &opening,
                 read.unknown.opening);
    known->opening = (enum opening)opening;

    const char *clock = line_value(line, "clock");
    if (clock && !time_control_parse(clock, &known->clock, &ignored))
        text_copy(read.unknown.clock, sizeof read.unknown.clock, clock);
    line_read_flag(line, "private", &known->is_private, &ignored);
    line_read_flag(line, "rated", &known->rated, &ignored);
    return read;
}

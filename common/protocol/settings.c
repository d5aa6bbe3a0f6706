#include "common/protocol/settings.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MS_PER_SECOND = 1000,
    MS_PER_MINUTE = 60 * MS_PER_SECOND,
    MAX_BASE_MS = 24 * 60 * MS_PER_MINUTE,
    MAX_INCREMENT_MS = 60 * MS_PER_MINUTE,
    MAX_DIGITS = 9,
};

/* Reads the digits at *cursor; -1 if there are none, or absurdly many. */
static int take_digits(const char **cursor)
{
    size_t digits = strspn(*cursor, "0123456789");
    int number = digits > 0 && digits <= MAX_DIGITS ? (int)strtol(*cursor, NULL, 10) : -1;
    *cursor += digits;
    return number;
}

static bool take_one_of(const char **cursor, const char *characters)
{
    bool found = **cursor && strchr(characters, **cursor);
    *cursor += found;
    return found;
}

bool time_control_parse(const char *text, struct time_control *clock, struct problem *problem)
{
    *clock = (struct time_control){0};
    if (strcasecmp(text, "none") == 0)
        return true;
    const char *cursor = text;
    int64_t base = take_digits(&cursor);
    int64_t base_ms = base * (take_one_of(&cursor, "sS") ? MS_PER_SECOND : MS_PER_MINUTE);
    int64_t increment = take_one_of(&cursor, "+") ? take_digits(&cursor) : -1;
    if (base < 0 || increment < 0 || *cursor)
        return refuse(problem, ERROR_BAD_OPTION,
                      "clock is none, minutes+seconds like 5+3, or like 30s+0, not \"%s\"", text);
    if (base == 0 || base_ms > MAX_BASE_MS || increment * MS_PER_SECOND > MAX_INCREMENT_MS)
        return refuse(problem, ERROR_BAD_OPTION,
                      "a clock holds from a second to 24 hours, and adds at most an hour a move");
    *clock = (struct time_control){base_ms, increment * MS_PER_SECOND};
    return true;
}

void time_control_write(struct buffer *out, struct time_control clock)
{
    if (clock.base_ms == 0) {
        buffer_add(out, "none");
        return;
    }
    bool in_minutes = clock.base_ms % MS_PER_MINUTE == 0;
    buffer_printf(out, "%" PRId64 "%s+%" PRId64,
                  clock.base_ms / (in_minutes ? MS_PER_MINUTE : MS_PER_SECOND),
                  in_minutes ? "" : "s", clock.increment_ms / MS_PER_SECOND);
}

bool settings_parse_size(const char *text, int *width, int *height, struct problem *problem)
{
    const char *cursor = text;
    *width = take_digits(&cursor);
    *height = take_one_of(&cursor, "xX") ? take_digits(&cursor) : *width;
    if (*width >= 0 && *height >= 0 && !*cursor)
        return true;
    return refuse(problem, ERROR_BAD_OPTION, "size looks like 15 or 20x10, not \"%s\"", text);
}

void settings_write_rule(struct buffer *out, enum rule rule)
{
    enum rule announced = RULE_TRAITS[rule].announced_as;
    buffer_printf(out, " rule=%s", RULE_NAMES[announced]);
    if (announced != rule)
        buffer_printf(out, " variant=%s", RULE_NAMES[rule]);
}

bool settings_read_rule(const struct line *line, enum rule *rule, struct problem *problem)
{
    int named = RULE_FREESTYLE;
    if (!line_read_keyword(line, "rule", RULE_NAMES, RULE_COUNT, &named, problem))
        return false;
    int variant = named;
    if (!line_read_keyword(line, "variant", RULE_NAMES, RULE_COUNT, &variant, problem))
        return false;
    *rule = (enum rule)variant;
    if (variant == named || !line_value(line, "rule") ||
        RULE_TRAITS[variant].announced_as == (enum rule)named)
        return true;
    return refuse(problem, ERROR_BAD_OPTION, "%s is not a variant of %s", RULE_NAMES[variant],
                  RULE_NAMES[named]);
}

bool settings_read_rules(const struct line *line, struct rules *rules, struct problem *problem)
{
    enum rule rule;
    int width = DEFAULT_SIDE;
    int height = DEFAULT_SIDE;
    const char *size = line_value(line, "size");
    if (!settings_read_rule(line, &rule, problem) ||
        (size && !settings_parse_size(size, &width, &height, problem)))
        return false;
    *rules = rules_usual(rule, width, height);
    return line_read_int(line, "k", MIN_K, MAX_SIDE, &rules->k, problem) &&
           line_read_int(line, "players", MIN_PLAYERS, MAX_PLAYERS, &rules->players, problem) &&
           rules_check(rules, problem);
}

static bool read_first(const struct line *line, struct settings *settings, struct problem *problem)
{
    const char *first = line_value(line, "first");
    if (first && strcasecmp(first, "random") == 0)
        return true;
    if (line_read_int(line, "first", 1, settings->rules.players, &settings->first, problem))
        return true;
    return refuse(problem, ERROR_BAD_OPTION, "first is random or a seat from 1 to %d, not \"%s\"",
                  settings->rules.players, first);
}

static bool read_opening_key(const struct line *line, struct settings *settings,
                             struct problem *problem)
{
    bool carries_on = settings->moves.count > 0 || settings->setup.turn;
    bool is_centered = RULE_TRAITS[settings->rules.rule].opens_at_center && !carries_on;
    int opening = is_centered ? OPENING_CENTER : OPENING_FREE;
    if (!line_read_keyword(line, "opening", OPENING_NAMES, OPENING_COUNT, &opening, problem))
        return false;
    settings->opening = (enum opening)opening;
    if (carries_on && opening != OPENING_FREE)
        return refuse(problem, ERROR_BAD_OPTION,
                      "a game that carries on from given moves has a free opening, not %s",
                      OPENING_NAMES[opening]);
    return opening_check(settings->opening, &settings->rules, problem);
}

static bool check_rated(const struct settings *settings, struct problem *problem)
{
    if (settings->rated && settings->rules.players != 2)
        return refuse(problem, ERROR_BAD_OPTION, "a rated game is between two players");
    if (settings->rated && (settings->moves.count > 0 || settings->setup.turn))
        return refuse(problem, ERROR_BAD_OPTION,
                      "a game that carries on from given moves or a diagram cannot be rated");
    return true;
}

/* The list has no way to show a diagram, so nobody should come upon one there. */
static bool read_private(const struct line *line, struct settings *settings,
                         struct problem *problem)
{
    settings->is_private = settings->setup.turn != NO_STONE;
    return line_read_flag(line, "private", &settings->is_private, problem) &&
           (settings->is_private || !settings->setup.turn ||
            refuse(problem, ERROR_BAD_OPTION, "a lobby that starts from a diagram is private"));
}

static bool check_moves(const struct settings *settings, struct problem *problem)
{
    struct game game;
    game_init(&game, &settings->rules, OPENING_FREE, NULL);
    bool playable = setup_play(&game, &settings->setup, &settings->moves, problem);
    int moves = game.ply - game.setup_count;
    if (game_is_over(&game) && moves == 0)
        playable = refuse(problem, ERROR_BAD_OPTION, "the diagram is of a game that is over");
    else if (game_is_over(&game))
        playable = refuse(problem, ERROR_BAD_OPTION,
                          "move %d, %s, ends the game, so there is nothing to carry on", moves,
                          point_name(game_last_point(&game)).text);
    game_free(&game);
    return playable;
}

bool settings_read(const struct line *line, struct settings *settings, struct problem *problem)
{
    *settings = (struct settings){0};
    const char *clock = line_value(line, "clock");
    if (setup_read(line, &settings->setup, &settings->moves, problem) &&
        settings_read_rules(line, &settings->rules, problem) &&
        read_first(line, settings, problem) && read_opening_key(line, settings, problem) &&
        (!clock || time_control_parse(clock, &settings->clock, problem)) &&
        read_private(line, settings, problem) &&
        line_read_flag(line, "rated", &settings->rated, problem) &&
        check_rated(settings, problem) && check_moves(settings, problem))
        return true;
    settings_free(settings);
    return false;
}

void settings_free(struct settings *settings)
{
    points_free(&settings->moves);
}

static void write_all_but_rule(struct buffer *out, const struct settings *settings)
{
    const struct rules *rules = &settings->rules;
    buffer_printf(out, " size=%dx%d k=%d players=%d opening=%s clock=", rules->width, rules->height,
                  rules->k, rules->players, OPENING_NAMES[settings->opening]);
    time_control_write(out, settings->clock);
    if (settings->is_private)
        buffer_add(out, " private=yes");
    if (settings->rated)
        buffer_add(out, " rated=yes");
}

void settings_write(struct buffer *out, const struct settings *settings)
{
    settings_write_rule(out, settings->rules.rule);
    write_all_but_rule(out, settings);
}

void settings_write_stored(struct buffer *out, const struct settings *settings)
{
    buffer_printf(out, " rule=%s", RULE_NAMES[settings->rules.rule]);
    write_all_but_rule(out, settings);
}

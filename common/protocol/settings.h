/* A lobby's settings, under the keys that CREATE, LOBBY and LISTED share. */
#pragma once

#include "common/game/opening.h"
#include "common/protocol/setup.h"

#define RULES_KEYS "rule variant size k players"
#define SETTINGS_KEYS RULES_KEYS " first opening clock moves private rated"

/* No clock has a base of 0. */
struct time_control {
    int64_t base_ms;
    int64_t increment_ms;
};

struct settings {
    struct rules rules;
    enum opening opening;
    struct time_control clock;
    int first;           /* the seat that starts with colour 1; NO_SEAT for a random one */
    struct points moves; /* already made; legal, and they leave the game open */
    struct setup setup;  /* which of those are a diagram's stones */
    bool is_private;
    bool rated;
};

/* A rule that the first release lacks is announced as one that it has, with its own name as the
 * variant: " rule=caro variant=caro5". The reader takes that, or either key alone. */
void settings_write_rule(struct buffer *out, enum rule rule);
bool settings_read_rule(const struct line *line, enum rule *rule, struct problem *problem);

/* These two give absent keys their defaults, check the whole, and ignore keys of other kinds. */
bool settings_read_rules(const struct line *line, struct rules *rules, struct problem *problem);
bool settings_read(const struct line *line, struct settings *settings, struct problem *problem);

/* "15" or "20x10". Checks the form only. */
bool settings_parse_size(const char *text, int *width, int *height, struct problem *problem);

void settings_free(struct settings *settings);

/* Writes " rule=… size=…" and so on: all but `first`, the diagram and `moves`. */
void settings_write(struct buffer *out, const struct settings *settings);

/* The same with the rule under its own name, which a server that lacks it will refuse to load. */
void settings_write_stored(struct buffer *out, const struct settings *settings);

/* "none", "5+3" or "30s+0". */
bool time_control_parse(const char *text, struct time_control *clock, struct problem *problem);
void time_control_write(struct buffer *out, struct time_control clock);

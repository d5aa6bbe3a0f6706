/* What tells one rule from another. Ask these traits, so that a new rule is only a new row. */
#pragma once

#include <stdbool.h>

enum rule { RULE_FREESTYLE, RULE_STANDARD, RULE_RENJU, RULE_CARO, RULE_CARO5, RULE_COUNT };

/* RULE_NAMES again, for help texts and menus that are constants. A test holds the two together. */
#define RULE_CHOICES "freestyle|standard|renju|caro|caro5"

/* Who wins only with exactly k in a row, and not with more. */
enum exactness { EXACT_FOR_NOBODY, EXACT_FOR_BLACK, EXACT_FOR_ALL };

struct rule_traits {
    const char *title;   /* of the game, for people */
    const char *meaning; /* one sentence */

    enum exactness exactness;
    bool both_ends_block; /* exactly k between two opponents' stones do not win */
    bool black_has_fouls;
    bool allows_passes;
    bool needs_five_and_two_players;
    bool opens_at_center; /* unless another opening is asked for */

    /* The first release's rule that stands in for this one on the wire. */
    enum rule announced_as;
    int gomocup_number;
    const char *record_name; /* SGF's RU and psq's league */
};

extern const char *const RULE_NAMES[RULE_COUNT];
extern const struct rule_traits RULE_TRAITS[RULE_COUNT];

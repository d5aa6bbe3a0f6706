/* What a manager has said with INFO, and what follows from it. */
#pragma once

#include <stddef.h>

#include "common/game/rules.h"

enum { TERM_UNSAID = -1 };

struct terms {
    int64_t turn_ms;
    int64_t match_ms; /* 0 for no limit */
    int64_t left_ms;
    int64_t memory_bytes; /* 0 for no limit */
    int64_t rule_code;
};

struct terms terms_default(void);

/* Takes "key value". INFO has no answer, so an unknown key or a bad value is ignored. */
void terms_note(struct terms *terms, const char *info);

/* False if the rule is one that the engine does not play. */
bool terms_rule(const struct terms *terms, enum rule *rule, struct problem *problem);

/* At least 1. */
int64_t terms_move_ms(const struct terms *terms);

size_t terms_table_bytes(const struct terms *terms, size_t wanted_bytes);

/* What a manager has said with INFO, and what follows from it. */
#pragma once

#include <stddef.h>

#include "common/game/rules.h"

enum { INFO_UNSET = -1 };

struct info {
    int64_t turn_ms;
    int64_t match_ms; /* 0 for no limit */
    int64_t left_ms;
    int64_t memory_bytes; /* 0 for no limit */
    int64_t rule_code;
};

struct info info_default(void);

/* Takes "key value". INFO has no answer, so an unknown key or a bad value is ignored. */
void info_read(struct info *info, const char *line);

/* False if the rule is one that the engine does not play. */
bool info_rule(const struct info *info, enum rule *rule, struct problem *problem);

/* At least 1. */
int64_t info_move_ms(const struct info *info);

size_t info_table_bytes(const struct info *info, size_t wanted_bytes);

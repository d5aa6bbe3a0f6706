/* What a manager has said with INFO, and what follows from it. */
#pragma once

#include "server/engine/levels/search.h"

enum { INFO_UNSET = -1, KB_BYTES = 1024 };

struct info {
    int64_t turn_ms;
    int64_t match_ms; /* 0 for no limit */
    int64_t left_ms;
    int64_t memory_bytes; /* 0 for no limit */
    int64_t rule_code;

    /* Yixin's. */
    int64_t increment_ms;
    int64_t nodes;   /* 0 for no limit */
    int64_t depth;   /* 0 for no limit */
    int64_t threads; /* 0 if it was not said */
    int64_t table_kb;
};

struct info info_default(void);

/* Takes "key value". INFO has no answer, so an unknown key or a bad value is ignored. */
void info_read(struct info *info, const char *line);

/* False if the rule is one that the engine does not play. */
bool info_rule(const struct info *info, enum rule *rule, struct problem *problem);

/* What the game's clock allows a move, and what all the limits do. At least 1. */
int64_t info_clock_ms(const struct info *info);
int64_t info_move_ms(const struct info *info);

/* Sets the search's table, which is at most most_table_bytes, its threads and its depth. */
void info_fit_search(const struct info *info, size_t most_table_bytes, struct search *search);

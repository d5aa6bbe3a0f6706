/* Which games a bot agrees to play. */
#pragma once

#include "common/protocol/announced.h"

/* The lists are joined with commas, and lent. NULL allows anything. */
struct terms {
    const char *rules;
    const char *sizes; /* "15,20x10" */
    const char *openings;
    const char *inviters;
    int clock_seconds[2]; /* the least and the most base time; no clock counts as 0 */
    const char *rated;    /* "yes" or "no" */
};

/* False if a list has an item that is no rule, size, opening or name. */
bool terms_check(const struct terms *terms, struct problem *problem);

/* A game on the first size that they allow. */
struct rules terms_usual_rules(const struct terms *terms);

/* The problem is a sentence for the inviter. */
bool terms_allow(const struct terms *terms, const char *inviter, const struct settings *settings,
                 struct problem *problem);

/* Whether the bot can play such a game at all, whatever its terms. */
bool terms_can_play(const struct settings *settings, const struct unknown_settings *unknown,
                    bool is_program, struct problem *problem);

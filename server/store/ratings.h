/* Each account's rating under each rule. A game is its own rating period, and idle time counts as
 * periods without games. */
#pragma once

#include "common/base/buffer.h"
#include "common/game/rules.h"
#include "server/store/database.h"

enum { LEADERBOARD_PAGE = 20 };

struct rating_change {
    int64_t player;
    double score; /* 1, 0.5 or 0 */
    long rating;  /* these two are filled in */
    long change;
};

void ratings_apply(struct database *database, enum rule rule, struct rating_change changes[2],
                   int64_t unix_seconds);

/* Appends RANKED lines for those after that rank. Returns where the next page starts, or 0. */
int64_t ratings_write_page(struct database *database, enum rule rule, int64_t after_rank,
                           int64_t unix_seconds, struct buffer *out);

/* Appends RATING lines. */
void ratings_write_player(struct database *database, int64_t player, int64_t unix_seconds,
                          struct buffer *out);

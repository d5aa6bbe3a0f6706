/* Each account's rating under each rule. A game is its own rating period, and idle time counts as
 * periods without games. */
#pragma once

#include "common/game/rules.h"
#include "common/text/name.h"
#include "server/store/database.h"

enum { LEADERBOARD_PAGE = 20 };

struct rating_change {
    int64_t player;
    double score; /* 1, 0.5 or 0 */
    int rating;   /* these two are filled in */
    int change;
};

/* Each game that the two have played in a day makes their next count for less. */
void ratings_apply(struct database *database, int64_t game, enum rule rule,
                   struct rating_change changes[2], int64_t unix_seconds);

/* Takes back what a game did to both ratings, and leaves what later games did. Fills in the rule
 * and the changes, but for their scores. False if no rating is known to have moved for that game.
 */
bool ratings_void(struct database *database, int64_t game, enum rule *rule,
                  struct rating_change changes[2]);

/* A newcomer's, if the player has none. */
int ratings_find(struct database *database, int64_t player, enum rule rule);

/* By rule, and left as they are where the player has none. */
void ratings_find_all(struct database *database, int64_t player, int ratings[RULE_COUNT]);

struct rating_page {
    struct rating_row {
        char name[NAME_BYTES];
        enum rule rule;
        int rating;
        int deviation;
        int64_t games;
    } rows[LEADERBOARD_PAGE];
    int count;
    int64_t next; /* where the next page starts, or 0 */
};

/* The people, or the bots, after that rank, best first. */
void ratings_read_leaderboard(struct database *database, enum rule rule, bool of_bots,
                              int64_t after_rank, int64_t unix_seconds, struct rating_page *page);

/* A row for each rule that the player has a rating under. */
void ratings_read_player(struct database *database, int64_t player, int64_t unix_seconds,
                         struct rating_page *page);

/* Deleting an account. The account goes at once. Its name is then taken out of its finished games a
 * few at a time, since there may be very many and the moves of others wait meanwhile. */
#pragma once

#include "server/store/players.h"

/* In the place of a deleted account's name. It is no valid name, so nobody can take it. */
extern const char ANONYMOUS[];

/* With its tokens, its ratings, and its name in every tournament. */
void erasures_delete_account(struct database *database, const struct stored_player *account);

/* A little more of the first unfinished erasure whose player's id is greater than `after`. Returns
 * that id, or 0 if there is none. */
int64_t erasures_step(struct database *database, int64_t after);

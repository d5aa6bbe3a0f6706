/* Finished games that the history could not take, because it is damaged. They wait in a table of
 * their own, so that damage to the past keeps no game from ending. */
#pragma once

#include "server/store/history.h"
#include "server/store/store.h"

void unfiled_add(struct database *database, const struct finished_game *game);

/* Moves them all to the history. While that is still damaged, they stay, and the store says so. */
void unfiled_file_all(struct store *store);

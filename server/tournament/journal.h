/* A tournament as the database keeps it: one line that opens it, then a line for each change. This
 * is a stored format. A line names at most one player, as " name=NAME ". */
#pragma once

#include "server/tournament/change.h"

/* All that is fixed at its creation, but for its id and its title. */
void tournament_write_header(struct buffer *out, const struct tournament *tournament);

void tournament_write_change(struct buffer *out, const struct tournament_change *change);

/* Applies the next line, if that is safe. The first is the header, for a tournament that is zeroed
 * but for its id and title. The text is changed. */
bool tournament_replay(char *text, struct tournament *tournament, struct problem *problem);

/* A lobby as the database keeps it: one line that opens it, then its changes, a line each, in the
 * protocol's syntax. This is a stored format: what one version writes, every later one must read.
 */
#pragma once

#include "server/lobby/change.h"

/* An action goes under its own verb, as on the wire. */
extern const char *const JOURNAL_VERBS[CHANGE_KIND_COUNT];

void journal_write_header(struct buffer *out, const struct lobby *lobby);

/* For a decision that the lobby has yet to apply. True if the changes before these are no longer
 * needed, because the text begins with all that is kept of them. It does so for a lobby's next
 * game, and when its `entries` in the journal have grown well past the number of its actions. */
bool journal_write_decision(struct buffer *out, const struct lobby *lobby,
                            const struct decision *decision, int64_t entries);

/* Who sits in a seat, as keys. A tournament's journal has them too. */
void journal_write_occupant(struct buffer *out, const struct occupant *occupant);
bool journal_read_occupant(const struct line *line, struct occupant *occupant,
                           struct problem *problem);

/* These two change the text that they read. */

/* Initialises *lobby, if it succeeds. */
bool journal_read_header(char *text, int64_t id, struct lobby *lobby, struct problem *problem);

/* Applies the changes. It asks only that they be safe to apply, not that today's rules allow them.
 */
bool journal_replay(char *text, struct lobby *lobby, struct problem *problem);

/* The half of a lobby that makes changes. Recovery is this, over the stored changes. */
#pragma once

#include "server/lobby/change.h"

/* Appends to *news, unless that is NULL, the lines that tell the lobby's members.
 * A new turn's stopwatch stands at zero until clock_run starts it. */
void lobby_apply(struct lobby *lobby, const struct decision *decision, struct buffer *news);

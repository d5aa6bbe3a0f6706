/* The half of a lobby that takes events in. Recovery is this, over the stored events. */
#pragma once

#include "server/lobby/event.h"

/* Appends to *news, unless that is NULL, the lines that tell the lobby's members.
 * A new turn's stopwatch stands at zero until clock_run starts it. */
void lobby_apply(struct lobby *lobby, const struct decision *decision, struct buffer *news);

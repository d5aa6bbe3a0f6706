/* The half of a tournament that changes it. */
#pragma once

#include "server/tournament/change.h"

void tournament_apply(struct tournament *tournament, const struct tournament_change *change);

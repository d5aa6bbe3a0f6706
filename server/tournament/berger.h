/* A round robin, by the Berger tables. */
#pragma once

#include "server/tournament/tournament.h"

int berger_count_rounds(int players);

void berger_pair(int players, int round, struct pairing *pairing);

/* A Swiss round, by FIDE's basic rules. */
#pragma once

#include "server/tournament/tournament.h"

/* Pairs the next round among those who are not withdrawn. False if the rules allow no pairing. */
bool swiss_pair(const struct tournament *tournament, struct pairing *pairing);

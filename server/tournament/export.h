/* A tournament as a file for other programs. */
#pragma once

#include "server/tournament/tournament.h"

/* The standings, with a column for each round. */
void csv_write_standings(struct buffer *out, const struct tournament *tournament);

/* FIDE's Tournament Report File, with the rounds that are complete. */
void trf_write(struct buffer *out, const struct tournament *tournament);

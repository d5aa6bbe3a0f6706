/* A lobby and its game in brief, for lists and for the archive. */
#pragma once

#include "server/lobby/lobby.h"

/* Appends a LISTED line. */
void summary_write_listed(struct buffer *out, const struct lobby *lobby, int watchers);

/* The keys of a finished game's PLAYED line, from `rule` on. */
void summary_write_played(struct buffer *out, const struct lobby *lobby);

/* The running or last game, in the text format. */
void summary_write_record(struct buffer *out, const struct lobby *lobby);

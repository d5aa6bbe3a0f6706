/* A lobby and its game in brief, for lists and for the archive. */
#pragma once

#include "common/protocol/message.h"
#include "server/lobby/lobby.h"

/* Appends a LISTED line. */
void summary_write_listed(struct buffer *out, const struct lobby *lobby, int watchers);

/* A finished game as the database keeps it: PLAYED's keys from `rule` on. */
void summary_write_played(struct buffer *out, const struct lobby *lobby);

/* PLAYED, without its id and date. It changes the text, and points into it. */
struct message summary_read_played(char *text);

/* The running or last game, in the text format. */
void summary_write_record(struct buffer *out, const struct lobby *lobby);

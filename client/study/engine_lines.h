/* What the engine is asked about a position of a study, and which of its answers are shown. */
#pragma once

#include "client/model/analysis.h"
#include "common/game/game.h"

enum { MAX_STUDY_LINES = 8 };

/* Appends the ANALYSE for so many lines. False, with nothing appended, if there is none to send. */
bool engine_lines_write_request(struct buffer *out, const struct game *game, int lines, int ms);

/* The line of that letter, from 0 for A, among those that an opening allows; NULL past the last. */
const struct ranked_moves *engine_lines_at(const struct analysis_lines *analysis,
                                           const struct game *game, int index);

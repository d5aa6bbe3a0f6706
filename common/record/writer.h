/* Writes a game in any format. */
#pragma once

#include "common/record/record.h"

enum record_format { RECORD_TEXT, RECORD_POS, RECORD_SGF, RECORD_PSQ, RECORD_FORMAT_COUNT };

extern const char *const RECORD_FORMAT_NAMES[RECORD_FORMAT_COUNT];

/* Appends the game. False, with nothing appended, if the format cannot hold its stones, their
 * order or its board. */
bool record_write(struct buffer *out, const struct record *record, enum record_format format,
                  struct problem *problem);

/* Appends a sentence on what else the format has no place for, if the record has any of it. */
void record_tell_omissions(struct buffer *out, const struct record *record,
                           enum record_format format);

/* By the ending of a file's name: .pos, .sgf, .psq, or else text. */
enum record_format record_format_for(const char *path);

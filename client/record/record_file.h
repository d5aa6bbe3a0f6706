/* Records on disk. A problem's sentence names the file. */
#pragma once

#include "common/record/reader.h"

/* Opens a file, or standard input for "-", or else the argument itself if it is a record, such as
 * "h8 i9". NULL if it is none of these. options may be NULL. */
struct record_reader *record_file_open(const char *argument, const struct record_options *options,
                                       struct problem *problem);

/* The game of that number, from 1, in what record_file_open opens. *record is taken to be
 * uninitialised. For `--from` and `--until`, pass it on to record_moves(). If the encoding was
 * guessed, a sentence for the user is appended to *note. */
bool record_file_load(const char *argument, int number, const struct record_options *options,
                      struct record *record, struct buffer *note, struct problem *problem);

/* Writes a new file, in the format that its name ends in. An existing one is left alone. */
bool record_file_save(const char *path, const struct record *record, struct problem *problem);

/* The same, for text that is already in its format. */
bool record_file_save_text(const char *path, const struct buffer *content, struct problem *problem);

/* Takes the value of the option "rule", "size", "k", "players" or "encoding". The last is kept,
 * not copied. */
bool record_file_read_option(struct record_options *options, const char *key, const char *value,
                             struct problem *problem);

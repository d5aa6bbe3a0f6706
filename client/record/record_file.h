/* Records on disk. A problem's sentence names the file. */
#pragma once

#include "client/record/record_pick.h"

/* Opens a file, or standard input for "-", or else the argument itself if it is a record, such as
 * "h8 i9". NULL if it is none of these. options may be NULL. */
struct record_reader *record_file_open(const char *argument, const struct record_options *options,
                                       struct problem *problem);

/* record_pick, of what record_file_open opens. */
bool record_file_load(const char *argument, int number, const struct record_options *options,
                      struct record *record, struct record_report *report, struct problem *problem);

/* Writes a new file, in the format that its name ends in. An existing one is left alone. */
bool record_file_save(const char *path, const struct record *record, struct problem *problem);

/* The same, for text that is already in its format. */
bool record_file_save_text(const char *path, const struct buffer *content, struct problem *problem);

/* Takes the value of the option "rule", "size", "k", "players" or "encoding". The last is kept,
 * not copied. */
bool record_file_read_option(struct record_options *options, const char *key, const char *value,
                             struct problem *problem);

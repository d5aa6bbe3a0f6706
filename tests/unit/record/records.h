/* Assertions on what a file reads as. */
#pragma once

#include "common/record/reader.h"
#include "common/record/writer.h"

/* Every game of the file: a good one in our format, on one line, without the defaults
 * "fiveline/1 rule=freestyle size=15" and "result=open"; a bad one as "error: " and its problem.
 * " | " stands between games. Valid until the next call. */
const char *summary_of(const char *bytes, size_t length, const struct record_options *options);

const char *summary(const char *file);

/* What the user is told about its first game. Valid until the next call. */
const char *notes_of(const char *bytes, size_t length);
const char *notes(const char *file);

/* The file's first game in that format, or "error: " and why not. Valid until the next call. */
const char *converted(const char *file, enum record_format format);

/* Reads the games in a file of any format, which is recognised by its content. */
#pragma once

#include "common/record/record.h"

enum { RECORD_MAX_BYTES = 64 * 1024 * 1024 };

/* For what a file does not say. Zero leaves the default: freestyle, 15x15, five, two players. */
struct record_options {
    bool has_rule;
    enum rule rule;
    int width;
    int height;
    int k;
    int players;
    const char *encoding; /* iconv's name for it, which outranks the file's; or NULL */
};

struct record_options record_options_from_rules(const struct rules *rules);

enum record_status { RECORD_READ, RECORD_BAD, RECORD_END };

struct record_reader;

/* The bytes are copied. options may be NULL. */
struct record_reader *record_reader_open(const char *bytes, size_t length,
                                         const struct record_options *options);
void record_reader_close(struct record_reader *reader);

/* *record is taken to be uninitialised; free it after RECORD_READ. After RECORD_BAD the problem
 * names the line and the cause, and the next game can be read. A file without a game gives one
 * RECORD_BAD. */
enum record_status record_reader_next(struct record_reader *reader, struct record *record,
                                      struct problem *problem);

/* Appends a sentence for the user if the encoding of any text read so far was guessed. */
void record_reader_describe_guess(const struct record_reader *reader, struct buffer *out);

/* The first game alone. */
bool record_read(const char *bytes, size_t length, const struct record_options *options,
                 struct record *record, struct problem *problem);

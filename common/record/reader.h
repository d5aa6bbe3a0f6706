/* Reads the games in a file of any format, which is recognised by its content. */
#pragma once

#include "common/record/record.h"

enum { RECORD_MAX_BYTES = 64 * 1024 * 1024, RECORD_MAX_NESTING = 1000000 };

/* For what a file does not say. Zero leaves the default: freestyle, 15x15, five, two players. */
struct record_options {
    bool has_rule;
    enum rule rule;
    int width;
    int height;
    int k;
    int players;
    const char *encoding; /* iconv's name for it, which outranks the file's; or NULL */
    bool is_each_line;    /* of typed moves a game */
};

struct record_options record_options_from_rules(const struct rules *rules);

enum record_status {
    RECORD_READ,
    RECORD_FAULTY, /* the game goes wrong, and the record has as much of it as can be shown */
    RECORD_BAD,
    RECORD_END,
};

struct record_reader;

/* The bytes are copied. options may be NULL. */
struct record_reader *record_reader_open(const char *bytes, size_t length,
                                         const struct record_options *options);
void record_reader_close(struct record_reader *reader);

/* *record is taken to be uninitialised; free it after RECORD_READ or RECORD_FAULTY. After a faulty
 * or bad game the problem names the line and the cause, and the next game can be read. A file
 * without a game gives one RECORD_BAD, with ERROR_NOT_FOUND. */
enum record_status record_reader_next(struct record_reader *reader, struct record *record,
                                      struct problem *problem);

/* What the user should know about how the last game was read. Each sentence ends in a newline. */
const char *record_reader_notes(const struct record_reader *reader);

/* Appends such a sentence if the encoding of any text read so far was guessed. */
void record_reader_describe_guess(const struct record_reader *reader, struct buffer *out);

/* The first game alone, if it is RECORD_READ. */
bool record_read(const char *bytes, size_t length, const struct record_options *options,
                 struct record *record, struct problem *problem);

#include "common/record/reader.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/record/formats.h"

struct format {
    bool (*starts)(const char *place);
    void (*read)(struct builder *builder);
};

static const struct format MARKED_FORMATS[] = {
    {native_starts, native_read},
    {sgf_starts, sgf_read},
    {psq_starts, psq_read},
    {playok_starts, playok_read},
};

static const struct format TYPED = {NULL, typed_read};

struct record_reader {
    struct source source;
    struct record_options options;
    bool is_readable;
    struct problem why_unreadable;
    bool has_begun;
    bool is_typed;
};

struct record_options record_options_from_rules(const struct rules *rules)
{
    return (struct record_options){
        .has_rule = true,
        .rule = rules->rule,
        .width = rules->width,
        .height = rules->height,
        .k = rules->k,
        .players = rules->players,
    };
}

struct record_reader *record_reader_open(const char *bytes, size_t length,
                                         const struct record_options *options)
{
    struct record_reader *reader = memory_alloc(1, sizeof *reader);
    if (options)
        reader->options = *options;
    bool is_too_long = length > RECORD_MAX_BYTES;
    reader->is_readable = source_init_as(&reader->source, bytes, is_too_long ? 0 : length,
                                         reader->options.encoding, &reader->why_unreadable);
    if (is_too_long)
        reader->is_readable =
            refuse(&reader->why_unreadable, ERROR_TOO_LONG,
                   "a record is at most %d MiB; split the file", RECORD_MAX_BYTES >> 20);
    return reader;
}

void record_reader_close(struct record_reader *reader)
{
    source_free(&reader->source);
    free(reader);
}

/* Moves to the next game that has a format's mark, past any text that stands before it. */
static const struct format *seek_mark(struct source *source)
{
    for (const char *place = source->cursor; *place; place++) {
        for (int i = 0; i < COUNT_OF(MARKED_FORMATS); i++) {
            if (MARKED_FORMATS[i].starts(place)) {
                source->cursor = place;
                return &MARKED_FORMATS[i];
            }
        }
    }
    return NULL;
}

static const struct format *seek_game(struct record_reader *reader)
{
    if (reader->is_typed)
        return typed_seek_next(&reader->source) ? &TYPED : NULL;
    const struct format *format = seek_mark(&reader->source);
    if (format || reader->has_begun)
        return format;
    reader->is_typed = typed_seek_first(&reader->source);
    return reader->is_typed ? &TYPED : NULL;
}

static void explain_absence(const struct record_reader *reader, struct problem *problem)
{
    if (!reader->is_readable)
        *problem = reader->why_unreadable;
    else
        problem_describe(problem, ERROR_SYNTAX,
                         "there is no game here: it is not fiveline's text, moves such as "
                         "\"h8 i9\", SGF, psq or PlayOK");
}

enum record_status record_reader_next(struct record_reader *reader, struct record *record,
                                      struct problem *problem)
{
    *record = (struct record){0};
    const struct format *format = seek_game(reader);
    bool is_first = !reader->has_begun;
    reader->has_begun = true;
    if (!format && !is_first)
        return RECORD_END;
    if (!format) {
        explain_absence(reader, problem);
        return RECORD_BAD;
    }
    struct builder builder = {&reader->source, &reader->options, record, problem,
                              .place = reader->source.cursor};
    format->read(&builder);
    return builder_finish(&builder) ? RECORD_READ : RECORD_BAD;
}

void record_reader_describe_guess(const struct record_reader *reader, struct buffer *out)
{
    if (*reader->source.guesses)
        buffer_printf(out,
                      "the record was read as %s, which is a guess; if names or comments look "
                      "wrong, give --encoding NAME",
                      reader->source.guesses);
}

bool record_read(const char *bytes, size_t length, const struct record_options *options,
                 struct record *record, struct problem *problem)
{
    struct record_reader *reader = record_reader_open(bytes, length, options);
    enum record_status status = record_reader_next(reader, record, problem);
    record_reader_close(reader);
    return status == RECORD_READ;
}

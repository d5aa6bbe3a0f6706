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

static const struct format LINKS[] = {
    {gomocalc_starts, gomocalc_read},
    {playok_link_starts, playok_link_read},
    {renju_note_starts, renju_note_read},
};

static const struct format TYPED = {NULL, typed_read};
static const struct format OFFSETS = {NULL, offsets_read};

/* A file is of the first kind that finds a game in it. A link may be only a title of typed moves.
 */
enum kind { KIND_MARKED, KIND_TYPED, KIND_LINKS, KIND_OFFSETS, KIND_COUNT };

struct record_reader {
    struct source source;
    struct record_options options;
    bool is_readable;
    struct problem why_unreadable;
    bool has_begun;
    enum kind kind;
    struct buffer notes;

    void (*read_binary)(struct builder *builder, const char *bytes, size_t length); /* or NULL */
    struct buffer binary;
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

static struct record_reader *open_text(const char *bytes, size_t length,
                                       const struct record_options *options)
{
    struct record_reader *reader = memory_alloc(1, sizeof *reader);
    if (options)
        reader->options = *options;
    reader->is_readable = source_init_as(&reader->source, bytes, length, reader->options.encoding,
                                         &reader->why_unreadable);
    return reader;
}

static enum record_status read_first(struct record_reader *reader, struct record *record,
                                     struct problem *problem)
{
    enum record_status status = record_reader_next(reader, record, problem);
    if (status != RECORD_READ)
        record_free(record);
    record_reader_close(reader);
    return status;
}

/* A short text can fit by chance. */
static bool is_binary_pos(const char *bytes, size_t length, const struct record_options *options)
{
    if (!binary_pos_fits(bytes, length))
        return false;
    struct record record;
    struct problem why;
    enum record_status status = read_first(open_text(bytes, length, options), &record, &why);
    record_free(&record);
    return status != RECORD_READ;
}

struct record_reader *record_reader_open(const char *bytes, size_t length,
                                         const struct record_options *options)
{
    bool is_library = renlib_starts(bytes, length);
    if (length <= RECORD_MAX_BYTES && !is_library && !is_binary_pos(bytes, length, options))
        return open_text(bytes, length, options);
    struct record_reader *reader = open_text("", 0, options);
    if (length > RECORD_MAX_BYTES) {
        reader->is_readable =
            refuse(&reader->why_unreadable, ERROR_TOO_LONG,
                   "a record is at most %d MiB; split the file", RECORD_MAX_BYTES >> 20);
        return reader;
    }
    reader->read_binary = is_library ? renlib_read : binary_pos_read;
    reader->source.is_utf8 = false;
    buffer_add_bytes(&reader->binary, bytes, length);
    return reader;
}

void record_reader_close(struct record_reader *reader)
{
    source_free(&reader->source);
    buffer_free(&reader->notes);
    buffer_free(&reader->binary);
    free(reader);
}

/* Moves to the next game that has a format's mark, past any text that stands before it. */
static const struct format *seek_mark(struct source *source, const struct format *formats,
                                      int count)
{
    for (const char *place = source->cursor; *place; place++) {
        for (int i = 0; i < count; i++) {
            if (formats[i].starts(place)) {
                source->cursor = place;
                return &formats[i];
            }
        }
    }
    return NULL;
}

static const struct format *seek_game(struct source *source, enum kind kind, bool is_first)
{
    if (kind == KIND_MARKED)
        return seek_mark(source, MARKED_FORMATS, COUNT_OF(MARKED_FORMATS));
    if (kind == KIND_LINKS)
        return seek_mark(source, LINKS, COUNT_OF(LINKS));
    if (kind == KIND_TYPED)
        return (is_first ? typed_seek_first(source) : typed_seek_next(source)) ? &TYPED : NULL;
    return (is_first ? offsets_seek_first(source) : offsets_seek_next(source)) ? &OFFSETS : NULL;
}

static const struct format *seek_first_game(struct record_reader *reader)
{
    struct source *source = &reader->source;
    const struct format *format = NULL;
    for (enum kind kind = 0; !format && kind < KIND_COUNT; kind++) {
        source->cursor = source->bytes.bytes;
        reader->kind = kind;
        format = seek_game(source, kind, true);
    }
    if (format == &TYPED && !reader->options.is_each_line)
        reader->options.is_each_line = typed_has_a_game_a_line(source, &reader->options);
    return format;
}

static void explain_absence(const struct record_reader *reader, struct problem *problem)
{
    if (!reader->is_readable)
        *problem = reader->why_unreadable;
    else
        problem_describe(problem, ERROR_NOT_FOUND,
                         "there is no game here: it is not fiveline's text, moves such as "
                         "\"h8 i9\", SGF, psq, PlayOK, RenLib or a link with moves");
}

enum record_status record_reader_next(struct record_reader *reader, struct record *record,
                                      struct problem *problem)
{
    struct builder builder = {&reader->source, &reader->options, record, problem,
                              .notes = &reader->notes};
    bool is_first = !reader->has_begun;
    *record = (struct record){0};
    reader->has_begun = true;
    buffer_clear(&reader->notes);
    if (is_first && reader->read_binary) {
        reader->read_binary(&builder, reader->binary.bytes, reader->binary.length);
        return builder_finish(&builder);
    }
    const struct format *format =
        is_first ? seek_first_game(reader) : seek_game(&reader->source, reader->kind, false);
    if (!format && !is_first)
        return RECORD_END;
    if (!format) {
        explain_absence(reader, problem);
        return RECORD_BAD;
    }
    builder.place = reader->source.cursor;
    format->read(&builder);
    return builder_finish(&builder);
}

const char *record_reader_notes(const struct record_reader *reader)
{
    return buffer_text(&reader->notes);
}

void record_reader_describe_guess(const struct record_reader *reader, struct buffer *out)
{
    if (*reader->source.guesses)
        buffer_printf(out,
                      "the record was read as %s, which is a guess; if names or comments look "
                      "wrong, give --encoding NAME\n",
                      reader->source.guesses);
}

bool record_read(const char *bytes, size_t length, const struct record_options *options,
                 struct record *record, struct problem *problem)
{
    return read_first(record_reader_open(bytes, length, options), record, problem) == RECORD_READ;
}

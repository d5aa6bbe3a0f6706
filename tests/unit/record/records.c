#include "tests/unit/record/records.h"

#include "tests/support/test.h"

static void add_game(struct buffer *out, const struct record *record)
{
    static const char DEFAULTS[] = " fiveline/1 rule=freestyle size=15 result=open ";
    struct buffer text = {0};
    struct buffer padded = {0};
    record_write_text(&text, record);
    const char *space = "";
    for (char *rest = text.bytes, *word; (word = strsep(&rest, " \n")) && *word;) {
        buffer_clear(&padded);
        buffer_printf(&padded, " %s ", word);
        if (strstr(DEFAULTS, padded.bytes))
            continue;
        buffer_printf(out, "%s%s", space, word);
        space = " ";
    }
    buffer_free(&padded);
    buffer_free(&text);
}

const char *summary_of(const char *bytes, size_t length, const struct record_options *options)
{
    static struct buffer out;
    struct record_reader *reader = record_reader_open(bytes, length, options);
    struct record record;
    struct problem problem;
    enum record_status status;
    buffer_clear(&out);
    for (int i = 0; (status = record_reader_next(reader, &record, &problem)) != RECORD_END; i++) {
        buffer_add(&out, i > 0 ? " | " : "");
        if (status == RECORD_READ)
            add_game(&out, &record);
        else
            buffer_printf(&out, "error: %s", problem.text);
        record_free(&record);
    }
    record_reader_close(reader);
    return buffer_text(&out);
}

const char *summary(const char *file)
{
    return summary_of(file, strlen(file), NULL);
}

const char *notes_of(const char *bytes, size_t length)
{
    static struct buffer out;
    struct record_reader *reader = record_reader_open(bytes, length, NULL);
    struct record record;
    record_reader_next(reader, &record, &(struct problem){0});
    buffer_clear(&out);
    buffer_add(&out, record_reader_notes(reader));
    record_reader_describe_guess(reader, &out);
    record_free(&record);
    record_reader_close(reader);
    return buffer_text(&out);
}

const char *notes(const char *file)
{
    return notes_of(file, strlen(file));
}

const char *converted(const char *file, enum record_format format)
{
    static struct buffer out;
    struct record record;
    struct problem problem;
    if (!record_read(file, strlen(file), NULL, &record, &problem))
        fail_because("%s", problem.text);
    buffer_clear(&out);
    if (!record_write(&out, &record, format, &problem))
        buffer_printf(&out, "error: %s", problem.text);
    record_free(&record);
    return buffer_text(&out);
}

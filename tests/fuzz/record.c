/* Any bytes give games or clean errors, and a game survives being written and read again. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/record/reader.h"
#include "common/record/writer.h"
#include "common/text/text.h"
#include "tests/fuzz/fuzz.h"

enum {
    READER_TEXT,
    READER_SGF,
    READER_PSQ,
    READER_PLAYOK,
    READER_TYPED,
    READER_RENLIB,
    READER_POS,
    READER_LINKS,
    READER_OFFSETS,
};

/* Put before the input, to keep it with one reader. Without any, the encodings are tried too. */
static const char *const MARKS[] = {
    [READER_TEXT] = "fiveline/2 ",
    [READER_SGF] = "(;FF[4]",
    [READER_PSQ] = "Piskvorky ",
    [READER_PLAYOK] = "[Event \"\"]",
    [READER_TYPED] = "",
    [READER_RENLIB] = "\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff",
    [READER_POS] = "",
    [READER_LINKS] = "https://example.org/",
    [READER_OFFSETS] = "0,0, ",
};

static void require(bool holds, const char *evidence)
{
    if (holds)
        return;
    fprintf(stderr, "%s\n", evidence);
    abort();
}

static void check_reads_back(const struct record *record, enum record_format format)
{
    const struct rules *rules = &record->game.board.rules;
    const struct record_options told = record_options_from_rules(rules);
    struct buffer file = {0};
    struct record again;
    struct problem problem;
    if (!record_write(&file, record, format, &problem))
        return;
    struct record_reader *reader = record_reader_open(file.bytes, file.length, &told);
    enum record_status status = record_reader_next(reader, &again, &problem);
    record_reader_close(reader);
    require(status == RECORD_READ || (status == RECORD_FAULTY && record->violation.text[0]),
            problem.text);
    require(again.game.ply == record->game.ply &&
                !memcmp(again.game.board.colors, record->game.board.colors,
                        (size_t)rules->width * (size_t)rules->height),
            file.bytes);
    if (format == RECORD_TEXT || format == RECORD_SGF)
        require(again.tree.node_count == record->tree.node_count, file.bytes);
    if (format == RECORD_TEXT) {
        struct buffer second = {0};
        record_write_text(&second, &again);
        require(strcmp(buffer_text(&file), buffer_text(&second)) == 0, second.bytes);
        buffer_free(&second);
    }
    record_free(&again);
    buffer_free(&file);
}

/* Variations are not refereed, and must still give a game. */
static void play_last_variation(const struct record *record)
{
    struct game game;
    record_game_at(record, record->tree.node_count - 1, &game);
    game_free(&game);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer file = {0};
    int fuzzed = FUZZED_READER;
    buffer_add(&file, MARKS[fuzzed]);
    if (fuzzed == READER_POS)
        buffer_add_bytes(&file, &(uint8_t){(uint8_t)size}, 1);
    buffer_add_bytes(&file, data, size);
    struct record_reader *reader = record_reader_open(file.bytes, file.length, NULL);
    struct record record;
    struct problem problem;
    for (enum record_status status;
         (status = record_reader_next(reader, &record, &problem)) != RECORD_END;) {
        if (status != RECORD_READ)
            require(!text_fault(problem.text, strlen(problem.text)), "an error is not clean text");
        if (status != RECORD_BAD)
            play_last_variation(&record);
        for (int format = 0; status != RECORD_BAD && format < RECORD_FORMAT_COUNT; format++)
            check_reads_back(&record, (enum record_format)format);
        record_free(&record);
    }
    record_reader_close(reader);
    buffer_free(&file);
    return 0;
}

/* Typed moves, and pos: the same without spaces, one game a line. */
#include <ctype.h>
#include <string.h>

#include "common/record/formats.h"
#include "common/record/move_list.h"
#include "common/text/decode.h"
#include "common/text/text.h"

/* Fewer may be a slip within one game, which must not pass for the start of another. */
enum { MOVES_OF_A_NEW_GAME = 3, LETTERS_OF_A_WORD = 3 };

/* What a line's tokens say about where games begin and end. */
struct line_summary {
    const char *end;
    struct token first; /* past a number */
    int first_number;
    int numbers;
    int moves;
    bool has_moves_in_a_row;
    bool is_pos;
    bool has_result;
};

static struct line_summary summarize_line(const char *start)
{
    struct line_summary line = {.end = start + strcspn(start, "\n")};
    struct token last = {.end = start};
    for (struct token token; (token = move_list_token(last.end, line.end)).kind; last = token) {
        bool follows_move = token.kind == TOKEN_MOVE && last.kind == TOKEN_MOVE;
        if (token.kind == TOKEN_NUMBER && last.kind == TOKEN_END)
            line.first_number = token.value;
        else if (line.first.kind == TOKEN_END)
            line.first = token;
        line.numbers += token.kind == TOKEN_NUMBER;
        line.moves += token.kind == TOKEN_MOVE;
        line.has_moves_in_a_row |= follows_move;
        line.is_pos |= follows_move && token.start == last.end && token.value == NO_STONE;
        line.has_result |= token.kind == TOKEN_RESULT;
    }
    return line;
}

/* An input method for Chinese or Japanese gives ｈ８， for h8, and so on. */
static void fold_full_width(struct buffer *text)
{
    enum { IDEOGRAPHIC_COMMA = 0x3001 };
    char *to = text->bytes;
    for (size_t from = 0, used; from < text->length; from += used) {
        int32_t character;
        used = text_next_character(text->bytes + from, text->length - from, &character);
        int32_t folded = character == IDEOGRAPHIC_COMMA ? ',' : text_fold_full_width(character);
        if (folded == character)
            to = (char *)memmove(to, text->bytes + from, used) + used;
        else
            *to++ = (char)folded;
    }
    *to = '\0';
    text->length = (size_t)(to - text->bytes);
}

/* Separators and colours may be Chinese, so the whole file is decoded. A wrong guess matters only
 * to a comment. */
static void decode(struct source *source)
{
    struct buffer text = {0};
    buffer_add(&text, "");
    for (const char *line = source->bytes.bytes; *line;) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        if (memchr(line, '{', length))
            source_add_text(source, &text, line, length, NULL);
        else
            text_decode(&text, line, length, NULL, &(struct decoding){0}, &(struct problem){0});
        line += length;
    }
    buffer_free(&source->bytes);
    source->bytes = text;
    source->cursor = source->counted = text.bytes;
    source->counted_lines = 0;
    source->is_utf8 = true;
}

/* It has a real word or no letter at all, and nothing that reads as moves. */
static bool is_title(const char *start, const struct line_summary *line)
{
    int longest = 0;
    for (int letters = 0; start < line->end; start++) {
        letters = isalpha((unsigned char)*start) || (unsigned char)*start >= 0x80 ? letters + 1 : 0;
        longest = letters > longest ? letters : longest;
    }
    return line->first.kind != TOKEN_MOVE && !line->has_moves_in_a_row &&
           (longest == 0 || longest >= LETTERS_OF_A_WORD);
}

/* Past "Moves:" or "Game 2:", if the line starts with such a label. */
static const char *skip_label(const char *start)
{
    size_t length = strcspn(start, ":\n");
    if (start[length] != ':')
        return start;
    struct token token = move_list_token(start, start + length);
    if (token.kind != TOKEN_UNKNOWN)
        return start;
    struct token next = move_list_token(token.end, start + length);
    struct line_summary rest = summarize_line(start + length + 1);
    return next.kind != TOKEN_MOVE && rest.first.kind == TOKEN_MOVE ? start + length + 1 : start;
}

bool typed_seek_next(struct source *source)
{
    const char *limit = source->bytes.bytes + source->bytes.length;
    source->cursor = move_list_token(source->cursor, limit).start;
    return source->cursor < limit;
}

bool typed_seek_first(struct source *source)
{
    if (!source->is_utf8)
        decode(source);
    fold_full_width(&source->bytes);
    while (typed_seek_next(source)) {
        const char *start = skip_label(source->cursor);
        struct line_summary line = summarize_line(start);
        if (!is_title(start, &line))
            return true;
        source->cursor = line.end;
    }
    return false;
}

static bool starts_another_game(const struct line_summary *line, const struct line_summary *first)
{
    return line->is_pos || line->first_number == 1 ||
           (line->moves >= MOVES_OF_A_NEW_GAME && line->first.kind == TOKEN_MOVE &&
            point_equal(line->first.at, first->first.at));
}

/* Numbers that go on from the line before show that a line is only a part of its game. */
static bool could_be_a_game(const struct line_summary *line)
{
    return line->moves >= MOVES_OF_A_NEW_GAME &&
           (line->first_number == 1 || line->numbers == (line->first_number > 0));
}

/* Lines that join into one game, unless each is its own. */
struct block {
    const char *start;
    const char *end;
    int lines; /* that have moves */
    int possible_games;
};

static struct block find_block(const char *place, bool is_one_line)
{
    struct block block = {.start = skip_label(place)};
    struct line_summary first = summarize_line(block.start);
    for (struct line_summary line = first;;) {
        block.end = line.end;
        block.lines += line.moves > 0;
        block.possible_games += could_be_a_game(&line);
        if (is_one_line || line.is_pos || line.has_result || !*line.end)
            return block;
        line = summarize_line(block.end + 1);
        if (starts_another_game(&line, &first) || skip_label(block.end + 1) != block.end + 1)
            return block;
    }
}

static struct rules typed_rules(struct builder *builder)
{
    struct rules rules = builder_rules(builder, RULE_FREESTYLE, 0, 0);
    if (builder->options->players)
        rules.players = builder->options->players;
    return rules;
}

/* A reading whose record is thrown away. */
struct trial {
    struct record record;
    struct problem problem;
    struct builder builder;
    struct move_list list;
};

static void trial_begin(struct trial *trial, struct source *source,
                        const struct record_options *options, const char *start, const char *end)
{
    trial->record = (struct record){0};
    trial->builder = (struct builder){source, options, &trial->record, .problem = &trial->problem};
    struct rules rules = typed_rules(&trial->builder);
    trial->list = move_list_begin(&trial->builder, &rules, start, end);
    trial->list.is_copy = true;
}

/* False if a move could not be played at all. */
static bool trial_end(struct trial *trial)
{
    bool is_whole = !builder_is_stopped(&trial->builder);
    builder_finish(&trial->builder);
    record_free(&trial->record);
    return is_whole;
}

static bool is_a_game(struct source *source, const struct record_options *options,
                      const char *start, const struct line_summary *line)
{
    if (!could_be_a_game(line))
        return false;
    struct trial trial;
    trial_begin(&trial, source, options, start, line->end);
    move_list_add(&trial.list, start, line->end);
    return trial_end(&trial);
}

/* Most of its lines are games, and those clash: one takes a point that another has, or follows one
 * that has ended. A line with a slip of its own proves nothing. */
static bool is_several_games(struct source *source, const struct record_options *options,
                             const struct block *block)
{
    struct trial joined;
    int games = 0;
    bool follows_an_end = false;
    trial_begin(&joined, source, options, block->start, block->end);
    for (const char *start = block->start; start < block->end;) {
        struct line_summary line = summarize_line(start);
        if (is_a_game(source, options, start, &line)) {
            games++;
            follows_an_end |= game_is_over(&joined.record.game);
            move_list_add(&joined.list, start, line.end);
        }
        start = line.end + 1;
    }
    bool is_joined = trial_end(&joined);
    return (!is_joined || follows_an_end) && 2 * games > block->lines;
}

/* It is decided for the whole file, as two games of a collection may fit together by chance. */
bool typed_has_a_game_a_line(struct source *source, const struct record_options *options)
{
    const char *first = source->cursor;
    int in_doubt = 0;
    int apart = 0;
    while (typed_seek_next(source)) {
        struct block block = find_block(source->cursor, false);
        source->cursor = block.end;
        in_doubt += block.lines > 1 ? block.lines : 0;
        if (block.possible_games > 1 && is_several_games(source, options, &block))
            apart += block.lines;
    }
    source->cursor = first;
    return apart > 0 && 2 * apart >= in_doubt;
}

void typed_read(struct builder *builder)
{
    struct block block = find_block(builder->source->cursor, builder->options->is_each_line);
    builder->source->cursor = block.end;
    if (block.lines > 1 && block.possible_games == block.lines)
        builder_note(builder,
                     "%d lines are read as one game; each could be a game of its own, and "
                     "--each-line reads them so",
                     block.lines);
    struct rules rules = typed_rules(builder);
    move_list_play(builder, &rules, block.start, block.end);
}

void pos_write(struct buffer *out, const struct record *record)
{
    struct points moves;
    struct problem ignored;
    record_moves(record, -1, &moves, &ignored);
    for (int i = 0; i < moves.count; i++)
        buffer_add(out, point_name(moves.items[i]).text);
    points_free(&moves);
    buffer_add(out, "\n");
}

/* Typed moves, and pos: the same without spaces, one game a line. */
#include <ctype.h>
#include <string.h>

#include "common/record/formats.h"
#include "common/record/move_list.h"
#include "common/text/text.h"

/* Fewer may be a slip within one game, which must not pass for the start of another. */
enum { MOVES_OF_A_NEW_GAME = 3, LETTERS_OF_A_WORD = 3 };

/* What a line's tokens say about where games begin and end. */
struct line_summary {
    const char *end;
    struct token first; /* past a number */
    int first_number;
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
        line.moves += token.kind == TOKEN_MOVE;
        line.has_moves_in_a_row |= follows_move;
        line.is_pos |= follows_move && token.start == last.end;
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
    if (source->is_utf8)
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

void typed_read(struct builder *builder)
{
    const char *start = skip_label(builder->source->cursor);
    struct line_summary first = summarize_line(start);
    struct line_summary last = first;
    while (!last.is_pos && !last.has_result && *last.end) {
        struct line_summary next = summarize_line(skip_label(last.end + 1));
        if (starts_another_game(&next, &first) || skip_label(last.end + 1) != last.end + 1)
            break;
        last = next;
    }
    builder->source->cursor = last.end;

    struct rules rules = builder_rules(builder, RULE_FREESTYLE, 0, 0);
    if (builder->options->players)
        rules.players = builder->options->players;
    move_list_play(builder, &rules, start, last.end);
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

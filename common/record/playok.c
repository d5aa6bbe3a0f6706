/* PlayOK's games: tags as in chess's PGN, then numbered moves. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "common/record/formats.h"
#include "common/record/move_list.h"
#include "common/record/notation.h"

static size_t count_letters(const char *text)
{
    size_t count = 0;
    while (isalpha((unsigned char)text[count]))
        count++;
    return count;
}

bool playok_starts(const char *place)
{
    if (*place != '[')
        return false;
    size_t letters = count_letters(place + 1);
    size_t spaces = strspn(place + 1 + letters, " ");
    return letters > 0 && spaces > 0 && place[1 + letters + spaces] == '"';
}

static void apply_tag(struct builder *builder, const char *tag, const char *value, int *side)
{
    if (notation_starts_with(tag, "[Black "))
        builder_name(builder, BLACK, value);
    if (notation_starts_with(tag, "[White "))
        builder_name(builder, WHITE, value);
    if (notation_starts_with(tag, "[Date "))
        notation_parse_date(value, builder->record->date);
    if (notation_starts_with(tag, "[Result ")) {
        struct token result = move_list_token(value, value + strlen(value));
        if (result.kind == TOKEN_RESULT && result.value != NO_WINNER_YET)
            builder_claim(builder, result.value, END_NONE);
    }
    if (notation_starts_with(tag, "[GameType ") && strchr(value, ',')) {
        const char *size = strchr(value, ',') + 1;
        size += strspn(size, " ");
        *side = notation_take_number(&size);
        if (*side <= 0)
            builder_fail(builder, "GameType looks like \"61,15\", not \"%s\"", value);
    }
}

/* Returns what follows the tag. */
static const char *read_tag(struct builder *builder, const char *tag, int *side)
{
    const char *start = strchr(tag, '"') + 1;
    const char *end = start;
    while (*end && *end != '\n' && !(end[0] == '"' && end[1] == ']'))
        end++;
    builder->place = tag;
    if (*end != '"') {
        builder_fail(builder, "a tag is not closed with \"]");
        return end;
    }
    struct buffer value = {0};
    source_add_text(builder->source, &value, start, (size_t)(end - start), NULL);
    apply_tag(builder, tag, buffer_text(&value), side);
    buffer_free(&value);
    return end + strlen("\"]");
}

static const char *end_of_moves(const char *start)
{
    const char *limit = start;
    while (*limit && !playok_starts(limit))
        limit++;
    struct token token = {.end = start};
    do
        token = move_list_token(token.end, limit);
    while (token.kind != TOKEN_END && token.kind != TOKEN_RESULT);
    return token.end;
}

void playok_read(struct builder *builder)
{
    const char *at = builder->source->cursor;
    int side = 0;
    while (playok_starts(at)) {
        at = read_tag(builder, at, &side);
        at += strspn(at, BLANKS);
    }
    builder->source->cursor = end_of_moves(at);
    struct rules rules = builder_rules(builder, RULE_STANDARD, side, side);
    move_list_play(builder, &rules, at, builder->source->cursor);
}

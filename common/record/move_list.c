#include "common/record/move_list.h"

#include <ctype.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/record/notation.h"

#define SEPARATORS BLANKS ",;.|\"'`()[]>"

enum { SWAP2_STONES = 3, SWAP2_EXTENDED_STONES = 5, OTHER_COLOR = 0, QUOTED_BYTES = 40 };

static const struct {
    const char *word;
    enum token_kind kind;
    int value;
} WORDS[] = {
    {"black", TOKEN_CHOICE, BLACK},      {"white", TOKEN_CHOICE, WHITE},
    {"swap", TOKEN_CHOICE, OTHER_COLOR}, {"--", TOKEN_SKIP, 0},
    {"1-0", TOKEN_RESULT, BLACK},        {"0-1", TOKEN_RESULT, WHITE},
    {"1/2-1/2", TOKEN_RESULT, NO_STONE}, {"½-½", TOKEN_RESULT, NO_STONE},
    {"*", TOKEN_RESULT, NO_WINNER_YET},
};

static const char *skip_separators(const char *at, const char *limit)
{
    while (at < limit) {
        if (*at == '#')
            at += strcspn(at, "\n");
        else if (strchr(SEPARATORS, *at) || (at[0] == '-' && at[1] != '-'))
            at++;
        else
            break;
    }
    return at;
}

static bool scan_word(struct token *token)
{
    for (int i = 0; i < COUNT_OF(WORDS); i++) {
        if (!notation_starts_with(token->start, WORDS[i].word))
            continue;
        const char *end = token->start + strlen(WORDS[i].word);
        if (isalnum((unsigned char)*end))
            continue;
        *token = (struct token){WORDS[i].kind, token->start, end, .value = WORDS[i].value};
        return true;
    }
    return false;
}

/* A bare number counts only before a move, so that "8 8" is not passed over in silence. */
static bool scan_number(struct token *token)
{
    const char *end = token->start;
    int number = notation_take_number(&end);
    size_t blanks = strspn(end, " \t");
    struct point at;
    bool is_marked = *end && strchr(".):", *end);
    if (number < 0 || !(is_marked || (blanks > 0 && point_scan(end + blanks, &at))))
        return false;
    *token = (struct token){TOKEN_NUMBER, token->start, end + is_marked, .value = number};
    return true;
}

static bool scan_comment(struct token *token)
{
    if (*token->start != '{')
        return false;
    const char *end = token->start + 1 + strcspn(token->start + 1, "{}\n");
    *token = (struct token){TOKEN_COMMENT, token->start, .end = end + 1};
    return *end == '}';
}

struct token move_list_token(const char *from, const char *limit)
{
    struct token token = {.start = skip_separators(from, limit)};
    if (token.start >= limit)
        return (struct token){TOKEN_END, limit, .end = limit};
    if (scan_word(&token) || scan_number(&token) || scan_comment(&token))
        return token;
    token.end = point_scan(token.start, &token.at);
    token.kind = token.end ? TOKEN_MOVE : TOKEN_UNKNOWN;
    if (!token.end)
        token.end = token.start + strcspn(token.start, SEPARATORS);
    return token;
}

static bool has_choice(const char *start, const char *limit)
{
    struct token token = {.end = start};
    do
        token = move_list_token(token.end, limit);
    while (token.kind != TOKEN_END && token.kind != TOKEN_CHOICE);
    return token.kind == TOKEN_CHOICE;
}

static bool is_choice_due(const struct builder *builder)
{
    return game_turn(&builder->record->game).kind == ACTION_SWAP;
}

static void choose(struct builder *builder, enum choice choice)
{
    builder_act(builder, (struct action){.kind = ACTION_SWAP, .choice = choice});
}

/* Playing on instead of choosing after the third stone is Swap2's extension. */
static void play_move(struct builder *builder, struct point at)
{
    if (is_choice_due(builder) && builder->record->game.ply == SWAP2_STONES)
        choose(builder, CHOICE_EXTEND);
    builder_act(builder, action_move(at));
}

static void play_choice(struct builder *builder, const struct token *token)
{
    const struct game *game = &builder->record->game;
    if (is_choice_due(builder))
        choose(builder, token->value == game_color_of(game, game_turn(game).seat) ? CHOICE_KEEP
                                                                                  : CHOICE_SWAP);
    else
        builder_fail(builder, "\"%.*s\" chooses a colour, which is done once, after move %d or %d",
                     (int)(token->end - token->start), token->start, SWAP2_STONES,
                     SWAP2_EXTENDED_STONES);
}

static void play_comment(struct builder *builder, const struct token *token)
{
    struct buffer text = {0};
    source_add_text(builder->source, &text, token->start + 1,
                    (size_t)(token->end - token->start) - 2, NULL);
    builder_comment(builder, buffer_text(&text));
    buffer_free(&text);
}

static void play_token(struct builder *builder, const struct token *token)
{
    const struct game *game = &builder->record->game;
    ptrdiff_t length = token->end - token->start;
    builder->place = token->start;
    if (token->kind == TOKEN_MOVE)
        play_move(builder, token->at);
    else if (token->kind == TOKEN_CHOICE)
        play_choice(builder, token);
    else if (token->kind == TOKEN_COMMENT)
        play_comment(builder, token);
    else if (token->kind == TOKEN_RESULT && token->value != NO_WINNER_YET)
        builder_claim(builder, token->value, END_NONE);
    else if (token->kind == TOKEN_UNKNOWN ||
             (token->kind == TOKEN_SKIP && game->opening == OPENING_FREE))
        builder_fail(builder, "move %d: a move looks like h8, not \"%.*s\"", game->ply + 1,
                     length < QUOTED_BYTES ? (int)length : QUOTED_BYTES, token->start);
}

void move_list_play(struct builder *builder, const struct rules *rules, const char *start,
                    const char *limit)
{
    bool is_swap2 = rules->players == 2 && has_choice(start, limit);
    builder->is_by_seat = true;
    builder_begin(builder, rules, is_swap2 ? OPENING_SWAP2 : OPENING_FREE);
    for (struct token token = move_list_token(start, limit);
         token.kind != TOKEN_END && !builder->failed; token = move_list_token(token.end, limit))
        play_token(builder, &token);
}

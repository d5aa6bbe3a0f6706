#include "common/record/move_list.h"

#include <ctype.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/record/notation.h"

#define SEPARATORS BLANKS ",;.|\"'`()[]>_"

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

/* What word processors and Chinese text put between moves: 第1手 is "move 1". */
static const char *const WIDE_SEPARATORS[] = {"“",  "”",  "‘",  "’",  "„",  "«",  "»",
                                              "「", "」", "【", "】", "。", "–",  "—",
                                              "−",  "→",  "…",  "·",  "•",  "第", "手"};

/* A label that ends in a letter needs a colon or a blank after it. */
static const struct {
    const char *label;
    int color;
} COLOR_LABELS[] = {
    {"black:", BLACK}, {"white:", WHITE}, {"b", BLACK},    {"w", WHITE},  {"黑方", BLACK},
    {"白方", WHITE},   {"黑棋", BLACK},   {"白棋", WHITE}, {"黑", BLACK}, {"黒", BLACK},
    {"白", WHITE},     {"흑", BLACK},     {"백", WHITE},   {"●", BLACK},  {"○", WHITE},
};

static size_t separator_length(const char *at)
{
    if (strchr(SEPARATORS, *at) || (at[0] == '-' && at[1] != '-'))
        return 1;
    for (int i = 0; (unsigned char)*at >= 0x80 && i < COUNT_OF(WIDE_SEPARATORS); i++)
        if (notation_starts_with(at, WIDE_SEPARATORS[i]))
            return strlen(WIDE_SEPARATORS[i]);
    return 0;
}

static const char *skip_separators(const char *at, const char *limit)
{
    while (at < limit) {
        if (*at == '#')
            at += strcspn(at, "\n");
        else if (separator_length(at) > 0)
            at += separator_length(at);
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

/* With any "!" or "?" after it. */
static const char *scan_point(const char *text, struct point *at)
{
    const char *end = point_scan(text, at);
    return end ? end + strspn(end, "!?") : NULL;
}

/* "B: h8" or "黑1 H8". Before several moves, such a label is a game's or a list of stones'. */
static bool scan_colored_move(struct token *token)
{
    for (int i = 0; i < COUNT_OF(COLOR_LABELS); i++) {
        if (!notation_starts_with(token->start, COLOR_LABELS[i].label))
            continue;
        const char *at = token->start + strlen(COLOR_LABELS[i].label);
        if (isalpha((unsigned char)at[-1]) && *at != ':' && *at != ' ' && *at != '\t')
            continue;
        struct point point;
        struct point next;
        const char *end = scan_point(at + strspn(at, DIGITS " \t:.,"), &point);
        if (!end || point_scan(end + strspn(end, " \t,"), &next))
            continue;
        *token = (struct token){TOKEN_MOVE, token->start, end, point, COLOR_LABELS[i].color};
        return true;
    }
    return false;
}

/* A bare number counts only before a move, so that "8 8" is not passed over in silence. */
static bool scan_number(struct token *token)
{
    const char *end = token->start;
    int number = notation_take_number(&end);
    if (number < 0)
        return false;
    if (notation_starts_with(end, "手"))
        end += strlen("手");
    struct token move = {.start = end + strspn(end, " \t,")};
    bool is_marked = *end && strchr(".):", *end);
    bool is_apart = !isalpha((unsigned char)*end) || !isdigit((unsigned char)end[-1]);
    if (!is_marked && !(is_apart && (point_scan(move.start, &move.at) || scan_colored_move(&move))))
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
    if (scan_colored_move(&token) || scan_word(&token) || scan_number(&token) ||
        scan_comment(&token))
        return token;
    token.end = scan_point(token.start, &token.at);
    token.kind = token.end ? TOKEN_MOVE : TOKEN_UNKNOWN;
    /* No part of a link passes for a move. */
    bool is_link = notation_starts_with(token.start, "http");
    if (!token.end)
        token.end = token.start + strcspn(token.start, is_link ? BLANKS : SEPARATORS);
    return token;
}

/* PlayOK leaves the second seat's turn empty in Renju, where black lays the first three stones. */
static enum opening find_opening(const char *start, const char *limit)
{
    int moves = 0;
    for (struct token token = move_list_token(start, limit); token.kind != TOKEN_END;
         token = move_list_token(token.end, limit)) {
        moves += token.kind == TOKEN_MOVE;
        if (token.kind == TOKEN_SKIP && moves == 1)
            return OPENING_RIF;
        if (token.kind == TOKEN_CHOICE)
            return OPENING_SWAP2;
    }
    return OPENING_FREE;
}

static bool is_choice_due(const struct builder *builder)
{
    return game_turn(&builder->record->game).kind == ACTION_SWAP;
}

static void choose(struct builder *builder, enum choice choice)
{
    builder_act(builder, (struct action){.kind = ACTION_SWAP, .choice = choice});
}

static void add_offer(struct move_list *list, struct point at, int count)
{
    list->offer.offers[list->offer.count++] = at;
    if (list->offer.count == count)
        builder_act(list->builder, list->offer);
}

static void pick(struct move_list *list, struct point at)
{
    bool is_offered = false;
    for (int i = 0; i < list->offer.count; i++)
        is_offered |= point_equal(list->offer.offers[i], at);
    if (!is_offered)
        builder_fail(list->builder, "move %d: %s was not offered", builder_next_move(list->builder),
                     point_name(at).text);
    builder_act(list->builder, (struct action){ACTION_PICK, .at = at});
}

/* Playing on instead of choosing after the third stone is Swap2's extension. */
static void play_move(struct move_list *list, const struct token *token)
{
    struct builder *builder = list->builder;
    const struct game *game = &builder->record->game;
    if (is_choice_due(builder) && game->ply == SWAP2_STONES)
        choose(builder, game->opening == OPENING_SWAP2 ? CHOICE_EXTEND : CHOICE_KEEP);
    struct turn turn = game_turn(game);
    if (turn.kind == ACTION_OFFER)
        add_offer(list, token->at, turn.count);
    else if (turn.kind == ACTION_PICK)
        pick(list, token->at);
    else
        builder_act(builder, (struct action){ACTION_MOVE, .color = token->value, .at = token->at});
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

static void play_token(struct move_list *list, const struct token *token)
{
    struct builder *builder = list->builder;
    const struct game *game = &builder->record->game;
    ptrdiff_t length = token->end - token->start;
    if (!list->is_copy)
        builder->place = token->start;
    if (token->kind == TOKEN_MOVE)
        play_move(list, token);
    else if (token->kind == TOKEN_CHOICE)
        play_choice(builder, token);
    else if (token->kind == TOKEN_COMMENT)
        play_comment(builder, token);
    else if (token->kind == TOKEN_RESULT && token->value != NO_WINNER_YET)
        builder_claim(builder, token->value, END_NONE);
    else if (token->kind == TOKEN_UNKNOWN ||
             (token->kind == TOKEN_SKIP && game->opening == OPENING_FREE))
        builder_fail(builder, "move %d: a move looks like h8, not \"%.*s\"",
                     builder_next_move(builder), length < QUOTED_BYTES ? (int)length : QUOTED_BYTES,
                     token->start);
}

struct move_list move_list_begin(struct builder *builder, const struct rules *rules,
                                 const char *start, const char *limit)
{
    enum opening opening = rules->players == 2 ? find_opening(start, limit) : OPENING_FREE;
    struct rules hinted = *rules;
    if (opening == OPENING_RIF && !builder->options->has_rule)
        hinted.rule = RULE_RENJU;
    builder->is_by_seat = true;
    builder_begin(builder, &hinted, opening);
    return (struct move_list){builder, .offer.kind = ACTION_OFFER};
}

void move_list_add(struct move_list *list, const char *start, const char *limit)
{
    for (struct token token = move_list_token(start, limit);
         token.kind != TOKEN_END && !builder_is_stopped(list->builder);
         token = move_list_token(token.end, limit))
        play_token(list, &token);
}

void move_list_play(struct builder *builder, const struct rules *rules, const char *start,
                    const char *limit)
{
    struct move_list list = move_list_begin(builder, rules, start, limit);
    move_list_add(&list, start, limit);
}

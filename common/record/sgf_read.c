#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "common/base/number.h"
#include "common/base/words.h"
#include "common/record/formats.h"
#include "common/record/notation.h"
#include "common/record/sgf_scan.h"

enum { LETTERS = 26, OLD_PASS = 19 /* "tt", where that is off the board */ };

/* Gomocup's rule numbers are sums of bits. Some programs give Renju as 2. */
enum { OTHER_RENJU_NUMBER = 2, MAX_RULE_NUMBER = 15 };

struct sgf_game {
    struct builder *builder;
    struct buffer charset;
    struct buffer comments; /* of the node that is being read, which belong after its moves */
    int width;
    int height;
    enum rule rule;
    bool states_rule;
    enum opening opening;
    int color; /* that the property being read is about */
};

struct handler {
    const char *key;
    void (*apply)(struct sgf_game *game, const char *text);
    int color;
};

static void read_kind(struct sgf_game *game, const char *text)
{
    if (*text && !(strchr("145", *text) && !text[1]))
        builder_fail(game->builder, "GM[%.20s] is another game; five in a row is GM[4]", text);
}

static void read_charset(struct sgf_game *game, const char *text)
{
    buffer_clear(&game->charset);
    buffer_printf(&game->charset, "%.40s", text);
}

static void read_size(struct sgf_game *game, const char *text)
{
    const char *at = text;
    game->width = notation_take_number(&at);
    game->height = game->width;
    if (*at == ':') {
        at++;
        game->height = notation_take_number(&at);
    }
    if (*at || game->width < MIN_SIDE || game->height < MIN_SIDE || game->width > SGF_MAX_SIDE ||
        game->height > SGF_MAX_SIDE)
        builder_fail(game->builder, "SZ is %d to %d, or WIDTH:HEIGHT, not \"%.20s\"", MIN_SIDE,
                     SGF_MAX_SIDE, text);
}

/* The rule with the highest number whose bits are all there. */
static enum rule rule_of_number(int bits)
{
    if (bits & OTHER_RENJU_NUMBER)
        bits |= RULE_TRAITS[RULE_RENJU].gomocup_number;
    enum rule found = RULE_FREESTYLE;
    for (enum rule rule = 0; rule < RULE_COUNT; rule++) {
        int number = RULE_TRAITS[rule].gomocup_number;
        if ((bits & number) == number && number > RULE_TRAITS[found].gomocup_number)
            found = rule;
    }
    return found;
}

static void read_rule(struct sgf_game *game, const char *text)
{
    int bits;
    if (!number_parse_int(text, 0, MAX_RULE_NUMBER, &bits)) {
        notation_guess_rule(text, &game->rule);
        game->states_rule = words_find(RULE_NAMES, RULE_COUNT, text) >= 0;
        return;
    }
    game->states_rule = true;
    game->rule = rule_of_number(bits);
}

static void read_opening(struct sgf_game *game, const char *text)
{
    int opening = words_find(OPENING_NAMES, OPENING_COUNT, text);
    if (opening >= 0)
        game->opening = (enum opening)opening;
}

static int parse_color(const char *text)
{
    int initial = toupper((unsigned char)text[0]);
    return initial == 'B' ? BLACK : initial == 'W' ? WHITE : NO_STONE;
}

static enum end_reason parse_reason(const char *text)
{
    int reason = words_find(END_REASON_NAMES, END_REASON_COUNT, text);
    if (reason >= 0)
        return (enum end_reason)reason;
    if (strcasecmp(text, "Forfeit") == 0 || strcasecmp(text, "F") == 0)
        return END_ABANDONED;
    return strcasecmp(text, "R") == 0   ? END_RESIGN
           : strcasecmp(text, "T") == 0 ? END_TIME
                                        : END_NONE;
}

static void read_result(struct sgf_game *game, const char *text)
{
    if (parse_color(text) && (text[1] == '+' || !text[1]))
        builder_claim(game->builder, parse_color(text),
                      text[1] ? parse_reason(text + 2) : END_NONE);
    else if (strcmp(text, "0") == 0 || strcasecmp(text, "Draw") == 0)
        builder_claim(game->builder, NO_STONE, END_NONE);
    else if (strcasecmp(text, "Void") == 0)
        builder_claim(game->builder, NO_STONE, END_ABORTED);
}

static void read_name(struct sgf_game *game, const char *text)
{
    builder_name(game->builder, game->color, text);
}

static void read_date(struct sgf_game *game, const char *text)
{
    notation_parse_date(text, game->builder->record->date);
}

/* Capitals are the lines from 27 on, so on a smaller board they can only be a change of case. */
static int coordinate(char letter, int side)
{
    if (letter >= 'a' && letter <= 'z')
        return letter - 'a';
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + (side > LETTERS ? LETTERS : 0) : -1;
}

/* The row counts from the top. */
static bool parse_point(const struct rules *rules, const char *text, struct point *point)
{
    int side = rules->width > rules->height ? rules->width : rules->height;
    int x = coordinate(text[0], side);
    int y = x < 0 ? -1 : coordinate(text[1], side);
    *point = point_at(x, y);
    return y >= 0;
}

static struct point flip_row(const struct rules *rules, int x, int y)
{
    return point_at(x, rules->height - 1 - y);
}

static void read_move(struct sgf_game *game, const char *text)
{
    const struct game *played = &game->builder->record->game;
    const struct rules *rules = &played->board.rules;
    struct action move = {.kind = ACTION_MOVE, .color = game->color, .at = point_pass()};
    struct point at;
    bool is_pass =
        !*text || strcasecmp(text, "pass") == 0 ||
        (strcasecmp(text, "tt") == 0 && (rules->width <= OLD_PASS || rules->height <= OLD_PASS));
    if (is_pass) {
        builder_act(game->builder, move);
    } else if (!parse_point(rules, text, &at) || text[2]) {
        builder_fail(game->builder, "move %d: a point is two letters, not \"%.40s\"",
                     builder_next_move(game->builder), text);
    } else if (!rules_contain(rules, at)) {
        builder_fail(game->builder, "move %d: [%s] is off the %dx%d board",
                     builder_next_move(game->builder), text, rules->width, rules->height);
    } else {
        move.at = flip_row(rules, at.x, at.y);
        move.kind = game_turn(played).kind == ACTION_PICK ? ACTION_PICK : ACTION_MOVE;
        builder_act(game->builder, move);
    }
}

/* A point, or a rectangle between two. */
static void read_stones(struct sgf_game *game, const char *text)
{
    const struct rules *rules = &game->builder->record->game.board.rules;
    const char *last = strlen(text) == strlen("aa:bb") && text[2] == ':' ? text + 3 : text;
    struct point from;
    struct point to;
    if (!*text)
        return;
    if (!parse_point(rules, text, &from) || !parse_point(rules, last, &to) || last[2] ||
        !rules_contain(rules, to) || from.x > to.x || from.y > to.y) {
        builder_fail(game->builder, "in the diagram, [%.40s] is not a point of the %dx%d board",
                     text, rules->width, rules->height);
        return;
    }
    for (int x = from.x; x <= to.x; x++)
        for (int y = from.y; y <= to.y; y++)
            builder_set_stone(game->builder, flip_row(rules, x, y), game->color);
}

/* Once play has begun, each move gives its own colour. */
static void read_turn(struct sgf_game *game, const char *text)
{
    int color = strcmp(text, "1") == 0 ? BLACK : strcmp(text, "2") == 0 ? WHITE : parse_color(text);
    if (color && !game->builder->has_begun_play && game->opening == OPENING_FREE)
        builder_set_turn(game->builder, color);
}

static void read_decision(struct sgf_game *game, const char *text)
{
    struct action action;
    if (game->opening == OPENING_FREE)
        return;
    if (notation_parse_action(text, &action))
        builder_act(game->builder, action);
    else
        builder_fail(game->builder, "\"%.40s\" is no decision of an opening", text);
}

static void read_comment(struct sgf_game *game, const char *text)
{
    notation_add_words(&game->comments, text, strlen(text));
}

static const struct handler SETTINGS[] = {
    {"GM", read_kind, 0}, {"CA", read_charset, 0},        {"SZ", read_size, 0},
    {"RU", read_rule, 0}, {SGF_OPENING, read_opening, 0}, {0},
};

static const struct handler CONTENTS[] = {
    {"B", read_move, BLACK},          {"W", read_move, WHITE},
    {"AB", read_stones, BLACK},       {"AW", read_stones, WHITE},
    {"AE", read_stones, NO_STONE},    {"PL", read_turn, 0},
    {"PB", read_name, BLACK},         {"PW", read_name, WHITE},
    {"RE", read_result, 0},           {"DT", read_date, 0},
    {"C", read_comment, 0},           {"GC", read_comment, 0},
    {SGF_DECISION, read_decision, 0}, {0},
};

static void flush_comments(struct sgf_game *game)
{
    builder_comment(game->builder, buffer_text(&game->comments));
    buffer_clear(&game->comments);
}

/* Returns what follows the tree. */
static const char *walk(struct sgf_game *game, const struct handler *handlers)
{
    struct builder *builder = game->builder;
    struct sgf_scan scan = {builder, .at = builder->source->cursor};
    struct buffer text = {0};
    int node = 0;
    for (struct sgf_value value; sgf_scan_next(&scan, &value);) {
        const struct handler *handler = handlers;
        while (handler->key && strcmp(handler->key, value.key) != 0)
            handler++;
        /* Some files keep all their moves in the root, after the comment on the whole game. */
        if (value.node != node || (node <= 1 && handler->apply == read_move))
            flush_comments(game);
        node = value.node;
        game->color = handler->color;
        builder->place = value.bytes;
        if (handler->key && !builder->failed)
            handler->apply(game,
                           sgf_value_text(builder->source, &value, game->charset.bytes, &text));
    }
    flush_comments(game);
    buffer_free(&text);
    return scan.at;
}

/* The size may stand after the stones, so the tree is walked once for its settings alone. */
void sgf_read(struct builder *builder)
{
    struct sgf_game game = {.builder = builder};
    const char *end = walk(&game, SETTINGS);
    struct rules rules = builder_rules(builder, game.rule, game.width, game.height);
    if (game.states_rule)
        rules.rule = game.rule;
    builder->lacks_rule = !game.states_rule;
    builder->place = builder->source->cursor;
    builder_begin(builder, &rules, game.opening);
    if (!builder->failed)
        walk(&game, CONTENTS);
    builder->source->cursor = end;
    buffer_free(&game.charset);
    buffer_free(&game.comments);
}

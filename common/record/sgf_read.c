#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/base/words.h"
#include "common/record/formats.h"
#include "common/record/notation.h"
#include "common/record/sgf_scan.h"
#include "common/record/sgf_values.h"

enum { OLD_PASS = 19 /* "tt", where that is off the board */ };

struct sgf_game {
    struct builder *builder;
    struct buffer charset;
    struct buffer text;
    struct buffer notes; /* the items of this node that belong after its moves */
    int width;
    int height;
    enum rule rule;
    bool states_rule;
    enum opening opening;
    int which; /* the colour or the shape that the property being read is about */
};

/* When a property is read. */
enum stage {
    STAGE_SETTINGS, /* in a walk of their own, since the size may stand after the stones */
    STAGE_GAME,     /* only in the main line */
    STAGE_PLAY,
    STAGE_NOTES,
};

struct handler {
    const char *key;
    enum stage stage;
    void (*apply)(struct sgf_game *game, const char *text); /* NULL: it says nothing of the game */
    int which;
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

static void read_rule(struct sgf_game *game, const char *text)
{
    game->states_rule = sgf_parse_rule_number(text, &game->rule);
    if (game->states_rule)
        return;
    notation_guess_rule(text, &game->rule);
    game->states_rule = words_find(RULE_NAMES, RULE_COUNT, text) >= 0;
}

static void read_opening(struct sgf_game *game, const char *text)
{
    int opening = words_find(OPENING_NAMES, OPENING_COUNT, text);
    if (opening >= 0)
        game->opening = (enum opening)opening;
}

static void read_result(struct sgf_game *game, const char *text)
{
    struct outcome result;
    if (sgf_parse_result(text, &result))
        builder_claim(game->builder, result.winner, result.reason);
    else if (text[strspn(text, "?*-")])
        builder_note(game->builder, "the result \"%.40s\" is not understood, and is left out",
                     text);
}

static void read_event(struct sgf_game *game, const char *text)
{
    record_set_event(game->builder->record, text, NULL);
}

static void read_round(struct sgf_game *game, const char *text)
{
    record_set_event(game->builder->record, NULL, text);
}

static void read_name(struct sgf_game *game, const char *text)
{
    builder_name(game->builder, game->which, text);
}

static void read_date(struct sgf_game *game, const char *text)
{
    notation_parse_date(text, game->builder->record->date);
}

static void read_move(struct sgf_game *game, const char *text)
{
    struct builder *builder = game->builder;
    const struct rules *rules = &builder->record->game.board.rules;
    struct action move = {.kind = ACTION_MOVE, .color = game->which, .at = point_pass()};
    bool is_pass =
        !*text || strcasecmp(text, "pass") == 0 ||
        (strcasecmp(text, "tt") == 0 && (rules->width <= OLD_PASS || rules->height <= OLD_PASS));
    if (is_pass) {
        builder_act(builder, move);
    } else if (!sgf_parse_point(rules, text, &move.at) || text[2]) {
        builder_fail(builder, "move %d: a point is two letters, not \"%.40s\"",
                     builder_next_move(builder), text);
    } else if (!rules_contain(rules, move.at)) {
        builder_fail(builder, "move %d: [%s] is off the %dx%d board", builder_next_move(builder),
                     text, rules->width, rules->height);
    } else {
        bool is_pick = builder->record->tree.nodes[builder->cursor.node].kind == ACTION_OFFER;
        move.kind = is_pick ? ACTION_PICK : ACTION_MOVE;
        builder_act(builder, move);
    }
}

static void read_stones(struct sgf_game *game, const char *text)
{
    const struct rules *rules = &game->builder->record->game.board.rules;
    struct point from;
    struct point to;
    if (!*text)
        return;
    if (!sgf_parse_rectangle(rules, text, &from, &to)) {
        builder_fail(game->builder, "in the diagram, [%.40s] is not a point of the %dx%d board",
                     text, rules->width, rules->height);
        return;
    }
    for (int x = from.x; x <= to.x; x++)
        for (int y = from.y; y >= to.y; y--)
            builder_set_stone(game->builder, point_at(x, y), game->which);
}

static void read_shapes(struct sgf_game *game, const char *text)
{
    struct point from;
    struct point to;
    if (!*text)
        return;
    if (!sgf_parse_rectangle(&game->builder->record->game.board.rules, text, &from, &to))
        from = to = point_pass();
    for (int x = from.x; x <= to.x; x++)
        for (int y = from.y; y >= to.y; y--)
            builder_mark(game->builder, point_at(x, y), (enum shape)game->which, NULL);
}

static void read_label(struct sgf_game *game, const char *text)
{
    struct point at;
    if (sgf_parse_point(&game->builder->record->game.board.rules, text, &at) && text[2] == ':')
        builder_mark(game->builder, at, SHAPE_NONE, text + strlen("aa:"));
    else if (*text)
        builder_mark(game->builder, point_pass(), SHAPE_NONE, NULL);
}

/* Once play has begun, each move gives its own colour. */
static void read_turn(struct sgf_game *game, const char *text)
{
    int color = strcmp(text, "1") == 0   ? BLACK
                : strcmp(text, "2") == 0 ? WHITE
                                         : sgf_parse_color(text);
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
    builder_comment(game->builder, text);
}

static void read_start(struct sgf_game *game, const char *text)
{
    (void)text;
    builder_set_start(game->builder);
}

static const struct handler HANDLERS[] = {
    {"B", STAGE_PLAY, read_move, BLACK},
    {"W", STAGE_PLAY, read_move, WHITE},
    {"LB", STAGE_NOTES, read_label, 0},
    {"C", STAGE_NOTES, read_comment, 0},
    {"GC", STAGE_NOTES, read_comment, 0},
    {"MA", STAGE_NOTES, read_shapes, SHAPE_CROSS},
    {"M", STAGE_NOTES, read_shapes, SHAPE_CROSS},
    {"CR", STAGE_NOTES, read_shapes, SHAPE_CIRCLE},
    {"SQ", STAGE_NOTES, read_shapes, SHAPE_SQUARE},
    {"TR", STAGE_NOTES, read_shapes, SHAPE_TRIANGLE},
    {SGF_START, STAGE_NOTES, read_start, 0},
    {"AB", STAGE_PLAY, read_stones, BLACK},
    {"AW", STAGE_PLAY, read_stones, WHITE},
    {"AE", STAGE_PLAY, read_stones, NO_STONE},
    {"PL", STAGE_PLAY, read_turn, 0},
    {SGF_DECISION, STAGE_PLAY, read_decision, 0},
    {"PB", STAGE_GAME, read_name, BLACK},
    {"PW", STAGE_GAME, read_name, WHITE},
    {"RE", STAGE_GAME, read_result, 0},
    {"DT", STAGE_GAME, read_date, 0},
    {"EV", STAGE_GAME, read_event, 0},
    {"RO", STAGE_GAME, read_round, 0},
    {"GM", STAGE_SETTINGS, read_kind, 0},
    {"CA", STAGE_SETTINGS, read_charset, 0},
    {"SZ", STAGE_SETTINGS, read_size, 0},
    {"RU", STAGE_SETTINGS, read_rule, 0},
    {SGF_OPENING, STAGE_SETTINGS, read_opening, 0},
    {.key = "FF"},
    {.key = "AP"},
    {.key = "ST"},
    {.key = "FG"},
    {.key = "PM"},
    {0},
};

/* The last, without a key, if there is none. */
static const struct handler *find_handler(const struct sgf_item *value)
{
    const struct handler *handler = HANDLERS;
    while (handler->key && strcmp(handler->key, value->key) != 0)
        handler++;
    return handler;
}

static void apply(struct sgf_game *game, const struct handler *handler,
                  const struct sgf_item *value)
{
    struct builder *builder = game->builder;
    game->which = handler->which;
    builder->place = value->bytes;
    if (handler->apply && !builder_is_stopped(builder))
        handler->apply(game, sgf_value_text(builder->source, value, game->charset.bytes,
                                            handler->apply == read_comment, &game->text));
}

static void apply_notes(struct sgf_game *game)
{
    struct sgf_item value;
    for (size_t at = 0; at < game->notes.length; at += sizeof value) {
        memcpy(&value, game->notes.bytes + at, sizeof value);
        apply(game, find_handler(&value), &value);
    }
    buffer_clear(&game->notes);
}

static void list_unkept(struct record *record, const struct sgf_item *value)
{
    char entry[SGF_KEY_BYTES + 2];
    size_t length = strlen(record->unkept);
    snprintf(entry, sizeof entry, " %s,", value->key);
    if (value->key[0] && strspn(value->bytes, BLANKS) < value->length &&
        !strstr(record->unkept, entry) && length + sizeof entry <= sizeof record->unkept)
        memcpy(record->unkept + length, entry, sizeof entry);
}

static void read_value(struct sgf_game *game, const struct sgf_item *value, bool is_in_root)
{
    const struct handler *handler = find_handler(value);
    /* Some files keep all their moves in the root, after the comment on the whole game. */
    if (is_in_root && handler->apply == read_move)
        apply_notes(game);
    if (!handler->key)
        list_unkept(game->builder->record, value);
    else if (handler->stage == STAGE_NOTES)
        buffer_add_bytes(&game->notes, value, sizeof *value);
    else if (handler->stage == STAGE_PLAY ||
             (handler->stage == STAGE_GAME && !game->builder->cursor.is_variation))
        apply(game, handler, value);
}

static void read_settings(struct sgf_game *game, struct sgf_scan scan)
{
    scan.is_quiet = true;
    for (struct sgf_item item; sgf_scan_next(&scan, &item) && item.kind != SGF_CLOSE;)
        if (item.kind == SGF_VALUE && find_handler(&item)->stage == STAGE_SETTINGS)
            apply(game, find_handler(&item), &item);
}

static void read_tree(struct sgf_game *game, struct sgf_scan *scan)
{
    struct builder *builder = game->builder;
    int nodes = 0;
    for (struct sgf_item item; sgf_scan_next(scan, &item);) {
        if (builder->is_refused)
            continue;
        if (item.kind == SGF_VALUE) {
            read_value(game, &item, nodes <= 1);
            continue;
        }
        apply_notes(game);
        nodes += item.kind == SGF_NODE;
        if (item.kind == SGF_OPEN)
            builder_save(builder);
        if (item.kind == SGF_CLOSE && builder_restore(builder))
            builder_branch(builder);
    }
}

void sgf_read(struct builder *builder)
{
    struct sgf_game game = {.builder = builder};
    struct sgf_scan scan = {builder, .at = builder->source->cursor};
    read_settings(&game, scan);
    struct rules rules = builder_rules(builder, game.rule, game.width, game.height);
    if (game.states_rule)
        rules.rule = game.rule;
    builder->lacks_rule = !game.states_rule;
    builder->place = builder->source->cursor;
    builder_begin(builder, &rules, game.opening);
    read_tree(&game, &scan);
    builder->source->cursor = scan.at;
    buffer_free(&game.charset);
    buffer_free(&game.text);
    buffer_free(&game.notes);
}

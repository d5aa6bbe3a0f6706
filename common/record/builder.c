#include "common/record/builder.h"

#include <string.h>

#include "common/text/text.h"

enum { MAX_POSITION_MARKS = 1000, MAX_TEXT_BYTES = 4 * RECORD_MAX_BYTES };

void builder_describe(struct builder *builder, struct problem *problem, const char *cause)
{
    struct buffer text = {0};
    if (builder->place)
        buffer_printf(&text, "line %d: ", source_line_at(builder->source, builder->place));
    text_add_cleaned(&text, cause, strlen(cause));
    problem_describe(problem, ERROR_SYNTAX, "%s", buffer_text(&text));
    buffer_free(&text);
}

static void describe_with(struct builder *builder, struct problem *problem, const char *format,
                          va_list arguments) __attribute__((format(printf, 3, 0)));

static void describe_with(struct builder *builder, struct problem *problem, const char *format,
                          va_list arguments)
{
    struct buffer cause = {0};
    buffer_vprintf(&cause, format, arguments);
    builder_describe(builder, problem, buffer_text(&cause));
    buffer_free(&cause);
}

void builder_note(struct builder *builder, const char *format, ...)
{
    struct problem note;
    va_list arguments;
    va_start(arguments, format);
    describe_with(builder, &note, format, arguments);
    va_end(arguments);
    buffer_printf(builder->notes, "%s\n", note.text);
}

void builder_fail(struct builder *builder, const char *format, ...)
{
    if (builder_is_stopped(builder))
        return;
    builder->cursor.is_lost = true;
    bool is_main = !builder->cursor.is_variation;
    builder->record->is_cut_short |= is_main;
    if (is_main ? builder->has_fault : builder->lost_variations++ > 0)
        return;
    struct problem fault;
    va_list arguments;
    va_start(arguments, format);
    describe_with(builder, is_main ? builder->problem : &fault, format, arguments);
    va_end(arguments);
    builder->has_fault |= is_main;
    if (!is_main)
        buffer_printf(builder->notes, "the rest of a variation is left out at %s\n", fault.text);
}

void builder_fail_game(struct builder *builder, const char *cause)
{
    builder->cursor.is_variation = builder->cursor.is_lost = false;
    builder_fail(builder, "%s", cause);
}

bool builder_check_limit(struct builder *builder, size_t count, int most, const char *what)
{
    if (count <= (size_t)most || builder->is_refused)
        return !builder->is_refused;
    struct problem why;
    problem_describe(&why, ERROR_LIMIT, "a record has at most %d %s", most, what);
    builder_describe(builder, builder->problem, why.text);
    builder->is_refused = true;
    return false;
}

struct rules builder_rules(struct builder *builder, enum rule rule, int width, int height)
{
    const struct record_options *options = builder->options;
    builder->lacks_rule = true;
    builder->lacks_size = width == 0;
    if (width == 0) {
        width = options->width ? options->width : DEFAULT_SIDE;
        height = options->height ? options->height : width;
    }
    struct rules rules = rules_usual(options->has_rule ? options->rule : rule, width, height);
    if (options->k)
        rules.k = options->k;
    return rules;
}

void builder_begin(struct builder *builder, const struct rules *rules, enum opening opening)
{
    struct problem why;
    if (!builder_is_stopped(builder) && !rules_check(rules, &why))
        builder_fail(builder, "%s", why.text);
    builder->is_refused |= builder_is_stopped(builder);
    if (builder->is_refused)
        return;
    game_init(&builder->record->game, rules, opening, NULL);
    tree_init(&builder->record->tree, &builder->record->game);
}

void builder_save(struct builder *builder)
{
    size_t count = builder->saved.length / sizeof builder->cursor + 1;
    if (builder_check_limit(builder, count, RECORD_MAX_NESTING, "variations within one another"))
        buffer_add_bytes(&builder->saved, &builder->cursor, sizeof builder->cursor);
}

bool builder_restore(struct builder *builder)
{
    struct buffer *saved = &builder->saved;
    if (saved->length == 0)
        return false;
    saved->length -= sizeof builder->cursor;
    memcpy(&builder->cursor, saved->bytes + saved->length, sizeof builder->cursor);
    if (builder->has_begun_play)
        builder->turn = NO_STONE;
    return true;
}

void builder_branch(struct builder *builder)
{
    if (!builder->is_refused)
        builder_begin_play(builder, NO_STONE);
    builder->cursor.is_variation = true;
    builder->cursor.out = 0;
}

void builder_branch_before(struct builder *builder)
{
    struct cursor *cursor = &builder->cursor;
    builder_branch(builder);
    if (cursor->node == TREE_ROOT)
        builder_fail(builder, "a variation comes after the move that it replaces");
    if (builder_is_stopped(builder))
        return;
    struct action replaced = tree_action(&builder->record->tree, cursor->node);
    cursor->node = tree_parent(&builder->record->tree, cursor->node);
    cursor->depth--;
    cursor->moves -= action_is_move(&replaced);
}

void builder_name(struct builder *builder, int color, const char *name)
{
    record_set_player(builder->record, color, name, NULL);
}

static bool has_room_for_text(struct builder *builder)
{
    return builder_check_limit(builder, builder->record->tree.texts.length, MAX_TEXT_BYTES,
                               "bytes of comments and labels");
}

void builder_comment(struct builder *builder, const char *text)
{
    if (!builder_is_stopped(builder) && has_room_for_text(builder))
        tree_add_comment(&builder->record->tree, builder->cursor.node, text);
}

void builder_mark(struct builder *builder, struct point at, enum shape shape, const char *label)
{
    struct tree *tree = &builder->record->tree;
    if (builder_is_stopped(builder) || !has_room_for_text(builder) ||
        !builder_check_limit(builder, (size_t)tree->mark_count, RECORD_MAX_NODES, "marks"))
        return;
    if (!rules_contain(&builder->record->game.board.rules, at) ||
        builder->cursor.marks == MAX_POSITION_MARKS) {
        if (!builder->has_lost_marks)
            builder_note(builder, "a mark is left out: it is off the board, or one of more than %d",
                         MAX_POSITION_MARKS);
        builder->has_lost_marks = true;
        return;
    }
    builder->cursor.marks++;
    if (shape != SHAPE_NONE)
        tree_set_shape(tree, builder->cursor.node, at, shape);
    if (label)
        tree_set_label(tree, builder->cursor.node, at, label);
}

void builder_set_start(struct builder *builder)
{
    if (!builder_is_stopped(builder))
        builder->record->tree.start = builder->cursor.node;
}

void builder_claim(struct builder *builder, int winning_color, enum end_reason reason)
{
    builder->has_claim = true;
    builder->claim = (struct outcome){.reason = reason, .winner = winning_color};
}

static void apply_claim(struct builder *builder)
{
    struct record *record = builder->record;
    struct game *game = &record->game;
    const int *seats = builder->is_by_seat ? game->first_seats : game->seats;
    if (seats[BLACK] != game->first_seats[BLACK]) {
        struct record_player black = record->players[BLACK];
        record->players[BLACK] = record->players[WHITE];
        record->players[WHITE] = black;
    }
    record->claimed = builder->has_claim && !game_is_over(game) && !record->is_cut_short;
    record->has_claim = record->claimed;
    record->claim = builder->claim;
    record->claim.winner = seats[builder->claim.winner];
    if (record->claimed)
        game->outcome = record->claim;
}

static enum record_status complete(struct builder *builder)
{
    struct record *record = builder->record;
    builder_begin_play(builder, NO_STONE);
    apply_claim(builder);
    if (tree_child(&record->tree, builder->main_end) != NO_NODE)
        record->tree.end = builder->main_end;
    if (builder->lost_variations > 1)
        buffer_printf(builder->notes, "%d variations in all are cut short\n",
                      builder->lost_variations);
    if (!builder->has_fault)
        return RECORD_READ;
    record->violation = *builder->problem;
    return record->game.action_count > 0 ? RECORD_FAULTY : RECORD_BAD;
}

enum record_status builder_finish(struct builder *builder)
{
    bool has_game = builder->record->tree.nodes && !builder->is_refused;
    enum record_status status = has_game ? complete(builder) : RECORD_BAD;
    if (status == RECORD_BAD)
        record_free(builder->record);
    points_free(&builder->diagram[BLACK]);
    points_free(&builder->diagram[WHITE]);
    buffer_free(&builder->saved);
    return status;
}

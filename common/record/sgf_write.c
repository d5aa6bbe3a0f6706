#include <string.h>

#include "common/record/formats.h"
#include "common/record/notation.h"
#include "common/record/sgf_values.h"

enum { LETTERS = 26, NODES_PER_LINE = 12 };

static const char *const REASONS[END_REASON_COUNT] = {
    [END_RESIGN] = "Resign",
    [END_TIME] = "Time",
    [END_ABANDONED] = "Forfeit",
};

static char initial(int color)
{
    return color == BLACK ? 'B' : 'W';
}

static char letter(int coordinate)
{
    return (char)(coordinate < LETTERS ? 'a' + coordinate : 'A' + coordinate - LETTERS);
}

static void write_escaped(struct buffer *out, const char *text, const char *special)
{
    for (; *text; text++) {
        if (strchr(special, *text))
            buffer_add(out, "\\");
        buffer_add_bytes(out, text, 1);
    }
}

static void write_text(struct buffer *out, const char *key, const char *text)
{
    if (!*text)
        return;
    buffer_printf(out, "%s[", key);
    write_escaped(out, text, "]\\");
    buffer_add(out, "]");
}

static void write_point(struct buffer *out, const struct rules *rules, struct point at)
{
    if (point_is_pass(at))
        buffer_add(out, "[]");
    else
        buffer_printf(out, "[%c%c]", letter(at.x), letter(rules->height - 1 - at.y));
}

static void write_result(struct buffer *out, const struct record *record)
{
    const struct outcome *outcome = &record->game.outcome;
    const char *result = record_result_name(record);
    if (outcome->winner != NO_SEAT)
        buffer_printf(out, "RE[%c+%s]", initial(game_color_of(&record->game, outcome->winner)),
                      REASONS[outcome->reason] ? REASONS[outcome->reason] : "");
    else if (strcmp(result, "open") != 0)
        write_text(out, "RE", strcmp(result, "draw") == 0 ? "0" : "Void");
}

static void write_root(struct buffer *out, const struct record *record)
{
    const struct game *game = &record->game;
    const struct rules *rules = &game->board.rules;
    buffer_printf(out, "(;GM[4]FF[4]CA[UTF-8]AP[fiveline:%s]SZ[%d", FIVELINE_VERSION, rules->width);
    if (rules->height != rules->width)
        buffer_printf(out, ":%d", rules->height);
    buffer_printf(out, "]RU[%s]", RULE_TRAITS[rules->rule].record_name);
    if (game->opening != OPENING_FREE)
        write_text(out, SGF_OPENING, OPENING_NAMES[game->opening]);
    write_text(out, "PB", record->players[game->seats[BLACK]].name);
    write_text(out, "PW", record->players[game->seats[WHITE]].name);
    write_text(out, "EV", record->event);
    write_text(out, "RO", record->round);
    write_text(out, "DT", record->date);
    write_result(out, record);
}

static void write_diagram(struct buffer *out, const struct record *record)
{
    const struct game *game = &record->game;
    for (int color = BLACK; color <= WHITE; color++) {
        for (int i = 0, stones = 0; i < record->game.setup_count; i++) {
            if (game->actions[i].color != color)
                continue;
            if (stones++ == 0)
                buffer_printf(out, "A%c", initial(color));
            write_point(out, &game->board.rules, game->actions[i].at);
        }
    }
    if (record->game.setup_turn)
        buffer_printf(out, "PL[%c]", initial(record->game.setup_turn));
}

static void write_node(struct buffer *out, const struct rules *rules, const struct action *action)
{
    if (action_is_move(action)) {
        buffer_printf(out, ";%c", initial(action->color));
        write_point(out, rules, action->at);
        return;
    }
    buffer_add(out, ";" SGF_DECISION "[");
    notation_write_action(out, action);
    buffer_add(out, "]");
}

static void write_shapes(struct buffer *out, const struct record *record, int node,
                         enum shape shape)
{
    const char *key = SGF_SHAPE_KEYS[shape];
    for (const struct tree_mark *mark = tree_marks(&record->tree, node); mark;
         mark = tree_next_mark(&record->tree, mark)) {
        if (mark->shape != shape)
            continue;
        buffer_add(out, key);
        write_point(out, &record->game.board.rules, mark->at);
        key = "";
    }
}

static void write_labels(struct buffer *out, const struct record *record, int node)
{
    const struct tree *tree = &record->tree;
    const char *key = "LB";
    for (const struct tree_mark *mark = tree_marks(tree, node); mark;
         mark = tree_next_mark(tree, mark)) {
        if (!*tree_label(tree, mark))
            continue;
        buffer_printf(out, "%s[%c%c:", key, letter(mark->at.x),
                      letter(record->game.board.rules.height - 1 - mark->at.y));
        write_escaped(out, tree_label(tree, mark), "]\\:");
        buffer_add(out, "]");
        key = "";
    }
}

static void write_notes(struct buffer *out, const struct record *record, int node)
{
    write_text(out, "C", tree_comment(&record->tree, node));
    for (enum shape shape = SHAPE_CROSS; shape < SHAPE_COUNT; shape++)
        write_shapes(out, record, node, shape);
    write_labels(out, record, node);
    if (node == record->tree.start && node != TREE_ROOT)
        buffer_add(out, SGF_START "[]");
}

static bool is_in_parentheses(const struct tree *tree, int node)
{
    return tree_starts_variation(tree, node) || tree_next_sibling(tree, node) != NO_NODE;
}

/* Where the main line stops before its variations do, an empty node stands for it. */
void sgf_write(struct buffer *out, const struct record *record)
{
    const struct tree *tree = &record->tree;
    write_root(out, record);
    write_diagram(out, record);
    write_notes(out, record, TREE_ROOT);
    int in_line = 0;
    for (int node = tree_next(tree, TREE_ROOT), next; node != NO_NODE; node = next) {
        if (tree_parent(tree, node) == tree->end && tree_child(tree, tree->end) == node)
            buffer_add(out, "\n(;)");
        if (is_in_parentheses(tree, node))
            in_line = 0;
        if (in_line++ % NODES_PER_LINE == 0)
            buffer_add(out, is_in_parentheses(tree, node) ? "\n(" : "\n");
        struct action action = tree_action(tree, node);
        write_node(out, &record->game.board.rules, &action);
        write_notes(out, record, node);
        next = tree_next(tree, node);
        int fork = next == NO_NODE ? TREE_ROOT : tree_parent(tree, next);
        for (; node != fork; node = tree_parent(tree, node))
            buffer_add(out, is_in_parentheses(tree, node) ? ")" : "");
    }
    buffer_add(out, ")\n");
}

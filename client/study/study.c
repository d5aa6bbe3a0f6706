#include "client/study/study.h"

#include <stdlib.h>

#include "client/study/diagram.h"
#include "common/base/memory.h"
#include "common/base/number.h"

static void show_depth(struct study *study, int depth)
{
    study->depth = depth;
    study->record.tree.start = study_node(study);
    game_free(&study->game);
    record_game_at(&study->record, study_node(study), &study->game);
    study->version++;
}

/* The line through the node that takes each first branch after it. */
static void choose_line(struct study *study, int node)
{
    const struct tree *tree = &study->record.tree;
    int end = tree_line_end(tree, node);
    study->length = tree_depth(tree, end) + 1;
    study->line = memory_resize(study->line, (size_t)study->length, sizeof *study->line);
    for (int i = study->length - 1; i >= 0; i--, end = tree_parent(tree, end))
        study->line[i] = end;
}

struct study *study_new(struct record *record)
{
    struct study *study = memory_alloc(1, sizeof *study);
    study->record = *record;
    *record = (struct record){0};
    study_go_to(study, study->record.tree.start);
    return study;
}

void study_delete(struct study *study)
{
    if (!study)
        return;
    record_free(&study->record);
    game_free(&study->game);
    free(study->line);
    buffer_free(&study->kept_path);
    buffer_free(&study->saved_path);
    free(study);
}

int study_node_of_move(const struct study *study, int number)
{
    for (int i = 1; i < study->length; i++) {
        struct action action = tree_action(&study->record.tree, study->line[i]);
        if (action_is_move(&action) && --number == 0)
            return study->line[i];
    }
    return NO_NODE;
}

void study_go_to(struct study *study, int node)
{
    int depth = tree_depth(&study->record.tree, node);
    if (depth >= study->length || study->line[depth] != node)
        choose_line(study, node);
    show_depth(study, depth);
}

void study_step(struct study *study, int64_t steps)
{
    show_depth(study, (int)number_clamp(study->depth + steps, 0, study->length - 1));
}

void study_go_to_move(struct study *study, int number)
{
    int node = number == 0 ? TREE_ROOT : study_node_of_move(study, number);
    study_go_to(study, node == NO_NODE ? study_line_end(study) : node);
}

bool study_has_siblings(const struct tree *tree, int node)
{
    return tree_starts_variation(tree, node) || tree_next_sibling(tree, node) != NO_NODE;
}

bool study_switch_branch(struct study *study, bool to_next, struct problem *problem)
{
    const struct tree *tree = &study->record.tree;
    int node = study_node(study);
    while (node != TREE_ROOT && !study_has_siblings(tree, node))
        node = tree_parent(tree, node);
    if (node == TREE_ROOT)
        return refuse(problem, ERROR_ILLEGAL, "no other branch leaves this line before here");
    int other = (to_next ? tree_next_sibling : tree_previous_sibling)(tree, node);
    if (other == NO_NODE)
        return refuse(problem, ERROR_ILLEGAL, "this is the %s branch", to_next ? "last" : "first");
    study_go_to(study, other);
    return true;
}

void study_go_to_main(struct study *study)
{
    const struct tree *tree = &study->record.tree;
    int node = study_node(study);
    for (int start; (start = tree_variation_start(tree, node)) != NO_NODE;)
        node = tree_parent(tree, start);
    choose_line(study, node);
    study_go_to(study, node);
}

void study_note_edit(struct study *study)
{
    study->edits++;
    choose_line(study, study_line_end(study));
    show_depth(study, study->depth);
}

bool study_play(struct study *study, struct action action, struct problem *problem)
{
    int known = study->record.tree.node_count;
    int node = record_play(&study->record, study_node(study), action, problem);
    if (node == NO_NODE)
        return false;
    study->edits += node >= known;
    study_go_to(study, node);
    return true;
}

bool study_promote(struct study *study, struct problem *problem)
{
    int start = tree_variation_start(&study->record.tree, study_node(study));
    if (start == NO_NODE)
        return refuse(problem, ERROR_ILLEGAL, "this is the main line already");
    tree_promote(&study->record.tree, start);
    record_refresh(&study->record);
    study_note_edit(study);
    return true;
}

void study_delete_node(struct study *study)
{
    tree_delete(&study->record.tree, study_node(study));
    record_refresh(&study->record);
    study->length = study->depth--;
    study_note_edit(study);
}

bool study_set_up(const struct study *study, const struct points *points, int color, int turn,
                  struct record *record, struct problem *problem)
{
    struct board board = study->game.board;
    for (int i = 0; i < points->count; i++) {
        if (!rules_contain(&board.rules, points->items[i]))
            return refuse(problem, ERROR_OFF_BOARD, "%s is not on the board",
                          point_name(points->items[i]).text);
        board_set(&board, points->items[i], color);
    }
    struct game game;
    game_init(&game, &board.rules, OPENING_FREE, NULL);
    bool is_set_up = diagram_set_up(&game, &board, turn, problem);
    if (is_set_up)
        record_init(record, &game);
    game_free(&game);
    return is_set_up;
}

void study_replace_diagram(struct study *study, struct record *record)
{
    const struct tree *old = &study->record.tree;
    tree_set_comment(&record->tree, TREE_ROOT, tree_comment(old, TREE_ROOT));
    for (const struct tree_mark *mark = tree_marks(old, TREE_ROOT); mark;
         mark = tree_next_mark(old, mark)) {
        tree_set_shape(&record->tree, TREE_ROOT, mark->at, mark->shape);
        tree_set_label(&record->tree, TREE_ROOT, mark->at, tree_label(old, mark));
    }
    record_free(&study->record);
    study->record = *record;
    *record = (struct record){0};
    study->reviewed_end = TREE_ROOT;
    study_note_edit(study);
}

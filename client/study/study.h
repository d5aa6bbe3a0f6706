/* A record on the analysis board: the position on show, the line that runs through it, and the
 * changes that can be made there. It has no I/O. */
#pragma once

#include "common/record/record.h"

struct study {
    struct record record;
    int *line; /* owned: its nodes, from the root to its end */
    int length;
    int depth;        /* of the node on show */
    struct game game; /* at that node */
    int64_t version;  /* goes up whenever anything on show changes */
    int64_t edits;    /* goes up whenever the record does */

    bool shows_numbers;
    int setting_up;   /* the colour that a point given now is set up in; NO_STONE to play it */
    int reviewed_end; /* the last node of the line that a review is running on */
    struct buffer kept_path;  /* study_file.h's */
    struct buffer saved_path; /* where the user last saved it */
};

/* The record is taken over. It opens at the record's own starting node. */
struct study *study_new(struct record *record);

/* Harmless on NULL. */
void study_delete(struct study *study);

static inline int study_node(const struct study *study)
{
    return study->line[study->depth];
}

static inline int study_line_end(const struct study *study)
{
    return study->line[study->length - 1];
}

/* Moves count from the diagram, and an opening's decisions do not count. */
static inline int study_moves_made(const struct study *study)
{
    return study->game.ply - study->game.setup_count;
}

/* The node of the line's move of that number, from 1; NO_NODE if it has fewer. */
int study_node_of_move(const struct study *study, int number);

/* Whether the move to a node other than the root is one of several. */
bool study_has_siblings(const struct tree *tree, int node);

/* Walking. The line stays as it is for as long as the node on show is on it. */

void study_go_to(struct study *study, int node);

/* Along the line, as far as it goes. */
void study_step(struct study *study, int64_t steps);
void study_go_to_move(struct study *study, int number);

/* To the next or the previous branch of the last fork. */
bool study_switch_branch(struct study *study, bool to_next, struct problem *problem);

/* Back to where the main line was left. */
void study_go_to_main(struct study *study);

/* Changing. */

/* Follows the action's branch, which is made if it is new. */
bool study_play(struct study *study, struct action action, struct problem *problem);

/* Makes the variation on show the first at its fork. */
bool study_promote(struct study *study, struct problem *problem);

/* Takes out the node on show, which is not the root, and all that follows it. */
void study_delete_node(struct study *study);

/* After a change to the record by other means. */
void study_note_edit(struct study *study);

/* The position on show as a diagram with that colour to move, and with the points given to
 * `color`, which may be NO_STONE. *record is taken to be uninitialised. */
bool study_set_up(const struct study *study, const struct points *points, int color, int turn,
                  struct record *record, struct problem *problem);

/* Takes over such a record in the place of one without moves, whose notes it keeps. */
void study_replace_diagram(struct study *study, struct record *record);

/* A record as a reader builds it up. The main line is refereed as it goes; a variation is kept as
 * it is written, if it stays on the board. After a fault, calls do nothing for the rest of that
 * line, so that a reader simply goes on to the end of its game. */
#pragma once

#include "common/record/reader.h"
#include "common/text/source.h"

/* Where in the tree the next action goes. */
struct cursor {
    int node;
    int depth;
    int moves;
    uint16_t marks; /* made since the last action */
    uint8_t out;    /* in a variation: as for tree_turn */
    bool is_variation;
    bool is_at_end; /* the file has said that the line goes no further */
    bool is_lost;   /* to a fault */
};

struct builder {
    struct source *source;
    const struct record_options *options;
    struct record *record;
    struct problem *problem;
    struct buffer *notes; /* for the user, one a line */
    const char *place;    /* in the source, for a fault's line number; NULL if it has no lines */

    bool has_fault;  /* in the main line; the problem describes the first */
    bool is_refused; /* as a whole */
    int lost_variations;
    bool has_lost_marks;

    bool is_own_format; /* see `violation` in struct record */
    bool is_library;    /* no line is a game, so where the first breaks a rule, it is a variation */
    bool is_by_seat;    /* names and the claim go by the first colours, not the last */
    bool lacks_rule;    /* these two: the file does not say, so a fault may be a wrong guess */
    bool lacks_size;
    bool has_claim;
    struct outcome claim; /* its winner is a colour */

    bool has_begun_play;
    struct points diagram[WHITE + 1]; /* by colour */
    int diagram_edits;
    int turn; /* that the file has given to the next move, or NO_STONE */

    struct cursor cursor;
    struct buffer saved; /* a stack of cursors */
    int main_end;
};

/* Ends the line at the cursor. In the main line that is the game's fault, and else only a note. */
__attribute__((format(printf, 2, 3))) void builder_fail(struct builder *builder, const char *format,
                                                        ...);

/* The game's fault, wherever the cursor is. */
void builder_fail_game(struct builder *builder, const char *cause);

__attribute__((format(printf, 2, 3))) void builder_note(struct builder *builder, const char *format,
                                                        ...);

static inline bool builder_is_stopped(const struct builder *builder)
{
    return builder->cursor.is_lost || builder->is_refused;
}

/* The options' rules, for two players. `rule` is taken unless they have one, and a side of 0 is
 * theirs. */
struct rules builder_rules(struct builder *builder, enum rule rule, int width, int height);

/* Comes before all that follows. */
void builder_begin(struct builder *builder, const struct rules *rules, enum opening opening);

/* These two make a diagram, before any action. NO_STONE takes a stone away. In a variation, the
 * turn may be set at any move. */
void builder_set_stone(struct builder *builder, struct point at, int color);
void builder_set_turn(struct builder *builder, int color);

/* The number that the next move has in messages, from 1. */
static inline int builder_next_move(const struct builder *builder)
{
    return builder->cursor.moves + 1;
}

/* The action needs no seat, and a colour only if the file gives one. */
void builder_act(struct builder *builder, struct action action);
void builder_drop_out(struct builder *builder, int color);

/* Saves the cursor, and goes back to the last one saved; false if there is none. */
void builder_save(struct builder *builder);
bool builder_restore(struct builder *builder);

/* What follows is a variation: from the cursor, or in place of the action before it. */
void builder_branch(struct builder *builder);
void builder_branch_before(struct builder *builder);

/* These three take UTF-8. A mark's label may be NULL. */
void builder_name(struct builder *builder, int color, const char *name);
void builder_comment(struct builder *builder, const char *text);
void builder_mark(struct builder *builder, struct point at, enum shape shape, const char *label);

/* The record opens at the cursor. */
void builder_set_start(struct builder *builder);

/* NO_STONE for a draw. */
void builder_claim(struct builder *builder, int winning_color, enum end_reason reason);

/* The record is freed if that is RECORD_BAD. */
enum record_status builder_finish(struct builder *builder);

/* For builder_play.c, which has the diagram and the actions. */

void builder_describe(struct builder *builder, struct problem *problem, const char *cause);

/* False, with the record refused, if `count` of `what` is more than `most`. */
bool builder_check_limit(struct builder *builder, size_t count, int most, const char *what);

/* Ends the diagram, unless it has ended. */
void builder_begin_play(struct builder *builder, int first_color);

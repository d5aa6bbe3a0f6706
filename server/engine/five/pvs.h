/* The principal-variation search. Its only inputs are those below, so it repeats exactly. */
#pragma once

#include "server/engine/five/five.h"
#include "server/engine/five/nnue.h"
#include "server/engine/five/picker.h"
#include "server/engine/five/tt.h"
#include "server/engine/generic/limits.h"

#include <stdlib.h>

enum { PVS_MAX_PLY = 120, PVS_INFINITY = FIVE_SCORE_WIN + 1, PVS_RANKINGS = 4096 };

/* What the search keeps for each position of the line that it is on. */
struct pvs_frame {
    struct picker picker;
    int value; /* the network's, or PVS_INFINITY if it was not asked */
    int line_length;
    uint16_t line[PVS_MAX_PLY];
};

/* The network's policy for a position's candidates. A quarter of those that the search ranks, it
 * has ranked a depth before. */
struct pvs_ranking {
    uint64_t key;
    int16_t scores[124];
};

/* Large. It must start zeroed. */
struct pvs {
    const struct nnue *nnue;
    struct nnue_state nnue_state;
    struct grid grid;
    struct limits limits;
    struct tt *tt;
    int root_side;
    struct pvs_frame frames[PVS_MAX_PLY + 1];
    int16_t history[SIDE_COUNT][MAX_CELLS]; /* how often each cell has cut the search off lately */
    int16_t corrections[SIDE_COUNT][MAX_CELLS]; /* how the network has erred after each move */
    uint16_t cells[MAX_CELLS];                  /* with their scores, on the way into a picker */
    int32_t scores[MAX_CELLS];
    struct pvs_ranking rankings[PVS_RANKINGS];
};

/* A position to search, and what is known of it so far. */
struct pvs_node {
    int alpha;
    int beta;
    int depth;
    bool expects_cut;
    enum danger danger;
    int doubt;
    int tt_move; /* the move to try first, or NO_CELL */
    int moves_tried;
};

enum bound { BOUND_UPPER = 1, BOUND_LOWER = 2 };

/* What the table knows of a position. */
struct pvs_entry {
    int value; /* these two are the network's */
    int doubt;
    int depth;
    int score;
    int bound; /* which kinds the score is; none if the position has not been searched */
    int move;
};

static inline bool pvs_is_proven(int score)
{
    return abs(score) >= FIVE_SCORE_PROVEN;
}

static inline int pvs_side(const struct pvs *pvs)
{
    return pvs->root_side ^ (pvs->grid.ply & 1);
}

static inline int pvs_evaluate(struct pvs *pvs)
{
    return nnue_evaluate(pvs->nnue, &pvs->nnue_state, &pvs->grid, pvs_side(pvs));
}

static inline struct pvs_frame *pvs_frame(struct pvs *pvs)
{
    return &pvs->frames[pvs->grid.ply];
}

/* Once a limit is reached, the scores below mean nothing. */

/* Plays the move and searches it, less deeply if it comes late and looks poor. */
int pvs_try_move(struct pvs *pvs, const struct pvs_node *node, struct pick pick);

/* Makes the line that pvs_try_move() has just found the position's best. */
void pvs_keep_line(struct pvs *pvs, int cell);

/* In pvs_table.c. Both are for the position in hand. */
void pvs_probe_or_evaluate(struct pvs *pvs, struct pvs_entry *entry);
void pvs_store(struct pvs *pvs, const struct pvs_entry *entry);

/* What follows is in pvs_heuristics.c: the guesses that steer the search. */

/* Fills the frame's picker from the first `count` of pvs->cells. */
void pvs_rank_moves(struct pvs *pvs, int count);

/* Fills it with the moves that the search considers in that danger. */
void pvs_rank_candidates(struct pvs *pvs, enum danger danger);

/* Starts a search. The history is halved. If the table is fresh all is forgotten, so that the
 * search repeats. */
void pvs_fade_history(struct pvs *pvs);

/* Learns from a move that cut the search off, and from the others tried before it. */
void pvs_update_history(struct pvs *pvs, int depth, int cell, const struct cell_list *others);

/* What to add to the network's value, going by earlier searches that followed the same last move.
 */
int pvs_correction(struct pvs *pvs);
void pvs_update_correction(struct pvs *pvs, int depth, int error);

/* Whether this move and all after it are too unlikely to be worth a search of that depth. */
bool pvs_is_late(int depth, int moves_tried, struct pick pick);

/* The depth that the move uses up, and what it loses besides until it proves good. */
int pvs_cost(const struct pvs *pvs, const struct pvs_node *node, int cell);
int pvs_reduction(const struct pvs_node *node, struct pick pick);

/* In pvs_root.c. Ranks the root side's best moves. The limits must be set, but for the nodes. */
struct pvs_request {
    uint64_t nodes; /* 0 for no limit; a search of one ply is always finished */
    int depth;      /* in plies; 0 for no limit */
    int lead;       /* added to each depth, in sixteenths of a ply */
    int lines;      /* from 1 to FIVE_VARIATIONS_MAX */
    /* Unless 0, a move that is this far below the best need not be ranked, and the depth in hand
     * may be finished past the limit on nodes. */
    int margin;
    bool is_to_play; /* so a win, or the only move, needs no more thought */
    int error;       /* for one line: each move is misjudged by up to this, as the seed decides */
    uint64_t seed;
    const struct five_line *win; /* one that is proved already, or NULL */
    five_report *report;         /* or NULL */
    void *context;
};

void pvs_choose(struct pvs *pvs, const struct pvs_request *request, struct five_analysis *result);

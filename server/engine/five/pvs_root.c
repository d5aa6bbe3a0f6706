/* The top of the search: deeper and deeper, each time in a narrow window around the last score. */
#include "common/base/random.h"
#include "common/sys/now.h"
#include "server/engine/five/candidates.h"
#include "server/engine/five/pvs.h"
#include "server/engine/five/threat.h"
#include "server/engine/five/tuning.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_DEPTH = 64,
    ASPIRATION_DEPTH = 4,
    ROOT_BREADTH = 3 * PLY, /* the root weighs as many moves as a search this much deeper */
    DEPTHS_AFTER_PROOF = 3, /* to find a quicker win or a slower loss */
    LAST_START_PERCENT = 80,
};

struct root {
    struct pvs *pvs;
    const struct pvs_request *request;
    struct five_choice *choice;
    int64_t start_us;
    int count;
    uint16_t cells[MAX_CELLS];
    int best;
    int judged_score; /* the best move's, with its error */
};

/* Small errors are commoner than large ones. */
static int error_of(const struct root *root, int cell)
{
    int error = root->request->error;
    struct random random = {root->request->seed ^
                            grid_key_after(&root->pvs->grid, cell, SIDE_BLACK)};
    int first = random_below(&random, error + 1);
    return first - random_below(&random, error + 1);
}

/* A forced result is never misjudged. */
static int with_error(int score, int error)
{
    return pvs_is_proven(score) ? score : score + error;
}

static void keep_choice(struct root *root, int cell, int score)
{
    const struct pvs_frame *frame = &root->pvs->frames[0];
    pvs_keep_line(root->pvs, cell);
    root->best = cell;
    root->choice->score = score;
    root->choice->line.length = frame->line_length;
    for (int i = 0; i < frame->line_length; i++)
        root->choice->line.moves[i] = grid_point(&root->pvs->grid, frame->line[i]);
}

static void rank_moves(struct root *root)
{
    memcpy(root->pvs->cells, root->cells, (size_t)root->count * sizeof root->cells[0]);
    pvs_rank_moves(root->pvs, root->count);
}

static struct pick next_move(struct root *root, const struct pvs_node *node)
{
    if (node->moves_tried == 0)
        return (struct pick){node->tt_move, 0};
    struct picker *picker = &root->pvs->frames[0].picker;
    struct pick pick = picker_next(picker);
    return pick.cell == node->tt_move ? picker_next(picker) : pick;
}

/* Any move that beats alpha becomes the choice at once, so a search cut short is still of use. */
static int search_window(struct root *root, int alpha, int beta, int depth)
{
    struct pvs *pvs = root->pvs;
    struct pvs_node node = {.depth = depth, .tt_move = root->best};
    node.faces_three = threat_find(&pvs->grid, pvs->root_side ^ 1, THREAT_OPEN_FOUR) != NO_CELL;
    rank_moves(root);
    int best = -PVS_INFINITY;
    for (; best < beta; node.moves_tried++) {
        struct pick pick = next_move(root, &node);
        if (pick.cell == NO_CELL ||
            (best > -NNUE_MAX_SCORE && pvs_is_late(depth + ROOT_BREADTH, node.moves_tried, pick)))
            break;
        int error = error_of(root, pick.cell);
        node.alpha = with_error(alpha, -error);
        node.beta = with_error(beta, -error);
        int score = pvs_try_move(pvs, &node, pick);
        if (pvs->limits.is_reached)
            break;
        int judged = with_error(score, error);
        best = judged > best ? judged : best;
        if (judged > alpha) {
            alpha = judged;
            keep_choice(root, pick.cell, score);
        }
    }
    return best;
}

static void search_depth(struct root *root, int depth)
{
    bool is_narrow = depth >= ASPIRATION_DEPTH && !pvs_is_proven(root->judged_score);
    int margin = ASPIRATION_MARGIN;
    int alpha = is_narrow ? root->judged_score - margin : -PVS_INFINITY;
    int beta = is_narrow ? root->judged_score + margin : PVS_INFINITY;
    for (;;) {
        int score = search_window(root, alpha, beta, depth * PLY);
        if (root->pvs->limits.is_reached)
            return;
        if (score > alpha && score < beta) {
            root->judged_score = score;
            root->choice->depth = depth;
            return;
        }
        margin *= 2;
        bool is_wild = abs(score) + margin >= NNUE_MAX_SCORE;
        if (score <= alpha)
            alpha = is_wild ? -PVS_INFINITY : score - margin;
        else
            beta = is_wild ? PVS_INFINITY : score + margin;
    }
}

static bool has_time_for_more(const struct root *root)
{
    const struct limits *limits = &root->pvs->limits;
    int64_t allowed_us = limits->deadline_us - root->start_us;
    return !limits->is_reached &&
           (!limits->deadline_us ||
            now_us() - root->start_us < allowed_us / 100 * LAST_START_PERCENT);
}

static void deepen(struct root *root)
{
    const struct pvs_request *request = root->request;
    int last_depth = request->depth ? request->depth : MAX_DEPTH;
    if (root->count == 1)
        last_depth = ASPIRATION_DEPTH; /* enough to put a score on the only move */
    int proven_depths = 0;
    for (int depth = 1; depth <= last_depth && proven_depths <= DEPTHS_AFTER_PROOF; depth++) {
        search_depth(root, depth);
        limits_set_nodes(&root->pvs->limits, request->nodes);
        if (!has_time_for_more(root))
            return;
        proven_depths = pvs_is_proven(root->judged_score) ? proven_depths + 1 : 0;
    }
}

static void choose_at_once(struct root *root, int cell, int score)
{
    root->pvs->frames[1].line_length = 0;
    keep_choice(root, cell, score);
}

/* A foul, then, or NO_CELL on a full board. */
static int first_empty_cell(const struct grid *grid)
{
    for (int cell = 1; cell < grid->cell_limit; cell++) {
        if (grid_is_empty(grid, cell))
            return cell;
    }
    return NO_CELL;
}

static void choose(struct root *root)
{
    struct pvs *pvs = root->pvs;
    int cell;
    int moves = threat_quick_win(&pvs->grid, pvs->root_side, &cell);
    if (moves) {
        choose_at_once(root, cell, FIVE_SCORE_WIN - moves);
        return;
    }
    root->count = candidates_at_root(&pvs->grid, pvs->root_side, root->cells);
    if (root->count == 0) {
        cell = first_empty_cell(&pvs->grid);
        choose_at_once(root, cell, cell == NO_CELL ? 0 : 1 - FIVE_SCORE_WIN);
        return;
    }
    int value = pvs_evaluate(pvs);
    rank_moves(root);
    choose_at_once(root, picker_next(&pvs->frames[0].picker).cell, value);
    deepen(root);
}

void pvs_choose(struct pvs *pvs, const struct pvs_request *request, struct five_choice *choice)
{
    for (int side = 0; side < SIDE_COUNT; side++)
        memset(pvs->history[side], 0, (size_t)pvs->grid.cell_limit * sizeof pvs->history[0][0]);
    for (int ply = 0; ply <= PVS_MAX_PLY; ply++)
        pvs->frames[ply].killer = NO_CELL;
    pvs->frames[0].has_accumulator = true;
    limits_set_nodes(&pvs->limits, 0);

    struct root root = {.pvs = pvs, .request = request, .choice = choice, .start_us = now_us()};
    choice->depth = 0;
    choose(&root);
    choice->move = grid_point(&pvs->grid, root.best);
    choice->chance = 1 / (1 + exp(-(double)choice->score / SCORE_PER_LOGIT));
    choice->nodes = pvs->limits.nodes;
}

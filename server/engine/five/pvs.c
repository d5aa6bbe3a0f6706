#include "server/engine/five/pvs.h"

#include "server/engine/five/candidates.h"
#include "server/engine/five/threat.h"
#include "server/engine/five/tuning.h"
#include "server/engine/five/vcf.h"

#include <string.h>

enum {
    DRAW = 0,
    ALL_BUT_LOST = -NNUE_MAX_SCORE, /* every likely move loses, but not all were tried */
    MOVES_TO_LOSE_BY_FOUR = 2,
    MOVES_TO_LOSE_BY_THREE = 4,
    MOVES_TO_WIN_BY_SEARCH = 3, /* at the least */
};

struct best {
    int score;
    int cell;
};

static int search(struct pvs *pvs, int alpha, int beta, int depth, bool expects_cut);

static int win_in(const struct pvs *pvs, int moves)
{
    return FIVE_SCORE_WIN - pvs->grid.ply - moves;
}

static bool is_pv(const struct pvs_node *node)
{
    return node->beta - node->alpha > 1;
}

static void play(struct pvs *pvs, int cell)
{
    int side = pvs_side(pvs);
    tt_prefetch(pvs->tt, grid_key_after(&pvs->grid, cell, side));
    grid_play(&pvs->grid, cell, side);
}

void pvs_keep_line(struct pvs *pvs, int cell)
{
    struct pvs_frame *frame = pvs_frame(pvs);
    frame->line[0] = (uint16_t)cell;
    memcpy(frame->line + 1, frame[1].line, (size_t)frame[1].line_length * sizeof frame->line[0]);
    frame->line_length = frame[1].line_length + 1;
}

int pvs_try_move(struct pvs *pvs, const struct pvs_node *node, struct pick pick)
{
    int alpha = node->alpha;
    int depth = node->depth - pvs_cost(pvs, node, pick.cell);
    int reduced = depth - pvs_reduction(node, pick);
    bool is_first = node->moves_tried == 0;
    int score = PVS_INFINITY;

    play(pvs, pick.cell);
    if (reduced < depth)
        score = -search(pvs, -alpha - 1, -alpha, reduced, true);
    if (score > alpha && !(is_first && is_pv(node)))
        score = -search(pvs, -alpha - 1, -alpha, depth, !node->expects_cut);
    if (score > alpha && is_pv(node) && (is_first || score < node->beta))
        score = -search(pvs, -node->beta, -alpha, depth, false);
    grid_undo(&pvs->grid);
    return score;
}

/* Facing a four there is one block, or a few in caro, and it uses up no depth. */
static int search_blocks(struct pvs *pvs, int alpha, int beta, int depth, bool expects_cut)
{
    int side = pvs_side(pvs);
    struct cell_list blocks;
    threat_list_blocks(&pvs->grid, side ^ 1, THREAT_FIVE, &blocks);
    bool is_pv_node = beta - alpha > 1;
    int best = -win_in(pvs, MOVES_TO_LOSE_BY_FOUR);
    for (int i = 0; i < blocks.count && best < beta; i++) {
        if (!grid_allows(&pvs->grid, blocks.cells[i], side))
            continue;
        play(pvs, blocks.cells[i]);
        int score =
            -search(pvs, -beta, best > alpha ? -best : -alpha, depth, !is_pv_node && !expects_cut);
        grid_undo(&pvs->grid);
        if (score > best && is_pv_node)
            pvs_keep_line(pvs, blocks.cells[i]);
        best = score > best ? score : best;
    }
    return best;
}

/* The table's move comes first, and often spares the work of ranking the rest. */
static struct pick next_move(struct pvs *pvs, const struct pvs_node *node, int asked)
{
    struct grid *grid = &pvs->grid;
    int side = pvs_side(pvs);
    bool has_tt_move = node->tt_move != NO_CELL;
    if (asked == 0 && has_tt_move)
        return (struct pick){node->tt_move, 0};
    if (asked == has_tt_move)
        pvs_rank_moves(pvs, node->faces_three ? candidates_against_three(grid, side, pvs->cells)
                                              : candidates_relevant(grid, pvs->cells));
    for (;;) {
        struct pick pick = picker_next(&pvs_frame(pvs)->picker);
        if (pick.cell == NO_CELL)
            return pick;
        if (pick.cell != node->tt_move && grid_allows(grid, pick.cell, side))
            return pick;
    }
}

/* A side that has only lost so far looks much further for a way out. */
static bool gives_up(const struct pvs_node *node, struct pick pick, struct best *best)
{
    if (node->moves_tried == 0)
        return false;
    if (best->score > ALL_BUT_LOST)
        return pvs_is_late(node->depth, node->moves_tried, pick);
    if (node->faces_three ||
        node->moves_tried < LOST_MOVE_LIMIT + LOST_MOVE_LIMIT_PER_PLY * node->depth / PLY)
        return false;
    best->score = ALL_BUT_LOST;
    return true;
}

static struct best search_moves(struct pvs *pvs, struct pvs_node node)
{
    struct best best = {-PVS_INFINITY, NO_CELL};
    struct cell_list tried;
    cell_list_clear(&tried);
    for (;; node.moves_tried++) {
        struct pick pick = next_move(pvs, &node, node.moves_tried);
        if (pick.cell == NO_CELL || gives_up(&node, pick, &best))
            break;
        int score = pvs_try_move(pvs, &node, pick);
        if (pvs->limits.is_reached)
            return best;
        best.score = score > best.score ? score : best.score;
        if (score > node.alpha) {
            best.cell = pick.cell;
            if (is_pv(&node))
                pvs_keep_line(pvs, pick.cell);
            if (score >= node.beta) {
                pvs_update_history(pvs, node.depth, pick.cell, &tried);
                return best;
            }
            node.alpha = score;
            node.depth -= node.depth > 2 * PLY ? REDUCTION_AS_ALPHA_RISES : 0;
        }
        cell_list_add(&tried, pick.cell);
    }
    if (node.moves_tried == 0)
        best.score = node.faces_three ? -win_in(pvs, MOVES_TO_LOSE_BY_THREE) : DRAW;
    return best;
}

/* In the table a win is counted from its own position, not from the root. */
static int shift_win(int score, int plies)
{
    if (!pvs_is_proven(score))
        return score;
    return score > 0 ? score + plies : score - plies;
}

_Static_assert(MAX_CELLS <= 1 << TT_BOUND_SHIFT, "a move fits below the bound");

static int move_of(struct search_result result)
{
    return result.move_and_bound % (1 << TT_BOUND_SHIFT);
}

static int bound_of(struct search_result result)
{
    return result.move_and_bound >> TT_BOUND_SHIFT;
}

/* Two positions may share a key, however seldom. */
static bool could_be_tt_move(const struct grid *grid, int cell)
{
    return cell == NO_CELL || (cell < grid->cell_limit && grid_is_empty(grid, cell));
}

static void store(struct pvs *pvs, struct search_result result)
{
    int priority = result.depth > 0 ? result.depth / (PLY / 4) : 0;
    result.score = (int16_t)shift_win(result.score, pvs->grid.ply);
    tt_store(pvs->tt, grid_key(&pvs->grid, pvs_side(pvs)), priority,
             (union tt_data){.search = result});
}

/* Evaluating takes longer than all else at a node, so even a leaf's value goes into the table. */
static struct search_result probe_or_evaluate(struct pvs *pvs)
{
    union tt_data found;
    if (tt_probe(pvs->tt, grid_key(&pvs->grid, pvs_side(pvs)), &found) &&
        could_be_tt_move(&pvs->grid, move_of(found.search))) {
        found.search.score = (int16_t)shift_win(found.search.score, -pvs->grid.ply);
        return found.search;
    }
    struct search_result result = {.value = (int16_t)pvs_evaluate(pvs)};
    store(pvs, result);
    return result;
}

static struct search_result result_of(const struct pvs_node *node, int value, struct best best)
{
    int move = best.cell != NO_CELL ? best.cell : node->tt_move;
    int bound =
        (best.score < node->beta ? BOUND_UPPER : 0) | (best.score > node->alpha ? BOUND_LOWER : 0);
    return (struct search_result){(int16_t)value, (int16_t)best.score, (int16_t)node->depth,
                                  (uint16_t)(move | bound << TT_BOUND_SHIFT)};
}

static bool tt_cuts_off(struct search_result result, const struct pvs_node *node)
{
    bool fails_high = result.score >= node->beta;
    if (is_pv(node) || !(bound_of(result) & (fails_high ? BOUND_LOWER : BOUND_UPPER)))
        return false;
    return result.depth >= node->depth ||
           (pvs_is_proven(result.score) && fails_high == (result.score > 0));
}

/* Even a search that was too shallow knows better than the network. */
static int best_guess(struct search_result result)
{
    int bound = result.score > result.value ? BOUND_LOWER : BOUND_UPPER;
    return bound_of(result) & bound && !pvs_is_proven(result.score) ? result.score : result.value;
}

static bool is_far_ahead(const struct pvs_node *node, int value)
{
    int margin =
        node->depth > 0 ? FUTILITY_MARGIN + FUTILITY_MARGIN_PER_PLY * node->depth / PLY : 0;
    return !is_pv(node) && !pvs_is_proven(node->beta) && !node->faces_three &&
           value - margin >= node->beta;
}

static bool is_far_behind(const struct pvs_node *node, int value)
{
    return !is_pv(node) && !pvs_is_proven(node->alpha) &&
           value + RAZOR_MARGIN + RAZOR_MARGIN_PER_PLY * node->depth / PLY <= node->alpha;
}

static int win_by_fours_or(struct pvs *pvs, int value)
{
    struct vcf_solver solver = {
        .grid = &pvs->grid, .limits = &pvs->limits, .attacker = pvs_side(pvs), .needs_three = true};
    struct vcf_win win = vcf_solve_quickly(&solver, LEAF_FOURS);
    return win.move != NO_CELL ? win_in(pvs, 2 * win.fours + 1) : value;
}

/* Neither side has a four, and the side to move has no win in sight. */
static int search_node(struct pvs *pvs, struct pvs_node *node)
{
    struct search_result result = probe_or_evaluate(pvs);
    if (tt_cuts_off(result, node))
        return result.score;
    int side = pvs_side(pvs);
    node->faces_three = threat_find(&pvs->grid, side ^ 1, THREAT_OPEN_FOUR) != NO_CELL;
    node->tt_move = move_of(result);

    int value = best_guess(result);
    bool is_leaf = node->depth <= (node->faces_three ? -ANSWER_DEPTH : 0);
    if (is_leaf && value >= node->beta)
        return value;
    if (!is_leaf && is_far_ahead(node, value))
        return (value + node->beta) / 2; /* as no search has borne the value out */
    if (is_leaf || is_far_behind(node, value))
        return win_by_fours_or(pvs, value);

    if (node->tt_move == NO_CELL && node->depth >= 4 * PLY)
        node->depth -= COST_OF_NO_TT_MOVE;
    struct best best = search_moves(pvs, *node);
    if (!pvs->limits.is_reached)
        store(pvs, result_of(node, result.value, best));
    return best.score;
}

static int search(struct pvs *pvs, int alpha, int beta, int depth, bool expects_cut)
{
    struct grid *grid = &pvs->grid;
    int side = pvs_side(pvs);
    pvs_frame(pvs)->line_length = 0;
    if (!limits_spend(&pvs->limits, 1))
        return DRAW;
    int cell;
    int moves = threat_quick_win(grid, side, &cell);
    if (moves)
        return win_in(pvs, moves);
    if (grid->ply == PVS_MAX_PLY || grid->empty_points == 0)
        return DRAW;
    if (grid_has(grid, side ^ 1, THREAT_FIVE))
        return search_blocks(pvs, alpha, beta, depth, expects_cut);
    if (alpha >= win_in(pvs, MOVES_TO_WIN_BY_SEARCH))
        return alpha;
    if (beta <= -win_in(pvs, MOVES_TO_LOSE_BY_THREE))
        return beta;
    struct pvs_node node = {
        .alpha = alpha, .beta = beta, .depth = depth, .expects_cut = expects_cut};
    return search_node(pvs, &node);
}

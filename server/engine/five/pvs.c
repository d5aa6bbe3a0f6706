#include "server/engine/five/pvs.h"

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
        pvs_rank_candidates(pvs, node->danger);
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
    int narrowing = node->danger == DANGER_THREE ? ANSWER_NARROWING : 0;
    if (best->score > ALL_BUT_LOST)
        return pvs_is_late(node->depth - narrowing, node->moves_tried, pick);
    if (node->danger == DANGER_THREE ||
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
        best.score = node.danger == DANGER_THREE ? -win_in(pvs, MOVES_TO_LOSE_BY_THREE) : DRAW;
    return best;
}

/* Whether the entry's score shows which way the network's value is wrong. */
static bool corrects_value(const struct pvs_entry *entry)
{
    int bound = entry->score > entry->value ? BOUND_LOWER : BOUND_UPPER;
    return entry->bound & bound && abs(entry->score) < NNUE_MAX_SCORE;
}

static void store(struct pvs *pvs, const struct pvs_node *node, struct pvs_entry entry,
                  struct best best)
{
    entry.depth = node->depth;
    entry.score = best.score;
    entry.bound =
        (best.score < node->beta ? BOUND_UPPER : 0) | (best.score > node->alpha ? BOUND_LOWER : 0);
    entry.move = best.cell != NO_CELL ? best.cell : node->tt_move;
    pvs_store(pvs, &entry);
    if (corrects_value(&entry))
        pvs_update_correction(pvs, entry.depth, entry.score - entry.value);
}

static bool tt_cuts_off(const struct pvs_entry *entry, const struct pvs_node *node)
{
    bool fails_high = entry->score >= node->beta;
    if (is_pv(node) || !(entry->bound & (fails_high ? BOUND_LOWER : BOUND_UPPER)))
        return false;
    return entry->depth >= node->depth ||
           (pvs_is_proven(entry->score) && fails_high == (entry->score > 0));
}

/* Even a search that was too shallow knows better than the network. Failing that, the network's
 * value of the position before is a second opinion, unless the move has changed everything. */
static int best_guess(struct pvs *pvs, const struct pvs_entry *entry)
{
    if (corrects_value(entry))
        return entry->score;
    int value = nnue_within(entry->value + pvs_correction(pvs), NNUE_MAX_SCORE);
    int change = value + pvs_frame(pvs)[-1].value;
    return abs(change) < BLEND_LIMIT ? value - change * BLEND_PERCENT / PERCENT : value;
}

/* A margin is stated for the usual doubt. */
static int by_doubt(const struct pvs_node *node, int margin)
{
    int doubt =
        USUAL_DOUBT + (nnue_doubt_size(node->doubt) - USUAL_DOUBT) * DOUBT_PERCENT / PERCENT;
    return margin * doubt / USUAL_DOUBT;
}

static bool is_leaf(const struct pvs_node *node)
{
    int depth = node->depth + (node->doubt - USUAL_DOUBT_STEPS) * DEPTH_BY_DOUBT / PLY;
    return depth <= (node->danger == DANGER_THREE ? -ANSWER_DEPTH : 0);
}

static bool is_far_ahead(const struct pvs_node *node, int value)
{
    int margin =
        node->depth > 0 ? FUTILITY_MARGIN + FUTILITY_MARGIN_PER_PLY * node->depth / PLY : 0;
    return !is_pv(node) && !pvs_is_proven(node->beta) && node->danger != DANGER_THREE &&
           value - by_doubt(node, margin) >= node->beta;
}

static bool is_far_behind(const struct pvs_node *node, int value)
{
    int margin = RAZOR_MARGIN + RAZOR_MARGIN_PER_PLY * node->depth / PLY;
    return !is_pv(node) && !pvs_is_proven(node->alpha) &&
           value + by_doubt(node, margin) <= node->alpha;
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
    struct pvs_entry entry;
    pvs_probe_or_evaluate(pvs, &entry);
    if (tt_cuts_off(&entry, node))
        return entry.score;
    node->danger = threat_danger(&pvs->grid, pvs_side(pvs));
    node->doubt = entry.doubt;
    node->tt_move = entry.move;
    pvs_frame(pvs)->value = entry.value;

    int value = best_guess(pvs, &entry);
    if (is_leaf(node))
        return value >= node->beta ? value : win_by_fours_or(pvs, value);
    if (is_far_ahead(node, value))
        return (value + node->beta) / 2; /* as no search has borne the value out */
    if (is_far_behind(node, value))
        return win_by_fours_or(pvs, value);

    if (node->tt_move == NO_CELL && node->depth >= 4 * PLY)
        node->depth -= COST_OF_NO_TT_MOVE;
    struct best best = search_moves(pvs, *node);
    if (!pvs->limits.is_reached)
        store(pvs, node, entry, best);
    return best.score;
}

static int search(struct pvs *pvs, int alpha, int beta, int depth, bool expects_cut)
{
    struct grid *grid = &pvs->grid;
    int side = pvs_side(pvs);
    pvs_frame(pvs)->line_length = 0;
    pvs_frame(pvs)->value = PVS_INFINITY;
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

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
    DEPTHS_AFTER_PROOF = 3, /* to find a quicker win or a slower loss */
    OVERRUN_TIMES = 4,      /* of the limit on nodes, to finish a depth */

    /* To save time, no depth starts after this share of it. */
    UNSETTLED_PERCENT = 85,
    PERCENT_PER_SETTLED_DEPTH = 10,
    SETTLED_PERCENT = 25,
    UNSETTLING_FALL = 25, /* in the score, from one depth to the next */
};

struct root {
    struct pvs *pvs;
    const struct pvs_request *request;
    int count;
    uint16_t cells[MAX_CELLS];
    struct five_analysis *result;
    struct five_analysis found; /* so far, in the window in hand */
    int judged_score;           /* the best move's, with its error */
    int64_t start_us;
    int time_percent;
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

static int cell_of(const struct root *root, const struct five_line *line)
{
    return grid_cell(&root->pvs->grid, line->moves[0]);
}

static bool is_known_win(const struct root *root, int cell)
{
    return root->request->win && cell == cell_of(root, root->request->win);
}

/* Ranks the move, with the line that follows it in the next frame. The worst may have to go. */
static void add_variation(struct root *root, int cell, int score)
{
    struct five_analysis *found = &root->found;
    found->count += found->count == 0 || found->count < root->request->lines;
    struct five_variation *place = &found->variations[found->count - 1];
    for (; place > found->variations && place[-1].score < score; place--)
        place[0] = place[-1];
    place->score = score;
    place->chance = 1 / (1 + exp(-(double)score / SCORE_PER_LOGIT));
    if (is_known_win(root, cell)) {
        place->line = *root->request->win;
        return;
    }
    const struct pvs_frame *frame = &root->pvs->frames[0];
    pvs_keep_line(root->pvs, cell);
    place->line.length = frame->line_length;
    for (int i = 0; i < frame->line_length; i++)
        place->line.moves[i] = grid_point(&root->pvs->grid, frame->line[i]);
}

/* A move that has only beaten its window comes without a line, so it keeps the one that it had. */
static void keep_found(struct root *root)
{
    struct five_analysis *found = &root->found;
    struct five_variation *best = &found->variations[0];
    const struct five_line *before = &root->result->variations[0].line;
    if (root->result->depth > 0 && best->line.length == 1 && !pvs_is_proven(best->score) &&
        point_equal(best->line.moves[0], before->moves[0]))
        best->line = *before;
    root->result->count = found->count;
    memcpy(root->result->variations, found->variations,
           (size_t)found->count * sizeof found->variations[0]);
}

static void rank_moves(struct root *root)
{
    memcpy(root->pvs->cells, root->cells, (size_t)root->count * sizeof root->cells[0]);
    pvs_rank_moves(root->pvs, root->count);
}

static bool is_in_result(const struct root *root, int cell)
{
    for (int i = 0; i < root->result->count; i++) {
        if (cell == cell_of(root, &root->result->variations[i].line))
            return true;
    }
    return false;
}

/* The moves that were best last time come first. */
static struct pick next_move(struct root *root, int moves_tried)
{
    if (moves_tried < root->result->count)
        return (struct pick){cell_of(root, &root->result->variations[moves_tried].line), 0};
    for (;;) {
        struct pick pick = picker_next(&root->pvs->frames[0].picker);
        if (!is_in_result(root, pick.cell))
            return pick;
    }
}

static int try_move(struct root *root, const struct pvs_node *node, struct pick pick)
{
    struct pvs *pvs = root->pvs;
    pvs->frames[1].line_length = 0;
    if (is_known_win(root, pick.cell))
        return FIVE_SCORE_WIN - root->request->win->length;
    if (pvs->grid.threats[pick.cell][pvs->root_side] == THREAT_FIVE)
        return FIVE_SCORE_WIN - 1;
    return pvs_try_move(pvs, node, pick);
}

/* The score that a move must beat to be ranked, if the best is to beat `alpha`. */
static int score_to_beat(const struct root *root, int alpha)
{
    const struct pvs_request *request = root->request;
    const struct five_analysis *found = &root->found;
    if (request->lines == 1)
        return alpha;
    int least = request->margin ? with_error(alpha, -request->margin) : -PVS_INFINITY;
    if (found->count < request->lines)
        return least;
    int worst = found->variations[found->count - 1].score;
    return worst > least ? worst : least;
}

/* The network cannot rank the other ways to win a position that is won, so an analysis tries all.
 */
static bool may_skip_moves(const struct root *root, int best, int least)
{
    bool is_won = best >= FIVE_SCORE_PROVEN && root->request->lines > 1;
    return best > -NNUE_MAX_SCORE && least > -PVS_INFINITY && (!is_won || root->request->margin);
}

static int search_window(struct root *root, int alpha, int beta, int depth)
{
    struct pvs *pvs = root->pvs;
    struct pvs_node node = {.depth = depth,
                            .danger = threat_danger(&pvs->grid, pvs->root_side),
                            .doubt = USUAL_DOUBT_STEPS};
    rank_moves(root);
    root->found.count = 0;
    int best = -PVS_INFINITY;
    for (; best < beta; node.moves_tried++) {
        struct pick pick = next_move(root, node.moves_tried);
        int least = score_to_beat(root, best > alpha ? best : alpha);
        if (pick.cell == NO_CELL || (may_skip_moves(root, best, least) &&
                                     pvs_is_late(depth + ROOT_BREADTH, node.moves_tried, pick)))
            break;
        int error = error_of(root, pick.cell);
        node.alpha = with_error(least, -error);
        node.beta = with_error(beta, -error);
        int score = try_move(root, &node, pick);
        if (pvs->limits.is_reached)
            break;
        int judged = with_error(score, error);
        best = judged > best ? judged : best;
        if (judged > least)
            add_variation(root, pick.cell, score);
    }
    return best;
}

/* False if a limit came first. A single line takes any move that beat alpha, even then. */
static bool search_depth(struct root *root, int depth)
{
    const struct pvs_request *request = root->request;
    bool is_narrow = depth >= ASPIRATION_DEPTH && !pvs_is_proven(root->judged_score) &&
                     (request->lines == 1 || request->margin);
    int margin = ASPIRATION_MARGIN;
    int alpha = is_narrow ? root->judged_score - margin : -PVS_INFINITY;
    int beta = is_narrow ? root->judged_score + margin : PVS_INFINITY;
    for (;;) {
        int score = search_window(root, alpha, beta, depth * PLY + request->lead);
        bool is_cut_short = root->pvs->limits.is_reached;
        if (score > alpha && (request->lines == 1 || !is_cut_short))
            keep_found(root);
        if (is_cut_short)
            return false;
        if (score > alpha && score < beta) {
            root->judged_score = score;
            return true;
        }
        margin *= 2;
        bool is_wild = abs(score) + margin >= NNUE_MAX_SCORE;
        if (score <= alpha)
            alpha = is_wild ? -PVS_INFINITY : score - margin;
        else
            beta = is_wild ? PVS_INFINITY : score + margin;
    }
}

static bool is_all_proven(const struct five_analysis *result)
{
    for (int i = 0; i < result->count; i++) {
        if (!pvs_is_proven(result->variations[i].score))
            return false;
    }
    return true;
}

/* A new best move, or a fall in the score, earns the whole time again. */
static void settle(struct root *root, int cell_before, int score_before)
{
    const struct five_variation *best = &root->result->variations[0];
    int less = root->time_percent - PERCENT_PER_SETTLED_DEPTH;
    if (cell_of(root, &best->line) != cell_before || best->score < score_before - UNSETTLING_FALL)
        root->time_percent = UNSETTLED_PERCENT;
    else
        root->time_percent = less > SETTLED_PERCENT ? less : SETTLED_PERCENT;
}

static bool may_go_deeper(const struct root *root)
{
    const struct limits *limits = &root->pvs->limits;
    if (limits->is_reached || (root->request->nodes && limits->nodes >= root->request->nodes))
        return false;
    int64_t allowed_us = (limits->deadline_us - root->start_us) * root->time_percent / 100;
    return !limits->saves_time || !limits->deadline_us || now_us() - root->start_us < allowed_us;
}

static void deepen(struct root *root)
{
    const struct pvs_request *request = root->request;
    struct limits *limits = &root->pvs->limits;
    struct five_analysis *result = root->result;
    int last_depth = request->depth && request->depth < MAX_DEPTH ? request->depth : MAX_DEPTH;
    if (request->is_to_play && root->count == 1 && last_depth > ASPIRATION_DEPTH)
        last_depth = ASPIRATION_DEPTH; /* enough to put a rough score on the only move */
    int proven_depths = 0;
    for (int depth = 1; depth <= last_depth && proven_depths <= DEPTHS_AFTER_PROOF; depth++) {
        int cell = cell_of(root, &result->variations[0].line);
        int score = result->variations[0].score;
        if (!search_depth(root, depth))
            return;
        settle(root, cell, score);
        result->depth = depth;
        result->nodes = limits->nodes;
        if (request->report)
            request->report(result, request->context);
        limits_set_nodes(limits, request->nodes * (request->margin ? OVERRUN_TIMES : 1));
        if (!may_go_deeper(root))
            return;
        proven_depths = is_all_proven(result) ? proven_depths + 1 : 0;
    }
}

static void choose_at_once(struct root *root, int cell, int score)
{
    root->pvs->frames[1].line_length = 0;
    add_variation(root, cell, score);
    keep_found(root);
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

/* Takes the quicker of the win by fours and one that the shapes show, if there is either. */
static bool choose_a_win(struct root *root)
{
    const struct five_line *win = root->request->win;
    int cell;
    int moves = threat_quick_win(&root->pvs->grid, root->pvs->root_side, &cell);
    if (win && (moves == 0 || win->length <= moves)) {
        cell = cell_of(root, win);
        moves = win->length;
    }
    if (moves)
        choose_at_once(root, cell, FIVE_SCORE_WIN - moves);
    return moves > 0;
}

static void choose_by_policy(struct root *root)
{
    int value = pvs_evaluate(root->pvs);
    rank_moves(root);
    choose_at_once(root, picker_next(&root->pvs->frames[0].picker).cell, value);
}

static void choose(struct root *root)
{
    struct grid *grid = &root->pvs->grid;
    bool is_won = choose_a_win(root);
    if (is_won && root->request->is_to_play)
        return;
    root->count = candidates_at_root(grid, root->pvs->root_side, root->cells);
    if (grid_is_bare(grid) && root->request->lines == 1) {
        root->cells[0] = (uint16_t)grid_cell(grid, rules_center(&grid->rules));
        root->count = 1;
    }
    if (root->count == 0) {
        int cell = first_empty_cell(grid);
        choose_at_once(root, cell, cell == NO_CELL ? 0 : 1 - FIVE_SCORE_WIN);
        return;
    }
    if (!is_won)
        choose_by_policy(root);
    deepen(root);
}

void pvs_choose(struct pvs *pvs, const struct pvs_request *request, struct five_analysis *result)
{
    pvs_fade_history(pvs);
    pvs->frames[0].value = PVS_INFINITY;
    limits_set_nodes(&pvs->limits, 0);

    result->depth = 0;
    choose(&(struct root){.pvs = pvs,
                          .request = request,
                          .result = result,
                          .start_us = now_us(),
                          .time_percent = UNSETTLED_PERCENT});
    result->nodes = pvs->limits.nodes;
}

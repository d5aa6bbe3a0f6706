/* What the search keeps in the transposition table, packed into eight bytes. */
#include "server/engine/five/pvs.h"
#include "server/engine/five/tuning.h"

enum { MOVE_BITS = 14, DOUBT_BITS = 5, DEPTH_OFFSET = 16 * PLY };

_Static_assert(MAX_CELLS <= 1 << MOVE_BITS, "a move fits below the bound");
_Static_assert(NNUE_MAX_DOUBT < 1 << DOUBT_BITS, "a doubt fits below the depth");

/* In the table a win is counted from its own position, not from the root. */
static int shift_win(int score, int plies)
{
    if (!pvs_is_proven(score))
        return score;
    return score > 0 ? score + plies : score - plies;
}

/* Two positions may share a key, however seldom. */
static bool could_be_move(const struct grid *grid, int cell)
{
    return cell == NO_CELL || (cell < grid->cell_limit && grid_is_empty(grid, cell));
}

void pvs_store(struct pvs *pvs, const struct pvs_entry *entry)
{
    struct search_result packed = {
        (int16_t)entry->value,
        (int16_t)shift_win(entry->score, pvs->grid.ply),
        (uint16_t)((entry->depth + DEPTH_OFFSET) << DOUBT_BITS | entry->doubt),
        (uint16_t)(entry->bound << MOVE_BITS | entry->move),
    };
    int priority = entry->depth > 0 ? entry->depth / (PLY / 4) : 0;
    tt_store(pvs->tt, grid_key(&pvs->grid, pvs_side(pvs)), priority,
             (union tt_data){.search = packed});
}

static struct pvs_entry unpack(struct search_result packed, int ply)
{
    return (struct pvs_entry){
        .value = packed.value,
        .doubt = packed.depth_and_doubt % (1 << DOUBT_BITS),
        .depth = (packed.depth_and_doubt >> DOUBT_BITS) - DEPTH_OFFSET,
        .score = shift_win(packed.score, -ply),
        .bound = packed.bound_and_move >> MOVE_BITS,
        .move = packed.bound_and_move % (1 << MOVE_BITS),
    };
}

/* Evaluating takes longer than all else at a node, so even a leaf's value goes into the table. */
void pvs_probe_or_evaluate(struct pvs *pvs, struct pvs_entry *entry)
{
    union tt_data found;
    if (tt_probe(pvs->tt, grid_key(&pvs->grid, pvs_side(pvs)), &found)) {
        *entry = unpack(found.search, pvs->grid.ply);
        if (could_be_move(&pvs->grid, entry->move))
            return;
    }
    int value = pvs_evaluate(pvs);
    *entry = (struct pvs_entry){.value = value, .doubt = pvs->nnue_state.doubt};
    pvs_store(pvs, entry);
}

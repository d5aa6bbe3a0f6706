/* What the search remembers must be what it found. */
#include "common/base/memory.h"
#include "server/engine/five/candidates.h"
#include "server/engine/five/engine.h"
#include "server/engine/five/tuning.h"
#include "tests/support/test.h"
#include "tests/unit/five/boards.h"

TEST(an_entry_comes_back_from_the_table_whole_at_either_end_of_each_range)
{
    struct five_engine *engine = five_engine_new(0);
    struct pvs *pvs = &engine->search;
    struct board board = boards_from_moves(RULE_FREESTYLE, MAX_SIDE, "h8");
    five_engine_load(engine, &board, WHITE);
    pvs->tt = &engine->tt;
    grid_play(&pvs->grid, grid_cell(&pvs->grid, boards_point("h9")), SIDE_WHITE);
    const struct pvs_entry entries[] = {
        {-NNUE_MAX_SCORE, 0, -4 * PLY, 3 - FIVE_SCORE_WIN, BOUND_UPPER, NO_CELL},
        {NNUE_MAX_SCORE, NNUE_MAX_DOUBT, 65 * PLY, FIVE_SCORE_WIN - 2, BOUND_UPPER | BOUND_LOWER,
         pvs->grid.cell_limit - 1},
    };
    for (int i = 0; i < COUNT_OF(entries); i++) {
        struct pvs_entry found;
        pvs_store(pvs, &entries[i]);
        pvs_probe_or_evaluate(pvs, &found);
        assert_memory_equal(&found, &entries[i], sizeof found);
    }
    five_engine_free(engine);
}

TEST(a_position_ranked_again_has_the_order_that_the_network_gives_it)
{
    struct five_engine *engine = five_engine_new(0);
    struct pvs *pvs = &engine->search;
    struct rules rules = rules_usual(RULE_FREESTYLE, 20, 20);
    const struct picker *picker = &pvs->frames[0].picker;
    for (int turn = 0; turn < 80; turn++) {
        struct board board = boards_random(&(struct random){1}, &rules, 2 + turn % 40 / 2 * 3);
        five_engine_load(engine, &board, BLACK + turn % 2);
        pvs_rank_candidates(pvs, DANGER_NONE);
        struct picker recalled = *picker;
        pvs_rank_moves(pvs, candidates_relevant(&pvs->grid, pvs->cells));
        assert_int_equal(recalled.count, picker->count);
        assert_memory_equal(recalled.entries, picker->entries,
                            (size_t)picker->count * sizeof picker->entries[0]);
    }
    five_engine_free(engine);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_entry_comes_back_from_the_table_whole_at_either_end_of_each_range),
        cmocka_unit_test(a_position_ranked_again_has_the_order_that_the_network_gives_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

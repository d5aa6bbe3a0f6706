#include "server/engine/critic.h"
#include "tests/unit/engine/scenes.h"

enum { MOST_POSITIONS = 16 };

/* Returns the move that lost. */
static int review(const char *settings, const char *moves, struct remark *remarks)
{
    struct game game;
    scene_set(&game, settings, moves);
    struct search search = {.table_bytes = TEST_TABLE_BYTES};
    struct budget budget = budget_start(TEST_NODES, 0, NULL);
    struct critic critic = critic_start(&game);
    while (critic.ply >= 0)
        critic_step(&critic, &search, &game, &budget, &remarks[critic.ply]);
    search_free(&search);
    game_free(&game);
    return critic.lost;
}

TEST(the_move_that_lost_is_named)
{
    struct remark remarks[MOST_POSITIONS] = {{0}};
    assert_int_equal(review("size=3", "b2,b1,a1,c3,a3,a2,c1", remarks), 2);
    assert_int_equal(remarks[1].black_percent, 50);
    assert_int_equal(remarks[2].black_percent, 100);
    assert_true(point_is_pass(remarks[7].analysis.move));
    assert_int_equal(review("size=3", "b2,a1,a3,c1,b1,b3,a2,c2,c3", remarks), 0);
}

TEST(a_win_that_was_let_go_is_shown_with_its_line)
{
    struct remark remarks[MOST_POSITIONS] = {{0}};
    assert_int_equal(review("", "a1,h8,a2,h9,a3,h10,a4,h11,o1,h12", remarks), 9);
    assert_true(remarks[8].missed);
    assert_string_equal(point_name(remarks[8].analysis.win.moves[0]).text, "a5");
    assert_int_equal(remarks[10].black_percent, 0);
}

TEST(another_way_to_win_is_no_miss)
{
    struct remark remarks[MOST_POSITIONS] = {{0}};
    review("", "h8,a1,h9,a3,h10,o5,h11,o9,c12,o13,h12", remarks);
    for (int ply = 6; ply <= 11; ply++) {
        assert_false(remarks[ply].missed);
        assert_int_equal(remarks[ply].black_percent, 100);
    }
    assert_in_range(remarks[0].black_percent, 1, 99);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_move_that_lost_is_named),
        cmocka_unit_test(a_win_that_was_let_go_is_shown_with_its_line),
        cmocka_unit_test(another_way_to_win_is_no_miss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

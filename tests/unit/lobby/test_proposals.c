#include "tests/support/test.h"
#include "tests/unit/lobby/table.h"

TEST(a_draw_needs_everyone)
{
    struct table table;
    table_start(&table, "players=3");
    assert_string_equal(table_do(&table, asking(BOB, PROPOSAL_DRAW)), "ASKED 7 seat=2 what=draw\n");
    assert_string_equal(table_do(&table, asking(BOB, PROPOSAL_DRAW)), "");
    assert_lacks(table_do(&table, asking(ANN, PROPOSAL_DRAW)), "END");
    assert_contains(table_snapshot(&table), "ASKED 7 seat=2 what=draw\nASKED 7 seat=1 what=draw\n");
    assert_contains(table_do(&table, asking(CAT, PROPOSAL_DRAW)),
                    "END 7 winner=none reason=agreed");
    table_close(&table);
}

TEST(a_proposal_lapses_with_a_move_a_refusal_or_another_proposal)
{
    struct table table;
    table_start(&table, "");
    table_do(&table, asking(BOB, PROPOSAL_DRAW));
    table_play(&table, "h8");
    table_refuses(&table, simply(ANN, REQUEST_DECLINE), ERROR_ILLEGAL);
    assert_lacks(table_do(&table, asking(ANN, PROPOSAL_DRAW)), "END");
    assert_string_equal(table_do(&table, simply(BOB, REQUEST_DECLINE)),
                        "DECLINED 7 seat=2 what=draw\n");
    assert_lacks(table_do(&table, asking(BOB, PROPOSAL_DRAW)), "END");
    table_do(&table, asking(ANN, PROPOSAL_UNDO));
    assert_lacks(table_do(&table, asking(ANN, PROPOSAL_DRAW)), "END");
    table_close(&table);
}

TEST(an_undo_goes_back_to_the_first_askers_last_move)
{
    struct table table;
    table_start(&table, "players=3");
    table_refuses(&table, asking(ANN, PROPOSAL_UNDO), ERROR_ILLEGAL);
    table_play(&table, "a1 a2 a3 b1");
    table_do(&table, asking(BOB, PROPOSAL_UNDO));
    table_do(&table, asking(ANN, PROPOSAL_UNDO));
    assert_contains(table_do(&table, asking(CAT, PROPOSAL_UNDO)),
                    "UNDO 7 ply=1\nTURN 7 turn=6 ply=1 seat=2 do=move\n");
    table_close(&table);
}

TEST(an_ai_gives_back_its_reply_too)
{
    struct table table;
    table_open(&table, "first=1");
    table_do(&table, joining(ANN));
    table_do(&table, adding_ai(4, NO_SEAT));
    table_play(&table, "h8 h9 i8 i9");
    assert_contains(table_do(&table, asking(ANN, PROPOSAL_UNDO)), "UNDO 7 ply=2\n");
    table_close(&table);
}

TEST(an_ais_answer_to_a_withdrawn_draw_offers_none)
{
    struct table table;
    table_open(&table, "first=1");
    table_do(&table, joining(ANN));
    table_do(&table, adding_ai(4, NO_SEAT));
    assert_lacks(table_do(&table, asking(ANN, PROPOSAL_DRAW)), "END");
    table_do(&table, simply(ANN, REQUEST_DECLINE));
    table_refuses(&table, (struct request){REQUEST_ASK, .seat = 2, .what = PROPOSAL_DRAW},
                  ERROR_STALE);
    table_close(&table);
}

TEST(an_undo_across_a_swap_gives_the_colours_back)
{
    struct table table;
    table_start(&table, "opening=swap");
    assert_contains(table_play(&table, "h8 h9 a1 swap"), "COLORS 7 colors=2,1\n");
    table_do(&table, asking(ANN, PROPOSAL_UNDO));
    assert_contains(table_do(&table, asking(BOB, PROPOSAL_UNDO)),
                    "UNDO 7 ply=2\nCOLORS 7 colors=1,2\nTURN 7 turn=6 ply=2 seat=1 do=move\n");
    assert_lacks(table_snapshot(&table), "CHOSE");
    table_close(&table);
}

TEST(an_undone_pass_no_longer_counts_towards_a_draw)
{
    struct table table;
    table_start(&table, "rule=renju");
    table_play(&table, "h8 a1 b5 pass");
    table_do(&table, asking(BOB, PROPOSAL_UNDO));
    table_do(&table, asking(ANN, PROPOSAL_UNDO));
    assert_lacks(table_play(&table, "pass"), "END");
    assert_contains(table_play(&table, "pass"), "END 7 winner=none reason=passes");
    table_close(&table);
}

TEST(an_undo_of_a_picked_fifth_asks_for_the_pick_again)
{
    struct table table;
    table_start(&table, "rule=renju opening=rif");
    assert_contains(table_play(&table, "h8 h9 i9 keep a1 +g7,j10 !g7"),
                    "CHOSE 7 seat=2 about=fifth option=g7\nMOVE 7 ply=5 seat=2 color=1 at=g7\n");
    table_do(&table, asking(BOB, PROPOSAL_UNDO));
    assert_contains(table_do(&table, asking(ANN, PROPOSAL_UNDO)),
                    "ply=4 seat=2 do=choose about=fifth options=g7,j10\n");
    table_close(&table);
}

TEST(a_rematch_swaps_colours_and_keeps_the_score)
{
    struct table table;
    table_start(&table, "size=3");
    table_refuses(&table, asking(ANN, PROPOSAL_REMATCH), ERROR_ILLEGAL);
    table_play(&table, "a1 b1 a2 b2 a3");
    table_do(&table, asking(BOB, PROPOSAL_REMATCH));
    assert_contains(table_do(&table, asking(ANN, PROPOSAL_REMATCH)),
                    "name=p1 symbol=X score=1\n"
                    "SEAT 7 seat=2 kind=human name=p2 symbol=O score=0\n"
                    "START 7 game=2 colors=2,1\n");
    table_do(&table, asking(BOB, PROPOSAL_DRAW));
    assert_contains(table_do(&table, asking(ANN, PROPOSAL_DRAW)), "symbol=X score=1.5\n");
    table_close(&table);
}

TEST(an_ai_can_be_changed_between_games_only)
{
    struct table table;
    table_open(&table, "first=1");
    table_do(&table, joining(ANN));
    table_do(&table, adding_ai(4, NO_SEAT));
    table_refuses(&table, adding_ai(2, 2), ERROR_FULL);
    table_do(&table, simply(ANN, REQUEST_RESIGN));
    table_refuses(&table, adding_ai(2, 1), ERROR_FULL);
    assert_string_equal(table_do(&table, adding_ai(2, 2)),
                        "SEAT 7 seat=2 kind=ai name=ai symbol=O level=2\n");
    assert_contains(table_do(&table, asking(ANN, PROPOSAL_REMATCH)), "level=2 score=1\nSTART");
    table_close(&table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_draw_needs_everyone),
        cmocka_unit_test(a_proposal_lapses_with_a_move_a_refusal_or_another_proposal),
        cmocka_unit_test(an_undo_goes_back_to_the_first_askers_last_move),
        cmocka_unit_test(an_ai_gives_back_its_reply_too),
        cmocka_unit_test(an_ais_answer_to_a_withdrawn_draw_offers_none),
        cmocka_unit_test(an_undo_across_a_swap_gives_the_colours_back),
        cmocka_unit_test(an_undone_pass_no_longer_counts_towards_a_draw),
        cmocka_unit_test(an_undo_of_a_picked_fifth_asks_for_the_pick_again),
        cmocka_unit_test(a_rematch_swaps_colours_and_keeps_the_score),
        cmocka_unit_test(an_ai_can_be_changed_between_games_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "tests/support/test.h"
#include "tests/unit/lobby/fixture.h"

TEST(a_draw_needs_everyone)
{
    struct fixture fixture;
    fixture_start(&fixture, "players=3");
    assert_string_equal(fixture_do(&fixture, asking(BOB, PROPOSAL_DRAW)),
                        "ASKED 7 seat=2 what=draw\n");
    assert_string_equal(fixture_do(&fixture, asking(BOB, PROPOSAL_DRAW)), "");
    assert_lacks(fixture_do(&fixture, asking(ANN, PROPOSAL_DRAW)), "END");
    assert_contains(fixture_snapshot(&fixture),
                    "ASKED 7 seat=2 what=draw\nASKED 7 seat=1 what=draw\n");
    assert_contains(fixture_do(&fixture, asking(CAT, PROPOSAL_DRAW)),
                    "END 7 winner=none reason=agreed");
    fixture_close(&fixture);
}

TEST(a_proposal_lapses_with_a_move_a_refusal_or_another_proposal)
{
    struct fixture fixture;
    fixture_start(&fixture, "");
    fixture_do(&fixture, asking(BOB, PROPOSAL_DRAW));
    fixture_play(&fixture, "h8");
    fixture_refuses(&fixture, simply(ANN, decide_decline), ERROR_ILLEGAL);
    assert_lacks(fixture_do(&fixture, asking(ANN, PROPOSAL_DRAW)), "END");
    assert_string_equal(fixture_do(&fixture, simply(BOB, decide_decline)),
                        "DECLINED 7 seat=2 what=draw\n");
    assert_lacks(fixture_do(&fixture, asking(BOB, PROPOSAL_DRAW)), "END");
    fixture_do(&fixture, asking(ANN, PROPOSAL_UNDO));
    assert_lacks(fixture_do(&fixture, asking(ANN, PROPOSAL_DRAW)), "END");
    fixture_close(&fixture);
}

TEST(an_undo_goes_back_to_the_first_askers_last_move)
{
    struct fixture fixture;
    fixture_start(&fixture, "players=3");
    fixture_refuses(&fixture, asking(ANN, PROPOSAL_UNDO), ERROR_ILLEGAL);
    fixture_play(&fixture, "a1 a2 a3 b1");
    fixture_do(&fixture, asking(BOB, PROPOSAL_UNDO));
    fixture_do(&fixture, asking(ANN, PROPOSAL_UNDO));
    assert_contains(fixture_do(&fixture, asking(CAT, PROPOSAL_UNDO)),
                    "UNDO 7 ply=1\nTURN 7 turn=6 ply=1 seat=2 do=move\n");
    fixture_close(&fixture);
}

TEST(an_ai_gives_back_its_reply_too)
{
    struct fixture fixture;
    fixture_open(&fixture, "first=1");
    fixture_do(&fixture, joining(ANN));
    fixture_do(&fixture, adding_ai(4, NO_SEAT));
    fixture_play(&fixture, "h8 h9 i8 i9");
    assert_contains(fixture_do(&fixture, asking(ANN, PROPOSAL_UNDO)), "UNDO 7 ply=2\n");
    fixture_close(&fixture);
}

TEST(an_ais_answer_to_a_withdrawn_draw_offers_none)
{
    struct fixture fixture;
    fixture_open(&fixture, "first=1");
    fixture_do(&fixture, joining(ANN));
    fixture_do(&fixture, adding_ai(4, NO_SEAT));
    assert_lacks(fixture_do(&fixture, asking(ANN, PROPOSAL_DRAW)), "END");
    fixture_do(&fixture, simply(ANN, decide_decline));
    fixture_refuses(&fixture, (struct lobby_request){decide_ask, .seat = 2, .what = PROPOSAL_DRAW},
                    ERROR_STALE);
    fixture_close(&fixture);
}

TEST(an_undo_across_a_swap_gives_the_colours_back)
{
    struct fixture fixture;
    fixture_start(&fixture, "opening=swap");
    assert_contains(fixture_play(&fixture, "h8 h9 a1 swap"), "COLORS 7 colors=2,1\n");
    fixture_do(&fixture, asking(ANN, PROPOSAL_UNDO));
    assert_contains(fixture_do(&fixture, asking(BOB, PROPOSAL_UNDO)),
                    "UNDO 7 ply=2\nCOLORS 7 colors=1,2\nTURN 7 turn=6 ply=2 seat=1 do=move\n");
    assert_lacks(fixture_snapshot(&fixture), "CHOSE");
    fixture_close(&fixture);
}

TEST(an_undone_pass_no_longer_counts_towards_a_draw)
{
    struct fixture fixture;
    fixture_start(&fixture, "rule=renju");
    fixture_play(&fixture, "h8 a1 b5 pass");
    fixture_do(&fixture, asking(BOB, PROPOSAL_UNDO));
    fixture_do(&fixture, asking(ANN, PROPOSAL_UNDO));
    assert_lacks(fixture_play(&fixture, "pass"), "END");
    assert_contains(fixture_play(&fixture, "pass"), "END 7 winner=none reason=passes");
    fixture_close(&fixture);
}

TEST(an_undo_of_a_picked_fifth_asks_for_the_pick_again)
{
    struct fixture fixture;
    fixture_start(&fixture, "rule=renju opening=rif");
    assert_contains(fixture_play(&fixture, "h8 h9 i9 keep a1 +g7,j10 !g7"),
                    "CHOSE 7 seat=2 about=fifth option=g7\nMOVE 7 ply=5 seat=2 color=1 at=g7\n");
    fixture_do(&fixture, asking(BOB, PROPOSAL_UNDO));
    assert_contains(fixture_do(&fixture, asking(ANN, PROPOSAL_UNDO)),
                    "ply=4 seat=2 do=choose about=fifth options=g7,j10\n");
    fixture_close(&fixture);
}

TEST(a_rematch_swaps_colours_and_keeps_the_score)
{
    struct fixture fixture;
    fixture_start(&fixture, "size=3");
    fixture_refuses(&fixture, asking(ANN, PROPOSAL_REMATCH), ERROR_ILLEGAL);
    fixture_play(&fixture, "a1 b1 a2 b2 a3");
    fixture_do(&fixture, asking(BOB, PROPOSAL_REMATCH));
    assert_contains(fixture_do(&fixture, asking(ANN, PROPOSAL_REMATCH)),
                    "name=p1 symbol=X score=1\n"
                    "SEAT 7 seat=2 kind=human name=p2 symbol=O score=0\n"
                    "START 7 game=2 colors=2,1\n");
    fixture_do(&fixture, asking(BOB, PROPOSAL_DRAW));
    assert_contains(fixture_do(&fixture, asking(ANN, PROPOSAL_DRAW)), "symbol=X score=1.5\n");
    fixture_close(&fixture);
}

TEST(an_ai_can_be_changed_between_games_only)
{
    struct fixture fixture;
    fixture_open(&fixture, "first=1");
    fixture_do(&fixture, joining(ANN));
    fixture_do(&fixture, adding_ai(4, NO_SEAT));
    fixture_refuses(&fixture, adding_ai(2, 2), ERROR_FULL);
    fixture_do(&fixture, simply(ANN, decide_resign));
    fixture_refuses(&fixture, adding_ai(2, 1), ERROR_FULL);
    assert_string_equal(fixture_do(&fixture, adding_ai(2, 2)),
                        "SEAT 7 seat=2 kind=ai name=ai symbol=O level=2\n");
    assert_contains(fixture_do(&fixture, asking(ANN, PROPOSAL_REMATCH)), "level=2 score=1\nSTART");
    fixture_close(&fixture);
}

TEST(a_seat_proposes_four_times_a_turn_and_may_always_agree)
{
    struct fixture fixture;
    fixture_start(&fixture, "");
    for (int turn = 0; turn < 2; turn++) {
        fixture_play(&fixture, turn ? "h9" : "h8");
        for (int i = 0; i < 4; i++) {
            fixture_do(&fixture, asking(ANN, i % 2 ? PROPOSAL_DRAW : PROPOSAL_UNDO));
            fixture_do(&fixture, simply(ANN, decide_decline));
        }
        fixture_refuses(&fixture, asking(ANN, PROPOSAL_DRAW), ERROR_LIMIT);
    }
    fixture_do(&fixture, asking(BOB, PROPOSAL_DRAW));
    assert_contains(fixture_do(&fixture, asking(ANN, PROPOSAL_DRAW)), "reason=agreed");
    fixture_close(&fixture);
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
        cmocka_unit_test(a_seat_proposes_four_times_a_turn_and_may_always_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

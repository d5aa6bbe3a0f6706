#include "server/lobby/drawing.h"
#include "tests/support/test.h"
#include "tests/unit/lobby/fixture.h"

TEST(the_game_starts_when_the_seats_are_full)
{
    struct fixture fixture;
    fixture_open(&fixture, "players=3 first=2");
    fixture_do(&fixture, joining(ANN));
    assert_string_equal(fixture_do(&fixture, joining(BOB)),
                        "SEAT 7 seat=2 kind=human name=p2 symbol=O\n");
    fixture_refuses(&fixture, acting(ANN, "h8"), ERROR_NOT_PLAYING);
    assert_string_equal(fixture_do(&fixture, adding_ai(3, NO_SEAT)),
                        "SEAT 7 seat=3 kind=ai name=ai symbol=# level=3\n"
                        "START 7 game=1 colors=2,3,1\n"
                        "TURN 7 turn=1 ply=0 seat=2 do=move\n");
    fixture_refuses(&fixture, joining(CAT), ERROR_FULL);
    fixture_close(&fixture);
}

TEST(luck_gives_every_seat_the_first_move)
{
    seat_set began = 0;
    for (uint32_t seed = 0; seed < 20; seed++) {
        struct fixture fixture;
        fixture_open(&fixture, "players=3");
        fixture.moment.seed = seed;
        for (int player = ANN; player <= CAT; player++)
            fixture_do(&fixture, joining(player));
        began |= seat_bit(lobby_seat_on_turn(&fixture.lobby));
        fixture_close(&fixture);
    }
    assert_int_equal(began, seat_bit(1) | seat_bit(2) | seat_bit(3));
}

TEST(a_symbol_that_clashes_is_replaced)
{
    struct fixture fixture;
    fixture_open(&fixture, "players=3");
    struct lobby_request ann = joining(ANN);
    struct lobby_request bob = joining(BOB);
    ann.occupant.symbol[0] = bob.occupant.symbol[0] = 'O';
    assert_contains(fixture_do(&fixture, ann), "symbol=O");
    assert_contains(fixture_do(&fixture, bob), "symbol=X");
    fixture_close(&fixture);
}

TEST(errors_come_in_the_order_of_the_protocol)
{
    struct fixture fixture;
    fixture_start(&fixture, "size=3");
    fixture_play(&fixture, "b2");
    struct lobby_request stale = acting(ANN, "z9");
    stale.turn = 1;
    fixture_refuses(&fixture, acting(CAT, "z9"), ERROR_NOT_SEATED);
    fixture_refuses(&fixture, stale, ERROR_STALE);
    fixture_refuses(&fixture, acting(ANN, "z9"), ERROR_NOT_YOUR_TURN);
    fixture_refuses(&fixture, acting(BOB, "z9"), ERROR_OFF_BOARD);
    fixture_refuses(&fixture, acting(BOB, "b2"), ERROR_OCCUPIED);
    fixture_refuses(&fixture, acting(BOB, "pass"), ERROR_ILLEGAL);
    fixture_refuses(&fixture, acting(BOB, "swap"), ERROR_ILLEGAL);
    fixture_close(&fixture);
}

TEST(only_the_creator_adds_an_ai_and_never_to_a_rated_game)
{
    struct fixture fixture;
    fixture_open(&fixture, "rated=yes");
    struct lobby_request by_bob = adding_ai(1, NO_SEAT);
    by_bob.player = BOB;
    fixture_refuses(&fixture, by_bob, ERROR_DENIED);
    fixture_refuses(&fixture, adding_ai(1, NO_SEAT), ERROR_DENIED);
    struct lobby_request by_guest = joining(BOB);
    by_guest.is_account = false;
    fixture_refuses(&fixture, by_guest, ERROR_DENIED);
    fixture_close(&fixture);
}

TEST(an_ai_takes_no_reserved_seat)
{
    struct fixture fixture;
    fixture_open(&fixture, "");
    fixture.lobby.reserved[1] = BOB;
    fixture_refuses(&fixture, adding_ai(1, 1), ERROR_DENIED);
    assert_contains(fixture_do(&fixture, adding_ai(1, NO_SEAT)), "seat=2 kind=ai");
    fixture_refuses(&fixture, adding_ai(1, NO_SEAT), ERROR_DENIED);
    assert_contains(fixture_do(&fixture, joining(BOB)), "START");
    fixture_close(&fixture);
}

TEST(one_keyboard_plays_several_seats_and_resigns_the_one_on_turn)
{
    struct fixture fixture;
    fixture_open(&fixture, "first=1");
    fixture_do(&fixture, joining(ANN));
    fixture_refuses(&fixture, joining(ANN), ERROR_DENIED);
    fixture_refuses(&fixture, joining_with(ANN, "P1"), ERROR_NAME_TAKEN);
    fixture_do(&fixture, joining_with(ANN, "bob"));
    fixture_do(&fixture, acting(ANN, "h8"));
    assert_string_equal(fixture_do(&fixture, simply(ANN, decide_resign)),
                        "END 7 winner=1 reason=resign\n");
    fixture_close(&fixture);
}

TEST(among_three_one_who_resigns_drops_out_and_the_last_one_wins)
{
    struct fixture fixture;
    fixture_start(&fixture, "players=3");
    fixture_play(&fixture, "h8");
    assert_string_equal(fixture_do(&fixture, simply(BOB, decide_resign)),
                        "SEAT 7 seat=2 kind=human name=p2 symbol=O out=yes\n"
                        "TURN 7 turn=3 ply=1 seat=3 do=move\n");
    fixture_refuses(&fixture, simply(BOB, decide_resign), ERROR_NOT_PLAYING);
    assert_contains(fixture_play(&fixture, "h9 h10"), "seat=3 do=move");
    assert_contains(fixture_do(&fixture, simply(ANN, decide_resign)),
                    "END 7 winner=3 reason=resign\n");
    fixture_close(&fixture);
}

TEST(dropping_out_of_turn_leaves_the_turn_as_it_is)
{
    struct fixture fixture;
    fixture_start(&fixture, "players=3");
    assert_lacks(fixture_do(&fixture, simply(CAT, decide_resign)), "TURN");
    assert_int_equal(fixture.lobby.turn, 1);
    fixture_close(&fixture);
}

TEST(leaving_resigns_and_frees_the_seat_for_a_new_game)
{
    struct fixture fixture;
    fixture_start(&fixture, "");
    assert_string_equal(fixture_do(&fixture, simply(ANN, decide_leave)),
                        "END 7 winner=2 reason=resign\nSEAT 7 seat=1 kind=empty\n");
    assert_int_equal(lobby_creator(&fixture.lobby), BOB);
    fixture_refuses(&fixture, simply(ANN, decide_leave), ERROR_NOT_SEATED);
    fixture_refuses(&fixture, asking(BOB, PROPOSAL_REMATCH), ERROR_ILLEGAL);
    assert_contains(fixture_do(&fixture, joining(CAT)), "START 7 game=2");
    fixture_close(&fixture);
}

TEST(a_game_carries_on_from_given_moves)
{
    struct fixture fixture;
    fixture_start(&fixture, "moves=h8,h9,i9");
    assert_contains(fixture.news.bytes, "MOVE 7 ply=3 seat=1 color=1 at=i9 named=Kagetsu\n"
                                        "TURN 7 turn=1 ply=3 seat=2 do=move\n");
    fixture_close(&fixture);
}

TEST(a_foul_is_listed_and_then_loses)
{
    struct fixture fixture;
    fixture_start(&fixture, "rule=renju opening=free");
    assert_contains(fixture_play(&fixture, "f8 a1 g8 a3 h6 a5 h7 a7"), "do=move fouls=h8\n");
    assert_contains(fixture_play(&fixture, "h8"), "END 7 winner=2 reason=foul foul=double-three\n");
    fixture_close(&fixture);
}

TEST(the_drawing_shows_the_last_move_and_what_to_type)
{
    struct fixture fixture;
    struct buffer drawing = {0};
    fixture_start(&fixture, "size=3");
    fixture_play(&fixture, "b2 c3");
    lobby_draw(&drawing, &fixture.lobby, 0);
    assert_string_equal(drawing.bytes, "   a b c\n"
                                       " 3 . .(O)\n"
                                       " 2 . X .\n"
                                       " 1 . . .\n"
                                       "Seat 1: X p1, black\n"
                                       "Seat 2: O p2, white\n"
                                       "p1 to move: MOVE 7 POINT\n");
    buffer_free(&drawing);
    fixture_close(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_game_starts_when_the_seats_are_full),
        cmocka_unit_test(luck_gives_every_seat_the_first_move),
        cmocka_unit_test(a_symbol_that_clashes_is_replaced),
        cmocka_unit_test(errors_come_in_the_order_of_the_protocol),
        cmocka_unit_test(only_the_creator_adds_an_ai_and_never_to_a_rated_game),
        cmocka_unit_test(an_ai_takes_no_reserved_seat),
        cmocka_unit_test(one_keyboard_plays_several_seats_and_resigns_the_one_on_turn),
        cmocka_unit_test(among_three_one_who_resigns_drops_out_and_the_last_one_wins),
        cmocka_unit_test(dropping_out_of_turn_leaves_the_turn_as_it_is),
        cmocka_unit_test(leaving_resigns_and_frees_the_seat_for_a_new_game),
        cmocka_unit_test(a_game_carries_on_from_given_moves),
        cmocka_unit_test(a_foul_is_listed_and_then_loses),
        cmocka_unit_test(the_drawing_shows_the_last_move_and_what_to_type),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

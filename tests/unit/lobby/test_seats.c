#include "server/lobby/drawing.h"
#include "tests/support/test.h"
#include "tests/unit/lobby/table.h"

TEST(the_game_starts_when_the_seats_are_full)
{
    struct table table;
    table_open(&table, "players=3 first=2");
    table_do(&table, joining(ANN));
    assert_string_equal(table_do(&table, joining(BOB)),
                        "SEAT 7 seat=2 kind=human name=p2 symbol=O\n");
    table_refuses(&table, acting(ANN, "h8"), ERROR_NOT_PLAYING);
    assert_string_equal(table_do(&table, adding_ai(3, NO_SEAT)),
                        "SEAT 7 seat=3 kind=ai name=ai symbol=# level=3\n"
                        "START 7 game=1 colors=2,3,1\n"
                        "TURN 7 turn=1 ply=0 seat=2 do=move\n");
    table_refuses(&table, joining(CAT), ERROR_FULL);
    table_close(&table);
}

TEST(luck_gives_every_seat_the_first_move)
{
    seat_set began = 0;
    for (uint32_t luck = 0; luck < 20; luck++) {
        struct table table;
        table_open(&table, "players=3");
        table.moment.luck = luck;
        for (int player = ANN; player <= CAT; player++)
            table_do(&table, joining(player));
        began |= seat_bit(lobby_seat_on_turn(&table.lobby));
        table_close(&table);
    }
    assert_int_equal(began, seat_bit(1) | seat_bit(2) | seat_bit(3));
}

TEST(a_symbol_that_clashes_is_replaced)
{
    struct table table;
    table_open(&table, "players=3");
    struct request ann = joining(ANN);
    struct request bob = joining(BOB);
    ann.occupant.symbol[0] = bob.occupant.symbol[0] = 'O';
    assert_contains(table_do(&table, ann), "symbol=O");
    assert_contains(table_do(&table, bob), "symbol=X");
    table_close(&table);
}

TEST(errors_come_in_the_order_of_the_protocol)
{
    struct table table;
    table_start(&table, "size=3");
    table_play(&table, "b2");
    struct request stale = acting(ANN, "z9");
    stale.turn = 1;
    table_refuses(&table, acting(CAT, "z9"), ERROR_NOT_SEATED);
    table_refuses(&table, stale, ERROR_STALE);
    table_refuses(&table, acting(ANN, "z9"), ERROR_NOT_YOUR_TURN);
    table_refuses(&table, acting(BOB, "z9"), ERROR_OFF_BOARD);
    table_refuses(&table, acting(BOB, "b2"), ERROR_OCCUPIED);
    table_refuses(&table, acting(BOB, "pass"), ERROR_ILLEGAL);
    table_refuses(&table, acting(BOB, "swap"), ERROR_ILLEGAL);
    table_close(&table);
}

TEST(only_the_creator_adds_an_ai_and_never_to_a_rated_game)
{
    struct table table;
    table_open(&table, "rated=yes");
    struct request by_bob = adding_ai(1, NO_SEAT);
    by_bob.player = BOB;
    table_refuses(&table, by_bob, ERROR_DENIED);
    table_refuses(&table, adding_ai(1, NO_SEAT), ERROR_DENIED);
    table_refuses(&table, joining(BOB), ERROR_DENIED);
    table_close(&table);
}

TEST(one_keyboard_plays_several_seats_and_resigns_the_one_on_turn)
{
    struct table table;
    table_open(&table, "first=1");
    table_do(&table, joining(ANN));
    table_refuses(&table, joining(ANN), ERROR_DENIED);
    table_refuses(&table, joining_with(ANN, "P1"), ERROR_NAME_TAKEN);
    table_do(&table, joining_with(ANN, "bob"));
    table_do(&table, acting(ANN, "h8"));
    assert_string_equal(table_do(&table, simply(ANN, REQUEST_RESIGN)),
                        "END 7 winner=1 reason=resign\n");
    table_close(&table);
}

TEST(among_three_one_who_resigns_drops_out_and_the_last_one_wins)
{
    struct table table;
    table_start(&table, "players=3");
    table_play(&table, "h8");
    assert_string_equal(table_do(&table, simply(BOB, REQUEST_RESIGN)),
                        "SEAT 7 seat=2 kind=human name=p2 symbol=O out=yes\n"
                        "TURN 7 turn=3 ply=1 seat=3 do=move\n");
    table_refuses(&table, simply(BOB, REQUEST_RESIGN), ERROR_NOT_PLAYING);
    assert_contains(table_play(&table, "h9 h10"), "seat=3 do=move");
    assert_contains(table_do(&table, simply(ANN, REQUEST_RESIGN)),
                    "END 7 winner=3 reason=resign\n");
    table_close(&table);
}

TEST(dropping_out_of_turn_leaves_the_turn_as_it_is)
{
    struct table table;
    table_start(&table, "players=3");
    assert_lacks(table_do(&table, simply(CAT, REQUEST_RESIGN)), "TURN");
    assert_int_equal(table.lobby.turn, 1);
    table_close(&table);
}

TEST(leaving_resigns_and_frees_the_seat_for_a_new_game)
{
    struct table table;
    table_start(&table, "");
    assert_string_equal(table_do(&table, simply(ANN, REQUEST_LEAVE)),
                        "END 7 winner=2 reason=resign\nSEAT 7 seat=1 kind=empty\n");
    assert_int_equal(table.lobby.creator, BOB);
    table_refuses(&table, simply(ANN, REQUEST_LEAVE), ERROR_NOT_SEATED);
    table_refuses(&table, asking(BOB, PROPOSAL_REMATCH), ERROR_ILLEGAL);
    assert_contains(table_do(&table, joining(CAT)), "START 7 game=2");
    table_close(&table);
}

TEST(a_game_carries_on_from_given_moves)
{
    struct table table;
    table_start(&table, "moves=h8,h9,i9");
    assert_contains(table.news.bytes, "MOVE 7 ply=3 seat=1 color=1 at=i9 named=Kagetsu\n"
                                      "TURN 7 turn=1 ply=3 seat=2 do=move\n");
    table_close(&table);
}

TEST(a_foul_is_listed_and_then_loses)
{
    struct table table;
    table_start(&table, "rule=renju opening=free");
    assert_contains(table_play(&table, "f8 a1 g8 a3 h6 a5 h7 a7"), "do=move fouls=h8\n");
    assert_contains(table_play(&table, "h8"), "END 7 winner=2 reason=foul foul=double-three\n");
    table_close(&table);
}

TEST(the_drawing_shows_the_last_move_and_what_to_type)
{
    struct table table;
    struct buffer drawing = {0};
    table_start(&table, "size=3");
    table_play(&table, "b2 c3");
    lobby_draw(&drawing, &table.lobby, 0);
    assert_string_equal(drawing.bytes, "   a b c\n"
                                       " 3 . .(O)\n"
                                       " 2 . X .\n"
                                       " 1 . . .\n"
                                       "Seat 1: X p1, black\n"
                                       "Seat 2: O p2, white\n"
                                       "p1 to move: MOVE 7 POINT\n");
    buffer_free(&drawing);
    table_close(&table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_game_starts_when_the_seats_are_full),
        cmocka_unit_test(luck_gives_every_seat_the_first_move),
        cmocka_unit_test(a_symbol_that_clashes_is_replaced),
        cmocka_unit_test(errors_come_in_the_order_of_the_protocol),
        cmocka_unit_test(only_the_creator_adds_an_ai_and_never_to_a_rated_game),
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

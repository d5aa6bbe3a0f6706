/* The formats that are lists of moves: typed, pos, PlayOK, psq, links and offsets. */
#include "common/base/memory.h"
#include "tests/support/test.h"
#include "tests/unit/record/records.h"

TEST(moves_are_read_however_they_are_typed)
{
    const char *const files[] = {
        "h8i9j10",
        "H8 I9 J10",
        "h8,i9, j10",
        "1. h8 i9 2. j10",
        "1.h8 2.i9 3.j10 *",
        "h8\ni9\n\nj10\n",
        "1) h8 i9\n2) j10",
        "h8-i9-j10",
        "Moves: h8 i9 j10",
        "\"h8\";\"i9\"\tj10",
        "ｈ８，ｉ９、ｊ１０",
        "R2D2 vs C3PO\nh8 i9\nj10",
        "# opening\nh8 i9 j10 # so far",
        "Round 3\n=======\n1 h8 i9\n2 j10",
        "B: h8\nW: i9\nB: j10",
        "Black: h8, White: i9, Black: j10",
        "黑H8 白I9 黑J10",
        "1、H8 2、I9 3、J10。",
        "第1手 黑 H8\n第2手 白 I9\n第3手 黑 J10",
        "h8_i9_j10",
        "“h8 i9 j10”",
        "1. h8 i9! 2. j10?!",
    };
    for (int i = 0; i < COUNT_OF(files); i++)
        assert_contains(summary(files[i]), "h8 i9 j10");
}

TEST(a_slip_is_never_passed_over)
{
    assert_string_equal(summary("h8 i9\nj k11"),
                        "error: line 2: move 3: a move looks like h8, not \"j\"");
    assert_contains(summary("8h i9 j10\nk11"), "move 1: a move looks like h8, not \"8h\"");
    assert_contains(summary("h8 8 9"), "move 2");
    assert_contains(summary("h8\nh8"), "move 2: h8 already has a stone");
    assert_contains(summary("h8 p1"), "p1 is off the 15x15 board; if it was larger, give --size");
    assert_contains(summary("h8 h9 i8 i9 j8 j9 k8 k9 l8 l9"), "move 10: l9 comes after the game");
    assert_contains(summary("h8 \x1b[2J"), "not \"?\"");
}

TEST(pos_has_one_game_a_line)
{
    assert_string_equal(summary("h8i9\nh8h8\n\nnonsense\na1b2\nc3\n"),
                        "h8 i9 | error: line 2: move 2: h8 already has a stone | "
                        "error: line 4: move 1: a move looks like h8, not \"nonsense\" | "
                        "a1 b2 | c3");
}

TEST(typed_games_part_where_the_numbers_or_the_first_move_start_again)
{
    assert_string_equal(summary("1. h8 i9\n1. a1 b2"), "h8 i9 | a1 b2");
    assert_string_equal(summary("h8 i9 j10\nh8 h9 h10"), "h8 i9 j10 | h8 h9 h10");
    assert_string_equal(summary("h8 0-1\ni9"), "result=white h8 | i9");
    assert_string_equal(summary("Game 1: h8 i9\nGame 2: a1"), "h8 i9 | a1");
}

TEST(the_options_say_what_typed_moves_cannot)
{
    const struct record_options options = {.width = 30, .height = 4, .k = 3, .players = 3};
    assert_string_equal(summary_of("ad4a1", 5, &options), "size=30x4 k=3 players=3 ad4 a1");
}

TEST(playok_marks_swaps_and_names_seats)
{
    assert_string_equal(
        summary("[Black \"ann\"]\n[White \"b\"b\"]\n[Date \"2026.06.22\"]\n[GameType \"61,13\"]\n\n"
                "1. h8 h6 2. j8 black 3. g6 1-0\n\n"
                "[Black \"ann\"]\n1. h8 h6 2. j8 white 3. -- g6 1/2-1/2\n"
                "[Black \"ann\"] [Result \"0-1\"] 1. h8 h6 2. j8 a1 3. a2 white 4. g6"),
        "rule=standard size=13 opening=swap2 date=2026-06-22 black=b\"b white=ann result=white "
        "h8 h6 j8 swap g6 | "
        "rule=standard opening=swap2 black=ann result=draw h8 h6 j8 keep g6 | "
        "rule=standard opening=swap2 white=ann result=black h8 h6 j8 extend a1 a2 swap g6");
    assert_contains(summary("[Black \"a\"] 1. h8 white"), "after move 3 or 5");
}

TEST(psq_counts_from_the_top_left_and_its_league_hints_at_the_rule)
{
    const char *file = "Piskvorky 20x10, 11:11, 0\n1,1,0\n20,10,35\nA.zip\nB.zip\n-1\n2,Renju\n";
    const struct record_options caro = {.has_rule = true, .rule = RULE_CARO, .width = 9};
    assert_string_equal(summary(file), "rule=renju size=20x10 black=A.zip white=B.zip a10 t1");
    assert_contains(summary_of(file, strlen(file), &caro), "rule=caro size=20x10");
    assert_string_equal(summary("Piskvorky 15x15\n8,8,0\nrenju.exe\ncaro.exe\n0\nPiskvorky 9x9\n"),
                        "black=renju.exe white=caro.exe h8 | size=9");
}

TEST(a_bad_psq_line_is_named)
{
    assert_string_equal(summary("Piskvorky 15x15, 1:1, 0\n8,8,0\n0,0,5\n-1"),
                        "error: line 3: move 2: 0,0 is off the 15x15 board");
    assert_contains(summary("Piskvorky 15x15, 1:1, 0\n8,8,0\n9,x,5\n7,7,0\n-1"),
                    "line 3: a move looks like 8,8,0, not \"9,x,5\"");
    assert_contains(summary("Piskvorky 200x200, 1:1, 0\n"), "3 to 100");
}

TEST(a_name_in_psq_cannot_become_a_move)
{
    assert_string_equal(summary(converted("fiveline/1 black=1%2C1%2C0 h8", RECORD_PSQ)),
                        "black=1%2C1%2C0 h8");
}

TEST(pos_and_psq_say_what_they_cannot_hold)
{
    assert_contains(converted("h8 i9 j10 pass", RECORD_POS), "move 4 is a pass");
    assert_contains(converted("h8 i9 j10 pass", RECORD_PSQ), "move 4 is a pass");
    assert_contains(converted("fiveline/1 players=3 h8", RECORD_POS), "3 players");
    assert_contains(converted("fiveline/1 k=4 h8", RECORD_PSQ), "4 in a row");
}

TEST(a_colour_before_a_move_is_checked)
{
    assert_contains(summary("B: h8\nB: i9"), "move 2: black plays i9, but it is white's turn");
}

TEST(lines_that_cannot_be_one_game_are_one_each)
{
    assert_string_equal(summary("h8 i9 j10\ng7 h8 i7"), "h8 i9 j10 | g7 h8 i7");
    assert_string_equal(summary("a1 b1 a2 b2 a3 b3 a4 b4 a5\nh8 o1 i8"),
                        "result=black reason=line a1 b1 a2 b2 a3 b3 a4 b4 a5 | h8 o1 i8");
    assert_contains(summary("1. h8 i9 2. j10 g7\n3. f6 h8 4. h7 i8"), "h8 already has a stone");
}

TEST(lines_that_could_be_one_game_or_several_get_a_note)
{
    const char *file = "h8 i9 j10 g7\nf6 g6 h7 i8\n";
    const struct record_options apart = {.is_each_line = true};
    assert_string_equal(summary(file), "h8 i9 j10 g7 f6 g6 h7 i8");
    assert_contains(notes(file), "each could be a game of its own, and --each-line reads them so");
    assert_string_equal(summary_of(file, strlen(file), &apart), "h8 i9 j10 g7 | f6 g6 h7 i8");
    assert_string_equal(notes("1. h8 i9 2. j10 g7\n3. f6 g6 4. h7 i8"), "");
}

TEST(playok_writes_renju_with_a_slot_for_each_seat)
{
    assert_string_equal(
        summary("[Black \"ann\"]\n[White \"bob\"]\n\n1. h8 -- 2. h9 -- 3. j10 white "
                "4. -- i9 5. g7 -- 6. g8 g8 7. -- g9 8. f9 0-1"),
        "rule=renju opening=rif black=ann white=bob result=white "
        "h8 h9 j10 keep i9 offer=g7,g8 pick=g8 g9 f9");
}

TEST(a_link_is_read_from_its_own_text)
{
    assert_string_equal(summary("See https://www.gomocalc.com/#/h8i9j10"), "h8 i9 j10");
    assert_string_equal(summary("https://www.playok.com/p/?g=gm+h8i9j10#2"),
                        "rule=standard h8 i9 j10");
    assert_string_equal(summary("https://renju-note.com/#g:H8I9J10,c:3"), "rule=renju h8 i9 j10");
    assert_string_equal(summary("https://renju-note.com/#g:H8I9,b:A1,w:A2,c:1"),
                        "fiveline/2 rule=renju add-black=a1 add-white=a2 turn=black "
                        "h8 start=here i9");
    assert_contains(summary("https://www.playok.com/p/?g=gm123"), "holds only the game's id");
}

TEST(gomocups_openings_count_from_the_centre)
{
    const struct record_options twenty = {.width = 20};
    assert_string_equal(summary("Openings\r\n0,0, 1,-1, 2,-2\r\n-7,7\r\n"), "h8 i9 j10 | a1");
    assert_string_equal(summary_of("0,0, 9,9", strlen("0,0, 9,9"), &twenty), "size=20 k10 t1");
    assert_string_equal(summary("```\n0,0, 1,1\n,,,\n```"), "h8 i7");
    assert_contains(summary("oops,0, 1,1, 2,2\n0,0, 1,1"), "line 1: move 1: an offset looks like");
    assert_contains(notes("7,7\n6,6"), "from the centre");
    assert_contains(summary("0,0, 9,9"), "if it was larger, give --size");
}

TEST(psq_says_who_began_who_is_a_person_and_who_won)
{
    assert_string_equal(summary("Piskvorky 20x20, 11:11, 1\n10,10,0\nalpha.exe\nbeta.exe\n-1\n"),
                        "size=20 black=beta.exe white=alpha.exe j11");
    assert_string_equal(converted("fiveline/1 black=ann white=b.exe result=white h8", RECORD_PSQ),
                        "Piskvorky 15x15, 0:11, 0\r\n8,8,0\r\nhomo-ann\r\nb.exe\r\n-1\r\n"
                        "2,Freestyle\r\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_are_read_however_they_are_typed),
        cmocka_unit_test(a_slip_is_never_passed_over),
        cmocka_unit_test(pos_has_one_game_a_line),
        cmocka_unit_test(typed_games_part_where_the_numbers_or_the_first_move_start_again),
        cmocka_unit_test(the_options_say_what_typed_moves_cannot),
        cmocka_unit_test(playok_marks_swaps_and_names_seats),
        cmocka_unit_test(psq_counts_from_the_top_left_and_its_league_hints_at_the_rule),
        cmocka_unit_test(a_bad_psq_line_is_named),
        cmocka_unit_test(a_name_in_psq_cannot_become_a_move),
        cmocka_unit_test(pos_and_psq_say_what_they_cannot_hold),
        cmocka_unit_test(a_colour_before_a_move_is_checked),
        cmocka_unit_test(lines_that_cannot_be_one_game_are_one_each),
        cmocka_unit_test(lines_that_could_be_one_game_or_several_get_a_note),
        cmocka_unit_test(playok_writes_renju_with_a_slot_for_each_seat),
        cmocka_unit_test(a_link_is_read_from_its_own_text),
        cmocka_unit_test(gomocups_openings_count_from_the_centre),
        cmocka_unit_test(psq_says_who_began_who_is_a_person_and_who_won),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

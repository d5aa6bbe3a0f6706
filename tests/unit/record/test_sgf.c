#include "tests/support/test.h"
#include "tests/unit/record/records.h"

TEST(aa_is_the_top_left)
{
    assert_string_equal(summary("(;GM[4]SZ[15];B[aa];W[ig])"), "a15 i9");
    assert_string_equal(summary("(;B[aa];W[Cb]SZ[30:4])"), "size=30x4 a4 ac3");
}

TEST(an_odd_property_does_not_stop_the_load)
{
    assert_string_equal(summary("(;GM[4]SZ[15]PL[X]C[黑先];B[hh])"), "{黑先} h8");
    assert_string_equal(summary("(;5A[gg][hh]LONGKEYB[aa];;Black[hh]White [ig];)---"), "h8 i9");
}

TEST(a_bad_coordinate_names_its_move)
{
    assert_string_equal(summary("(;SZ[15];B[hh];W[dundefined])"),
                        "error: line 1: move 2: a point is two letters, not \"dundefined\"");
    assert_contains(summary("(;B[hh]\n;W[pa])"), "line 2: move 2: [pa] is off the 15x15 board");
    assert_contains(summary("(;B[hh];B[ig])"), "move 2: black plays i9, but it is white's turn");
    assert_contains(summary("(;B[hh];Wig;B[aa])"), "\"Wig\" is not followed by a value");
}

TEST(the_first_variation_is_the_game_at_any_depth)
{
    assert_string_equal(summary("(;B[hh](;W[ig](;B[aa])(;B[hh]))(;W[oops]C[)]))"),
                        "fiveline/2 h8 i9 a15 (h8)");
    assert_contains(notes("(;B[hh](;W[ig])(;W[oops]))"), "the rest of a variation is left out");
    enum { DEPTH = 100000 };
    struct buffer deep = {0};
    for (int i = 0; i < 2 * DEPTH; i++)
        buffer_add(&deep, i == DEPTH - 1 ? "(;B[hh]" : i < DEPTH ? "(;" : ")");
    assert_string_equal(summary(deep.bytes), "h8");
    buffer_free(&deep);
}

TEST(a_bad_game_leaves_the_others)
{
    assert_string_equal(summary("(;B[hh])(;GM[3];B[aa])\n(;GM[4];B[hh](;GM[4];B[ig])(;C[x"),
                        "h8 | error: line 1: GM[3] is another game; five in a row is GM[4] | "
                        "error: line 2: the game is cut short: it is not closed with ) | i9 | "
                        "error: line 2: a value is not closed with ]");
}

TEST(a_pass_is_empty_or_tt_on_a_board_below_20)
{
    assert_string_equal(summary("(;SZ[19];B[];W[aa];B[tt])"), "size=19 pass a19 pass");
    assert_string_equal(summary("(;SZ[20];B[tt])"), "size=20 t1");
}

TEST(a_diagram_sets_the_stones_and_the_turn)
{
    assert_string_equal(summary("(;AB[hh][ig]AW[aa])"), "add-black=h8,i9 add-white=a15 turn=white");
    assert_string_equal(summary("(;PL[B]AB[aa:bb];AE[ab]AW[bb];B[hh])"),
                        "add-black=a15,b15 add-white=b14 turn=black h8");
    assert_string_equal(summary("(;W[hh];B[ig])"), "turn=white h8 i9");
    assert_contains(summary("(;AW[aa:ae])"), "result=white reason=line");
    assert_contains(summary("(;B[hh];AB[aa])"), "edited after move 1");
}

TEST(a_diagram_becomes_moves_only_if_it_can_be_played)
{
    assert_string_equal(converted("(;AB[hh][ig]AW[aa];W[bb])", RECORD_POS), "h8a15i9b14\n");
    assert_string_equal(
        converted("(;RU[Renju]AB[fh][gh][hj][hi][hh][oo]AW[aa][ac][ae][ag][eh])", RECORD_POS),
        "f8a15g8a13h6a11h7a9o1e8h8\n");
    assert_contains(converted("(;AB[hh][ig][aa])", RECORD_POS), "cannot be reached");
    assert_contains(converted("(;AB[hh]AW[aa]PL[W])", RECORD_PSQ), "cannot be reached");
    assert_contains(converted("(;AB[hh]AW[aa]PL[W])", RECORD_SGF), "AB[hh]AW[aa]PL[W]");
}

TEST(the_rule_is_a_name_a_number_or_an_openings_hint)
{
    const struct record_options caro = {.has_rule = true, .rule = RULE_CARO, .width = 9};
    assert_string_equal(summary("(;RU[4])(;RU[1])(;RU[9])(;RU[Soosyrv-8])(;RU[Japanese];B[hh])"),
                        "rule=renju | rule=standard | rule=caro5 | rule=renju | h8");
    assert_string_equal(
        summary("(;RU[8])(;RU[2])(;RU[5])(;RU[13])(;RU[Caro])(;RU[Caro5])"),
        "rule=caro | rule=renju | rule=renju | rule=caro5 | rule=caro | rule=caro5");
    const char *file = "(;RU[Renju]SZ[11])(;RU[Swap2])";
    assert_string_equal(summary_of(file, strlen(file), &caro),
                        "rule=renju size=11 | rule=caro size=9");
}

TEST(a_result_that_the_board_does_not_show_is_a_claim)
{
    assert_string_equal(summary("(;RE[W+R])(;RE[B+])(;RE[0])(;RE[Void])(;RE[?]DT[2024年4月5日])"),
                        "result=white reason=resign | result=black | result=draw | "
                        "result=none reason=aborted | date=2024-04-05");
}

TEST(a_gbk_character_may_end_in_a_bracket_or_a_backslash)
{
    assert_string_equal(summary("(;CA[UTF-8]PB[\xba\xda\x81\x5c]PW[\xb0\xd7\x81\x5d];B[hh])"),
                        "black=黑乗 white=白乚 h8");
    assert_string_equal(summary("(;CA[gbk]C[\x81\x5d(x)];B[hh])"), "{乚(x)} h8");
}

TEST(text_is_read_in_the_encoding_that_it_really_has)
{
    assert_string_equal(summary("(;PB[Jos\xe9]PW[M\xfcller];B[hh])"), "black=José white=Müller h8");
    assert_string_equal(summary("(;PB[ a\xa0z ]C[\xa0])"), "black=a%20z");
    assert_string_equal(summary("(;CA[gb2312]PB[黑])"), "black=黑");
    assert_string_equal(summary("(;CA[windows-1251]PB[\xdf\xed])"), "black=Ян");
}

TEST(each_game_is_read_in_the_encoding_that_it_names)
{
    assert_string_equal(summary("(;CA[ISO-8859-5]PB[\xcf\xdd])(;CA[ISO-8859-15]PB[\xa6mit])"),
                        "black=Ян | black=Šmit");
    assert_string_equal(summary("(;CA[klingon]PB[Jos\xe9])(;CA[UTF-16]PB[\xe9];B[hh])"),
                        "black=José | black=é h8");
}

TEST(a_backslash_escapes_in_shift_jis_too)
{
    const char *file = "(;CA[Shift_JIS]PB[\x95\x5c[a\\]b];B[hh])";
    assert_string_equal(summary(file), "black=表[a]b h8");
    assert_string_equal(
        summary_of(file, strlen(file), &(struct record_options){.encoding = "sjis"}),
        "black=表[a]b h8");
}

TEST(brackets_and_backslashes_are_escaped)
{
    const char *file = "(;PB[a\\];W[aa\\\\]C[one\\\ntwo\nthree];B[hh]C[x])";
    assert_string_equal(summary(file), "black=a];W[aa\\ {onetwo three} h8 {x}");
    assert_contains(converted(file, RECORD_SGF), "PB[a\\];W[aa\\\\]C[onetwo\nthree]\n;B[hh]C[x])");
}

TEST(sgf_says_what_it_cannot_hold)
{
    assert_contains(converted("fiveline/1 players=3", RECORD_SGF), "it has 3 players");
    assert_contains(converted("fiveline/1 size=53", RECORD_SGF), "more than 52 points");
    assert_contains(converted("fiveline/1 k=4", RECORD_SGF), "4 in a row");
}

TEST(variations_comments_and_marks_are_kept)
{
    const char *file = "(;B[hh]LB[ig:a\\:b]TR[hh](;W[ig])(;W[hg]C[better]CR[aa:ab]))";
    assert_string_equal(summary(file), "fiveline/2 h8 triangle=h8 label=i9:a:b i9 "
                                       "(h9 {better} circle=a14 circle=a15)");
    assert_contains(converted(file, RECORD_SGF),
                    ";B[hh]TR[hh]LB[ig:a\\:b]\n(;W[ig])\n(;W[hg]C[better]CR[ab][aa]))");
}

TEST(a_result_may_be_a_score_or_a_sentence)
{
    assert_string_equal(summary("(;RE[0:1])(;RE[白胜])(;RE[黑胜])(;RE[和棋])(;RE[White resigned])"),
                        "result=white | result=white | result=black | result=draw | result=black");
    assert_contains(notes("(;RE[adjourned])"), "the result \"adjourned\" is not understood");
}

TEST(a_name_may_have_brackets_without_escapes)
{
    assert_string_equal(summary("(;PW[[club]乙01]PB[[club]甲]SZ[15];B[hh];W[ig])"),
                        "black=[club]甲 white=[club]乙01 h8 i9");
    assert_string_equal(summary("(;PW[a[b]PB[c];B[hh])"), "black=c white=a[b h8");
}

TEST(a_tree_past_the_limit_of_nesting_is_refused)
{
    struct buffer deep = {0};
    for (int i = 0; i <= RECORD_MAX_NESTING; i++)
        buffer_add(&deep, "(;");
    assert_contains(summary(deep.bytes), "at most 1000000 variations within one another");
    buffer_free(&deep);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(aa_is_the_top_left),
        cmocka_unit_test(an_odd_property_does_not_stop_the_load),
        cmocka_unit_test(a_bad_coordinate_names_its_move),
        cmocka_unit_test(the_first_variation_is_the_game_at_any_depth),
        cmocka_unit_test(a_bad_game_leaves_the_others),
        cmocka_unit_test(a_pass_is_empty_or_tt_on_a_board_below_20),
        cmocka_unit_test(a_diagram_sets_the_stones_and_the_turn),
        cmocka_unit_test(a_diagram_becomes_moves_only_if_it_can_be_played),
        cmocka_unit_test(the_rule_is_a_name_a_number_or_an_openings_hint),
        cmocka_unit_test(a_result_that_the_board_does_not_show_is_a_claim),
        cmocka_unit_test(a_gbk_character_may_end_in_a_bracket_or_a_backslash),
        cmocka_unit_test(text_is_read_in_the_encoding_that_it_really_has),
        cmocka_unit_test(each_game_is_read_in_the_encoding_that_it_names),
        cmocka_unit_test(a_backslash_escapes_in_shift_jis_too),
        cmocka_unit_test(brackets_and_backslashes_are_escaped),
        cmocka_unit_test(sgf_says_what_it_cannot_hold),
        cmocka_unit_test(variations_comments_and_marks_are_kept),
        cmocka_unit_test(a_result_may_be_a_score_or_a_sentence),
        cmocka_unit_test(a_name_may_have_brackets_without_escapes),
        cmocka_unit_test(a_tree_past_the_limit_of_nesting_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

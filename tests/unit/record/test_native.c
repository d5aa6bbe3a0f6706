/* Our own format. These records are stored for good, so a case here must never need changing. */
#include "common/base/memory.h"
#include "tests/support/test.h"
#include "tests/unit/game/games.h"
#include "tests/unit/record/records.h"

static const char SOOSYRV[] = "fiveline/1 rule=renju size=15 opening=soosyrv8 clock=5+3 rated=yes\n"
                              "date=2026-12-25\n"
                              "black=bob white=ann symbols=O,%2C result=black reason=time\n"
                              "h8 h9 j10 swap i9 count=2 keep offer=g7,g8 pick=g8 g9 pass\n";

TEST(a_game_is_written_with_its_players_by_their_last_colours)
{
    struct game game = {0};
    struct record record;
    struct buffer text = {0};
    start_game(&game, "rule=renju opening=soosyrv8");
    play(&game, "h8 h9 j10 swap i9 2 keep +g7,g8 !g8 g9 pass");
    game.outcome = (struct outcome){.reason = END_TIME, .winner = 2};
    record_init(&record, &game);
    game_free(&game);
    record.clock = (struct time_control){300000, 3000};
    record.rated = true;
    record_set_player(&record, 1, "ann", ",");
    record_set_player(&record, 2, "bob", "O");
    record_set_date(&record, 1798200000);
    record_write_text(&text, &record);
    assert_string_equal(text.bytes, SOOSYRV);
    buffer_free(&text);
    record_free(&record);
}

TEST(it_survives_a_chat)
{
    assert_string_equal(converted("<ann> look: ```fiveline/1 rule=renju size=15 opening=soosyrv8 "
                                  "clock=5+3 rated=yes date=2026-12-25 black=bob\u00a0white=ann "
                                  "symbols=O,%2C result=black reason=time h8 h9 j10 swap i9 "
                                  "count=2 keep offer=g7,g8 pick=g8 g9 pass```",
                                  RECORD_TEXT),
                        SOOSYRV);
}

TEST(drop_outs_keep_their_place)
{
    const char *game = "k=3 players=4 color4=di result=color4 reason=resign "
                       "a1 b1 out=color3 d1 out=black b2 d2 out=white";
    struct buffer file = {0};
    buffer_printf(&file, "fiveline/1 %s", game);
    assert_string_equal(summary(file.bytes), game);
    buffer_add(&file, " a9");
    assert_contains(summary(file.bytes), "move 6: all the others have dropped out");
    buffer_free(&file);
}

TEST(the_board_outranks_the_result_in_the_file)
{
    assert_string_equal(summary("fiveline/1 size=3 result=white reason=resign a1 b1 a2 b2 a3"),
                        "size=3 k=3 result=black reason=line a1 b1 a2 b2 a3");
}

TEST(a_game_that_todays_rules_would_have_stopped_still_reads)
{
    const char *file = "fiveline/1 rule=renju result=black reason=resign\n"
                       "f8 a1 g8 a3 h6 a5 h7 a7 h8 a9";
    struct record record;
    struct problem problem;
    assert_true(record_read(file, strlen(file), NULL, &record, &problem));
    assert_int_equal(record.game.ply, 10);
    assert_string_equal(record_result_name(&record), "black");
    assert_string_equal(
        record.violation.text,
        "line 2: move 10: a9 comes after the game has ended (foul) under the renju rule: move 9 "
        "was a foul, double-three at h8");
    record_free(&record);
    assert_contains(summary("fiveline/1 result=white reason=foul foul=overline h8"),
                    "foul=overline");
}

TEST(names_and_comments_stay_text)
{
    const char *game = "black=Qi%20Guan white=%7Ba9%7D%2Cresult=draw%25 {fiveline/1 %7D a1,} h8";
    struct buffer file = {0};
    buffer_printf(&file, "fiveline/1 %s", game);
    assert_non_null(strstr(converted(file.bytes, RECORD_SGF), "PW[{a9},result=draw%]"));
    assert_string_equal(summary(converted(file.bytes, RECORD_SGF)), game);
    assert_string_equal(summary("fiveline/1 black=a%1B[2J%0Ab%00%FF"), "black=a?[2J%20b?"
                                                                       "?");
    buffer_free(&file);
}

TEST(a_bad_game_is_named_and_the_next_still_loads)
{
    assert_string_equal(summary("fiveline/1 h8\nh8\nfiveline/1 i9\nfiveline/1 a1 b"),
                        "error: line 2: move 2: h8 already has a stone | i9 | "
                        "error: line 4: move 2: a move looks like h8, not \"b\"");
    assert_contains(summary("fiveline/3 h8"), "newer fiveline");
    assert_contains(summary("fiveline/1 rul=renju"), ": rul");
    assert_contains(summary("fiveline/1 result=color3"), "result is a colour");
    assert_contains(summary("fiveline/1 h8 size=9"), "tags come before the moves");
    assert_contains(summary("fiveline/1 h8 {oh"), "not closed");
    assert_contains(summary("fiveline/1 size=9 j1"), "j1 is off the 9x9 board");
}

static void add_utf16(struct buffer *out, const char *ascii, bool big_endian)
{
    for (; *ascii; ascii++)
        buffer_add_bytes(out, &(char[]){0, *ascii, 0}[!big_endian], 2);
}

TEST(every_format_reads_the_same_however_it_was_saved)
{
    const char *const files[] = {
        "\xef\xbb\xbf"
        "Club night\r\n\r\nFIVELINE/1 SIZE=15\r\n\r\nH8 I9\r\n",
        "\xef\xbb\xbf"
        "Club night\r\n\r\n1. H8\r\n\r\nI9\r\n\x1a",
        "\xef\xbb\xbf"
        "Club night (2)\r\n\r\n(;sz[15]\r\n;b[HH];w[IG])\r\n",
        "\xef\xbb\xbf"
        "Club night\r\rPISKVORKY 15X15, 11:11, 0\r8,8,0\r\r9, 7, 0 \r-1\r",
    };
    for (int i = 0; i < COUNT_OF(files); i++) {
        assert_string_equal(summary(files[i]), "h8 i9");
        for (int form = 0; form < 4; form++) {
            struct buffer wide = {0};
            buffer_add(&wide, form == 0 ? "\xff\xfe" : form == 1 ? "\xfe\xff" : "");
            add_utf16(&wide, files[i] + 3, form % 2);
            assert_string_equal(summary_of(wide.bytes, wide.length, NULL), "h8 i9");
            buffer_free(&wide);
        }
    }
}

TEST(a_file_without_a_game_or_past_a_limit_says_so)
{
    assert_contains(summary(""), "there is no game here");
    assert_contains(summary("Shopping list\nmilk\n"), "there is no game here");
    char *huge = memory_alloc(RECORD_MAX_BYTES + 1, 1);
    assert_contains(summary_of(huge, RECORD_MAX_BYTES + 1, NULL), "at most 64 MiB");
    free(huge);
    struct buffer passes = {0};
    for (int i = 0; i <= RECORD_MAX_ACTIONS; i++)
        buffer_add(&passes, "pass ");
    assert_contains(summary(passes.bytes), "at most 30000 moves");
    buffer_free(&passes);
}

TEST(a_variation_replaces_the_action_before_it)
{
    const char *file = "fiveline/2 h8 i9 (h9 {direct%0Aopening} label=i10:A i10 (g10)) (a1) j10 "
                       "end (k11) (l12 start=here)";
    assert_string_equal(summary(file), file);
    assert_string_equal(converted(file, RECORD_POS), "h8i9j10\n");
    assert_contains(summary("fiveline/2 h8 (i9"), "a variation is not closed");
    assert_contains(summary("fiveline/2 h8 i9)"), "a ) without its (");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_is_written_with_its_players_by_their_last_colours),
        cmocka_unit_test(it_survives_a_chat),
        cmocka_unit_test(drop_outs_keep_their_place),
        cmocka_unit_test(the_board_outranks_the_result_in_the_file),
        cmocka_unit_test(a_game_that_todays_rules_would_have_stopped_still_reads),
        cmocka_unit_test(names_and_comments_stay_text),
        cmocka_unit_test(a_bad_game_is_named_and_the_next_still_loads),
        cmocka_unit_test(every_format_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_file_without_a_game_or_past_a_limit_says_so),
        cmocka_unit_test(a_variation_replaces_the_action_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

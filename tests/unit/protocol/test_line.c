#include <stdio.h>

#include "common/base/memory.h"
#include "common/protocol/line.h"
#include "common/protocol/points.h"
#include "common/text/text.h"
#include "tests/support/test.h"

static char bytes[512];
static struct line line;
static struct problem problem;

static bool parse(const char *text)
{
    snprintf(bytes, sizeof bytes, "%s", text);
    return line_parse(&line, bytes, strlen(bytes), &problem);
}

TEST(a_line_has_a_verb_words_keys_and_free_text)
{
    assert_true(parse("  say   7 Turn=3  h8 :a=b  :c "));
    assert_true(line_is(&line, "SAY"));
    assert_int_equal(line.word_count, 2);
    assert_string_equal(line.words[1], "h8");
    assert_null(line.words[2]);
    assert_string_equal(line_value(&line, "turn"), "3");
    assert_null(line_value(&line, "a"));
    assert_string_equal(line.text, "a=b  :c ");
}

TEST(a_value_may_be_empty_or_hold_a_colon_or_an_equals_sign)
{
    assert_true(parse("JOIN a= b=: c=="));
    assert_string_equal(line_value(&line, "a"), "");
    assert_string_equal(line_value(&line, "b"), ":");
    assert_string_equal(line_value(&line, "c"), "=");
    assert_null(line.text);
}

TEST(a_blank_line_has_no_verb)
{
    assert_true(parse("   "));
    assert_string_equal(line.verb, "");
}

TEST(unclean_text_is_refused)
{
    const char *const lines[] = {
        "SAY :\t",           "SAY :\x1b[2J",          "SAY :\x7f",         "SAY :\xc2\x9b",
        "SAY :\xff",         "SAY :\xc0\x80",         "SAY :\xed\xa0\x80", "SAY :\xe4\xba",
        "SAY :\xe2\x80\xa8", "SAY :\xf4\x90\x80\x80", "SAY :\xe2\x80\x8f",
    };
    for (int i = 0; i < COUNT_OF(lines); i++) {
        assert_false(parse(lines[i]));
        assert_int_equal(problem.code, ERROR_SYNTAX);
        assert_true(line_is(&line, "SAY"));
    }
    assert_non_null(text_fault("a\0b", 3));
    assert_true(parse("SAY :五子棋 é"));
}

TEST(cleaning_keeps_what_is_clean)
{
    struct buffer out = {0};
    text_add_cleaned(&out, "五\n\xff!", 6);
    assert_string_equal(out.bytes, "五?"
                                   "?!");
    assert_int_equal(text_count_characters(out.bytes), 4);
    assert_int_equal(text_width_cells(out.bytes), 5);
    buffer_free(&out);
}

TEST(too_many_words_or_keys_are_refused)
{
    assert_true(parse("V 1 2 3 4 5 6 7 8"));
    assert_false(parse("V 1 2 3 4 5 6 7 8 9"));
    assert_false(parse("V =1"));
    struct buffer keys = {0};
    buffer_add(&keys, "V");
    for (int i = 0; i <= LINE_MAX_FIELDS; i++) {
        assert_true(parse(keys.bytes));
        buffer_printf(&keys, " k%d=1", i);
    }
    assert_false(parse(keys.bytes));
    buffer_free(&keys);
}

TEST(an_unknown_or_repeated_key_is_named)
{
    assert_true(parse("V SIZE=3 siz=4"));
    assert_true(line_check_keys(&line, "siz size", &problem));
    assert_false(line_check_keys(&line, "size k", &problem));
    assert_contains(problem.text, ": siz");
    assert_true(parse("V k=3 K=4"));
    assert_false(line_check_keys(&line, "k", &problem));
    assert_contains(problem.text, "twice");
}

TEST(a_number_is_read_strictly_and_an_absent_one_is_left_alone)
{
    const char *const bad[] = {"V n=",  "V n=+1", "V n=1x",
                               "V n=0", "V n=10", "V n=18446744073709551617"};
    int number = 7;
    for (int i = 0; i < COUNT_OF(bad); i++) {
        assert_true(parse(bad[i]));
        assert_false(line_read_int(&line, "n", 1, 9, &number, &problem));
        assert_int_equal(problem.code, ERROR_BAD_OPTION);
    }
    assert_true(line_read_int(&line, "absent", 1, 9, &number, &problem));
    assert_int_equal(number, 7);
}

TEST(every_point_reads_back_from_its_name)
{
    for (int i = 0; i < MAX_POINTS; i++) {
        struct point at = point_at(i % MAX_SIDE, i / MAX_SIDE);
        struct point read;
        assert_true(point_parse(point_name(at).text, &read));
        assert_true(point_equal(read, at));
    }
    assert_string_equal(point_name(point_at(8, 0)).text, "i1");
    assert_string_equal(point_name(point_at(26, 9)).text, "aa10");
    assert_string_equal(point_name(point_at(99, 99)).text, "cv100");
}

TEST(a_list_of_points_is_read_whole_or_not_at_all)
{
    const char *const bad[] = {"h8,", ",h8", "h8,,i9", "h8i9",   "h",
                               "8",   "h-1", "abc1",   "h99999", "passed"};
    struct points points;
    for (int i = 0; i < COUNT_OF(bad); i++) {
        assert_false(points_parse(bad[i], &points, &problem));
        assert_int_equal(points.count, 0);
    }
    assert_true(points_parse("H8,PASS", &points, &problem));
    assert_true(point_equal(points.items[0], point_at(7, 7)) && point_is_pass(points.items[1]));
    points_free(&points);
}

TEST(a_number_is_written_as_printf_writes_it)
{
    static const int64_t NUMBERS[] = {0, 9, 10, -1, -10, 600000, INT64_MAX, INT64_MIN};
    struct buffer text = {0};
    for (size_t i = 0; i < sizeof NUMBERS / sizeof *NUMBERS; i++) {
        buffer_add_number(&text, NUMBERS[i]);
        buffer_add(&text, " ");
    }
    assert_string_equal(text.bytes,
                        "0 9 10 -1 -10 600000 9223372036854775807 -9223372036854775808 ");
    buffer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_number_is_written_as_printf_writes_it),
        cmocka_unit_test(a_line_has_a_verb_words_keys_and_free_text),
        cmocka_unit_test(a_value_may_be_empty_or_hold_a_colon_or_an_equals_sign),
        cmocka_unit_test(a_blank_line_has_no_verb),
        cmocka_unit_test(unclean_text_is_refused),
        cmocka_unit_test(cleaning_keeps_what_is_clean),
        cmocka_unit_test(too_many_words_or_keys_are_refused),
        cmocka_unit_test(an_unknown_or_repeated_key_is_named),
        cmocka_unit_test(a_number_is_read_strictly_and_an_absent_one_is_left_alone),
        cmocka_unit_test(every_point_reads_back_from_its_name),
        cmocka_unit_test(a_list_of_points_is_read_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* RenLib's libraries and positions. */
#include "tests/support/test.h"
#include "tests/unit/record/records.h"

#define HEADER "\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff"
#define SUMMARY(bytes) summary_of(bytes, sizeof(bytes) - 1, NULL)

TEST(a_library_lists_its_moves_depth_first)
{
    assert_string_equal(SUMMARY(HEADER "\x00\x00\x78\x00\x68\x80\x01\x40\x69\x00\x00\x00\xef\x40"),
                        "fiveline/2 h8 h9 (i9 pass o1) a15");
    assert_string_equal(SUMMARY(HEADER "\x78\xc0\x01\x40"), "fiveline/2 h8 (a15)");
}

TEST(a_library_has_comments_labels_marks_and_a_start)
{
    assert_string_equal(SUMMARY(HEADER "\x78\x0c"
                                       "Title\x08text\0\0"
                                       "\x68\x51\x00\x01"
                                       "A\0"),
                        "fiveline/2 h8 {Title%0Atext} circle=h9 label=h9:A start=here h9");
}

TEST(a_librarys_text_is_in_its_authors_encoding)
{
    static const char FILE_BYTES[] = HEADER "\x78\x48\xdf\xed\0\0";
    const struct record_options russian = {.encoding = "cp1251"};
    assert_string_equal(summary_of(FILE_BYTES, sizeof FILE_BYTES - 1, &russian), "h8 {Ян}");
    assert_contains(notes_of(FILE_BYTES, sizeof FILE_BYTES - 1), "read as GBK, which is a guess");
}

TEST(a_library_may_end_carelessly)
{
    assert_string_equal(SUMMARY(HEADER "\x78\x00\x68\x00"), "h8 h9");
    assert_string_equal(SUMMARY(HEADER "\x78\x00\x68\xc0"), "h8 h9");
    assert_string_equal(SUMMARY(HEADER "\x78\x00\x68\x00\x11"), "h8 h9");
    assert_contains(SUMMARY("\xffRenLib\xff\x03"), "cut short, within its header");
    assert_contains(SUMMARY(HEADER "\x78\x00\x70\x40"), "move 2 is off the board");
}

TEST(a_position_is_a_count_and_a_byte_for_each_move)
{
    assert_string_equal(SUMMARY("\x04\x70\x00\xf0\xe0"), "h8 a15 pass o1");
    assert_contains(SUMMARY("\x03\x70\x00"), "error: ");
}

TEST(a_text_whose_length_fits_a_position_stays_a_text)
{
    assert_string_equal(SUMMARY("\nh8,i9 j10\n"), "h8 i9 j10");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_library_lists_its_moves_depth_first),
        cmocka_unit_test(a_library_has_comments_labels_marks_and_a_start),
        cmocka_unit_test(a_librarys_text_is_in_its_authors_encoding),
        cmocka_unit_test(a_library_may_end_carelessly),
        cmocka_unit_test(a_position_is_a_count_and_a_byte_for_each_move),
        cmocka_unit_test(a_text_whose_length_fits_a_position_stays_a_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

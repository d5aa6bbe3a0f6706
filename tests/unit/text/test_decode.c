#include "common/text/decode.h"
#include "common/text/text.h"
#include "tests/support/test.h"

#define DECODED(literal, encoding) decoded(literal, sizeof(literal) - 1, encoding)

/* The text and its encoding, with a question mark after a guess; or the problem. */
static const char *decoded(const char *bytes, size_t length, const char *encoding)
{
    static struct buffer out;
    struct decoding decoding;
    struct problem problem;
    buffer_clear(&out);
    if (text_decode(&out, bytes, length, encoding, &decoding, &problem))
        buffer_printf(&out, " in %s%s", decoding.encoding, decoding.is_guess ? "?" : "");
    else
        buffer_add(&out, problem.text);
    return out.bytes;
}

TEST(any_name_that_iconv_knows_is_obeyed)
{
    assert_string_equal(DECODED("\xa6mit", "ISO-8859-15"), "Šmit in ISO-8859-15");
    assert_string_equal(DECODED("\x8e\x52\x93\x63", "shift_jis"), "山田 in shift_jis");
    assert_string_equal(DECODED("é", "latin1"), "Ã© in latin1");
    assert_string_equal(DECODED("\xff\xfeh\0", "utf-16le"), "h in utf-16le");
    assert_string_equal(DECODED("Lan", "windows-1258"), "Lan in windows-1258");
}

TEST(a_wrong_name_is_an_error_and_never_a_guess)
{
    assert_string_equal(DECODED("a\r\nb\rc\xe9", "utf-8"), "line 3: these bytes are not in utf-8");
    assert_contains(DECODED("a", "klingon"), "no encoding is called \"klingon\"");
    assert_contains(DECODED("a", ""), "name is empty");
}

TEST(a_mark_or_valid_utf8_is_no_guess)
{
    assert_string_equal(DECODED("黑", NULL), "黑 in UTF-8");
    assert_string_equal(DECODED("\xef\xbb\xbfh8", NULL), "h8 in UTF-8");
    assert_string_equal(DECODED("\xff\xfeh\0", NULL), "h in UTF-16LE");
    assert_string_equal(DECODED("\xfe\xff\0h", NULL), "h in UTF-16BE");
    assert_string_equal(DECODED("\xff\xfe\0\0h\0\0\0", NULL), "h in UTF-32LE");
}

TEST(anything_else_is_a_guess)
{
    assert_string_equal(DECODED("\xba\xda", NULL), "黑 in GBK?");
    assert_string_equal(DECODED("M\xfcller", NULL), "Müller in Windows-1252?");
    assert_string_equal(DECODED("h\0i\0", NULL), "hi in UTF-16LE?");
    assert_string_equal(DECODED("\x81", NULL), "\x81 in UTF-8?");
}

TEST(a_long_text_is_decoded_whole)
{
    enum { COUNT = 10000 };
    char bytes[COUNT];
    memset(bytes, 0xe9, COUNT);
    assert_int_equal(text_count_characters(decoded(bytes, COUNT, "L1")), COUNT + strlen(" in L1"));
}

TEST(only_full_width_ascii_is_folded)
{
    for (int32_t ascii = '!'; ascii <= '~'; ascii++)
        assert_int_equal(text_fold_full_width((int32_t)U'！' + ascii - '!'), ascii);
    for (const uint_least32_t *kept = U"a½²…ｶ￥黑"; *kept; kept++)
        assert_int_equal(text_fold_full_width((int32_t)*kept), *kept);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_name_that_iconv_knows_is_obeyed),
        cmocka_unit_test(a_wrong_name_is_an_error_and_never_a_guess),
        cmocka_unit_test(a_mark_or_valid_utf8_is_no_guess),
        cmocka_unit_test(anything_else_is_a_guess),
        cmocka_unit_test(a_long_text_is_decoded_whole),
        cmocka_unit_test(only_full_width_ascii_is_folded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

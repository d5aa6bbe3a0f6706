#include "common/base/memory.h"
#include "common/text/name.h"
#include "tests/support/test.h"

static struct problem problem;

TEST(a_name_may_be_in_any_script)
{
    const char *const names[] = {
        "a", "ann_B-2", "Zoë", "五子棋", "Ольга", "हिन्दी", "12345678901234567890"};
    for (int i = 0; i < COUNT_OF(names); i++)
        assert_true(name_check(names[i], &problem));
}

TEST(a_name_holds_nothing_invisible_and_no_punctuation)
{
    const char *const names[] = {
        "",       "a b",     "a,b",     "a=b",  ":a", "a\u200bb",
        "\u3164", "a\ufe0f", "\u0301a", "\xff", "😀",  "123456789012345678901",
    };
    for (int i = 0; i < COUNT_OF(names); i++)
        if (name_check(names[i], &problem))
            fail_because("name %d was taken", i);
}

TEST(names_that_look_alike_are_one_name)
{
    assert_true(name_equal("ann", "ANN"));
    assert_true(name_equal("ann", "ａｎｎ"));
    assert_true(name_equal("ann", "\u0430nn"));
    assert_true(name_equal("BOB", "\u0392\u039f\u0392"));
    assert_true(name_equal("Zoë", "Zoe\u0308"));
    assert_true(name_equal("Zoë", "Zo\u0451"));
    assert_true(name_equal("TOM", "\u13a2\ua4f3\u13b7"));
    assert_false(name_equal("Zoë", "Zoe"));
    assert_false(name_equal("ann", "anna"));
}

TEST(nobody_can_pass_for_an_ai)
{
    const char *const names[] = {"ai-4",      "AI-x",      "\u0430\u0456-4", "ａｉ-4",
                                 "ai\u30fc4", "ai\u31614", "\ua4ee\ua4f2-4"};
    for (int i = 0; i < COUNT_OF(names); i++)
        assert_true(name_is_reserved(names[i]));
    assert_false(name_is_reserved("aiko"));
    assert_false(name_is_reserved("kai-4"));
}

TEST(a_symbol_is_one_visible_cell_that_the_board_does_not_use)
{
    const char *const good[] = {"X", "é", "●", "=", ":"};
    const char *const bad[] = {"",   " ", "XO",     ".",      "!",      "(",   "]",
                               "五", "😀", "\u0301", "\u00a0", "\u2800", "\xff"};
    for (int i = 0; i < COUNT_OF(good); i++)
        assert_true(symbol_check(good[i], &problem));
    for (int i = 0; i < COUNT_OF(bad); i++)
        assert_false(symbol_check(bad[i], &problem));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_may_be_in_any_script),
        cmocka_unit_test(a_name_holds_nothing_invisible_and_no_punctuation),
        cmocka_unit_test(names_that_look_alike_are_one_name),
        cmocka_unit_test(nobody_can_pass_for_an_ai),
        cmocka_unit_test(a_symbol_is_one_visible_cell_that_the_board_does_not_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

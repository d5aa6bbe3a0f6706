/* What every row of the table of rules must hold to. */
#include "common/base/buffer.h"
#include "common/game/rule_traits.h"
#include "tests/support/test.h"

TEST(the_choices_in_help_texts_are_the_rules)
{
    struct buffer names = {0};
    for (int rule = 0; rule < RULE_COUNT; rule++)
        buffer_printf(&names, "%s%s", rule > 0 ? "|" : "", RULE_NAMES[rule]);
    assert_string_equal(names.bytes, RULE_CHOICES);
    buffer_free(&names);
}

TEST(no_two_rules_are_described_or_recorded_alike)
{
    for (int rule = 0; rule < RULE_COUNT; rule++) {
        for (int other = 0; other < rule; other++) {
            const struct rule_traits *a = &RULE_TRAITS[rule];
            const struct rule_traits *b = &RULE_TRAITS[other];
            assert_string_not_equal(a->title, b->title);
            assert_string_not_equal(a->meaning, b->meaning);
            assert_string_not_equal(a->record_name, b->record_name);
            assert_int_not_equal(a->gomocup_number, b->gomocup_number);
        }
    }
}

TEST(every_rule_is_announced_as_one_that_the_first_release_has)
{
    enum { RELEASED_RULES = 4 };
    for (int rule = 0; rule < RULE_COUNT; rule++) {
        assert_true((int)RULE_TRAITS[rule].announced_as < RELEASED_RULES);
        if (rule < RELEASED_RULES)
            assert_int_equal(RULE_TRAITS[rule].announced_as, rule);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_choices_in_help_texts_are_the_rules),
        cmocka_unit_test(no_two_rules_are_described_or_recorded_alike),
        cmocka_unit_test(every_rule_is_announced_as_one_that_the_first_release_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The comparison lets through what the first promise allows, and nothing else. */
#include "tests/e2e/release/compare.h"
#include "tests/support/test.h"

static bool agree(const char *command, const char *recorded, const char *today)
{
    struct tolerance tolerance = {.varying = "token clocks"};
    tolerance_learn(&tolerance, "", "SEAT 1 seat=1 name=ann away=yes");
    tolerance_learn(&tolerance, "LIST", "OK next=5");
    bool agrees = lines_agree(&tolerance, command, recorded, today);
    buffer_free(&tolerance.released);
    return agrees;
}

TEST(a_line_may_gain_only_keys_that_are_new_to_it)
{
    assert_true(agree("", "SEAT 1 seat=1 name=ann", "SEAT 1 seat=1 bot=yes name=ann elo=3"));
    assert_false(agree("", "SEAT 1 seat=1 name=ann", "SEAT 1 seat=1 name=ann away=yes"));
    assert_false(agree("", "SEAT 1 seat=1", "SEAT 1 2 seat=1"));
    assert_true(agree("BAN eve", "OK", "OK next=5"));
    assert_false(agree("LIST", "OK", "OK next=5"));
}

TEST(no_word_may_change_move_or_go)
{
    assert_false(agree("", "SEAT 1 seat=1 name=ann", "SEAT 1 seat=1 name=anne"));
    assert_false(agree("", "SEAT 1 seat=1 name=ann", "SEAT 1 name=ann seat=1"));
    assert_false(agree("", "SEAT 1 seat=1 name=ann", "SEAT 1 seat=1"));
    assert_false(agree("", "SAID 1 :a  b", "SAID 1 :a b"));
    assert_false(agree("", "SAID 1 :a", "SAID 1 :a b=c"));
}

TEST(a_varying_value_keeps_its_shape)
{
    assert_true(agree("", "TURN 1 clocks=1,2", "TURN 1 clocks=30,40"));
    assert_false(agree("", "TURN 1 clocks=1,2", "TURN 1 clocks=30"));
    assert_false(agree("HELLO", "OK token=ab", "OK token="));
    assert_false(agree("HELLO", "OK token=ab", "OK"));
}

TEST(an_error_keeps_its_code_and_may_change_its_sentence)
{
    assert_true(agree("", "ERR full :no seat", "ERR full :every seat is taken"));
    assert_false(agree("", "ERR full :no seat", "ERR denied :no seat"));
    assert_false(agree("", "ERR full :no seat", "ERR full"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_may_gain_only_keys_that_are_new_to_it),
        cmocka_unit_test(no_word_may_change_move_or_go),
        cmocka_unit_test(a_varying_value_keeps_its_shape),
        cmocka_unit_test(an_error_keeps_its_code_and_may_change_its_sentence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "server/store/glicko.h"
#include "tests/support/test.h"

TEST(the_example_in_glickmans_paper_comes_out)
{
    const struct glicko_result results[] = {
        {{1400, 30, 0.06}, 1},
        {{1550, 100, 0.06}, 0},
        {{1700, 300, 0.06}, 0},
    };
    struct glicko after = glicko_update((struct glicko){1500, 200, 0.06}, results, 3);
    assert_float_equal(after.rating, 1464.05, 0.02);
    assert_float_equal(after.deviation, 151.52, 0.02);
    assert_float_equal(after.volatility, 0.05999, 0.00001);
}

TEST(an_upset_raises_the_volatility)
{
    struct glicko after = glicko_update((struct glicko){1200, 40, 0.06},
                                        &(struct glicko_result){{2400, 40, 0.06}, 1}, 1);
    assert_true(after.rating > 1200 && after.volatility > 0.06);
}

TEST(the_deviation_grows_with_idle_time_up_to_a_newcomers)
{
    struct glicko regular = {1700, 60, 0.06};
    assert_float_equal(glicko_rest(regular, 0).deviation, 60, 0.001);
    assert_float_equal(glicko_rest(regular, 73).deviation, 107.4, 0.1);
    assert_float_equal(glicko_rest(regular, 1e6).deviation, 350, 0.001);
    assert_float_equal(glicko_rest(regular, 73).rating, 1700, 0.001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_example_in_glickmans_paper_comes_out),
        cmocka_unit_test(an_upset_raises_the_volatility),
        cmocka_unit_test(the_deviation_grows_with_idle_time_up_to_a_newcomers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

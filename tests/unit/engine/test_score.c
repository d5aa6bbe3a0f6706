#include "server/engine/match/score.h"
#include "tests/support/test.h"

TEST(pairs_that_split_add_no_uncertainty)
{
    struct score split = {0};
    struct score swept = {0};
    for (int i = 0; i < 100; i++) {
        score_add_pair(&split, 2, 0);
        score_add_pair(&swept, i % 2 * 2, i % 2 * 2);
    }
    assert_true(score_mean(&split) == 0.5 && score_mean(&swept) == 0.5);
    assert_true(score_error(&split) < 0.01);
    assert_float_equal((float)score_error(&swept), 0.098F, 0.001F); /* 1.96 * 0.5 / sqrt(100) */
}

TEST(the_sequential_test_needs_evidence)
{
    struct score score = {0};
    score_add_pair(&score, 2, 2);
    assert_true(score_ratio(&score, 0, 50) < SCORE_DECISIVE_RATIO);
    for (int i = 0; i < 40; i++)
        score_add_pair(&score, 2, i % 2 * 2);
    assert_true(score_ratio(&score, 0, 50) > SCORE_DECISIVE_RATIO);
    assert_true(score_ratio(&score, 400, 500) < -SCORE_DECISIVE_RATIO);
    assert_float_equal((float)score_elo(0.75), 190.85F, 0.01F);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_that_split_add_no_uncertainty),
        cmocka_unit_test(the_sequential_test_needs_evidence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

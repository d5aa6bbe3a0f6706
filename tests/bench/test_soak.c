#include "tests/bench/churn.h"
#include "tests/support/test.h"

enum { WAVES = 3, VISITS_AT_ONCE = 20 };

TEST(nothing_is_left_when_everyone_has_gone)
{
    struct churn churn = churn_open();
    for (int i = 0; i < WAVES; i++)
        churn_visit(&churn, VISITS_AT_ONCE);

    struct census census = churn_census(&churn);
    assert_int_equal(census.descriptors, churn.descriptors_at_start);
    assert_int_equal(census.connections, 0);
    assert_int_equal(census.players, 0);
    assert_int_equal(census.lobbies, 0);
    assert_int_equal(census.ai_games, 0);
    assert_int_equal(census.ai_jobs, 0);
    assert_int_equal(census.store_backlog, 0);
    assert_int_equal(fiveline_metric(churn.metrics_port, "games_total"),
                     WAVES * VISITS_AT_ONCE * GAMES_PER_VISIT);
    churn_close(&churn);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_left_when_everyone_has_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

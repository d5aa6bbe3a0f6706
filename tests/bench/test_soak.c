#include "tests/bench/churn.h"
#include "tests/support/test.h"

enum { WAVES = 3, VISITS_AT_ONCE = 20 };

TEST(nothing_is_left_when_everyone_has_gone)
{
    struct churn churn = churn_open();
    for (int i = 0; i < WAVES; i++)
        churn_run(&churn, VISITS_AT_ONCE);

    struct resources resources = churn_resources(&churn);
    assert_int_equal(resources.descriptors, churn.descriptors_at_start);
    assert_int_equal(resources.connections, 0);
    assert_int_equal(resources.players, 0);
    assert_int_equal(resources.lobbies, 0);
    assert_int_equal(resources.ai_games, 0);
    assert_int_equal(resources.ai_jobs, 0);
    assert_int_equal(resources.store_backlog, 0);
    assert_int_equal(fiveline_metric(churn.metrics_port, "games_total"),
                     WAVES * VISITS_AT_ONCE * GAMES_PER_ROUND);
    churn_close(&churn);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_left_when_everyone_has_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

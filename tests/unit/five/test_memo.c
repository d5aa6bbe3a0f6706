#include "common/base/random.h"
#include "server/engine/five/memo.h"
#include "tests/support/test.h"

static void store(struct memo *memo, uint64_t key, int worth)
{
    memo_store(memo, key, worth, (union note){.search = {.score = (int16_t)worth}});
}

TEST(it_takes_no_more_memory_than_it_is_given)
{
    for (size_t bytes = 1000; bytes < 1000000; bytes *= 3) {
        struct memo memo;
        memo_init(&memo, bytes);
        assert_in_range(memo.bucket_count * sizeof memo.buckets[0], bytes / 2, bytes);
        memo_free(&memo);
    }
}

TEST(dear_knowledge_outlasts_a_flood_of_cheap)
{
    struct memo memo;
    memo_init(&memo, 4096);
    struct random keys = {1};
    uint64_t dear = random_next(&keys);
    uint64_t cheap = random_next(&keys);
    store(&memo, dear, 50);
    store(&memo, cheap, 0);
    for (int i = 0; i < 10000; i++)
        store(&memo, random_next(&keys), 1);
    assert_null(memo_find(&memo, cheap));
    assert_non_null(memo_find(&memo, dear));
    assert_int_equal(memo_find(&memo, dear)->search.score, 50);
    memo_free(&memo);
}

TEST(what_is_forgotten_stays_so_when_the_ages_wrap_around)
{
    struct memo memo;
    memo_init(&memo, 4096);
    store(&memo, 7, 1);
    memo_age(&memo);
    assert_non_null(memo_find(&memo, 7));
    for (int i = 0; i < 2 * UINT16_MAX; i++) {
        memo_forget(&memo);
        assert_null(memo_find(&memo, 7));
    }
    memo_free(&memo);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_takes_no_more_memory_than_it_is_given),
        cmocka_unit_test(dear_knowledge_outlasts_a_flood_of_cheap),
        cmocka_unit_test(what_is_forgotten_stays_so_when_the_ages_wrap_around),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

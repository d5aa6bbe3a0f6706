#include "common/base/random.h"
#include "server/engine/five/tt.h"
#include "tests/support/test.h"

static void store(struct tt *tt, uint64_t key, int priority)
{
    tt_store(tt, key, priority, (union tt_data){.search = {.score = (int16_t)priority}});
}

TEST(it_takes_no_more_memory_than_it_is_given)
{
    for (size_t bytes = 1000; bytes < 1000000; bytes *= 3) {
        struct tt tt;
        tt_init(&tt, bytes);
        assert_in_range(tt.bucket_count * sizeof tt.buckets[0], bytes / 2, bytes);
        tt_free(&tt);
    }
}

TEST(dear_knowledge_outlasts_a_flood_of_cheap)
{
    struct tt tt;
    tt_init(&tt, 4096);
    struct random keys = {1};
    uint64_t dear = random_next(&keys);
    uint64_t cheap = random_next(&keys);
    store(&tt, dear, 50);
    store(&tt, cheap, 0);
    for (int i = 0; i < 10000; i++)
        store(&tt, random_next(&keys), 1);
    union tt_data data;
    assert_false(tt_probe(&tt, cheap, &data));
    assert_true(tt_probe(&tt, dear, &data));
    assert_int_equal(data.search.score, 50);
    tt_free(&tt);
}

TEST(what_is_forgotten_stays_so_when_the_ages_wrap_around)
{
    struct tt tt;
    tt_init(&tt, 4096);
    store(&tt, 7, 1);
    tt_new_search(&tt);
    union tt_data data;
    assert_true(tt_probe(&tt, 7, &data));
    for (int i = 0; i < 2 * UINT16_MAX; i++) {
        tt_clear(&tt);
        assert_false(tt_probe(&tt, 7, &data));
    }
    tt_free(&tt);
}

TEST(an_entry_with_one_threads_label_and_anothers_note_is_not_found)
{
    struct tt tt;
    tt_init(&tt, sizeof(struct tt_bucket));
    struct tt_entry *entries = tt.buckets[0].entries;
    struct random keys = {1};
    for (int bit = 0; bit < 64; bit++) {
        uint64_t key = random_next(&keys);
        union tt_data data = {.bits = random_next(&keys)};
        tt_clear(&tt);
        tt_store(&tt, key, 1, data);
        assert_true(tt_probe(&tt, key, &data));
        entries[0].data ^= UINT64_C(1) << bit;
        assert_false(tt_probe(&tt, key, &data));
    }
    tt_free(&tt);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_takes_no_more_memory_than_it_is_given),
        cmocka_unit_test(dear_knowledge_outlasts_a_flood_of_cheap),
        cmocka_unit_test(what_is_forgotten_stays_so_when_the_ages_wrap_around),
        cmocka_unit_test(an_entry_with_one_threads_label_and_anothers_note_is_not_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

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
    union note note;
    assert_false(memo_find(&memo, cheap, &note));
    assert_true(memo_find(&memo, dear, &note));
    assert_int_equal(note.search.score, 50);
    memo_free(&memo);
}

TEST(what_is_forgotten_stays_so_when_the_ages_wrap_around)
{
    struct memo memo;
    memo_init(&memo, 4096);
    store(&memo, 7, 1);
    memo_age(&memo);
    union note note;
    assert_true(memo_find(&memo, 7, &note));
    for (int i = 0; i < 2 * UINT16_MAX; i++) {
        memo_forget(&memo);
        assert_false(memo_find(&memo, 7, &note));
    }
    memo_free(&memo);
}

TEST(an_entry_with_one_threads_label_and_anothers_note_is_not_found)
{
    struct memo memo;
    memo_init(&memo, sizeof(struct memo_bucket));
    struct memo_entry *entries = memo.buckets[0].entries;
    struct random keys = {1};
    for (int bit = 0; bit < 64; bit++) {
        uint64_t key = random_next(&keys);
        union note note = {.bits = random_next(&keys)};
        memo_forget(&memo);
        memo_store(&memo, key, 1, note);
        assert_true(memo_find(&memo, key, &note));
        entries[0].note ^= UINT64_C(1) << bit;
        assert_false(memo_find(&memo, key, &note));
    }
    memo_free(&memo);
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

#include "common/base/memory.h"
#include "common/base/random.h"
#include "server/tournament/matching.h"
#include "tests/support/test.h"

enum { MAX_VERTICES = 13, GRAPHS = 3000 };

/* For every set of vertices: its lowest is left out, or is matched with one of the others. */
static int64_t best_by_brute_force(int count, const int64_t *weights)
{
    static int64_t best[1 << MAX_VERTICES];
    for (int set = 1; set < 1 << count; set++) {
        int lowest = __builtin_ctz((unsigned)set);
        int rest = set & (set - 1);
        best[set] = best[rest];
        for (int other = lowest + 1; other < count; other++) {
            int64_t weight = weights[lowest * count + other] + best[rest & ~(1 << other)];
            if (rest & 1 << other && weight > best[set])
                best[set] = weight;
        }
    }
    return best[(1 << count) - 1];
}

static int64_t weight_found(int count, const int64_t *weights)
{
    int mates[MAX_VERTICES];
    int64_t total = 0;
    matching_find(count, weights, mates);
    for (int i = 0; i < count; i++) {
        if (mates[i] == UNMATCHED)
            continue;
        assert_int_equal(mates[mates[i]], i);
        assert_true(weights[i * count + mates[i]] > 0);
        total += weights[i * count + mates[i]];
    }
    return total / 2;
}

/* A narrow range of weights makes ties and nested blossoms. A pairing's weights have a large base.
 */
TEST(the_matching_is_as_heavy_as_brute_force_finds)
{
    static const int RANGES[] = {1, 3, 10, 1000};
    for (int seed = 0; seed < GRAPHS; seed++) {
        struct random random = {(uint64_t)seed};
        int count = 1 + random_below(&random, MAX_VERTICES);
        int percent = 20 + random_below(&random, 81);
        int range = RANGES[random_below(&random, COUNT_OF(RANGES))];
        int64_t base = seed % 2 ? 1 : INT64_C(1) << 56;
        int64_t weights[MAX_VERTICES * MAX_VERTICES] = {0};
        for (int a = 0; a < count; a++)
            for (int b = 0; b < a; b++)
                if (random_below(&random, 100) < percent)
                    weights[a * count + b] = weights[b * count + a] =
                        base + random_below(&random, range);
        if (weight_found(count, weights) != best_by_brute_force(count, weights))
            fail_because("seed %d", seed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_matching_is_as_heavy_as_brute_force_finds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

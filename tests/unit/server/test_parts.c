#include "server/command/secrets.h"
#include "tests/support/test.h"

TEST(an_allowance_takes_a_burst_and_refills_evenly)
{
    struct allowance allowance = {0};
    struct rate rate = {3, 3000};
    for (int i = 0; i < 3; i++)
        assert_true(allowance_take(&allowance, rate, 5000));
    assert_false(allowance_take(&allowance, rate, 5999));
    assert_true(allowance_take(&allowance, rate, 6000));
    assert_false(allowance_take(&allowance, rate, 6000));
    allowance_give_back(&allowance, rate);
    assert_true(allowance_take(&allowance, rate, 6000));
    assert_false(allowance_is_full(&allowance, 8999));
    assert_true(allowance_is_full(&allowance, 9000));
}

TEST(a_roster_pages_on_from_an_id_that_has_gone)
{
    struct roster roster = {0};
    for (int i = 0; i < 5; i++)
        roster_add(&roster, (i * 3) % 5 + 1, NULL);
    roster_remove(&roster, 3);
    assert_int_equal(roster.count, 4);
    assert_int_equal(roster.entries[roster_after(&roster, 0)].id, 1);
    assert_int_equal(roster.entries[roster_after(&roster, 2)].id, 4);
    assert_int_equal(roster.entries[roster_after(&roster, 3)].id, 4);
    assert_int_equal(roster_after(&roster, 5), 4);
    roster_free(&roster);
}

TEST(a_code_matches_as_it_is_read_aloud_and_no_other_way)
{
    assert_true(code_matches("ab23cd", "AB2-3cd"));
    assert_false(code_matches("ab23cd", "ab23c"));
    assert_false(code_matches("ab23cd", "ab23cde"));
    assert_false(code_matches("ab23cd", ""));
    assert_false(code_matches("ab23cd", NULL));
}

TEST(one_household_is_one_origin)
{
    struct origin *table = NULL;
    struct sockaddr_storage address = {.ss_family = AF_INET6};
    uint8_t *bytes = ((struct sockaddr_in6 *)&address)->sin6_addr.s6_addr;
    bytes[0] = 0xfd;
    bytes[15] = 1;
    const struct origin *first = origin_of(&table, &address);
    bytes[9] = 7;
    assert_ptr_equal(origin_of(&table, &address), first);
    assert_string_equal(first->name, "fd00::/64");
    assert_false(first->is_loopback);
    origin_sweep(&table, 0);
    assert_null(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_allowance_takes_a_burst_and_refills_evenly),
        cmocka_unit_test(a_roster_pages_on_from_an_id_that_has_gone),
        cmocka_unit_test(a_code_matches_as_it_is_read_aloud_and_no_other_way),
        cmocka_unit_test(one_household_is_one_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "server/net/peer_address.h"
#include "server/room/code.h"
#include "server/session/id_index.h"
#include "tests/support/test.h"

TEST(a_rate_limit_takes_a_burst_and_refills_evenly)
{
    struct rate_limit limit = {0};
    struct rate rate = {3, 3000};
    for (int i = 0; i < 3; i++)
        assert_true(rate_limit_take(&limit, rate, 5000));
    assert_false(rate_limit_take(&limit, rate, 5999));
    assert_true(rate_limit_take(&limit, rate, 6000));
    assert_false(rate_limit_take(&limit, rate, 6000));
    rate_limit_give_back(&limit, rate);
    assert_true(rate_limit_take(&limit, rate, 6000));
    assert_false(rate_limit_is_full(&limit, 8999));
    assert_true(rate_limit_is_full(&limit, 9000));
}

TEST(disk_stops_being_ample_then_runs_out_and_then_the_reserve_does)
{
    enum { BURST_BYTES = 1024 * 1024 };
    struct config config = {.network.per_address = 1, .limits.address_disk_mb_per_hour = 12};
    struct budget server = budget_of_server(&config);
    struct budget address = budget_within(&server);
    struct budget neighbour = budget_within(&server);
    struct budget connection = budget_within(&address);
    assert_true(budget_is_ample(&connection, COST_DISK_BYTES));
    assert_true(budget_take(&connection, COST_DISK_BYTES, BURST_BYTES / 2, NULL));
    assert_false(budget_is_ample(&connection, COST_DISK_BYTES));
    assert_false(budget_take(&connection, COST_DISK_BYTES, BURST_BYTES, NULL));
    budget_charge(&connection, COST_DISK_BYTES, BURST_BYTES);
    assert_false(budget_check(&connection, COST_DISK_BYTES, 0, NULL));
    assert_true(budget_check_reserve(&connection, COST_DISK_BYTES, NULL));
    budget_charge(&connection, COST_DISK_BYTES, BURST_BYTES);
    assert_false(budget_check_reserve(&connection, COST_DISK_BYTES, NULL));
    assert_true(budget_is_ample(&neighbour, COST_DISK_BYTES));
}

TEST(one_address_leaves_some_of_the_password_queue_to_others)
{
    struct config config = {.network.per_address = 1, .limits.password_queue = 64};
    struct budget server = budget_of_server(&config);
    struct budget addresses[] = {budget_within(&server), budget_within(&server)};
    for (int i = 0; i < 2; i++)
        while (budget_take(&addresses[i], COST_PASSWORDS, 1, NULL))
            continue;
    assert_int_equal(addresses[0].held[COST_PASSWORDS], 56);
    assert_int_equal(addresses[1].held[COST_PASSWORDS], 8);
}

TEST(an_index_pages_on_from_an_id_that_has_gone)
{
    struct id_index index = {0};
    for (int i = 0; i < 5; i++)
        id_index_add(&index, (i * 3) % 5 + 1, NULL);
    id_index_remove(&index, 3);
    assert_int_equal(index.count, 4);
    assert_int_equal(index.entries[id_index_after(&index, 0)].id, 1);
    assert_int_equal(index.entries[id_index_after(&index, 2)].id, 4);
    assert_int_equal(index.entries[id_index_after(&index, 3)].id, 4);
    assert_int_equal(id_index_after(&index, 5), 4);
    assert_true(id_index_has(&index, 4));
    assert_false(id_index_has(&index, 3));
    assert_false(id_index_has(&index, 0));
    id_index_free(&index);
}

TEST(a_code_matches_as_it_is_read_aloud_and_no_other_way)
{
    assert_true(code_matches("ab23cd", "AB2-3cd"));
    assert_false(code_matches("ab23cd", "ab23c"));
    assert_false(code_matches("ab23cd", "ab23cde"));
    assert_false(code_matches("ab23cd", ""));
    assert_false(code_matches("ab23cd", NULL));
}

TEST(one_household_is_one_peer_address)
{
    struct peer_address *peers = NULL;
    struct sockaddr_storage address = {.ss_family = AF_INET6};
    uint8_t *bytes = ((struct sockaddr_in6 *)&address)->sin6_addr.s6_addr;
    bytes[0] = 0xfd;
    bytes[15] = 1;
    const struct peer_address *first = peer_address_of(&peers, &address);
    bytes[9] = 7;
    assert_ptr_equal(peer_address_of(&peers, &address), first);
    assert_string_equal(first->name, "fd00::/64");
    assert_false(first->is_loopback);
    peer_address_sweep(&peers, 0);
    assert_null(peers);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(disk_stops_being_ample_then_runs_out_and_then_the_reserve_does),
        cmocka_unit_test(one_address_leaves_some_of_the_password_queue_to_others),
        cmocka_unit_test(a_rate_limit_takes_a_burst_and_refills_evenly),
        cmocka_unit_test(an_index_pages_on_from_an_id_that_has_gone),
        cmocka_unit_test(a_code_matches_as_it_is_read_aloud_and_no_other_way),
        cmocka_unit_test(one_household_is_one_peer_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

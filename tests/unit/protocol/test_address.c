#include "common/base/memory.h"
#include "common/protocol/address.h"
#include "tests/support/test.h"

static struct problem problem;

static void assert_address(const char *text, const char *expected)
{
    struct address address;
    struct buffer written = {0};
    assert_true(address_parse(text, 5515, &address, &problem));
    address_write(&written, &address);
    assert_string_equal(written.bytes, expected);
    buffer_free(&written);
}

TEST(an_address_is_read_as_people_write_it)
{
    assert_address("example.org", "example.org:5515");
    assert_address("127.0.0.1:0", "127.0.0.1:0");
    assert_address(":65535", ":65535");
    assert_address("::1", "[::1]:5515");
    assert_address("[::1]", "[::1]:5515");
    assert_address("[fe80::1%eth0]:7", "[fe80::1%eth0]:7");
}

TEST(a_malformed_address_is_refused)
{
    const char *const bad[] = {"", "a b", "a:", "a:x", "a:65536", "a:-1", "[::1", "[::1]7", "a\n"};
    struct address address;
    for (int i = 0; i < COUNT_OF(bad); i++)
        assert_false(address_parse(bad[i], 5515, &address, &problem));
    char too_long[HOST_BYTES + 1] = {0};
    memset(too_long, 'a', HOST_BYTES);
    assert_false(address_parse(too_long, 5515, &address, &problem));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_address_is_read_as_people_write_it),
        cmocka_unit_test(a_malformed_address_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

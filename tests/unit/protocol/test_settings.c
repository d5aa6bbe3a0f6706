#include "common/base/memory.h"
#include "common/protocol/settings.h"
#include "tests/support/test.h"

static struct problem problem;

static bool rewrite(const char *text, struct buffer *out)
{
    char *bytes = memory_copy_text(text);
    struct line line;
    struct settings settings;
    assert_true(line_parse_arguments(&line, bytes, strlen(bytes), &problem));
    bool read = settings_read(&line, &settings, &problem);
    if (read)
        settings_write(out, &settings);
    settings_free(&settings);
    free(bytes);
    return read;
}

static void assert_gives(const char *text, const char *part)
{
    struct buffer once = {0};
    struct buffer twice = {0};
    assert_true(rewrite(text, &once));
    assert_contains(once.bytes, part);
    assert_true(rewrite(buffer_text(&once), &twice));
    assert_string_equal(once.bytes, twice.bytes);
    buffer_free(&once);
    buffer_free(&twice);
}

static void assert_bad_option(const char *text, const char *part)
{
    struct buffer out = {0};
    assert_false(rewrite(text, &out));
    assert_contains(problem.text, part);
    assert_int_equal(problem.code, ERROR_BAD_OPTION);
}

TEST(absent_keys_take_their_defaults)
{
    assert_gives("", " rule=freestyle size=15x15 k=5 players=2 opening=free clock=none");
    assert_gives("size=3", "size=3x3 k=3");
    assert_gives("SIZE=3X4", "size=3x4 k=4");
    assert_gives("rule=Renju", "opening=center");
    assert_gives("rule=renju moves=a1", "opening=free");
    assert_gives("private=YES rated=yes first=random", " private=yes rated=yes");
}

TEST(a_clock_is_in_minutes_or_seconds)
{
    assert_gives("clock=5+3", "clock=5+3");
    assert_gives("clock=30S+0", "clock=30s+0");
    assert_gives("clock=120s+1", "clock=2+1");
    assert_gives("clock=1440+3600", "clock=1440+3600");
    assert_bad_option("clock=5", "like 5+3");
    assert_bad_option("clock=0+5", "from a second");
    assert_bad_option("clock=1441+0", "24 hours");
    assert_bad_option("clock=1+999999999", "an hour");
}

TEST(a_value_out_of_range_is_refused_with_the_range)
{
    assert_gives("size=100 k=100 players=8 first=8", "size=100x100 k=100 players=8");
    assert_bad_option("size=2", "3 to 100");
    assert_bad_option("size=15x101", "3 to 100");
    assert_bad_option("size=15x", "looks like");
    assert_bad_option("size=4294967311", "looks like");
    assert_bad_option("k=16", "longer side");
    assert_bad_option("players=9", "2 to 8");
    assert_bad_option("first=3", "1 to 2");
    assert_bad_option("rule=go", "freestyle, standard, renju, caro or caro5");
}

TEST(options_that_do_not_go_together_say_why)
{
    assert_bad_option("rule=renju players=3", "two players");
    assert_bad_option("rule=caro k=4", "k=5");
    assert_bad_option("size=3 opening=swap2", "at least 5x5");
    assert_bad_option("k=3 opening=swap2", "could win");
    assert_bad_option("players=3 opening=pro", "two players");
    assert_bad_option("players=3 rated=yes", "two players");
    assert_bad_option("moves=h8 rated=yes", "cannot be rated");
    assert_bad_option("moves=h8 opening=rif", "free opening");
}

TEST(given_moves_must_be_legal_and_leave_the_game_open)
{
    assert_bad_option("moves=h8,h8", "move 2: h8 already has a stone");
    assert_bad_option("size=3 moves=a1,b1,a2,b2,a3", "move 5, a3, ends the game");
}

TEST(a_later_rule_is_announced_as_a_variant)
{
    assert_gives("rule=caro5", " rule=caro variant=caro5 size=");
    assert_gives("variant=CARO5", " rule=caro variant=caro5 size=");
    assert_gives("rule=caro", " rule=caro size=");
    assert_bad_option("rule=renju variant=caro5", "caro5 is not a variant of renju");
    assert_bad_option("rule=caro5 variant=caro", "caro is not a variant of caro5");
    assert_bad_option("rule=caro variant=caro6", "not \"caro6\"");
    assert_bad_option("rule=caro5 players=3", "caro5 is for two players");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(absent_keys_take_their_defaults),
        cmocka_unit_test(a_clock_is_in_minutes_or_seconds),
        cmocka_unit_test(a_value_out_of_range_is_refused_with_the_range),
        cmocka_unit_test(options_that_do_not_go_together_say_why),
        cmocka_unit_test(given_moves_must_be_legal_and_leave_the_game_open),
        cmocka_unit_test(a_later_rule_is_announced_as_a_variant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

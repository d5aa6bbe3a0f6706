#include <ctype.h>

#include "client/app/commands/dispatch.h"
#include "client/app/commands/move.h"
#include "client/net/login.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static void assert_point(const char *typed, int side, const char *expected)
{
    struct rules rules = rules_usual(RULE_FREESTYLE, side, side);
    struct point at;
    assert_int_equal(move_parse_point(typed, &rules, &at), expected != NULL);
    if (expected)
        assert_string_equal(point_name(at).text, expected);
}

TEST(a_point_is_a_name_in_either_case_or_a_row_and_a_column)
{
    assert_point("h8", 15, "h8");
    assert_point("H 8", 15, "h8");
    assert_point("3 10", 15, "j3");
    assert_point("3, 10", 15, "j3");
    assert_point("0 0", 15, NULL);
    assert_point("h1 2", 15, NULL);
    assert_point("h8 i9", 15, NULL);
}

TEST(only_a_three_by_three_board_has_numbered_cells)
{
    assert_point("0", 3, "a3");
    assert_point("5", 3, "c2");
    assert_point("8", 3, "c1");
    assert_point("9", 3, NULL);
    assert_point("4", 4, NULL);
}

static void assert_refused(enum mode mode, const char *text, const char *why)
{
    struct options options = {0};
    struct problem problem;
    assert_false(options_parse_text(&options, mode, text, &problem));
    assert_contains(problem.text, why);
    options_release(&options);
}

TEST(a_wrong_option_is_refused_with_its_cause)
{
    assert_refused(MODE_AI, "level=11", "from 1 to 10");
    assert_refused(MODE_AI, "--level", "needs a value");
    assert_refused(MODE_AI, "colour=red", "no option --colour");
    assert_refused(MODE_AI, "until=3", "need --from");
    assert_refused(MODE_JOIN, "size=9", "does not go with join");
    assert_refused(MODE_JOIN, "host fingerprint=abc", "64 hexadecimal digits");
    assert_refused(MODE_LOCAL, "names=a,b,c players=2", "3 names for 2 seats");
    assert_refused(MODE_HOST, "ais=2", "no seat");
}

TEST(an_option_outranks_its_preset)
{
    struct options options = {0};
    struct problem problem;
    assert_true(options_parse_text(&options, MODE_AI, "size=25 preset=party", &problem));
    assert_string_equal(options.values[OPTION_SIZE], "25");
    assert_string_equal(options.values[OPTION_PLAYERS], "4");
    options_release(&options);
}

TEST(a_numbered_name_is_never_an_ais)
{
    char name[NAME_BYTES];
    login_numbered_name(name, "Ai", 2);
    assert_string_equal(name, "Ai_2");
}

TEST(a_numbered_name_is_cut_between_characters_to_fit)
{
    char name[NAME_BYTES];
    login_numbered_name(name, "éééééééééééééééééééé", 12);
    assert_string_equal(name, "ééééééééééééééééé-12");
}

/* Whether the word stands on its own: --as is not in --ascii, nor --name in --names. */
static bool has_word(const char *text, const char *word)
{
    for (const char *found = text; (found = strstr(found, word)); found++) {
        unsigned char next = (unsigned char)found[strlen(word)];
        if ((found == text || !isalnum((unsigned char)found[-1])) && !isalnum(next) && next != '-')
            return true;
    }
    return false;
}

TEST(a_word_is_not_found_inside_a_longer_one)
{
    assert_false(has_word("`--ascii` `--names` `--name-x`", "--as"));
    assert_false(has_word("`--ascii` `--names` `--name-x`", "--name"));
    assert_false(has_word("a file/save", "/save"));
    assert_true(has_word("`--ascii` `--as COLOUR`", "--as"));
}

static void assert_in_manual(const struct buffer *manual, const char *word)
{
    if (!has_word(manual->bytes, word))
        fail_because("docs/playing.md does not name %s", word);
}

TEST(the_manual_names_every_command_and_option)
{
    struct buffer manual = {0};
    struct page help = {0};
    scratch_read(SOURCE_DIR "/docs/playing.md", &manual);
    dispatch_add_help(&help, NULL, false);
    assert_true(help.count > 0);
    for (int i = 0; i < help.count; i++)
        assert_in_manual(&manual, strtok(help.rows[i].text, " "));
    for (int option = 0; option < OPTION_COUNT; option++) {
        struct buffer flag = {0};
        buffer_printf(&flag, "--%s", OPTION_SPECS[option].name);
        assert_in_manual(&manual, flag.bytes);
        buffer_free(&flag);
    }
    page_free(&help);
    buffer_free(&manual);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_is_a_name_in_either_case_or_a_row_and_a_column),
        cmocka_unit_test(only_a_three_by_three_board_has_numbered_cells),
        cmocka_unit_test(a_wrong_option_is_refused_with_its_cause),
        cmocka_unit_test(an_option_outranks_its_preset),
        cmocka_unit_test(a_numbered_name_is_never_an_ais),
        cmocka_unit_test(a_numbered_name_is_cut_between_characters_to_fit),
        cmocka_unit_test(a_word_is_not_found_inside_a_longer_one),
        cmocka_unit_test(the_manual_names_every_command_and_option),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

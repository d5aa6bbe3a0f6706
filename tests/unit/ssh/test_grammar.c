
#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "gateway/grammar.h"
#include "tests/support/test.h"

/* `expected` is the arguments, each after a space, or NULL for a refusal. */
static void assert_command(const char *command, const char *expected)
{
    char *copy = memory_copy_text(command);
    const char *arguments[MAX_COMMAND_ARGUMENTS + 1] = {0};
    struct problem problem;
    struct buffer found = {0};
    assert_int_equal(grammar_read_command(copy, arguments, &problem), expected != NULL);
    for (int i = 0; arguments[i]; i++)
        buffer_printf(&found, " %s", arguments[i]);
    assert_string_equal(buffer_text(&found), expected ? expected : "");
    buffer_free(&found);
    free(copy);
}

TEST(a_command_is_a_known_verb_with_at_most_a_lobby_and_its_code)
{
    assert_command("", "");
    assert_command(" ai ", " ai");
    assert_command("watch  12", " watch 12");
    assert_command("join 3 AB2-3cd", " join 3 --code AB2-3cd");
    assert_command("tournament join 3 AB2", " tournament join 3 --code AB2");
    assert_command("tournament", NULL);
    assert_command("tournament export", NULL);
    assert_command("tournament join 3 AB2 x", NULL);
    static const char *const REFUSED[] = {
        "host",       "record show x", "--help",        "replay x",   "ai 1",       "ai --from x",
        "join there", "join 0",        "join 1 --help", "join 1 a/b", "join 1 a b", "ai;id",
    };
    for (int i = 0; i < COUNT_OF(REFUSED); i++)
        assert_command(REFUSED[i], NULL);
}

TEST(any_user_name_becomes_a_valid_name)
{
    static const char *const CASES[][3] = {
        {"ann", "ann", NULL},
        {"john.smith+c0de", "john_smith", "c0de"},
        {"OFFICE\\Zoë", "Zoë", NULL},
        {"a\033[2J\xff", "a__2J_", NULL},
        {"абвгдеёжзийклмнопрстуф", "абвгдеёжзийклмнопрст", NULL},
        {"ai-10", "player", NULL},
        {"+c0de", "player", "c0de"},
        {"", "player", NULL},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        char name[NAME_BYTES];
        const char *code = grammar_read_user(CASES[i][0], name);
        assert_string_equal(name, CASES[i][1]);
        assert_string_equal(code ? code : "none", CASES[i][2] ? CASES[i][2] : "none");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_command_is_a_known_verb_with_at_most_a_lobby_and_its_code),
        cmocka_unit_test(any_user_name_becomes_a_valid_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

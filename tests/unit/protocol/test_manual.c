/* docs/protocol.md's table of events says just what the table of messages does. */
#include "common/protocol/message.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

enum { MAX_FORMS = 100 };

static struct buffer manual;
static struct buffer table;

/* Each piece of code in the table's first column, such as `UNDO id ply=`, without its brackets. */
static struct line forms[MAX_FORMS];
static int form_count;

static void read_forms(char *cell)
{
    for (char *bracket; (bracket = strpbrk(cell, "[]"));)
        *bracket = ' ';
    while (strsep(&cell, "`") && cell) {
        char *code = strsep(&cell, "`");
        assert_true(form_count < MAX_FORMS);
        assert_true(line_parse(&forms[form_count++], code, strlen(code), &(struct problem){0}));
    }
}

static int read_manual(void **state)
{
    (void)state;
    scratch_read(SOURCE_DIR "/docs/protocol.md", &manual);
    const char *start = strstr(manual.bytes, "\n## Events");
    buffer_add_bytes(&table, start, (size_t)(strstr(start + 1, "\n## ") - start));
    char *rest = table.bytes;
    for (char *row; (row = strsep(&rest, "\n"));) {
        if (strncmp(row, "| `", strlen("| `")) != 0)
            continue;
        strstr(row, "` | ")[1] = '\0';
        read_forms(row);
    }
    return 0;
}

static bool is_in_table(const char *verb, const char *key)
{
    for (int i = 0; i < form_count; i++)
        if (line_is(&forms[i], verb) && (!key || line_value(&forms[i], key)))
            return true;
    return false;
}

static bool is_event(enum message_kind kind)
{
    return kind != MESSAGE_OK && kind != MESSAGE_ERR && kind != MESSAGE_HERE;
}

static void assert_manual_has(const char *text, const char *ending)
{
    struct buffer word = {0};
    buffer_printf(&word, "%s%s", text, ending);
    if (!strstr(manual.bytes, word.bytes))
        fail_because("docs/protocol.md lacks %s", word.bytes);
    buffer_free(&word);
}

TEST(every_message_and_key_is_documented)
{
    for (enum message_kind kind = 0; kind < MESSAGE_KIND_COUNT; kind++) {
        const struct message_format *format = &MESSAGE_FORMATS[kind];
        if (is_event(kind) && !is_in_table(format->verb, NULL))
            fail_because("docs/protocol.md has no row for %s", format->verb);
        for (const struct message_key *key = format->keys; key->type; key++) {
            if (is_event(kind) && !is_in_table(format->verb, key->name))
                fail_because("docs/protocol.md lacks %s's %s=", format->verb, key->name);
            if (key->name)
                assert_manual_has(key->name, "=");
        }
    }
}

static const struct message_format *format_of(const struct line *form)
{
    for (int kind = 0; kind < MESSAGE_KIND_COUNT; kind++)
        if (line_is(form, MESSAGE_FORMATS[kind].verb))
            return &MESSAGE_FORMATS[kind];
    fail_because("docs/protocol.md has %s, which is no message", form->verb);
}

static const struct message_key *key_of(const struct message_format *format, const char *name)
{
    for (const struct message_key *key = format->keys; key->type; key++)
        if (key->name && strcmp(key->name, name) == 0)
            return key;
    fail_because("docs/protocol.md gives %s a key %s= that it lacks", format->verb, name);
}

TEST(every_documented_event_and_key_exists)
{
    assert_true(form_count > 0);
    for (int i = 0; i < form_count; i++) {
        const struct message_format *format = format_of(&forms[i]);
        for (int field = 0; field < forms[i].field_count; field++)
            key_of(format, forms[i].fields[field].key);
        assert_int_equal(forms[i].text != NULL, format->has_text);
    }
}

TEST(every_keyword_is_documented)
{
    for (int kind = 0; kind < MESSAGE_KIND_COUNT; kind++)
        for (const struct message_key *key = MESSAGE_FORMATS[kind].keys; key->type; key++)
            for (int i = 0; i < key->name_count; i++)
                if (key->names[i])
                    assert_manual_has(key->names[i], "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_message_and_key_is_documented),
        cmocka_unit_test(every_documented_event_and_key_exists),
        cmocka_unit_test(every_keyword_is_documented),
    };
    return cmocka_run_group_tests(tests, read_manual, NULL);
}

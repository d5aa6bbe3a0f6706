/* docs/protocol.md is complete, and its transcripts and its bot work with the real server. */
#include <stdio.h>

#include "common/base/memory.h"
#include "server/command/table.h"
#include "tests/e2e/server/match.h"

static const char MANUAL[] = SOURCE_DIR "/docs/protocol.md";

/* What the manual has between the two marks. The caller frees it. */
static char *manual_between(const char *opening, const char *closing)
{
    struct buffer page = {0};
    scratch_read(MANUAL, &page);
    assert_contains(page.bytes, opening);
    char *start = strstr(page.bytes, opening) + strlen(opening);
    assert_contains(start, closing);
    *strstr(start, closing) = '\0';
    char *part = memory_copy_text(start);
    buffer_free(&page);
    return part;
}

/* The rest of the table row whose first cell has this word at the start of some code. */
static const char *find_row(const char *section, const char *word)
{
    size_t length = strlen(word);
    for (const char *row = section; (row = strstr(row, "\n| ")); row++) {
        const char *cell_end = strstr(row, "` | ");
        for (const char *at = row; cell_end && at < cell_end && (at == row || *at != '\n'); at++)
            if (*at == '`' && strncmp(at + 1, word, length) == 0 && strchr(" `", at[1 + length]))
                return at;
    }
    fail_because("docs/protocol.md has no row for %s", word);
}

static void assert_keys_are_documented(const char *section, const struct command *command)
{
    char *keys = memory_copy_text(command->keys ? command->keys : "");
    const char *row = find_row(section, command->verb);
    for (char *rest = keys, *key; (key = strsep(&rest, " ")) && *key;) {
        char written[32];
        snprintf(written, sizeof written, "%s=", key);
        if (memmem(row, strcspn(row, "\n"), written, strlen(written)))
            continue;
        if (strncmp(row + 1 + strlen(command->verb), " options", strlen(" options")) == 0)
            find_row(section, key);
        else
            fail_because("docs/protocol.md lacks %s's %s", command->verb, written);
    }
    free(keys);
}

TEST(every_verb_key_and_error_code_is_documented)
{
    char *commands = manual_between("\n## Commands", "\n## Events");
    char *errors = manual_between("\n## Errors", "\n## ");
    for (int i = 0; i < COMMAND_COUNT; i++)
        assert_keys_are_documented(commands, COMMANDS[i]);
    for (int code = 0; code < ERROR_COUNT; code++)
        find_row(errors, ERROR_NAMES[code]);
    free(commands);
    free(errors);
}

TEST(the_transcripts_go_as_written)
{
    struct test_server server = server_start(NULL);
    struct peer peer = peer_connect(server.port);
    assert_true(peer_replay(&peer, MANUAL) > 40);
    peer_close(&peer);
    server_stop(&server);
}

static struct process start_bot(const struct test_server *server, int lobby)
{
    char port[16];
    char id[16];
    snprintf(port, sizeof port, "%d", server->port);
    snprintf(id, sizeof id, "%d", lobby);
    char *source = manual_between("```python\n", "```");
    struct buffer seeded = {0};
    buffer_printf(&seeded, "import random; random.seed(%d)\n%s", lobby, source);
    struct process bot = process_start(
        ARGV("/usr/bin/env", "python3", "-c", seeded.bytes, "127.0.0.1", port, id), NULL);
    buffer_free(&seeded);
    free(source);
    return bot;
}

static void assert_bot_saw_the_end(struct process *bot, const char *end)
{
    assert_string_equal(peer_read(&bot->output), end);
    assert_int_equal(process_finish(bot, NULL), 0);
}

TEST(the_bot_plays_whole_games_against_the_ai)
{
    static const char *const GAMES[] = {
        "size=3",
        "size=30x7 opening=pro first=2",
        "rule=caro opening=swap2 first=2",
        "rule=renju opening=yamaguchi first=1",
        "rule=renju opening=rif first=2",
        "rule=renju opening=taraguchi10 first=2",
    };
    struct test_server server = server_start(NULL);
    struct peer host = peer_enter(server.port, "ann");
    for (int i = 0; i < COUNT_OF(GAMES); i++) {
        int lobby = number_of(peer_must(&host, "CREATE sit=no %s", GAMES[i]), "lobby");
        peer_must(&host, "ADDAI %d level=2 seed=1", lobby);
        struct process bot = start_bot(&server, lobby);
        const char *end = peer_await(&host, "END %d", lobby);
        assert_lacks(end, "reason=foul");
        assert_bot_saw_the_end(&bot, end);
    }
    peer_close(&host);
    server_stop(&server);
}

TEST(the_bot_grants_an_undo_and_declines_a_draw)
{
    struct test_server server = server_start(NULL);
    struct peer ann = peer_enter(server.port, "ann");
    peer_must(&ann, "CREATE first=1");
    struct process bot = start_bot(&server, 1);
    peer_await(&ann, "TURN");
    peer_must(&ann, "MOVE 1 h8");
    peer_await(&ann, "TURN");
    peer_must(&ann, "ASK 1 draw");
    peer_await(&ann, "DECLINED 1 seat=2");
    peer_must(&ann, "ASK 1 undo");
    peer_await(&ann, "UNDO 1 ply=0");
    peer_must(&ann, "RESIGN 1");
    assert_bot_saw_the_end(&bot, "END 1 winner=2 reason=resign");
    peer_close(&ann);
    server_stop(&server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_verb_key_and_error_code_is_documented),
        cmocka_unit_test(the_transcripts_go_as_written),
        cmocka_unit_test(the_bot_plays_whole_games_against_the_ai),
        cmocka_unit_test(the_bot_grants_an_undo_and_declines_a_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

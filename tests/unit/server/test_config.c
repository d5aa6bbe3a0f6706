#include "server/config/config.h"
#include "server/config/redis_url.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static const char EXAMPLE[] = SOURCE_DIR "/conf/fivelined.conf";

static bool read_text(const char *text, struct config *config, struct problem *problem)
{
    struct path folder = scratch_make();
    config_init(config);
    bool read = config_read_file(config, scratch_write(&folder, "f.conf", text).text, problem) &&
                config_check(config, problem);
    scratch_remove(&folder);
    return read;
}

static void assert_refused(const char *text, const char *cause)
{
    struct config config;
    struct problem problem;
    assert_false(read_text(text, &config, &problem));
    assert_contains(problem.text, cause);
    config_free(&config);
}

TEST(the_example_shows_every_key_at_its_default)
{
    struct config config;
    struct buffer defaults = {0};
    struct buffer read = {0};
    struct problem problem;
    config_init(&config);
    config_write(&defaults, &config);
    /* Every key is given another value first, so a key that the example lacks shows. */
    struct buffer names = {0};
    buffer_add(&names, defaults.bytes);
    for (char *rest = names.bytes, *line; (line = strsep(&rest, "\n")) && *line;) {
        const char *name = strsep(&line, " ");
        assert_true(config_set(&config, name, "yes", NULL, &problem) ||
                    config_set(&config, name, "1025", NULL, &problem) ||
                    config_set(&config, name, "7", NULL, &problem));
    }
    assert_true(config_read_file(&config, EXAMPLE, &problem));
    config_write(&read, &config);
    assert_string_equal(read.bytes, defaults.bytes);
    buffer_free(&names);
    buffer_free(&read);
    buffer_free(&defaults);
    config_free(&config);
}

TEST(a_file_reads_the_same_however_it_was_typed)
{
    struct config config;
    struct problem problem;
    assert_true(read_text("\xef\xbb\xbf[ Limits ]\r\n"
                          "  Lobbies=3   # few\r\n"
                          "\tper_address : 4 ; fewer\r\n"
                          "\r\n"
                          "discovery.enabled = TRUE\r\n"
                          "[server]\r\n"
                          "listen = \"[::1]:7\"\r\n"
                          "data = games\r\n"
                          "[engines]\r\n"
                          "mine = \"/a #b/c\" -q",
                          &config, &problem));
    assert_int_equal(config.limits.lobbies, 3);
    assert_int_equal(config.network.per_address, 4);
    assert_true(config.discovery.enabled);
    assert_string_equal(config.server.listen, "[::1]:7");
    assert_contains(config.server.data, "/tmp/fiveline-test-");
    assert_string_equal(config.engines[0].command, "\"/a #b/c\" -q");
    config_free(&config);
}

static void assert_command(const char *typed, const char *command)
{
    struct config config;
    struct buffer file = {0};
    buffer_printf(&file, "[engines]\nx = %s\n", typed);
    assert_true(read_text(file.bytes, &config, &(struct problem){0}));
    assert_string_equal(config.engines[0].command, command ? command : typed);
    buffer_free(&file);
    config_free(&config);
}

TEST(a_value_is_read_whole_or_refused)
{
    assert_command("sh -c \"cd /opt/e ; exec ./pbrain\"", NULL);
    assert_command("sh -c 'cd /opt/e ; exec ./pbrain # \"'", NULL);
    assert_command("e --tag='a ; b' ; Ann's", "e --tag='a ; b'");
    char long_command[5000] = "";
    memset(long_command, 'e', sizeof long_command - 1);
    assert_command(long_command, NULL);
    assert_refused("[engines]\nx = sh -c \"cd /opt/e ; exec ./pbrain\n", "quote is not closed");
    assert_refused("[limits] lobbies = 1\n", "line 1: expected");

    struct config config;
    assert_true(
        read_text("discovery.name = Ann's club  # it's new", &config, &(struct problem){0}));
    assert_string_equal(config.discovery.name, "Ann's club");
    config_free(&config);
}

TEST(a_reload_takes_what_it_can_and_names_the_rest_each_time)
{
    struct config config;
    config_init(&config);
    for (int i = 0; i < 2; i++) {
        struct config fresh;
        struct buffer waiting = {0};
        assert_true(read_text("server.listen = :7\nlimits.lobbies = 3\nadmin.accounts = ann\n"
                              "ai.threads = 2\nengines.x = y",
                              &fresh, &(struct problem){0}));
        config_reload(&config, &fresh, &waiting);
        assert_string_equal(waiting.bytes, "server.listen, ai.threads, [engines]");
        assert_string_equal(config.server.listen, "localhost:5515");
        assert_string_equal(config.admin.accounts, "ann");
        assert_int_equal(config.limits.lobbies, 3);
        buffer_free(&waiting);
    }
    config_free(&config);
}

TEST(a_fault_is_named_with_its_line)
{
    assert_refused("[limits]\n\nlobbies = many\n",
                   "line 3: limits.lobbies: must be a whole number");
    assert_refused("[limits]\nlobbies = -1\n", "from 0 to");
    assert_refused("[server]\nlobbies = 1\n", "is it limits.lobbies?");
    assert_refused("[server]\nport = 1\nlisten = :x\n", "line 2");
    assert_refused("[server]\nlisten\n", "line 2: expected");
    assert_refused("[server\n", "line 1: expected");
    assert_refused("[server]\nlisten = :99999\n", "port");
    assert_refused("[server]\ngreeting = a\tb\n", "must not contain");
    assert_refused("[server]\nlisten = localhost：5515\n", "\"：\" cannot be in it");
    assert_refused("[server]\nlisten = tcp://localhost:5515\n", "\"/\" cannot be in it");
    assert_refused("[server]\nlisten = 5515\n", "as in :5515");
    assert_refused("[admin]\naccounts = ann, b*b\n", "\"*\" cannot be in it");
}

TEST(keys_that_do_not_go_together_are_refused)
{
    assert_refused("[tls]\nlisten = :5516\n", "needs tls.certificate");
    assert_refused("[metrics]\nlisten = :5517\n", "loopback");
    assert_refused("[metrics]\nlisten = 127.example.org:5517\n", "loopback");
}

/* `meaning` is the place, database, user and password, with bars between them. */
static void assert_url(const char *text, const char *meaning, const char *masked)
{
    struct redis_url url;
    struct buffer out = {0};
    assert_true(redis_url_parse(text, &url, &(struct problem){0}));
    redis_url_write_place(&out, &url);
    buffer_printf(&out, "|%d|%s|%s", url.database, url.user, url.password);
    assert_string_equal(out.bytes, meaning);
    buffer_clear(&out);
    redis_url_write_masked(&out, text);
    assert_string_equal(out.bytes, masked ? masked : text);
    buffer_free(&out);
}

TEST(redis_is_named_by_address_path_or_url)
{
    assert_url("cache", "cache:6379|0||", NULL);
    assert_url("::1", "[::1]:6379|0||", NULL);
    assert_url("/run/redis@2/sock", "/run/redis@2/sock|0||", NULL);
    assert_url("REDIS://[::1]:7/", "[::1]:7|0||", NULL);
    assert_url("redis://pw@cache/2", "cache:6379|2||pw", "redis://***@cache/2");
    assert_url(":pw@cache:7", "cache:7|0||pw", "***@cache:7");
    assert_url("redis://a%3Ab:p:/@%25@cache", "cache:6379|0|a:b|p:/@%", "redis://***@cache");
    assert_url("unix://ann:pw@/run/r?db=3", "/run/r|3|ann|pw", "unix://***@/run/r?db=3");
}

TEST(a_bad_url_is_refused_without_being_quoted)
{
    static const char *const CASES[][2] = {
        {"rediss://:secret@cache", "TLS"},    {"redis://ann:secret", "HOST:PORT"},
        {"redis://:secret@", "HOST:PORT"},    {"redis://:secret@cache:0", "HOST:PORT"},
        {"redis://cache/secret", "database"}, {"redis://:secret%@cache", "%25"},
        {"redis://:secret%00@cache", "%25"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        struct problem problem;
        assert_false(redis_url_parse(CASES[i][0], &(struct redis_url){0}, &problem));
        assert_contains(problem.text, CASES[i][1]);
        assert_lacks(problem.text, "secret");
    }
    struct buffer file = {0};
    buffer_printf(&file, "[ai]\nredis = /%0108d\n", 0);
    assert_refused(file.bytes, "ai.redis: a socket's path is at most 107 bytes");
    buffer_clear(&file);
    buffer_printf(&file, "%0513d@cache", 0);
    assert_false(redis_url_parse(file.bytes, &(struct redis_url){0}, &(struct problem){0}));
    buffer_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_example_shows_every_key_at_its_default),
        cmocka_unit_test(a_file_reads_the_same_however_it_was_typed),
        cmocka_unit_test(a_value_is_read_whole_or_refused),
        cmocka_unit_test(a_reload_takes_what_it_can_and_names_the_rest_each_time),
        cmocka_unit_test(a_fault_is_named_with_its_line),
        cmocka_unit_test(keys_that_do_not_go_together_are_refused),
        cmocka_unit_test(redis_is_named_by_address_path_or_url),
        cmocka_unit_test(a_bad_url_is_refused_without_being_quoted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

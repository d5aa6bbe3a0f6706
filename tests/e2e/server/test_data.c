/* The data directory: locking, refusing, backing up, and what older versions stored. */
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/e2e/server/data.h"
#include "tests/e2e/server/match.h"

static const char PROGRAM[] = PROGRAM_DIR "/fivelined";

static void assert_does_not_start(const struct test_server *server, const char *cause)
{
    struct path data = path_join(&server->folder, "data");
    struct run_result run = process_run(
        ARGV(PROGRAM, "--config", "/dev/null", "--listen", "127.0.0.1:0", "--data", data.text), "");
    assert_int_equal(run.status, 1);
    assert_contains(run.errors.bytes, cause);
    assert_ptr_equal(strchr(run.errors.bytes, '\n'), run.errors.bytes + run.errors.length - 1);
    run_result_free(&run);
}

static void write_file(const char *path, const char *bytes, size_t length)
{
    FILE *file = fopen(path, "we");
    assert_int_equal(fwrite(bytes, 1, length, file), length);
    fclose(file);
}

static void assert_refused_untouched(const struct test_server *server, const char *cause)
{
    struct buffer before = {0};
    struct buffer after = {0};
    scratch_read(database_of(server).text, &before);
    assert_does_not_start(server, cause);
    scratch_read(database_of(server).text, &after);
    assert_int_equal(after.length, before.length);
    assert_memory_equal(after.bytes, before.bytes, before.length);
    buffer_free(&before);
    buffer_free(&after);
}

TEST(a_second_server_on_the_same_data_is_refused)
{
    struct match match;
    match_start(&match, "");
    assert_does_not_start(&match.server, "in use by another fivelined");
    struct buffer lock = {0};
    scratch_read(path_join(&match.server.folder, "data/lock").text, &lock);
    assert_contains(lock.bytes, match.server.address);
    struct stat status;
    assert_int_equal(stat(database_of(&match.server).text, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    match_play(&match, "h8");
    buffer_free(&lock);
    match_stop(&match);
}

TEST(a_newer_foreign_or_damaged_file_is_refused_and_left_untouched)
{
    struct match match;
    match_start(&match, "");
    server_halt(&match.server, SIGTERM);
    struct path path = database_of(&match.server);
    struct buffer sound = {0};
    scratch_read(path.text, &sound);

    alter(&match.server, "PRAGMA user_version = 999");
    assert_refused_untouched(&match.server, "from a newer fiveline");
    alter(&match.server, "PRAGMA application_id = 1");
    assert_refused_untouched(&match.server, "not a fiveline database");
    write_file(path.text, sound.bytes, sound.length / 2);
    assert_refused_untouched(&match.server, "damaged");
    memset(sound.bytes + sound.length / 2, 'x', sound.length / 4);
    write_file(path.text, sound.bytes, sound.length);
    assert_refused_untouched(&match.server, "damaged");
    write_file(path.text, "my shopping list", 16);
    assert_refused_untouched(&match.server, "damaged");
    buffer_free(&sound);
    match_stop(&match);
}

static struct test_server start_from_copy(const char *database_path)
{
    struct test_server server = {.folder = scratch_make(), .address = "127.0.0.1:0"};
    struct buffer content = {0};
    scratch_read(database_path, &content);
    assert_int_equal(mkdir(path_join(&server.folder, "data").text, 0700), 0);
    write_file(database_of(&server).text, content.bytes, content.length);
    buffer_free(&content);
    server_restart(&server, ARGV("accounts.guest_days=0"));
    return server;
}

TEST(a_backup_of_a_running_server_can_be_played_on)
{
    struct match match;
    match_start(&match, "");
    match_play(&match, "h8 h9");
    struct path data = path_join(&match.server.folder, "data");
    struct path copy = path_join(&match.server.folder, "copy.db");
    for (int attempt = 0; attempt < 2; attempt++) {
        struct run_result run = process_run(
            ARGV(PROGRAM, "--config", "/dev/null", "--data", data.text, "--backup", copy.text), "");
        /* The second would overwrite the first. */
        assert_int_equal(run.status, attempt);
        run_result_free(&run);
    }
    match_play(&match, "i8");

    struct test_server restored = start_from_copy(copy.text);
    resume(&match.ann, restored.port, &match.ann_token);
    peer_must(&match.ann, "MOVE 1 a1 turn=3");
    server_stop(&restored);
    match_stop(&match);
}

TEST(a_backup_s_name_is_a_path_and_the_copy_is_private)
{
    struct test_server server = server_start(NULL);
    static const char *const NAMES[] = {"file:x.db", ":memory:"};
    for (int i = 0; i < 2; i++) {
        struct run_result run = process_run(
            ARGV("sh", "-c",
                 "cd \"$1\" && exec \"$0\" --config /dev/null --data data --backup \"$2\"", PROGRAM,
                 server.folder.text, NAMES[i]),
            "");
        assert_int_equal(run.status, 0);
        struct stat status;
        assert_int_equal(stat(path_join(&server.folder, NAMES[i]).text, &status), 0);
        assert_int_equal(status.st_mode & 0777, 0600);
        assert_true(status.st_size > 0);
        run_result_free(&run);
    }
    server_stop(&server);
}

TEST(a_full_disk_at_start_up_is_not_called_damage)
{
    struct test_server server = server_start(NULL);
    server_halt(&server, SIGTERM);
    struct run_result run = process_run(
        ARGV(
            "sh", "-c",
            "ulimit -f 1 && exec \"$0\" --config /dev/null --listen 127.0.0.1:0 --data \"$1/data\"",
            PROGRAM, server.folder.text),
        "");
    assert_int_equal(run.status, 1);
    assert_contains(run.errors.bytes, "the disk is full");
    run_result_free(&run);
    server_stop(&server);
}

TEST(a_locked_database_is_named_as_the_cause)
{
    struct match match;
    match_start(&match, "");
    struct database *other = database_open(database_of(&match.server).text, false);
    database_run(other, "BEGIN IMMEDIATE", NULL);
    assert_contains(peer_ask(&match.ann, "MOVE 1 h8"),
                    "ERR storage :on the server, another program has locked");
    assert_logged(&match.server, "cannot store: another program has locked the database");
    database_close(other);
    match_play(&match, "h8");
    match_stop(&match);
}

TEST(the_write_ahead_log_shrinks_again)
{
    struct match match;
    match_start(&match, "");
    struct path log = path_join(&match.server.folder, "data/fiveline.db-wal");
    assert_int_equal(truncate(log.text, 64 << 20), 0);
    alter(&match.server, "PRAGMA wal_checkpoint(RESTART)");
    match_play(&match, "h8");
    struct stat status;
    assert_int_equal(stat(log.text, &status), 0);
    assert_in_range(status.st_size, 1, 8 << 20);
    match_stop(&match);
}

/* Each fixture is a database, and a conversation that it must go on giving for ever. */
TEST(the_first_released_database_opens_whole)
{
    struct test_server server = start_from_copy(SOURCE_DIR "/tests/fixtures/schema-1.db");
    struct peer peer = peer_connect(server.port);
    assert_true(peer_replay(&peer, SOURCE_DIR "/tests/fixtures/schema-1.txt") > 50);
    peer_close(&peer);
    server_stop(&server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_second_server_on_the_same_data_is_refused),
        cmocka_unit_test(a_newer_foreign_or_damaged_file_is_refused_and_left_untouched),
        cmocka_unit_test(a_backup_of_a_running_server_can_be_played_on),
        cmocka_unit_test(a_backup_s_name_is_a_path_and_the_copy_is_private),
        cmocka_unit_test(a_full_disk_at_start_up_is_not_called_damage),
        cmocka_unit_test(a_locked_database_is_named_as_the_cause),
        cmocka_unit_test(the_write_ahead_log_shrinks_again),
        cmocka_unit_test(the_first_released_database_opens_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "tests/support/server.h"

#include <signal.h>
#include <stdio.h>

#include "tests/support/test.h"

enum { MAX_ARGUMENTS = 64 };

static int add_settings(const char **argv, int count, const char *const *settings)
{
    for (; settings && *settings; settings++) {
        assert_true(count + 2 < MAX_ARGUMENTS);
        argv[count++] = "--set";
        argv[count++] = *settings;
    }
    return count;
}

static void show_log(const struct test_server *server)
{
    struct buffer log = {0};
    scratch_read(path_join(&server->folder, "log").text, &log);
    fprintf(stderr, "fivelined's log:\n%s", buffer_text(&log));
    buffer_free(&log);
}

void server_restart(struct test_server *server, const char *const *settings)
{
    struct path data = path_join(&server->folder, "data");
    struct path log = path_join(&server->folder, "log");
    static const char PROGRAM[] = PROGRAM_DIR "/fivelined";
    const char *argv[MAX_ARGUMENTS] = {PROGRAM,         "--config", "/dev/null", "--listen",
                                       server->address, "--data",   data.text};
    int count = add_settings(argv, 7, ARGV("ai.pace_ms=0", "limits.commands_per_second=0"));
    add_settings(argv, count, settings);
    server->process = process_start(argv, log.text);

    const char *ready = peer_read(&server->process.output);
    if (!ready) {
        show_log(server);
        fail_because("fivelined did not start");
    }
    server->port = (int)strtol(strrchr(ready, ':') + 1, NULL, 10);
    snprintf(server->address, sizeof server->address, "127.0.0.1:%d", server->port);
}

struct test_server server_start(const char *const *settings)
{
    struct test_server server = {.folder = scratch_make(), .address = "127.0.0.1:0"};
    server_restart(&server, settings);
    return server;
}

void server_halt(struct test_server *server, int signal_number)
{
    enum { KILLED = 128 + SIGKILL };
    assert_true(server->process.pid > 0);
    kill(server->process.pid, signal_number);
    int status = process_finish(&server->process, NULL);
    if (status == (signal_number == SIGKILL ? KILLED : 0))
        return;
    show_log(server);
    fail_because("fivelined ended with status %d", status);
}

void server_stop(struct test_server *server)
{
    if (server->process.pid > 0)
        server_halt(server, SIGTERM);
    scratch_remove(&server->folder);
}

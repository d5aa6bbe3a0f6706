#include "tests/e2e/remote/processes.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>

/* Metrics and logs announce no change, so they are looked at this often. */
enum { GLANCE_MS = 5 };

struct game_server game_server_start(const char *url, int timeout_ms, int move_ms)
{
    struct value settings[3];
    snprintf(settings[0].text, sizeof settings[0].text, "ai.redis=%.200s", url);
    snprintf(settings[1].text, sizeof settings[1].text, "ai.redis_timeout_ms=%d", timeout_ms);
    snprintf(settings[2].text, sizeof settings[2].text, "ai.move_ms=%d", move_ms);
    struct game_server game_server = {
        .server =
            server_start(ARGV(settings[0].text, settings[1].text, settings[2].text, "ai.threads=1",
                              "ai.table_mb=1", "metrics.listen=127.0.0.1:0"))};
    const char *line = peer_await(&game_server.server.process.output, "metrics on");
    game_server.metrics_port = (int)strtol(strrchr(line, ':') + 1, NULL, 10);
    game_server.ann = peer_enter(game_server.server.port, "ann");
    return game_server;
}

void game_server_stop(struct game_server *game_server)
{
    server_stop(&game_server->server);
    peer_close(&game_server->ann);
}

int game_server_metric(const struct game_server *game_server, const char *name)
{
    static const char PREFIX[] = "fiveline_";
    struct peer browser = peer_connect(game_server->metrics_port);
    peer_send(&browser, "GET /metrics HTTP/1.0\r\n\r");
    int sum = 0;
    for (const char *line; (line = peer_read(&browser));)
        if (strstr(line, PREFIX) == line && strncmp(line + strlen(PREFIX), name, strlen(name)) == 0)
            sum += (int)strtol(strrchr(line, ' '), NULL, 10);
    assert_contains(peer_seen(&browser), name);
    peer_close(&browser);
    return sum;
}

void game_server_await_metric(const struct game_server *game_server, const char *name, int value)
{
    for (int waited_ms = 0; game_server_metric(game_server, name) != value;
         waited_ms += GLANCE_MS) {
        if (waited_ms > PATIENCE_MS)
            fail_because("%s is %d, not %d", name, game_server_metric(game_server, name), value);
        poll(NULL, 0, GLANCE_MS);
    }
}

void game_server_open_game(struct game_server *game_server, const char *settings, const char *first,
                           const char *second)
{
    game_server->lobby =
        number_of(peer_must(&game_server->ann, "CREATE sit=no first=1 %s", settings), "lobby");
    peer_must(&game_server->ann, "ADDAI %d %s", game_server->lobby, first);
    peer_send(&game_server->ann, "ADDAI %d %s", game_server->lobby, second);
    peer_await(&game_server->ann, "TURN %d", game_server->lobby);
}

const char *game_server_next_move(struct game_server *game_server)
{
    for (const char *line; (line = peer_read(&game_server->ann));) {
        if (strstr(line, "MOVE ") == line)
            return line;
        if (strstr(line, "END ") != line)
            continue;
        assert_contains("line full passes", value_of(line, "reason").text);
        peer_must(&game_server->ann, "LEAVE %d", game_server->lobby);
        game_server->lobby = 0;
        return NULL;
    }
    fail_because("the server has gone");
}

struct test_worker worker_start(const char *url)
{
    static const char PROGRAM[] = PROGRAM_DIR "/fivelined";
    struct test_worker worker = {.folder = scratch_make()};
    struct buffer settings = {0};
    buffer_printf(&settings, "[ai]\nredis = %s\nredis_timeout_ms = %d\nthreads = 1\ntable_mb = 1\n",
                  url, NEVER_TIMES_OUT_MS);
    struct path file = scratch_write(&worker.folder, "worker.conf", settings.bytes);
    struct path log = scratch_write(&worker.folder, "log", "");
    worker.process = process_start(ARGV(PROGRAM, "--worker", "--config", file.text), log.text);
    buffer_free(&settings);
    return worker;
}

int worker_stop(struct test_worker *worker, int signal_number)
{
    static const char COUNT[] = "jobs answered:";
    kill(worker->process.pid, signal_number);
    int status = process_finish(&worker->process, NULL);
    struct buffer log = {0};
    scratch_read(path_join(&worker->folder, "log").text, &log);
    if (status != (signal_number == SIGKILL ? 128 + SIGKILL : 0))
        fail_because("the worker ended with status %d:\n%s", status, buffer_text(&log));
    const char *count = strstr(buffer_text(&log), COUNT);
    int answered = count ? (int)strtol(count + strlen(COUNT), NULL, 10) : 0;
    buffer_free(&log);
    scratch_remove(&worker->folder);
    return answered;
}

void await_log(const struct path *folder, const char *part)
{
    struct buffer log = {0};
    for (int waited_ms = 0; waited_ms < PATIENCE_MS; waited_ms += GLANCE_MS) {
        buffer_clear(&log);
        scratch_read(path_join(folder, "log").text, &log);
        if (strstr(buffer_text(&log), part))
            break;
        poll(NULL, 0, GLANCE_MS);
    }
    assert_contains(buffer_text(&log), part);
    assert_lacks(buffer_text(&log), PASSWORD);
    buffer_free(&log);
}

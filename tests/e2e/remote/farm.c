#include "tests/e2e/remote/farm.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>

/* Metrics and logs announce no change, so they are looked at this often. */
enum { GLANCE_MS = 5 };

struct host host_start(const char *url, int timeout_ms, int move_ms)
{
    struct value settings[3];
    snprintf(settings[0].text, sizeof settings[0].text, "ai.redis=%.200s", url);
    snprintf(settings[1].text, sizeof settings[1].text, "ai.redis_timeout_ms=%d", timeout_ms);
    snprintf(settings[2].text, sizeof settings[2].text, "ai.move_ms=%d", move_ms);
    struct host host = {.server = server_start(
                            ARGV(settings[0].text, settings[1].text, settings[2].text,
                                 "ai.threads=1", "ai.table_mb=1", "metrics.listen=127.0.0.1:0"))};
    const char *line = peer_await(&host.server.process.output, "metrics on");
    host.metrics_port = (int)strtol(strrchr(line, ':') + 1, NULL, 10);
    host.ann = peer_enter(host.server.port, "ann");
    return host;
}

void host_stop(struct host *host)
{
    server_stop(&host->server);
    peer_close(&host->ann);
}

int host_metric(const struct host *host, const char *name)
{
    static const char PREFIX[] = "fiveline_";
    struct peer browser = peer_connect(host->metrics_port);
    peer_send(&browser, "GET /metrics HTTP/1.0\r\n\r");
    int sum = 0;
    for (const char *line; (line = peer_read(&browser));)
        if (strstr(line, PREFIX) == line && strncmp(line + strlen(PREFIX), name, strlen(name)) == 0)
            sum += (int)strtol(strrchr(line, ' '), NULL, 10);
    assert_contains(peer_seen(&browser), name);
    peer_close(&browser);
    return sum;
}

void host_await_metric(const struct host *host, const char *name, int value)
{
    for (int waited_ms = 0; host_metric(host, name) != value; waited_ms += GLANCE_MS) {
        if (waited_ms > PATIENCE_MS)
            fail_because("%s is %d, not %d", name, host_metric(host, name), value);
        poll(NULL, 0, GLANCE_MS);
    }
}

void host_open_game(struct host *host, const char *settings, const char *first, const char *second)
{
    host->lobby = number_of(peer_must(&host->ann, "CREATE sit=no first=1 %s", settings), "lobby");
    peer_must(&host->ann, "ADDAI %d %s", host->lobby, first);
    peer_send(&host->ann, "ADDAI %d %s", host->lobby, second);
    peer_await(&host->ann, "TURN %d", host->lobby);
}

const char *host_next_move(struct host *host)
{
    for (const char *line; (line = peer_read(&host->ann));) {
        if (strstr(line, "MOVE ") == line)
            return line;
        if (strstr(line, "END ") != line)
            continue;
        assert_contains("line full passes", value_of(line, "reason").text);
        peer_must(&host->ann, "LEAVE %d", host->lobby);
        host->lobby = 0;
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

#include "tests/e2e/release/transcript.h"

#include <glob.h>
#include <libgen.h>
#include <signal.h>
#include <stdio.h>

#include "common/base/memory.h"
#include "tests/e2e/release/relay.h"
#include "tests/e2e/release/shell.h"
#include "tests/e2e/release/talk.h"
#include "tests/support/test.h"

const char *transcript_take(struct transcript *transcript, const char *start)
{
    if (!transcript->unread || !*transcript->unread || !has_prefix(transcript->unread, start))
        return NULL;
    transcript->line_number++;
    const char *rest = strsep(&transcript->unread, "\n") + strlen(start);
    return rest + (*start && *rest == ' ');
}

void transcript_add(struct transcript *transcript, const char *mark, const char *text)
{
    buffer_printf(&transcript->recorded, "%s%s%s\n", mark, *mark && *text ? " " : "", text);
}

void transcript_fail(const struct transcript *transcript, const char *recorded, const char *today)
{
    fprintf(stderr, "%s:%d\nthe release: %s\ntoday:       %s\n", transcript->path,
            transcript->line_number, recorded, today);
    fail_because("a promise to the release's users is broken");
}

/* "ann> PING" has the mark '>' and the text "PING". 0 if the line is no speaker's. */
static char speaker_mark(const char *line, const char **text)
{
    const char *mark = line + strspn(line, "abcdefghijklmnopqrstuvwxyz0123456789");
    if (mark == line || !*mark || !strchr("<>?", *mark) || mark[1] != ' ')
        return 0;
    *text = mark + 2;
    return *mark;
}

static void learn_file(struct tolerance *tolerance, const char *path)
{
    struct buffer content = {0};
    scratch_read(path, &content);
    const char *command = "";
    for (char *unread = content.bytes; unread;) {
        const char *text;
        char mark = speaker_mark(strsep(&unread, "\n"), &text);
        if (mark == '>')
            command = text;
        if (mark == '>' || mark == '<')
            tolerance_learn(tolerance, command, text);
    }
    buffer_free(&content);
}

static void learn_release(struct tolerance *tolerance, const struct path *folder)
{
    glob_t found;
    assert_int_equal(glob(path_join(folder, "*.txt").text, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        learn_file(tolerance, found.gl_pathv[i]);
    globfree(&found);
}

static void start_server(struct transcript *transcript, const char *options)
{
    struct buffer text = {0};
    buffer_printf(&text,
                  "exec fivelined --config /dev/null --listen 127.0.0.1:0 --data data"
                  " --set ai.pace_ms=0 --set limits.commands_per_second=0 %s",
                  options);
    transcript->server = process_start(ARGV("sh", "-c", text.bytes), "log");
    const char *ready = peer_read(&transcript->server.output);
    buffer_clear(&text);
    if (!ready || !has_prefix(ready, "listening on 127.0.0.1:")) {
        scratch_read("log", &text);
        transcript_fail(transcript, "listening on 127.0.0.1:PORT", buffer_text(&text));
    }
    transcript->port = (int)strtol(strrchr(ready, ':') + 1, NULL, 10);
    setenv("SERVER", strrchr(ready, ' ') + 1, 1);
    if (strstr(options, "metrics.listen"))
        setenv("METRICS", strrchr(peer_await(&transcript->server.output, "metrics on "), ' ') + 1,
               1);
    buffer_free(&text);
}

static void end_server(struct transcript *transcript, int signal_number)
{
    kill(transcript->server.pid, signal_number);
    int status = process_finish(&transcript->server, NULL);
    assert_true(status == 0 || signal_number == SIGKILL);
}

static void stop_server(struct transcript *transcript, const char *argument)
{
    (void)argument;
    end_server(transcript, SIGTERM);
}

static void crash_server(struct transcript *transcript, const char *argument)
{
    (void)argument;
    end_server(transcript, SIGKILL);
}

static void close_connections(struct transcript *transcript, const char *argument)
{
    (void)argument;
    talk_hang_up(transcript);
}

static void set_varying(struct transcript *transcript, const char *words)
{
    transcript->tolerance.varying = words;
}

static struct speaker *speaker_of(struct transcript *transcript, const char *line)
{
    return talk_speaker(transcript, line, strcspn(line, "<>?"));
}

/* What was done only to make fixtures still gives its tokens and codes to the steps after it. */
static void skip_preparation(struct transcript *transcript, const char *argument)
{
    (void)argument;
    if (transcript->is_recording)
        return;
    for (const char *line; (line = transcript_take(transcript, "")) && strcmp(line, "end") != 0;) {
        const char *text;
        if (speaker_mark(line, &text) == '<')
            buffer_printf(&speaker_of(transcript, line)->heard, "%s\n", text);
    }
}

static void run_speaker_step(struct transcript *transcript, const char *line)
{
    const char *text;
    char mark = speaker_mark(line, &text);
    if (!mark)
        fail_because("%s:%d: no such step: %s", transcript->path, transcript->line_number, line);
    if (mark == '>')
        talk_send(transcript, speaker_of(transcript, line), text);
    else if (mark == '?' && transcript->is_recording)
        talk_await(transcript, speaker_of(transcript, line), text);
    else if (mark == '<' && !transcript->is_recording)
        talk_expect(transcript, speaker_of(transcript, line), text);
}

static const struct {
    const char *word;
    void (*run)(struct transcript *transcript, const char *argument);
} STEPS[] = {
    {"start", start_server}, {"stop", stop_server},
    {"crash", crash_server}, {"hangup", close_connections},
    {"vary", set_varying},   {"prepare", skip_preparation},
    {"$", shell_run},        {"$+", shell_run_loosely},
    {"spawn", shell_spawn},  {"await", shell_await},
    {"relay", relay_run},
};

static void run_step(struct transcript *transcript, const char *line)
{
    const char *text;
    if (speaker_mark(line, &text) != '<')
        transcript_add(transcript, "", line);
    if (!*line || *line == '#' || strcmp(line, "end") == 0)
        return;
    size_t length = strcspn(line, " ");
    for (int i = 0; i < COUNT_OF(STEPS); i++) {
        if (strlen(STEPS[i].word) == length && has_prefix(line, STEPS[i].word)) {
            STEPS[i].run(transcript, line + length);
            return;
        }
    }
    run_speaker_step(transcript, line);
}

static void run_transcript(const char *path, bool is_recording)
{
    struct transcript transcript = {.path = path, .is_recording = is_recording};
    struct path folder;
    snprintf(folder.text, sizeof folder.text, "%s", path);
    setenv("FIXTURES", dirname(folder.text), 1);
    learn_release(&transcript.tolerance, &folder);

    struct buffer content = {0};
    scratch_read(path, &content);
    transcript.unread = content.bytes;
    for (const char *line; (line = transcript_take(&transcript, ""));)
        run_step(&transcript, line);
    talk_finish(&transcript);
    if (transcript.server.pid)
        end_server(&transcript, SIGTERM);
    shell_kill_spawned(&transcript);

    if (is_recording)
        scratch_write(&folder, strrchr(path, '/') + 1, buffer_text(&transcript.recorded));
    buffer_free(&content);
    buffer_free(&transcript.recorded);
    buffer_free(&transcript.tolerance.released);
}

void transcript_replay(const char *path)
{
    run_transcript(path, false);
}

void transcript_record(const char *path)
{
    run_transcript(path, true);
}

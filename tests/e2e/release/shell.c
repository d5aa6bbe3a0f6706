#include "tests/e2e/release/shell.h"

#include <signal.h>
#include <stdio.h>

#include "tests/support/test.h"

struct process shell_start(const char *command)
{
    struct process process = process_start(ARGV("sh", "-c", command), "log");
    peer_close(&process.input);
    return process;
}

static const char *take_output_line(char **unread)
{
    return *unread && **unread ? strsep(unread, "\n") : NULL;
}

static void record_output(struct transcript *transcript, char *output, const char *status)
{
    while (transcript_take(transcript, "|") || transcript_take(transcript, "exit"))
        continue;
    for (const char *line; (line = take_output_line(&output));)
        transcript_add(transcript, "|", line);
    if (*status != '0')
        transcript_add(transcript, "exit", status);
}

static void check_output(struct transcript *transcript, char *output, bool may_add)
{
    struct buffer whole = {0};
    buffer_printf(&whole, "no such line here, in:\n%s", output ? output : "");
    for (const char *recorded; (recorded = transcript_take(transcript, "|"));) {
        const char *line;
        while ((line = take_output_line(&output)) &&
               !lines_agree(&transcript->tolerance, "", recorded, line))
            if (!may_add)
                transcript_fail(transcript, recorded, line);
        if (!line)
            transcript_fail(transcript, recorded, whole.bytes);
    }
    if (!may_add && output && *output)
        transcript_fail(transcript, "no more output", output);
    buffer_free(&whole);
}

static void check_status(struct transcript *transcript, const char *status)
{
    const char *recorded = transcript_take(transcript, "exit");
    if (!lines_agree(&transcript->tolerance, "", recorded ? recorded : "0", status))
        transcript_fail(transcript, recorded ? recorded : "exit status 0", status);
}

/* The relay's port is new on every run. */
static void name_relay(struct buffer *output)
{
    const char *address = getenv("RELAY");
    struct buffer named = {0};
    const char *rest = buffer_text(output);
    for (const char *found; address && (found = strstr(rest, address));
         rest = found + strlen(address))
        buffer_printf(&named, "%.*s$RELAY", (int)(found - rest), rest);
    buffer_add(&named, rest);
    buffer_free(output);
    *output = named;
}

void shell_finish(struct transcript *transcript, struct process *process, bool may_add)
{
    struct buffer output = {0};
    char status[16];
    snprintf(status, sizeof status, "%d", process_finish(process, &output));
    name_relay(&output);
    if (transcript->is_recording) {
        record_output(transcript, output.bytes, status);
    } else {
        check_output(transcript, output.bytes, may_add);
        check_status(transcript, status);
    }
    buffer_free(&output);
}

void shell_run(struct transcript *transcript, const char *command)
{
    struct process process = shell_start(command);
    shell_finish(transcript, &process, false);
}

void shell_run_loosely(struct transcript *transcript, const char *command)
{
    struct process process = shell_start(command);
    shell_finish(transcript, &process, true);
}

void shell_spawn(struct transcript *transcript, const char *command)
{
    assert_true(transcript->spawned_count < MAX_SPAWNED);
    struct buffer line = {0};
    buffer_printf(&line, "exec %s", command);
    transcript->spawned[transcript->spawned_count++] = shell_start(line.bytes);
    buffer_free(&line);
}

void shell_kill_spawned(struct transcript *transcript)
{
    while (transcript->spawned_count > 0) {
        struct process *process = &transcript->spawned[--transcript->spawned_count];
        kill(process->pid, SIGKILL);
        process_finish(process, NULL);
    }
}

void shell_await(struct transcript *transcript, const char *text)
{
    assert_true(transcript->spawned_count > 0);
    struct peer *output = &transcript->spawned[transcript->spawned_count - 1].output;
    for (const char *line; (line = peer_read(output));)
        if (strcasestr(line, text))
            return;
    transcript_fail(transcript, text, peer_seen(output));
}

#include "tests/e2e/release/shell.h"

#include <stdio.h>
#include <string.h>

struct process shell_start(const char *command)
{
    struct process process = process_start(ARGV("sh", "-c", command), "log");
    peer_close(&process.input);
    return process;
}

static const char *next_line(char **unread)
{
    return *unread && **unread ? strsep(unread, "\n") : NULL;
}

static void record_output(struct transcript *transcript, char *output, const char *status)
{
    while (transcript_take(transcript, "|") || transcript_take(transcript, "exit"))
        continue;
    for (const char *line; (line = next_line(&output));)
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
        while ((line = next_line(&output)) &&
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

void shell_finish(struct transcript *transcript, struct process *process, bool may_add)
{
    struct buffer output = {0};
    char status[16];
    snprintf(status, sizeof status, "%d", process_finish(process, &output));
    if (transcript->is_recording) {
        record_output(transcript, output.bytes, status);
    } else {
        check_output(transcript, output.bytes, may_add);
        check_status(transcript, status);
    }
    buffer_free(&output);
}

void shell_run(struct transcript *transcript, const char *command, bool may_add)
{
    struct process process = shell_start(command);
    shell_finish(transcript, &process, may_add);
}

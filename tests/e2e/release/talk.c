#include "tests/e2e/release/talk.h"

#include <stdio.h>

#include "tests/support/test.h"

static const char CLOSED[] = "(closed)";

struct speaker *talk_speaker(struct transcript *transcript, const char *name, size_t length)
{
    struct speaker added = {.peer.fd = -1, .command = ""};
    snprintf(added.name, sizeof added.name, "%.*s", (int)length, name);
    for (int i = 0; i < transcript->speaker_count; i++)
        if (strcmp(transcript->speakers[i].name, added.name) == 0)
            return &transcript->speakers[i];
    assert_true(transcript->speaker_count < MAX_SPEAKERS);
    transcript->speakers[transcript->speaker_count] = added;
    return &transcript->speakers[transcript->speaker_count++];
}

static bool is_reply(const char *line)
{
    return has_prefix(line, "OK") || has_prefix(line, "ERR ") || line == CLOSED;
}

/* WATCHERS comes on a timer, so it has no fixed place among the other lines. */
static bool is_watchers(const char *line)
{
    return has_prefix(line, "WATCHERS ");
}

static const char *hear(struct speaker *speaker)
{
    const char *line = peer_read(&speaker->peer);
    if (!line) {
        peer_close(&speaker->peer);
        return CLOSED;
    }
    buffer_printf(&speaker->heard, "%s\n", line);
    if (is_watchers(line)) {
        buffer_clear(&speaker->watchers);
        buffer_add(&speaker->watchers, line);
    }
    return line;
}

static bool is_passed_over(const struct transcript *transcript, const char *line)
{
    if (is_reply(line))
        return false;
    return is_watchers(line) || is_varying(&transcript->tolerance, line) ||
           (!transcript->is_recording && is_new_verb(&transcript->tolerance, line));
}

static const char *hear_next(const struct transcript *transcript, struct speaker *speaker)
{
    const char *line = hear(speaker);
    while (is_passed_over(transcript, line))
        line = hear(speaker);
    return line;
}

static void record_line(struct transcript *transcript, const struct speaker *speaker,
                        const char *line)
{
    buffer_printf(&transcript->recorded, "%s< %s\n", speaker->name, line);
}

/* The reply to a PING comes after all that was sent before it. */
static void record_backlog(struct transcript *transcript, struct speaker *speaker)
{
    if (speaker->peer.fd < 0)
        return;
    peer_send(&speaker->peer, "PING");
    while (speaker->peer.fd >= 0) {
        const char *line = hear_next(transcript, speaker);
        if (strcmp(line, "OK") == 0)
            return;
        record_line(transcript, speaker, line);
    }
}

static void record_backlogs(struct transcript *transcript)
{
    for (int i = 0; i < transcript->speaker_count; i++)
        record_backlog(transcript, &transcript->speakers[i]);
}

/* "ann.token}" is the last token= that ann has heard. */
static struct value last_heard(struct transcript *transcript, const char *reference)
{
    const char *key = strchr(reference, '.') + 1;
    const struct speaker *speaker =
        talk_speaker(transcript, reference, (size_t)(key - 1 - reference));
    char name[32];
    char marker[sizeof name + 2];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(key, "}"), key);
    snprintf(marker, sizeof marker, " %s=", name);
    const char *last = buffer_text(&speaker->heard);
    for (const char *found = last; (found = strstr(found, marker)); found++)
        last = found;
    return value_of(last, name);
}

static void send_filled_in(struct transcript *transcript, struct speaker *speaker, const char *rest)
{
    struct buffer line = {0};
    for (const char *brace; (brace = strchr(rest, '{')); rest = strchr(brace, '}') + 1)
        buffer_printf(&line, "%.*s%s", (int)(brace - rest), rest,
                      last_heard(transcript, brace + 1).text);
    peer_send(&speaker->peer, "%s%s", buffer_text(&line), rest);
    buffer_free(&line);
}

void talk_send(struct transcript *transcript, struct speaker *speaker, const char *command)
{
    if (speaker->peer.fd < 0)
        speaker->peer = peer_connect(transcript->port);
    speaker->command = command;
    send_filled_in(transcript, speaker, command);
    if (!transcript->is_recording)
        return;
    for (int i = 0; i < transcript->speaker_count; i++)
        buffer_clear(&transcript->speakers[i].peer.seen);
    const char *line;
    do {
        line = hear_next(transcript, speaker);
        record_line(transcript, speaker, line);
    } while (!is_reply(line));
    record_backlogs(transcript);
}

void talk_await(struct transcript *transcript, struct speaker *speaker, const char *start)
{
    while (speaker->peer.fd >= 0 && !strstr(peer_seen(&speaker->peer), start)) {
        const char *line = hear(speaker);
        if (!is_passed_over(transcript, line))
            record_line(transcript, speaker, line);
    }
    if (is_watchers(start))
        record_line(transcript, speaker, buffer_text(&speaker->watchers));
    if (transcript->server.pid)
        record_backlogs(transcript);
}

void talk_expect(struct transcript *transcript, struct speaker *speaker, const char *recorded)
{
    const struct tolerance *tolerance = &transcript->tolerance;
    if (!is_watchers(recorded)) {
        const char *line = hear_next(transcript, speaker);
        if (!lines_agree(tolerance, speaker->command, recorded, line))
            transcript_fail(transcript, recorded, line);
        return;
    }
    while (!lines_agree(tolerance, "", recorded, buffer_text(&speaker->watchers))) {
        const char *line = hear(speaker);
        if (!is_passed_over(transcript, line))
            transcript_fail(transcript, recorded, line);
    }
}

void talk_hang_up(struct transcript *transcript)
{
    for (int i = 0; i < transcript->speaker_count; i++) {
        struct speaker *speaker = &transcript->speakers[i];
        if (speaker->peer.fd >= 0 && transcript->server.pid && !transcript->is_recording) {
            peer_send(&speaker->peer, "PING");
            talk_expect(transcript, speaker, "OK");
        }
    }
    for (int i = 0; i < transcript->speaker_count; i++)
        peer_close(&transcript->speakers[i].peer);
}

void talk_finish(struct transcript *transcript)
{
    talk_hang_up(transcript);
    for (int i = 0; i < transcript->speaker_count; i++) {
        buffer_free(&transcript->speakers[i].heard);
        buffer_free(&transcript->speakers[i].watchers);
    }
}

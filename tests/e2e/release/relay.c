#include "tests/e2e/release/relay.h"

#include <poll.h>
#include <unistd.h>

#include "tests/e2e/client/player.h"
#include "tests/e2e/release/shell.h"

/* Passes on every line that has come. False once the sender has closed. */
static bool pass_on(struct transcript *transcript, const char *mark, struct peer *from,
                    struct peer *to)
{
    do {
        const char *line = peer_read(from);
        if (!line)
            return false;
        if (is_varying(&transcript->tolerance, line))
            continue;
        transcript_add(transcript, mark, line);
        peer_send(to, "%s", line);
    } while (from->unread.length);
    return true;
}

static void record_relay(struct transcript *transcript, struct peer *client)
{
    while (transcript_take(transcript, ">") || transcript_take(transcript, "<"))
        continue;
    struct peer server = peer_connect(transcript->port);
    for (bool is_open = true; is_open;) {
        struct pollfd ends[] = {{client->fd, POLLIN, 0}, {server.fd, POLLIN, 0}};
        assert_true(poll(ends, 2, PATIENCE_MS) > 0);
        is_open = ends[0].revents ? pass_on(transcript, ">", client, &server)
                                  : pass_on(transcript, "<", &server, client);
    }
    peer_close(&server);
}

/* Not even a key may be added: the release refuses one that it does not know. */
static bool is_same_command(const char *a, const char *b)
{
    for (; *a && *a == *b; a++)
        b++;
    return !a[strspn(a, " ")] && !b[strspn(b, " ")];
}

/* A client may test the link, and may try a command that the release does not have. */
static const char *next_command(const struct transcript *transcript, struct peer *client,
                                const char *recorded)
{
    for (const char *line; (line = peer_read(client));) {
        if (is_same_command(line, recorded))
            return line;
        if (strcmp(line, "PING") == 0)
            peer_send(client, "OK");
        else if (is_new_verb(&transcript->tolerance, line))
            peer_send(client, "ERR unknown-command :there is no such command; try HELP");
        else
            return line;
    }
    return "(closed)";
}

static void expect_command(const struct transcript *transcript, struct peer *client,
                           const char *recorded)
{
    const char *line = next_command(transcript, client, recorded);
    if (!is_same_command(line, recorded))
        transcript_fail(transcript, recorded, line);
}

/* In one write, so that the client takes them in the same way on every run. */
static void send_answers(struct transcript *transcript, struct peer *client)
{
    struct buffer lines = {0};
    for (const char *line; (line = transcript_take(transcript, "<"));)
        buffer_printf(&lines, "%s\n", line);
    peer_send_bytes(client, lines.bytes, lines.length);
    buffer_free(&lines);
}

static void replay_relay(struct transcript *transcript, struct peer *client)
{
    send_answers(transcript, client);
    for (const char *command; (command = transcript_take(transcript, ">"));) {
        expect_command(transcript, client, command);
        send_answers(transcript, client);
    }
    expect_command(transcript, client, "(closed)");
}

void relay_run(struct transcript *transcript, const char *command)
{
    char address[32];
    int listener = listen_anywhere(address, sizeof address);
    setenv("RELAY", address, 1);
    struct process process = shell_start(command);
    struct peer client = accept_peer(listener);
    close(listener);
    if (transcript->is_recording)
        record_relay(transcript, &client);
    else
        replay_relay(transcript, &client);
    peer_close(&client);
    shell_finish(transcript, &process, true);
    unsetenv("RELAY");
}

#include "tests/e2e/server/match.h"

#include <signal.h>

void match_enter(struct match *match, const char *const *settings)
{
    match->server = server_start(settings);
    match->ann = peer_enter(match->server.port, "ann");
    match->ann_token = value_of(match->ann.line.bytes, "token");
    match->bob = peer_enter(match->server.port, "bob");
    match->bob_token = value_of(match->bob.line.bytes, "token");
}

void match_begin(struct match *match, const char *options)
{
    const char *created = peer_must(&match->ann, "CREATE first=1 %s", options);
    const char *code = strstr(created, " code=");
    peer_must(&match->bob, "JOIN %d%s", number_of(created, "lobby"), code ? code : "");
    peer_await(&match->ann, "TURN");
}

void match_start(struct match *match, const char *options)
{
    match_enter(match, NULL);
    match_begin(match, options);
}

void match_play(struct match *match, const char *points)
{
    struct peer *players[] = {&match->ann, &match->bob};
    for (int i = 0; *points; i++) {
        int length = (int)strcspn(points, " ");
        peer_must(players[i % 2], "MOVE 1 %.*s", length, points);
        news_for(players[1 - i % 2]);
        points += length + (points[length] == ' ');
    }
}

void resume(struct peer *peer, int port, const struct value *token)
{
    peer_close(peer);
    *peer = peer_connect(port);
    peer_must(peer, "RESUME %s", token->text);
}

void match_crash(struct match *match)
{
    server_halt(&match->server, SIGKILL);
    server_restart(&match->server, NULL);
    resume(&match->ann, match->server.port, &match->ann_token);
    resume(&match->bob, match->server.port, &match->bob_token);
}

void match_stop(struct match *match)
{
    peer_close(&match->ann);
    peer_close(&match->bob);
    server_stop(&match->server);
}

const char *news_for(struct peer *peer)
{
    peer_must(peer, "PING");
    return peer_seen(peer);
}

/* An ellipsis ends the part of a line that is fixed. */
static void assert_matches(const char *line, const char *expected)
{
    const char *ellipsis = strstr(expected, "…");
    if (!line || (ellipsis ? strncmp(line, expected, (size_t)(ellipsis - expected))
                           : strcmp(line, expected)) != 0)
        fail_because("the docs say \"%s\" and the server \"%s\"", expected, line ? line : "");
}

int peer_replay(struct peer *peer, const char *path)
{
    struct buffer page = {0};
    scratch_read(path, &page);
    int compared = 0;
    for (char *rest = page.bytes, *line; (line = strsep(&rest, "\n"));) {
        if (strncmp(line, "> ", 2) == 0)
            peer_send(peer, "%s", line + 2);
        if (strncmp(line, "< ", 2) == 0) {
            assert_matches(peer_read(peer), line + 2);
            compared++;
        }
    }
    buffer_free(&page);
    return compared;
}

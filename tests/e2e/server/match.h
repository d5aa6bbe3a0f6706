/* A server with a game between ann and bob in lobby 1, as most tests here need. */
#pragma once

#include "tests/support/server.h"
#include "tests/support/test.h"

struct match {
    struct test_server server;
    struct peer ann; /* seat 1, and black; she has read the first TURN */
    struct peer bob;
    struct value ann_token;
    struct value bob_token;
};

/* ann and bob have entered, and done nothing else. settings are as for server_start. */
void match_enter(struct match *match, const char *const *settings);

/* After match_enter. options are CREATE's. */
void match_begin(struct match *match, const char *options);

/* Both, with the usual settings. */
void match_start(struct match *match, const char *options);

/* Points with spaces between them, ann's and bob's in turn. Each player has then seen them all. */
void match_play(struct match *match, const char *points);

/* Kills the server, starts it again and resumes both; their snapshots are in peer_seen. */
void match_crash(struct match *match);

void match_stop(struct match *match);

/* Closes the peer, and comes back on a new connection. */
void resume(struct peer *peer, int port, const struct value *token);

/* What has come since the last command; it proves that nothing else was sent before this call. */
const char *news_for(struct peer *peer);

/* Sends a file's "> " lines and expects its "< " lines. Returns how many of those there were. */
int peer_replay(struct peer *peer, const char *path);

#define assert_error(reply, code) assert_contains(reply, "ERR " code " :")

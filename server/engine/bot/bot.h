/* Keeps an AI on a server as a player, with the client's link and the server's pool of thinkers. It
 * logs what it does. */
#pragma once

#include "client/config/endpoint.h"
#include "server/engine/bot/terms.h"
#include "server/engine/engine.h"

/* All text is lent. */
struct bot_options {
    struct endpoint endpoint;
    const char *name;
    const char *password; /* NULL for a guest */
    bool allows_cleartext;

    char *command; /* of a Gomocup program, or NULL for the built-in engine */
    struct skill skill;
    int move_ms;
    int threads;
    int table_mb;

    struct terms terms;
    int most_games;
    int64_t lobby;      /* to join at the start, or 0 */
    int64_t tournament; /* to enter at the start, or 0 */
    const char *code;   /* of either, if it is private; or NULL */
};

/* Runs until SIGINT or SIGTERM, and resigns nothing. False if it could not start or was sent away.
 * The caller must ignore SIGPIPE. */
bool bot_run(const struct bot_options *options, struct problem *problem);

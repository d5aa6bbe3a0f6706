/* Players who come to fivelined, play and go, politely or not, and what it holds afterwards. */
#pragma once

#include "tests/bench/testbed.h"

enum { CONNECTIONS_PER_ROUND = 5, GAMES_PER_ROUND = 4 };

struct churn {
    struct testbed *testbed;
    int metrics_port;
    int descriptors_at_start;
};

struct resources {
    int descriptors;
    int connections;
    int players;
    int lobbies;
    int ai_games;
    int ai_jobs;
    int store_backlog;
};

struct churn churn_open(void);
void churn_close(struct churn *churn);

/* So many rounds, side by side. Nobody is left connected. */
void churn_run(struct churn *churn, int count);

/* Taken as soon as the server holds no more than it started with, or when patience runs out. */
struct resources churn_resources(const struct churn *churn);

/* How each piece of work is asked of one kind of server. A request is sent and its clients are told
 * what to expect; the waiting is left to the caller, who can so have many under way. */
#pragma once

#include "tests/bench/client_set.h"
#include "tests/support/certificate.h"
#include "tests/support/server.h"

struct pair;

/* The lines in a page. */
enum { LIST_PAGE = 100, HISTORY_PAGE = 20 };

struct backend {
    struct test_server (*start)(void);
    void (*greet)(struct bench_client *client, int number);

    /* Black's expected line has " lobby=ID". */
    void (*open)(const struct pair *pair);
    void (*join)(const struct pair *pair);
    void (*watch)(const struct pair *pair, struct bench_client *spectator);
    void (*move)(const struct pair *pair);

    /* The game is given up and stored, and its lobby closes. */
    void (*leave)(const struct pair *pair);

    /* There must be more than a page of each. */
    void (*list)(struct bench_client *client);
    void (*history)(const struct pair *pair);
};

extern const struct backend FIVELINE;

/* Each change is synced to the append-only file before anyone hears of it. */
extern const struct backend REDIS;

/* With nothing stored: a move is only published. */
extern const struct backend REDIS_PUBSUB;

/* For FIVELINE only: the port of /metrics, once after the start, and a figure from that page. */
int fiveline_read_metrics_port(struct test_server *server);
int fiveline_metric(int metrics_port, const char *name);

struct test_server fiveline_start_with_tls(const struct certificate *certificate, int *tls_port);

/* Starts a halted one again, on the same data. */
void fiveline_restart(struct test_server *server);

/* Pairing a Swiss of 256, and other people's moves meanwhile. */
#include <poll.h>
#include <stdio.h>

#include "common/base/memory.h"
#include "common/base/random.h"
#include "common/protocol/tournament_terms.h"
#include "common/sys/now.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/pair.h"
#include "tests/bench/report.h"
#include "tests/support/test.h"

enum { ROUNDS = 9, QUIET_MOVES = 200 };

static const double MOST_PAIRING_MS = 1000;
static const double MOST_RATIO = 2;

struct timings {
    struct samples pairing_ms;
    struct samples moves_ms; /* while a round is being paired */
    struct samples quiet_moves_ms;
};

static void time_move(struct pairs *bystanders, struct samples *samples)
{
    int64_t started_us = now_us();
    pairs_move(bystanders, 1);
    samples_add(samples, (double)(now_us() - started_us) / MILLISECOND_US);
}

static void start_round(struct peer *organiser, struct testbed *testbed, struct timings *timings)
{
    struct pairs bystanders = pairs_start(testbed, 1);
    for (int i = 0; i < QUIET_MOVES / ROUNDS; i++)
        time_move(&bystanders, &timings->quiet_moves_ms);
    peer_must(organiser, "PING");
    int64_t started_us = now_us();
    peer_send(organiser, "TOURNAMENT start 1");
    /* The board lasts for only so many moves. */
    do
        time_move(&bystanders, &timings->moves_ms);
    while (bystanders.items->ply < QUIET_MOVES &&
           poll(&(struct pollfd){organiser->fd, .events = POLLIN}, 1, 1) == 0);
    peer_await(organiser, "OK");
    samples_add(&timings->pairing_ms, (double)(now_us() - started_us) / MILLISECOND_US);
    pairs_free(&bystanders);
}

/* Whoever resigns first loses. */
static void play_round(struct peer *players, struct random *random)
{
    int lobbies[MAX_ENTRANTS];
    for (int i = 0; i < MAX_ENTRANTS; i++)
        lobbies[i] = (int)strtol(peer_await(&players[i], "ENTER") + strlen("ENTER"), NULL, 10);
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < MAX_ENTRANTS; i++)
            if (pass == 1 || random_below(random, 2))
                peer_ask(&players[i], "RESIGN %d", lobbies[i]);
}

static double slowest_of(const struct samples *samples)
{
    double most = 0;
    for (int i = 0; i < samples->count; i++)
        most = samples->values[i] > most ? samples->values[i] : most;
    return most;
}

static bool report(struct timings *timings)
{
    bool is_quick =
        report_target((struct figure){"The slowest round, until its players are seated",
                                      samples_take_percentile(&timings->pairing_ms, 100), "ms"},
                      MOST_PAIRING_MS);
    report_comparison(
        (struct figure){"Slowest move meanwhile", slowest_of(&timings->moves_ms), "ms"},
        (struct figure){"before", slowest_of(&timings->quiet_moves_ms), "ms"});
    bool is_unfelt = report_ratio(
        (struct figure){"Median move meanwhile", samples_take_median(&timings->moves_ms), "ms"},
        (struct figure){"before", samples_take_median(&timings->quiet_moves_ms), "ms"}, MOST_RATIO);
    return is_quick && is_unfelt;
}

bool bench_tournament(void)
{
    struct testbed *testbed = testbed_open(&FIVELINE);
    struct peer organiser = peer_enter(testbed->server.port, "organiser");
    struct peer *players = memory_alloc(MAX_ENTRANTS, sizeof *players);
    peer_must(&organiser, "TOURNAMENT create rounds=%d pause=manual clock=60+0", ROUNDS);
    for (int i = 0; i < MAX_ENTRANTS; i++) {
        char name[32];
        snprintf(name, sizeof name, "entrant%d", i);
        players[i] = peer_enter(testbed->server.port, name);
        peer_must(&players[i], "TOURNAMENT join 1");
    }
    struct timings timings = {0};
    struct random random = {1};
    for (int round = 1; round <= ROUNDS; round++) {
        start_round(&organiser, testbed, &timings);
        play_round(players, &random);
    }
    for (int i = 0; i < MAX_ENTRANTS; i++)
        peer_close(&players[i]);
    free(players);
    peer_close(&organiser);
    testbed_close(testbed);
    return report(&timings);
}

#include "server/net/budget.h"

#include <limits.h>

#include "common/base/number.h"
#include "common/sys/now.h"

enum { MB = 1024 * 1024 };

/* A fifth of the time, of which half a second may be taken at once. */
enum { TIME_BURST_US = 500 * MILLISECOND_US, TIME_PERIOD_MS = 2500 };

/* Five minutes' worth of an hour's allowance may be taken at once. */
enum { DISK_PERIOD_MS = 5 * MINUTE_MS, DISK_PERIODS_PER_HOUR = 12 };

enum { LITTLE_PARTS = 8 };

static const char *const REFUSALS[COST_COUNT][PAYER_COUNT] = {
    [COST_LOBBIES] = {NULL, "too many lobbies are open from your address",
                      "the server has no room for another lobby"},
    [COST_TOURNAMENTS] = {NULL, "too many tournaments are being run from your address",
                          "the server has no room for another tournament"},
    [COST_AI_GAMES] = {NULL, "too many games with AIs are being played from your address",
                       "the AIs are in as many games as they can play"},
    [COST_ANALYSES] = {NULL, "the AI is busy advising others at your address; try again soon",
                       "the AI is busy advising others; try again soon"},
    [COST_PASSWORDS] = {NULL, "many are logging in from your address; try again shortly",
                        "many are logging in just now; try again shortly"},
    [COST_GAME_BYTES] = {NULL, "the lobbies from your address take too much memory; close some",
                         "the server has no memory for another lobby of this size"},
    [COST_BUFFER_BYTES] = {NULL, "too much data is waiting for connections from your address",
                           "too much data is waiting for the server's connections"},
    [COST_DISK_BYTES] = {NULL, "your address has stored too much lately; try again in a minute",
                         "the server has stored too much lately; try again in a minute"},
    [COST_TIME_US] = {"slow down: your commands take too much of the server's time",
                      "slow down: commands from your address take too much of the server's time"},
};

static int64_t all_but_a_little(int64_t amount)
{
    return amount - amount / LITTLE_PARTS;
}

static int64_t server_limit(const struct config *config, enum cost cost)
{
    switch (cost) {
    case COST_LOBBIES:
        return config->limits.all_lobbies;
    case COST_TOURNAMENTS:
        return config->limits.all_tournaments;
    case COST_AI_GAMES:
        return config->limits.all_ai_games;
    case COST_ANALYSES:
        return config->limits.all_hints;
    case COST_PASSWORDS:
        return config->limits.password_queue;
    case COST_GAME_BYTES:
        return (int64_t)config->limits.all_games_mb * MB;
    case COST_BUFFER_BYTES:
        return (int64_t)config->limits.all_buffers_mb * MB;
    case COST_DISK_BYTES:
        return (int64_t)config->limits.all_disk_mb_per_hour * MB / DISK_PERIODS_PER_HOUR;
    default:
        return 0;
    }
}

static int64_t connection_limit(const struct config *config, enum cost cost)
{
    return cost == COST_TIME_US && config->limits.commands_per_second > 0 ? TIME_BURST_US : 0;
}

static int64_t address_limit(const struct config *config, enum cost cost)
{
    switch (cost) {
    case COST_LOBBIES:
        /* Guests are free and their lobbies outlast them, so an address gets no more in all than
         * its connections could hold at once. */
        return (int64_t)config->network.per_address * config->limits.lobbies;
    case COST_TOURNAMENTS:
        return config->limits.address_tournaments;
    case COST_AI_GAMES:
        return config->limits.address_ai_games;
    case COST_ANALYSES:
    case COST_PASSWORDS:
        /* These queues are so short that a classroom needs most of one. */
        return all_but_a_little(server_limit(config, cost));
    case COST_GAME_BYTES:
        return (int64_t)config->limits.address_games_mb * MB;
    case COST_BUFFER_BYTES:
        return (int64_t)config->limits.address_buffers_mb * MB;
    case COST_DISK_BYTES:
        return (int64_t)config->limits.address_disk_mb_per_hour * MB / DISK_PERIODS_PER_HOUR;
    default:
        return connection_limit(config, cost);
    }
}

/* What may be held, or spent at once; 0 for no limit. */
static int64_t limit_of(const struct budget *budget, enum cost cost)
{
    const struct config *config = budget->config;
    if (budget->payer == PAYER_CONNECTION)
        return connection_limit(config, cost);
    if (budget->payer == PAYER_SERVER)
        return server_limit(config, cost);
    return config->network.per_address > 0 ? address_limit(config, cost) : 0;
}

static struct rate rate_of(enum cost cost, int64_t limit)
{
    return (struct rate){(int)number_clamp(limit, 0, INT_MAX),
                         cost == COST_TIME_US ? TIME_PERIOD_MS : DISK_PERIOD_MS};
}

static bool has_room(const struct budget *budget, enum cost cost, int64_t amount, bool with_reserve)
{
    int64_t limit = limit_of(budget, cost);
    if (limit == 0)
        return true;
    if (cost < HELD_COST_COUNT)
        return budget->held[cost] + amount <= limit;
    struct rate rate = rate_of(cost, limit);
    return rate_limit_has_room_for(&budget->spent[cost - HELD_COST_COUNT], rate,
                                   with_reserve ? -rate.count : amount, now_ms());
}

static bool refuse_for(const struct budget *budget, enum cost cost, struct problem *problem)
{
    return problem && refuse(problem, ERROR_LIMIT, "%s", REFUSALS[cost][budget->payer]);
}

bool budget_check(const struct budget *budget, enum cost cost, int64_t amount,
                  struct problem *problem)
{
    /* The widest limit is named first, since there is nothing that the client can do about it. */
    if (budget->parent && !budget_check(budget->parent, cost, amount, problem))
        return false;
    return has_room(budget, cost, amount, false) || refuse_for(budget, cost, problem);
}

bool budget_check_reserve(const struct budget *budget, enum cost cost, struct problem *problem)
{
    for (; budget->parent; budget = budget->parent)
        if (!has_room(budget, cost, 0, true))
            return refuse_for(budget, cost, problem);
    return true;
}

bool budget_is_ample(const struct budget *budget, enum cost cost)
{
    for (; budget; budget = budget->parent)
        if (!has_room(budget, cost, all_but_a_little(limit_of(budget, cost)), false))
            return false;
    return true;
}

void budget_charge(struct budget *budget, enum cost cost, int64_t amount)
{
    for (; budget; budget = budget->parent) {
        if (cost < HELD_COST_COUNT) {
            budget->held[cost] += amount;
            continue;
        }
        int64_t limit = limit_of(budget, cost);
        if (limit > 0)
            rate_limit_spend(&budget->spent[cost - HELD_COST_COUNT], rate_of(cost, limit), amount,
                             now_ms());
    }
}

bool budget_take(struct budget *budget, enum cost cost, int64_t amount, struct problem *problem)
{
    if (!budget_check(budget, cost, amount, problem))
        return false;
    budget_charge(budget, cost, amount);
    return true;
}

bool budget_is_clear(const struct budget *budget, int64_t now_ms)
{
    for (enum cost cost = 0; cost < COST_COUNT; cost++)
        if (cost < HELD_COST_COUNT
                ? budget->held[cost] != 0
                : !rate_limit_is_full(&budget->spent[cost - HELD_COST_COUNT], now_ms))
            return false;
    return true;
}

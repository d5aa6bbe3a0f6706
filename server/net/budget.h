/* Whatever a client makes the server spend is charged to a budget: its connection's, its address's
 * and the server's, all in one call. Each of the three has its own limit on each cost. */
#pragma once

#include "server/config/config.h"
#include "server/net/rate_limit.h"

enum cost {
    /* Held, until the same amount is given back. */
    COST_LOBBIES,
    COST_TOURNAMENTS,
    COST_AI_GAMES,
    COST_ANALYSES,
    COST_PASSWORDS,
    COST_GAME_BYTES,
    COST_BUFFER_BYTES,
    /* Spent, and forgiven as time passes. */
    COST_DISK_BYTES,
    COST_TIME_US, /* the loop's and the store's */
    COST_COUNT,
    HELD_COST_COUNT = COST_DISK_BYTES
};

enum payer { PAYER_CONNECTION, PAYER_ADDRESS, PAYER_SERVER, PAYER_COUNT };

struct budget {
    enum payer payer;
    const struct config *config;
    struct budget *parent; /* NULL for the server's */
    int64_t held[HELD_COST_COUNT];
    struct rate_limit spent[COST_COUNT - HELD_COST_COUNT];
};

static inline struct budget budget_of_server(const struct config *config)
{
    return (struct budget){PAYER_SERVER, .config = config};
}

/* An address's, within the server's; or a connection's, within its address's. */
static inline struct budget budget_within(struct budget *parent)
{
    return (struct budget){parent->payer - 1, parent->config, .parent = parent};
}

/* Whether there is room for that much more. The refusal is `limit`; problem may be NULL. */
bool budget_check(const struct budget *budget, enum cost cost, int64_t amount,
                  struct problem *problem);

/* For time and disk that a running game needs. A client may overdraw those by as much again, and
 * what other addresses have spent does not count. */
bool budget_check_reserve(const struct budget *budget, enum cost cost, struct problem *problem);

/* For work that can wait: whether little of it has been spent lately, by any of the three. */
bool budget_is_ample(const struct budget *budget, enum cost cost);

/* Room or no room. A negative amount gives back. NULL is ignored. */
void budget_charge(struct budget *budget, enum cost cost, int64_t amount);

/* Checks, and charges if there is room. */
bool budget_take(struct budget *budget, enum cost cost, int64_t amount, struct problem *problem);

/* Whether it holds nothing, and all that it spent is forgiven. */
bool budget_is_clear(const struct budget *budget, int64_t now_ms);

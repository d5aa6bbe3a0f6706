/* Glicko-2, after Mark Glickman's "Example of the Glicko-2 system". */
#pragma once

struct glicko {
    double rating;
    double deviation;
    double volatility;
};

struct glicko_result {
    struct glicko opponent;
    double score; /* 1, 0.5 or 0 */
};

extern const struct glicko GLICKO_NEWCOMER;

/* After one rating period with at least one result. */
struct glicko glicko_update(struct glicko player, const struct glicko_result *results, int count);

/* After so many periods without a game. The deviation never passes a newcomer's. */
struct glicko glicko_rest(struct glicko player, double periods);

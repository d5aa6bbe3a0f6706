#include "server/store/glicko.h"

#include <math.h>

const struct glicko GLICKO_NEWCOMER = {1500, 350, 0.06};

static const double POINTS_PER_UNIT = 173.7178;
static const double TAU = 0.5; /* how fast a volatility may change */
static const double TOLERANCE = 1e-6;

/* The period's results, on the paper's own scale. */
struct evidence {
    double phi_squared;
    double variance;    /* the paper's v */
    double improvement; /* its Δ */
    double log_volatility_squared;
};

static double square(double x)
{
    return x * x;
}

/* The paper's f, whose root is the logarithm of the new volatility's square. */
static double misfit(const struct evidence *evidence, double x)
{
    double spread = evidence->phi_squared + evidence->variance + exp(x);
    return exp(x) * (square(evidence->improvement) - spread) / (2 * square(spread)) -
           (x - evidence->log_volatility_squared) / square(TAU);
}

static double other_side_of_root(const struct evidence *evidence)
{
    double excess = square(evidence->improvement) - evidence->phi_squared - evidence->variance;
    if (excess > 0)
        return log(excess);
    int steps = 1;
    while (misfit(evidence, evidence->log_volatility_squared - steps * TAU) < 0)
        steps++;
    return evidence->log_volatility_squared - steps * TAU;
}

/* By the Illinois method. */
static double new_volatility(const struct evidence *evidence)
{
    double a = evidence->log_volatility_squared;
    double b = other_side_of_root(evidence);
    double misfit_a = misfit(evidence, a);
    double misfit_b = misfit(evidence, b);
    while (fabs(b - a) > TOLERANCE) {
        double c = a + (a - b) * misfit_a / (misfit_b - misfit_a);
        double misfit_c = misfit(evidence, c);
        if (misfit_c * misfit_b <= 0) {
            a = b;
            misfit_a = misfit_b;
        } else {
            misfit_a /= 2;
        }
        b = c;
        misfit_b = misfit_c;
    }
    return exp(a / 2);
}

struct glicko glicko_update(struct glicko player, const struct glicko_result *results, int count)
{
    double information = 0;
    double surprise = 0;
    for (int i = 0; i < count; i++) {
        struct glicko opponent = results[i].opponent;
        double weight = 1 / sqrt(1 + 3 * square(opponent.deviation / POINTS_PER_UNIT / M_PI));
        double lead = (player.rating - opponent.rating) / POINTS_PER_UNIT;
        double expected = 1 / (1 + exp(-weight * lead));
        information += square(weight) * expected * (1 - expected);
        surprise += weight * (results[i].score - expected);
    }
    struct evidence evidence = {square(player.deviation / POINTS_PER_UNIT), 1 / information,
                                surprise / information, log(square(player.volatility))};
    double volatility = new_volatility(&evidence);
    double phi_squared = 1 / (1 / (evidence.phi_squared + square(volatility)) + information);
    return (struct glicko){player.rating + POINTS_PER_UNIT * phi_squared * surprise,
                           POINTS_PER_UNIT * sqrt(phi_squared), volatility};
}

struct glicko glicko_rest(struct glicko player, double periods)
{
    double growth = fmax(periods, 0) * square(player.volatility * POINTS_PER_UNIT);
    player.deviation = fmin(sqrt(square(player.deviation) + growth), GLICKO_NEWCOMER.deviation);
    return player;
}

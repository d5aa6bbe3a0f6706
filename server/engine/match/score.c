#include "server/engine/match/score.h"

#include <math.h>

const double SCORE_DECISIVE_RATIO = 2.944; /* log(0.95 / 0.05) */

static const double DEVIATIONS_FOR_95_PERCENT = 1.96;
static const double ELO_PER_DECADE = 400;
static const double LEAST_MEAN = 0.001;

/* Added to each kind of pair, so that a few pairs that are all alike don't look like certainty. */
static const double PRIOR_PAIRS = 0.25;

void score_add_pair(struct score *score, int first, int second)
{
    score->pairs[first + second]++;
    score->wins += (first == 2) + (second == 2);
    score->draws += (first == 1) + (second == 1);
    score->losses += (first == 0) + (second == 0);
}

int score_count_pairs(const struct score *score)
{
    return (score->wins + score->draws + score->losses) / 2;
}

double score_mean(const struct score *score)
{
    int pairs = score_count_pairs(score);
    return pairs == 0 ? 0.5 : (score->wins + score->draws / 2.0) / (2 * pairs);
}

static double variance_of_a_pair(const struct score *score)
{
    double sum = 0;
    for (int i = 0; i < PAIR_RESULTS; i++)
        sum += (score->pairs[i] + PRIOR_PAIRS) *
               pow((double)i / (PAIR_RESULTS - 1) - score_mean(score), 2);
    return sum / (score_count_pairs(score) + PRIOR_PAIRS * PAIR_RESULTS);
}

double score_error(const struct score *score)
{
    int pairs = score_count_pairs(score);
    return pairs == 0 ? 0.5 : DEVIATIONS_FOR_95_PERCENT * sqrt(variance_of_a_pair(score) / pairs);
}

double score_elo(double mean)
{
    mean = fmin(fmax(mean, LEAST_MEAN), 1 - LEAST_MEAN);
    return ELO_PER_DECADE * log10(mean / (1 - mean));
}

static double mean_for(double elo)
{
    return 1 / (1 + pow(10, -elo / ELO_PER_DECADE));
}

double score_ratio(const struct score *score, double elo0, double elo1)
{
    double low = mean_for(elo0);
    double high = mean_for(elo1);
    return score_count_pairs(score) * (high - low) * (2 * score_mean(score) - low - high) /
           (2 * variance_of_a_pair(score));
}

/* A match's statistics, from the first player's side. The two games of an opening are not
 * independent, so the unit is the pair. */
#pragma once

enum { PAIR_RESULTS = 5 };

struct score {
    int wins;
    int draws;
    int losses;
    int pairs[PAIR_RESULTS]; /* by half points, 0 to 4 */
};

/* Each game gives 0, 1 or 2 half points. */
void score_add_pair(struct score *score, int first, int second);

int score_count_pairs(const struct score *score);

/* From 0 to 1, and the half-width of its 95% interval. */
double score_mean(const struct score *score);
double score_error(const struct score *score);

/* The difference in strength that a mean stands for, within ±1200. */
double score_elo(double mean);

/* The log-likelihood ratio of "the difference is elo1" to "it is elo0". The test is decided, with
 * 5% errors of either kind, once this is beyond ±SCORE_DECISIVE_RATIO. */
double score_ratio(const struct score *score, double elo0, double elo1);

extern const double SCORE_DECISIVE_RATIO;

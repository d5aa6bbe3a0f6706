#include "server/engine/match/standings.h"

#include <inttypes.h>
#include <math.h>

enum { PERCENT = 100 };

void standings_free(struct standings *standings)
{
    buffer_free(&standings->faults);
}

static void add_time(struct time_used *sum, const struct time_used *more)
{
    sum->moves += more->moves;
    sum->total_ms += more->total_ms;
    if (more->longest_ms > sum->longest_ms)
        sum->longest_ms = more->longest_ms;
}

void standings_add(struct standings *standings, const struct match_game *result)
{
    for (int side = 0; side < SIDE_COUNT; side++)
        add_time(&standings->times[side], &result->times[side]);
    bool is_forfeit = result->forfeiter != NO_SIDE;
    if (is_forfeit)
        buffer_printf(&standings->faults, "game %d: %s %s\n", result->number + 1,
                      SIDE_NAMES[result->forfeiter], result->fault.text);
    else if (result->number % 2 == 1 && standings->previous.forfeiter == NO_SIDE)
        score_add_pair(&standings->score, standings->previous.half_points, result->half_points);
    standings->forfeits += is_forfeit;
    standings->forfeits_in_a_row = is_forfeit ? standings->forfeits_in_a_row + 1 : 0;
    standings->previous = *result;
    standings->games++;
}

static double ratio_of(const struct standings *standings)
{
    return score_ratio(&standings->score, standings->test.elo0, standings->test.elo1);
}

bool standings_are_decisive(const struct standings *standings)
{
    return standings->test.is_on && fabs(ratio_of(standings)) >= SCORE_DECISIVE_RATIO;
}

static void print_score(const struct score *score, FILE *out)
{
    fprintf(out, "+%d =%d -%d, %.1f%% +/- %.1f", score->wins, score->draws, score->losses,
            PERCENT * score_mean(score), PERCENT * score_error(score));
}

void standings_print_progress(const struct standings *standings, int total_games, FILE *out)
{
    const struct match_game *result = &standings->previous;
    fprintf(out, "game %d of %d: ", standings->games, total_games);
    if (result->forfeiter != NO_SIDE)
        fprintf(out, "forfeit: %s %s", SIDE_NAMES[result->forfeiter], result->fault.text);
    else if (result->half_points == 1)
        fputs("drawn", out);
    else
        fprintf(out, "%s won", SIDE_NAMES[result->half_points == 0]);
    if (score_count_pairs(&standings->score) > 0) {
        fputs("; ", out);
        print_score(&standings->score, out);
    }
    if (standings->test.is_on)
        fprintf(out, ", llr %.2f", ratio_of(standings));
    fputc('\n', out);
}

static void print_test(const struct standings *standings, FILE *out)
{
    double ratio = ratio_of(standings);
    fprintf(out, "sprt: llr %.2f of +/- %.2f, ", ratio, SCORE_DECISIVE_RATIO);
    if (standings_are_decisive(standings))
        fprintf(out, "accepted %d Elo\n", ratio > 0 ? standings->test.elo1 : standings->test.elo0);
    else
        fputs("undecided\n", out);
}

void standings_print_report(const struct standings *standings, const struct match_player *players,
                            FILE *out)
{
    for (int side = 0; side < SIDE_COUNT; side++) {
        const struct time_used *used = &standings->times[side];
        fprintf(out, "%s: %s, %.1f ms a move, longest %" PRId64 " ms\n", SIDE_NAMES[side],
                players[side].name, used->moves ? (double)used->total_ms / (double)used->moves : 0,
                used->longest_ms);
    }
    const struct score *score = &standings->score;
    fprintf(out, "games: %d played, %d scored\n", standings->games, 2 * score_count_pairs(score));
    if (score_count_pairs(score) > 0) {
        double mean = score_mean(score);
        fputs("score of a: ", out);
        print_score(score, out);
        fprintf(out, "\nelo: %+.0f, from %+.0f to %+.0f\n", score_elo(mean),
                score_elo(mean - score_error(score)), score_elo(mean + score_error(score)));
    }
    if (standings->test.is_on)
        print_test(standings, out);
    fprintf(out, "forfeits: %d\n%s", standings->forfeits, buffer_text(&standings->faults));
}

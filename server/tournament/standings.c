#include "server/tournament/standings.h"

#include <stdio.h>
#include <stdlib.h>

enum { QUARTERS_PER_HALF = 2, QUARTERS_PER_POINT = 4 };

/* What is compared, in order; more is better. */
enum {
    KEY_POINTS,
    KEY_BUCHHOLZ,
    KEY_BERGER,
    KEY_DIRECT,
    KEY_WINS,
    KEY_RATING,
    KEY_ENTRY,
    KEY_COUNT
};

struct row {
    struct standing standing;
    int keys[KEY_COUNT];
};

struct half_points {
    int own;
    int as_opponent; /* the rounds after withdrawing count as draws */
};

static struct half_points half_points_of(const struct tournament *tournament, int entrant)
{
    struct half_points points = {0};
    bool is_gone = true;
    for (int round = tournament->round; round >= 1; round--) {
        enum result result = tournament_slot(tournament, entrant, round)->result;
        is_gone &=
            result == RESULT_ABSENT || result == RESULT_HALF_BYE || result == RESULT_FORFEIT_LOSS;
        points.own += result_half_points(result);
        points.as_opponent += is_gone && result == RESULT_ABSENT ? 1 : result_half_points(result);
    }
    return points;
}

static struct row row_of(const struct tournament *tournament, const struct half_points *points,
                         int entrant)
{
    struct standing standing = {entrant, .points = QUARTERS_PER_HALF * points[entrant].own};
    int wins = 0;
    for (int round = 1; round <= tournament->round; round++) {
        const struct slot *slot = tournament_slot(tournament, entrant, round);
        if (slot->result == RESULT_PLAYING)
            continue;
        int against = result_was_played(slot->result) ? points[slot->opponent].as_opponent
                                                      : points[entrant].own;
        standing.buchholz += QUARTERS_PER_HALF * against;
        standing.berger += against * result_half_points(slot->result);
        wins += slot->result == RESULT_WIN || slot->result == RESULT_FORFEIT_WIN;
    }
    bool is_swiss = tournament->system == SYSTEM_SWISS;
    return (struct row){standing,
                        {
                            [KEY_POINTS] = standing.points,
                            [KEY_BUCHHOLZ] = is_swiss ? standing.buchholz : 0,
                            [KEY_BERGER] = standing.berger,
                            [KEY_WINS] = is_swiss ? 0 : wins,
                            [KEY_RATING] = tournament->entrants[entrant].who.rating,
                            [KEY_ENTRY] = -entrant,
                        }};
}

static int compare_keys(const struct row *a, const struct row *b, int count)
{
    for (int i = 0; i < count; i++)
        if (a->keys[i] != b->keys[i])
            return a->keys[i] > b->keys[i] ? -1 : 1;
    return 0;
}

static int compare_rows(const void *a, const void *b)
{
    return compare_keys(a, b, KEY_COUNT);
}

/* -1 if they have not met. */
static int half_points_against(const struct tournament *tournament, int entrant, int opponent)
{
    for (int round = 1; round <= tournament->round; round++) {
        const struct slot *slot = tournament_slot(tournament, entrant, round);
        if (slot->opponent == opponent)
            return result_half_points(slot->result);
    }
    return -1;
}

/* The games among tied players decide only if all of them have met. */
static void break_tie(const struct tournament *tournament, struct row *tied, int count)
{
    for (int a = 0; a < count; a++) {
        for (int b = 0; b < count; b++) {
            int scored = a == b ? 0
                                : half_points_against(tournament, tied[a].standing.entrant,
                                                      tied[b].standing.entrant);
            if (scored < 0)
                return;
            tied[a].keys[KEY_DIRECT] += scored;
        }
    }
    qsort(tied, (size_t)count, sizeof *tied, compare_rows);
}

void standings_compute(const struct tournament *tournament, struct standings *standings)
{
    int count = tournament->entrant_count;
    struct half_points points[MAX_ENTRANTS + 1] = {0};
    struct row rows[MAX_ENTRANTS];
    for (int i = 1; i <= count; i++)
        points[i] = half_points_of(tournament, i);
    for (int i = 0; i < count; i++)
        rows[i] = row_of(tournament, points, i + 1);
    qsort(rows, (size_t)count, sizeof *rows, compare_rows);
    for (int start = 0, end = 0; start < count; start = end) {
        while (end < count && compare_keys(&rows[start], &rows[end], KEY_DIRECT) == 0)
            end++;
        break_tie(tournament, rows + start, end - start);
    }
    standings->count = count;
    for (int i = 0; i < count; i++) {
        standings->rows[i] = rows[i].standing;
        standings->ranks[rows[i].standing.entrant] = i + 1;
    }
}

struct points_text standings_points_text(int quarters)
{
    static const char *const FRACTIONS[QUARTERS_PER_POINT] = {"", ".25", ".5", ".75"};
    struct points_text points;
    snprintf(points.text, sizeof points.text, "%d%s", quarters / QUARTERS_PER_POINT,
             FRACTIONS[quarters % QUARTERS_PER_POINT]);
    return points;
}

void standings_write_results(struct buffer *out, const struct tournament *tournament,
                             const struct standings *standings, int entrant)
{
    for (int round = 1; round <= tournament->round; round++) {
        const struct slot *slot = tournament_slot(tournament, entrant, round);
        if (round > 1)
            buffer_add(out, ",");
        buffer_add_bytes(out, &RESULT_LETTERS[slot->result], 1);
        if (slot->opponent != NO_ENTRANT)
            buffer_add_number(out, standings->ranks[slot->opponent]);
    }
}

/* The engine for five in a row between two players: a threat solver and a full search.
 *
 * A colour is BLACK or WHITE. Any position will do, even one that
 * no game could reach, as long as five_supports() its rules and nobody has won yet. */
#pragma once

#include "common/game/board.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    FIVE_LEVEL_JUDGE = 0,
    FIVE_LEVEL_MIN = 6,
    FIVE_LEVEL_MAX = 10,
    FIVE_LINE_MAX = 256, /* moves */
    FIVE_VARIATIONS_MAX = 8,
    FIVE_SCORE_WIN = 30000, /* less the number of moves, of both sides, to the five */
    FIVE_SCORE_PROVEN = FIVE_SCORE_WIN - 1000, /* from here up a score is a forced win */
};

/* Whichever limit comes first ends the work. Zero or NULL sets none. */
struct five_limits {
    uint64_t nodes;
    int64_t ms; /* never exceeded by more than a millisecond of work */
    const atomic_bool *stop;

    /* The rest mean nothing to five_solve(). */
    int depth;       /* in plies */
    bool saves_time; /* the longer the best move has stood, the less of `ms` is used */

    /* Levels 6 to 9 have a node limit of their own and err on purpose, as `seed` decides. Level 10
     * is full strength and needs one of the limits above. Early in a game, the seed picks among its
     * moves that are all but equal. FIVE_LEVEL_JUDGE is full strength too, but it ignores the
     * seed, and thinks even about a move that is forced. */
    int level;
    uint64_t seed;
    int helpers; /* more threads for full strength, which take about 2 MiB each */
};

/* Both sides' moves in turn, starting with the side to move. */
struct five_line {
    int length;
    struct point moves[FIVE_LINE_MAX];
};

struct five_choice {
    struct point move; /* a foul only if every empty point is one; a pass on a full board */
    int score;         /* for the side to move */
    double chance;     /* the score as an expected result, from 0 (lost) to 1 (won) */
    struct five_line line;
    int depth;
    uint64_t nodes;
};

struct five_variation {
    int score; /* these two as in a choice */
    double chance;
    struct five_line line; /* never empty; it may stop short of the five */
};

/* Different first moves, the best first. */
struct five_analysis {
    int count; /* at least 1 */
    struct five_variation variations[FIVE_VARIATIONS_MAX];
    int depth; /* the last that was finished */
    uint64_t nodes;
};

typedef void five_report(const struct five_analysis *analysis, void *context);

/* Beside threes and fours, the solver tries quiet moves that threaten a run of fours. */
enum five_threats { FIVE_FOURS_ONLY, FIVE_THREES_AND_FOURS };

enum five_verdict {
    FIVE_WIN,     /* holds against every defence */
    FIVE_NONE,    /* searched out: no win by fours, or by threes and fours */
    FIVE_UNKNOWN, /* a limit came first */
};

struct five_solution {
    enum five_verdict verdict;
    struct five_line line; /* of a win: against stubborn defence, down to the five */
    uint64_t nodes;
};

struct five_bench {
    uint64_t nodes; /* the signature: the same on every machine, until the search changes */
    int64_t ms;
};

/* One thread's tables and working memory. Engines share nothing. */
struct five_engine;

/* Two players, five in a row, any rule, any board. */
bool five_supports(const struct rules *rules);

/* Uses at most `table_bytes` (but at least 64 KiB) to remember positions, and about 10 MiB more. */
struct five_engine *five_engine_new(size_t table_bytes);
void five_engine_free(struct five_engine *engine);

/* Chooses a move. At levels 6 to 9, unless time or `stop` cuts it short, the answer depends on
 * the position, the level and the seed alone. Level 10 builds on the engine's earlier searches. */
void five_search(struct five_engine *engine, const struct board *board, int color,
                 const struct five_limits *limits, struct five_choice *choice);

/* Ranks up to `lines` moves, from 1 to FIVE_VARIATIONS_MAX, at full strength. It gives fewer if all
 * others ignore a four or an open three, and only one if it ends before its first depth. Unless
 * NULL, `report` is called on this thread after each depth. The level and the seed are ignored. */
void five_analyse(struct five_engine *engine, const struct board *board, int color,
                  const struct five_limits *limits, int lines, five_report *report, void *context,
                  struct five_analysis *analysis);

/* Looks for a win in which every move of `color`, who is to move, is a threat. Limited by nodes
 * alone, the answer depends on the position alone. */
void five_solve(struct five_engine *engine, const struct board *board, int color,
                enum five_threats threats, const struct five_limits *limits,
                struct five_solution *solution);

/* Searches a fixed set of positions to a fixed depth, in under a second. */
struct five_bench five_bench(void);

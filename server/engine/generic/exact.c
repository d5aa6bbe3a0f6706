/* Alpha-beta with a table. A win scores the number of points that were empty before its last
 * stone, so that a score belongs to a position however that was reached. */
#include "server/engine/generic/exact.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/random.h"
#include "common/game/referee.h"

enum { PASS = ENDGAME_MAX_POINTS, NO_MOVE = -1, BEYOND = ENDGAME_MAX_POINTS + 1, MIN_ENTRIES = 64 };

struct state {
    uint64_t own; /* the points taken by the side to move */
    uint64_t others;
    uint8_t color;
    uint8_t empties;
    bool after_pass;
};

struct entry {
    uint64_t own;
    uint64_t others;
    uint8_t color;
    bool after_pass;
    int16_t lower;
    int16_t upper;
};

struct solver {
    struct endgame endgame;
    struct board board; /* follows the search, to judge fouls */
    struct entry *entries;
    size_t entry_count; /* a power of two */
    struct limits *limits;
};

/* The moves worth trying, best first, and what is known without trying them. */
struct options {
    int moves[ENDGAME_MAX_POINTS + 1];
    int count;
    int lower;
    int upper;
};

static int greater(int a, int b)
{
    return a > b ? a : b;
}

static int lesser(int a, int b)
{
    return a < b ? a : b;
}

static struct entry *entry_for(const struct solver *solver, struct state state)
{
    struct random mixer = {state.own};
    mixer.state = random_next(&mixer) + state.others;
    return &solver->entries[(random_next(&mixer) + state.after_pass) & (solver->entry_count - 1)];
}

static bool holds(const struct entry *entry, struct state state)
{
    return entry->own == state.own && entry->others == state.others &&
           entry->color == state.color && entry->after_pass == state.after_pass;
}

static uint64_t heaviest(const struct endgame_totals *totals, int point_count)
{
    uint64_t most = 0;
    for (int i = 0; i < point_count; i++)
        if (totals->weights[i] > most)
            most = totals->weights[i];
    return most;
}

/* By the Erdős-Selfridge theorem, a defender on move who always takes the heaviest point stops
 * windows that weigh less than a complete one. But that point may be a foul. */
static bool can_be_stopped(const struct solver *solver, int color, uint64_t weight)
{
    if (rule_has_fouls(solver->board.rules.rule, BLACK + WHITE - color))
        return weight == 0;
    return weight < ENDGAME_FULL_WEIGHT;
}

static void add_in_order(struct options *options, int move, const uint64_t *weights)
{
    int place = options->count++;
    for (; place > 0 && weights[options->moves[place - 1]] < weights[move]; place--)
        options->moves[place] = options->moves[place - 1];
    options->moves[place] = move;
}

static void list_options(const struct solver *solver, struct state state, struct options *options)
{
    int point_count = solver->endgame.point_count;
    int rival = BLACK + WHITE - state.color;
    struct endgame_totals own;
    struct endgame_totals others;
    endgame_count_windows(&solver->endgame, state.color, state.own, state.others, &own);
    options->count = 0;
    if (own.wins) {
        options->moves[options->count++] = __builtin_ctzll(own.wins);
        options->lower = options->upper = state.empties;
        return;
    }
    endgame_count_windows(&solver->endgame, rival, state.others, state.own, &others);
    bool cannot_win = can_be_stopped(solver, state.color, own.total + heaviest(&own, point_count));
    options->upper = cannot_win ? 0 : state.empties - 1;
    options->lower = can_be_stopped(solver, rival, others.total) ? 0 : -state.empties;

    /* A point outside every window can matter only where the ends of a line do. */
    enum rule rule = solver->board.rules.rule;
    bool skips_useless = !position_line_ends_matter(rule) && own.total + others.total > 0;
    uint64_t open = ~(state.own | state.others) & (others.wins ? others.blocks : UINT64_MAX);
    for (int i = 0; i < point_count; i++) {
        own.weights[i] += others.weights[i];
        if ((open >> i & 1) && (own.weights[i] > 0 || !skips_useless))
            add_in_order(options, i, own.weights);
    }
    if (RULE_TRAITS[rule].allows_passes && !others.wins)
        options->moves[options->count++] = PASS;
}

static int search(struct solver *solver, struct state state, int alpha, int beta);

/* For a move that does not win at once; -BEYOND for a foul. */
static int score_of(struct solver *solver, struct state state, int move, int alpha, int beta)
{
    struct state next = {state.others, state.own, (uint8_t)(BLACK + WHITE - state.color),
                         state.empties, move == PASS};
    if (move == PASS)
        return state.after_pass ? 0 : -search(solver, next, -beta, -alpha);

    struct point at = solver->endgame.points[move];
    if (referee_foul(&solver->board, at, state.color) != FOUL_NONE)
        return -BEYOND;
    next.others |= UINT64_C(1) << move;
    next.empties--;
    board_set(&solver->board, at, state.color);
    int score = -search(solver, next, -beta, -alpha);
    board_set(&solver->board, at, NO_STONE);
    return score;
}

static int search(struct solver *solver, struct state state, int alpha, int beta)
{
    if (state.empties == 0 || !limits_spend(solver->limits, 1))
        return 0;
    struct entry *entry = entry_for(solver, state);
    int lower = holds(entry, state) ? entry->lower : -BEYOND;
    int upper = holds(entry, state) ? entry->upper : BEYOND;
    if (lower >= beta || upper <= alpha)
        return lower >= beta ? lower : upper;

    struct options options;
    list_options(solver, state, &options);
    lower = greater(lower, options.lower);
    upper = lesser(upper, options.upper);
    if (lower >= beta || upper <= alpha || lower == upper)
        return lower >= beta ? lower : upper;

    alpha = greater(alpha, lower);
    beta = lesser(beta, upper);
    int best = lower;
    for (int i = 0; i < options.count && best < beta; i++)
        best = greater(best, score_of(solver, state, options.moves[i], greater(alpha, best), beta));
    *entry = (struct entry){state.own,
                            state.others,
                            state.color,
                            state.after_pass,
                            (int16_t)(best > alpha ? best : lower),
                            (int16_t)(best < beta ? best : upper)};
    return best;
}

static int index_of(const struct solver *solver, struct point at)
{
    for (int i = 0; i < solver->endgame.point_count; i++)
        if (point_equal(solver->endgame.points[i], at))
            return i;
    return NO_MOVE;
}

static int search_root(struct solver *solver, const struct position *position, int bound,
                       struct point *move)
{
    struct state state = {.color = (uint8_t)position->color,
                          .empties = (uint8_t)solver->endgame.point_count,
                          .after_pass = position->after_pass};
    struct options options;
    list_options(solver, state, &options);
    if (options.count == 1 && options.lower == state.empties) {
        *move = solver->endgame.points[options.moves[0]];
        return options.lower;
    }

    int wish = index_of(solver, *move);
    int best = wish == NO_MOVE ? -BEYOND : score_of(solver, state, wish, -bound, bound);
    for (int i = 0; i < options.count && best < bound; i++) {
        int option = options.moves[i];
        if (option == wish || (option == PASS && !position->may_pass))
            continue;
        int score = score_of(solver, state, option, greater(best, -bound), bound);
        if (score > best && !solver->limits->is_reached) {
            best = score;
            *move = option == PASS ? point_pass() : solver->endgame.points[option];
        }
    }
    return best;
}

static size_t count_entries(int empties, size_t table_bytes)
{
    size_t count = MIN_ENTRIES;
    for (int i = 0; i < empties * 3 / 4 && 2 * count * sizeof(struct entry) <= table_bytes; i++)
        count *= 2;
    return count;
}

enum exact_value exact_solve(const struct position *position, enum exact_aim aim,
                             size_t table_bytes, struct limits *limits, struct point *move)
{
    int empties = board_empty_points(&position->board);
    if (empties > ENDGAME_MAX_POINTS)
        return EXACT_UNKNOWN;
    if (empties == 0)
        return EXACT_DRAW;

    struct solver solver = {.board = position->board, .limits = limits};
    solver.entry_count = count_entries(empties, table_bytes);
    solver.entries = memory_alloc(solver.entry_count, sizeof *solver.entries);
    endgame_init(&solver.endgame, &position->board);
    int score = search_root(&solver, position, aim == EXACT_BEST_WAY ? BEYOND : 1, move);
    endgame_free(&solver.endgame);
    free(solver.entries);
    if (limits->is_reached)
        return EXACT_UNKNOWN;
    return score > 0 ? EXACT_WIN : score < 0 ? EXACT_LOSS : EXACT_DRAW;
}

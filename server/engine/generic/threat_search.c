#include "server/engine/generic/threat_search.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "server/engine/generic/window_board.h"

enum { FAILURE_COUNT = 1 << 14, LONGEST_FINISH = 4 };

/* A position in which the attacker, to move, has no win with so many threats. */
struct failure {
    uint64_t key;
    int threats;
    bool was_cut; /* more threats might do */
};

struct threat_search {
    struct window_board *windows;
    int attacker;
    int defender;
    enum attack attack;
    struct limits *limits;
    struct failure *failures;
    bool was_cut;
};

static void prepend(const struct threat_search *search, struct variation *line, int spot)
{
    memmove(line->moves + 1, line->moves, (size_t)line->length * sizeof *line->moves);
    line->moves[0] = window_board_point(search->windows, spot);
    line->length++;
}

static bool attack_wins(struct threat_search *search, int threats, struct variation *line);

/* Keeps the longest line in *longest. */
static bool wins_despite(struct threat_search *search, int spot, int threats,
                         struct variation *longest)
{
    struct variation line;
    window_board_place(search->windows, spot, search->defender);
    bool wins = attack_wins(search, threats, &line);
    window_board_take_back(search->windows, spot);
    if (wins && line.length >= longest->length) {
        prepend(search, &line, spot);
        *longest = line;
    }
    return wins;
}

/* Against a three, any move but these leaves the fork as it is and threatens nothing. */
static bool defence_fails(struct threat_search *search, int threats, struct variation *line)
{
    struct window_board *windows = search->windows;
    int spot;
    line->length = 0;
    if (window_board_count_wins(windows, search->attacker, &spot) > 0)
        return wins_despite(search, spot, threats, line);
    if (search->attack == ATTACK_BY_FOURS ||
        window_board_find_fork(windows, search->attacker) == NO_SPOT)
        return false;
    for (int i = 0; i < windows->near_count; i++) {
        spot = windows->near[i];
        bool matters = window_board_lacks(windows, spot, search->attacker, 2) ||
                       window_board_lacks(windows, spot, search->defender, 2);
        if (matters && !wins_despite(search, spot, threats, line))
            return false;
    }
    return true;
}

static bool threat_wins(struct threat_search *search, int spot, int threats, struct variation *line)
{
    if (!limits_spend(search->limits, search->windows->cost))
        return false;
    window_board_place(search->windows, spot, search->attacker);
    bool wins = defence_fails(search, threats - 1, line);
    window_board_take_back(search->windows, spot);
    if (wins)
        prepend(search, line, spot);
    return wins;
}

/* With k = 3 a single stone can be a three, wherever it stands. */
static bool any_threat_wins(struct threat_search *search, int threats, struct variation *line)
{
    const struct window_board *windows = search->windows;
    const struct board *board = &windows->position.board;
    for (int i = 0; i < windows->near_count; i++)
        if (window_board_lacks(windows, windows->near[i], search->attacker, 2) &&
            threat_wins(search, windows->near[i], threats, line))
            return true;
    if (search->attack == ATTACK_BY_FOURS)
        return false;
    bool is_anywhere = board->rules.k == MOST_LACKING;
    int count = is_anywhere ? board->rules.width * board->rules.height : windows->near_count;
    for (int i = 0; i < count && !search->limits->is_reached; i++) {
        int spot = is_anywhere ? i : windows->near[i];
        bool is_three = is_anywhere ? board->colors[spot] == NO_STONE
                                    : window_board_lacks(windows, spot, search->attacker, 3);
        if (is_three && !window_board_lacks(windows, spot, search->attacker, 2) &&
            threat_wins(search, spot, threats, line))
            return true;
    }
    return false;
}

static bool attack_wins(struct threat_search *search, int threats, struct variation *line)
{
    struct window_board *windows = search->windows;
    int spot;
    line->length = 0;
    if (window_board_count_wins(windows, search->attacker, &spot) > 0) {
        prepend(search, line, spot);
        return true;
    }
    int dangers = window_board_count_wins(windows, search->defender, &spot);
    if (dangers > 1)
        return false;
    if (dangers == 0 && (spot = window_board_find_fork(windows, search->attacker)) != NO_SPOT)
        return threat_wins(search, spot, 1, line);
    if (threats <= 0) {
        search->was_cut = true;
        return false;
    }
    if (dangers == 1)
        return threat_wins(search, spot, threats, line);

    struct failure *failure = &search->failures[windows->key % FAILURE_COUNT];
    if (failure->key == windows->key && failure->threats >= threats) {
        search->was_cut |= failure->was_cut;
        return false;
    }
    bool was_cut_before = search->was_cut;
    search->was_cut = false;
    bool wins = any_threat_wins(search, threats, line);
    if (!wins)
        *failure = (struct failure){windows->key, search->was_cut ? threats : VARIATION_MAX,
                                    search->was_cut};
    search->was_cut |= was_cut_before;
    return wins;
}

enum finding threat_search_solve(const struct position *position, enum attack attack,
                                 struct limits *limits, struct variation *win)
{
    struct threat_search search = {window_board_new(position),
                                   position->color,
                                   BLACK + WHITE - position->color,
                                   attack,
                                   limits,
                                   memory_alloc(FAILURE_COUNT, sizeof(struct failure)),
                                   true};
    bool wins = false;
    int most_threats = (VARIATION_MAX - LONGEST_FINISH) / 2;
    for (int threats = 1; threats <= most_threats && !wins && search.was_cut && !limits->is_reached;
         threats++) {
        search.was_cut = false;
        wins = attack_wins(&search, threats, win);
    }
    window_board_free(search.windows);
    free(search.failures);
    if (wins)
        return FINDING_WIN;
    win->length = 0;
    return search.was_cut || limits->is_reached ? FINDING_UNKNOWN : FINDING_NONE;
}

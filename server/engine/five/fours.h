/* Finds wins by an unbroken run of fours. It is exact: every block is tried, a block that makes a
 * four must be answered by a four, and a block that is a foul does not count. */
#pragma once

#include "server/engine/five/effort.h"
#include "server/engine/five/grid.h"
#include "server/engine/five/memo.h"

enum { FOURS_ANY_NUMBER = FIVE_LINE_MAX / 2 };

struct fours_solver {
    struct grid *grid;
    struct memo *memo;
    struct effort *effort;
    int attacker;
    /* Unless NULL, a win adds every cell where one more enemy stone could spoil it, but for
     * those where the enemy can make a four already. */
    struct cell_set *zone;
    bool was_cut_short; /* set when a failure may be due to the limit on fours */
};

struct fours_win {
    int move;  /* NO_CELL if there is no win */
    int fours; /* to be played before the five */
};

/* The attacker is to move. */
struct fours_win fours_find(struct fours_solver *solver, int most_fours);

/* The same, but it looks for short wins first. */
struct fours_win fours_find_short(struct fours_solver *solver, int most_fours);

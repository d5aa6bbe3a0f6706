/* Victory by continuous fours (VCF). It is exact: every block is tried, a block that makes a
 * four must be answered by a four, and a block that is a foul does not count. */
#pragma once

#include "server/engine/five/five.h"
#include "server/engine/five/grid.h"
#include "server/engine/five/tt.h"
#include "server/engine/generic/limits.h"

enum { VCF_ANY_LENGTH = FIVE_LINE_MAX / 2 };

struct vcf_solver {
    struct grid *grid;
    struct tt *tt;
    struct limits *limits;
    int attacker;
    /* Unless NULL, a win adds every cell where one more enemy stone could spoil it, but for
     * those where the enemy can make a four already. */
    struct cell_set *zone;
    bool needs_three;   /* a quick solve tries only fours that also make a three, open or not */
    bool is_quick;      /* set by vcf_solve_quickly() while it runs */
    bool was_cut_short; /* set when a failure may be due to the limit on fours */
};

struct vcf_win {
    int move;  /* NO_CELL if there is no win */
    int fours; /* to be played before the five */
};

/* The attacker is to move. Short wins are found first. */
struct vcf_win vcf_solve(struct vcf_solver *solver, int most_fours);

/* A quick look that needs no table. What it finds is certain, and it never misses an open four,
 * but otherwise it tries only fours in line with the one before. */
struct vcf_win vcf_solve_quickly(struct vcf_solver *solver, int most_fours);

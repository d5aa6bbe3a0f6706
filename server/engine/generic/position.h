/* What the engine thinks about: the stones, and whose move it is. It can be assigned. */
#pragma once

#include <stddef.h>

#include "common/game/game.h"

struct position {
    struct board board;
    int color;                 /* to move */
    bool out[MAX_PLAYERS + 1]; /* by colour: takes no more turns */
    bool may_pass;
    bool after_pass; /* so that another would draw */
};

/* Whether a stone just beyond a line of k can keep it from winning. */
static inline bool position_line_ends_matter(enum rule rule)
{
    return RULE_TRAITS[rule].exactness != EXACT_FOR_NOBODY || RULE_TRAITS[rule].both_ends_block;
}

/* An empty board, with black to move. */
void position_init(struct position *position, const struct rules *rules);

void position_from_game(struct position *position, const struct game *game);

/* The colour that moves after that one. */
int position_next_color(const struct position *position, int color);

/* Plays a stone or a pass for the side to move, unchecked. */
void position_play(struct position *position, struct point at);

/* True if the point is empty and no foul for the side to move. */
bool position_allows(const struct position *position, struct point at);

/* Stores the empty points that touch a stone, row by row, and returns how many there are. */
int position_frontier(const struct position *position, struct point points[MAX_POINTS]);

/* The point that wins at once for that colour, if there is one. */
bool position_find_win(const struct position *position, int color, struct point *at);

/* A winning move; else a block of the first player in turn who is about to win. */
bool position_find_urgent(const struct position *position, struct point *at);

/* False, with not-playing, if there is a winning line or no empty point. */
bool position_check_open(const struct position *position, struct problem *problem);

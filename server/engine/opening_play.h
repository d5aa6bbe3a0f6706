/* The steps of an opening that are not plain moves: proposing, swapping, offering and picking.
 * It proposes what is even and chooses what is best. Levels 1 and 2 do either at random.
 * From level 5 up it uses the book, and the seed chooses among what is equally even. */
#pragma once

#include "server/engine/opening_eval.h"

/* False if the turn is one for the best move, anywhere on the board. */
bool opening_play_is_needed(const struct game *game);

/* For a proposal that awaits its answer: how far black's chance is from a half. If the number of
 * offers is still to be declared, that is with the number that evens it best. */
double opening_play_imbalance(struct opening_eval *eval, const struct game *game);

/* A deadline that is over 1.5 seconds away is brought forward to that. */
struct action opening_play_act(const struct game *game, int level, struct random random,
                               const struct limits *limits);

/* What a swap is worth while black has yet to offer so many fifth moves, of which white will pick
 * the worst. The game has three or four moves, and the line leads to that fifth. */
void opening_play_judge_offers(const struct game *game, int count, const struct limits *limits,
                               struct ranked_line *line);

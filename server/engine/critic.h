/* Reviews a two-player game a position at a time, from its end back to its start. */
#pragma once

#include "server/engine/engine.h"

struct critic {
    int ply;          /* of the next position; below 0 when all are done */
    int winner;       /* the colour that won, or is proved to be winning at the end; or NO_STONE */
    int lost;         /* the number of the move that lost, as far as is known; or 0 */
    bool is_unbroken; /* the winner had a proved win on each of its later turns */
    struct point answer; /* the best move in the position last judged, and its chance */
    double answer_chance;
};

struct remark {
    int ply;
    struct analysis analysis; /* the move is a pass once the game is over */
    int black_percent;        /* 0 and 100 only when proved */
    bool missed;              /* the move played from here let analysis.win go */
};

struct critic critic_start(const struct game *game);

/* Judges the next position within the budget, which must have a limit. */
void critic_step(struct critic *critic, struct search *search, const struct game *game,
                 const struct budget *budget, struct remark *remark);

/* The game as it stood in the next position. *earlier is taken to be uninitialised. */
void critic_rewind(const struct critic *critic, const struct game *game, struct game *earlier);

/* As critic_step, where the remark's analysis and `missed` have been found already. */
void critic_accept(struct critic *critic, const struct game *game, struct remark *remark);

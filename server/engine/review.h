/* Reviews a two-player game a position at a time, from its end back to its start. */
#pragma once

#include "server/engine/engine.h"

struct review {
    int ply;          /* of the next position; below the diagram's when all are done */
    int winner;       /* the colour that won, or is proved to be winning at the end; or NO_STONE */
    int lost;         /* the number of the move that lost, as far as is known; or 0 */
    bool is_unbroken; /* the winner had a proved win on each of its later turns */
    struct point answer; /* the best move in the position last judged, and its chance */
    double answer_chance;
};

struct review_step {
    int ply;
    struct analysis analysis; /* the move is a pass once the game is over */
    struct variation loss;    /* for a hint: the move, and the forced win that answers it */
    int black_percent;        /* 0 and 100 only when proved */
    bool missed;              /* the move played from here let analysis.win go */
    bool slipped;             /* that move threw away much of the mover's chance */
};

struct review review_from_end(const struct game *game);

/* Judges the next position within the limits, of which one must be set. */
void review_position(struct review *review, struct search *search, const struct game *game,
                     const struct limits *limits, struct review_step *step);

/* The game as it stood in the next position. *earlier is taken to be uninitialised. */
void review_rewind(const struct review *review, const struct game *game, struct game *earlier);

/* As review_position, where the step's analysis and `missed` have been found already. */
void review_accept(struct review *review, const struct game *game, struct review_step *step);

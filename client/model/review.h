/* The AI's judgement of a game, as it arrives. A zeroed review is none. */
#pragma once

#include "common/protocol/message.h"

enum { MAX_REVIEWED_POSITIONS = 501, FULL_CHANCE = 100 };

struct judgement {
    bool is_known;
    int chance; /* black's, in percent */
    bool has_best;
    struct point best;
    struct points win;  /* the forced win of the side to move, with both sides' moves */
    bool missed;        /* the move that was played let that win go */
    bool slipped;       /* it threw away much of the mover's chance */
    struct points line; /* the play that is expected, or at least the best move */
};

struct review {
    int64_t id;
    struct judgement *positions; /* owned; by the number of moves made */
    int count;
    int first; /* the stones of a diagram count as moves here, and are not judged */
    int judged;
    bool is_complete;
    int lost; /* the number of the move that lost, or 0 */
};

void review_init(struct review *review, int64_t id, int first, int positions);
void review_free(struct review *review);

/* Takes in JUDGED and REVIEWED. False if the event is not this review's, or is nonsense. */
bool review_apply(struct review *review, const struct message *event);

/* NULL until that position has been judged. */
const struct judgement *review_at(const struct review *review, int ply);

/* Whether the move made in that position slipped, let a forced win go, or gave one away. */
bool review_is_mistake(const struct review *review, int ply);

/* If that move was a mistake, the forced win or else the play that answers it; else NULL. */
const struct points *review_punishment(const struct review *review, int ply);

static inline bool review_is_running(const struct review *review)
{
    return review->count > 0 && !review->is_complete;
}

/* A lesson or a puzzle while it is played. Its board is a lobby that no server holds: each move is
 * sent with its position, and the server says what came of it. */
#pragma once

#include "client/model/lobby.h"
#include "common/game/exercise.h"

enum exercise_source { FROM_LESSONS, FROM_PUZZLES, FROM_OWN_GAME };

struct exercise {
    enum exercise_source source;
    int number; /* the lesson's, the puzzle's, or the game's place in the profile */
    int count;  /* of lessons */
    int grade;  /* that the user chose, or 0 */
    enum goal goal;
    struct buffer title;
    struct buffer task;
    struct buffer moral;  /* takes the task's place once it is solved */
    struct buffer reason; /* what the last move that was tried does */
    struct buffer remark; /* what came of it */

    int color;       /* the user's */
    int first_ply;   /* as it was set */
    int ply_to_try;  /* from where the user tries again */
    int64_t version; /* goes up with each answer and each retry */
    bool is_solved;
    bool has_slipped; /* by a wrong move, or a hint */
    bool is_scored;   /* it has counted towards the user's progress */
};

/* Harmless on NULL. */
void exercise_delete(struct exercise *exercise);

/* The board for a position such as "rule=renju moves=h8,i9", after at most so many of its moves,
 * with the user to move; or NULL. */
struct lobby *exercise_open(struct exercise *exercise, const char *position, int moves,
                            const char *name, struct problem *problem);

/* The user's move, which the server has yet to judge. */
void exercise_play(const struct exercise *exercise, struct lobby *lobby, struct point at);

void exercise_take_answer(struct exercise *exercise, struct lobby *lobby,
                          const struct tried_message *told);

/* Takes back a move that was wrong or is unanswered; otherwise starts again. */
void exercise_retry(struct exercise *exercise, struct lobby *lobby);

static inline bool exercise_has_failed(const struct exercise *exercise, const struct lobby *lobby)
{
    return lobby->state == LOBBY_OVER && !exercise->is_solved;
}

static inline const char *exercise_text(const struct exercise *exercise)
{
    bool has_moral = exercise->is_solved && exercise->moral.length > 0;
    return buffer_text(has_moral ? &exercise->moral : &exercise->task);
}

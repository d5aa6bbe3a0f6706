/* Thinking, off the event loop. The built-in engine, outside Gomocup programs and workers on other
 * machines stand behind this one interface. Everything here is called on the loop's thread, and so
 * are the callbacks. */
#pragma once

#include "common/game/exercise.h"
#include "common/game/game.h"
#include "common/protocol/ai_player.h"
#include "common/protocol/line.h"
#include "common/protocol/points.h"
#include "server/config/config.h"

struct event_base;

struct ai_options {
    int threads;  /* 0 for one a core */
    int table_mb; /* for each thread */
    int move_ms;  /* what level 10 and outside programs take for a move without a clock */
    const struct ai_program *programs;
    int program_count;
};

enum ai_request_kind {
    AI_PLAY,    /* answer the game's turn, of whatever kind */
    AI_HINT,    /* advise the seat on turn, whose turn is a move */
    AI_DRAW,    /* say whether the seat takes a draw */
    AI_REVIEW,  /* judge each position of a two-player game */
    AI_ANALYSE, /* rank the moves of a two-player game's last position */
    AI_TRY,     /* judge a move in a lesson or a puzzle */
    AI_MISSED,  /* find a forced win that the seat let go in a two-player game */
};

/* Which moves an analysis is to rank. */
struct ai_question {
    int lines;      /* the best so many */
    int only_count; /* or else these */
    struct point only[MAX_OFFERS];
    int offers; /* or else the line that a swap leads to, if so many fifth moves must be offered */
};

struct ai_request {
    enum ai_request_kind kind;
    const struct game *game; /* copied */
    struct ai_player player; /* PLAY, DRAW */
    int seat;                /* PLAY, DRAW, MISSED */
    int64_t game_id;         /* PLAY: an outside program is kept running for its game */
    int64_t left_ms;         /* PLAY: on the seat's clock, which is running; 0 without a clock */
    int64_t increment_ms;
    int64_t owner;                /* thinking time is shared out fairly among owners */
    struct ai_question question;  /* ANALYSE */
    int64_t ms;                   /* ANALYSE: to deepen for; 0 for one glance */
    struct exercise_move attempt; /* TRY */
};

struct ai_line {
    int chance_percent; /* as in a review */
    struct points moves;
};

/* A review answers once for each position, in any order, and then once with `finished`. An analysis
 * answers at once, and again after each longer search, with no lines if that went less deep. */
struct ai_answer {
    bool finished;        /* the job's last answer, after which the job is gone */
    const char *failure;  /* PLAY, TRY, MISSED: why there is no answer, or NULL */
    struct action action; /* PLAY, HINT, REVIEW: unchecked */
    struct points win;    /* HINT, REVIEW: a forced win for the side to move, if one is seen */
    struct points loss;   /* HINT: if the game is lost, the move and the forced win that follows */
    bool takes_draw;      /* DRAW */
    int ply;              /* REVIEW: the moves made; when finished, the move that lost, or 0 */
    int chance_percent;   /* REVIEW: colour 1's; 0 and 100 only when proved */
    bool missed;          /* REVIEW: the move played from here let `win` go */
    bool slipped;         /* REVIEW: it threw away much of the mover's chance */
    struct points line;   /* REVIEW: the play that is expected, where there is no `win` */
    int missed_move;      /* MISSED: its number, or 0 */
    int depth;            /* ANALYSE */
    int line_count;
    struct ai_line lines[MAX_OFFERS]; /* the best for the side to move first */
    enum attempt_result result;       /* TRY */
    struct points reply;              /* TRY: the line that comes with that */
};

/* The answer is lent for the call. The callback may submit and cancel other jobs. */
typedef void ai_callback(void *context, const struct ai_answer *answer);

struct ai_pool;
struct ai_job;

/* The options are copied. */
struct ai_pool *ai_pool_new(struct event_base *base, const struct ai_options *options);

/* Stops all thinking within milliseconds. No callback is made. */
void ai_pool_free(struct ai_pool *pool);

/* Never calls back before it returns. The caller bounds the number of jobs. */
struct ai_job *ai_submit(struct ai_pool *pool, const struct ai_request *request,
                         ai_callback *callback, void *context);

/* The job is gone, and makes no more callbacks. NULL is ignored. */
void ai_cancel(struct ai_job *job);

/* Ends any outside program that was kept running for the game. Cancel its jobs as well. */
void ai_forget_game(struct ai_pool *pool, int64_t game_id);

/* Reads the keys that ANALYSE and a worker's job share. False, with bad-option, unless the engine
 * can answer that of this game. */
bool ai_question_read(const struct line *line, const struct game *game,
                      struct ai_question *question, struct problem *problem);
#define AI_QUESTION_KEYS "lines only offers"

/* False, with bad-option, if no outside program has that name. */
bool ai_check_engine(const struct ai_pool *pool, const char *engine, struct problem *problem);

/* False, with bad-option, if the player is an outside program and cannot play such a game. */
bool ai_check_rules(const struct ai_player *player, const struct rules *rules,
                    struct problem *problem);

/* Jobs waiting or running. */
int ai_count_jobs(const struct ai_pool *pool);

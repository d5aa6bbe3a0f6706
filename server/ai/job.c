#include "server/ai/job.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/sys/now.h"
#include "server/ai/deepening.h"
#include "server/ai/external.h"
#include "server/engine/attempt.h"
#include "server/engine/forced_line.h"
#include "server/engine/levels/level4.h"
#include "server/engine/opening_play.h"

enum {
    MOST_MOVES_WORTH = 10, /* however long the clock, a move takes at most so many of move_ms */
    GLANCES_PER_MOVE = 10, /* a reviewed position, or a draw, gets this part of move_ms */
    MIN_GLANCE_MS = 20,
    FIRST_ROUND_MS = 15, /* of an analysis */
    RUSHED_MS = 3,       /* for a move that is already due */
};

static bool is_exercise(const struct ai_request *request)
{
    return request->kind == AI_TRY || request->kind == AI_MISSED;
}

static int64_t wanted_ms(const struct ai_request *request, int move_ms)
{
    if (request->kind == AI_ANALYSE && request->ms > 0)
        return request->ms < FIRST_ROUND_MS ? request->ms : FIRST_ROUND_MS;
    if (is_exercise(request))
        return ATTEMPT_MS;
    if (request->kind != AI_PLAY && request->kind != AI_HINT)
        return number_clamp(move_ms / GLANCES_PER_MOVE, MIN_GLANCE_MS, INT64_MAX);
    if (request->kind == AI_HINT)
        return move_ms;
    if (request->player.level < LEVEL_FULL)
        return 0;
    if (request->left_ms > 0)
        return number_clamp(limits_move_ms(request->left_ms, request->increment_ms), 1,
                            (int64_t)MOST_MOVES_WORTH * move_ms);
    return move_ms;
}

struct ai_job *ai_job_new(const struct ai_request *request, int move_ms)
{
    struct ai_job *job = memory_alloc(1, sizeof *job);
    job->request = *request;
    game_copy(&job->game, request->game);
    job->request.game = &job->game;
    job->review = review_from_end(&job->game);
    if (request->player.engine[0])
        job->request.player.level = LEVEL_FULL;
    if (request->kind == AI_ANALYSE)
        job->lines = memory_alloc(1, sizeof *job->lines);
    job->want_ms = wanted_ms(&job->request, move_ms);
    if (request->kind == AI_PLAY && request->left_ms > 0)
        job->due_ms = now_ms() + limits_move_ms(request->left_ms, request->increment_ms);
    return job;
}

void ai_job_free(struct ai_job *job)
{
    external_free(job->external);
    game_free(&job->game);
    free(job->lines);
    free(job);
}

bool ai_job_is_quick(const struct ai_job *job)
{
    int ply = job->review.ply;
    if (job->request.kind == AI_REVIEW)
        return ply < job->game.setup_count || (ply == job->game.ply && game_is_over(&job->game));
    if (job->request.kind == AI_ANALYSE)
        return job->request.ms > 0 && job->spent_ms == 0;
    return job->request.kind == AI_PLAY && job->request.player.level <= LEVEL_MINIMAX;
}

bool ai_job_can_be_hurried(const struct ai_job *job)
{
    return job->request.kind == AI_HINT || job->request.kind == AI_ANALYSE ||
           is_exercise(&job->request) || (job->request.kind == AI_PLAY && job->want_ms > 0);
}

bool ai_job_can_be_offloaded(const struct ai_job *job)
{
    return job->request.kind != AI_DRAW && !is_exercise(&job->request) && !job->external &&
           !ai_job_is_quick(job);
}

static struct limits limits_of(const struct ai_job *job)
{
    int64_t ms = job->want_ms;
    if (job->due_ms) {
        int64_t left_ms = number_clamp(job->due_ms - now_ms(), RUSHED_MS, INT32_MAX);
        ms = ms > 0 && ms < left_ms ? ms : left_ms;
    }
    struct limits limits = limits_start(0, ms, &job->stop);
    limits.saves_time = job->due_ms != 0;
    return limits;
}

static void play(struct ai_job *job, struct search *search, const struct limits *limits)
{
    const struct ai_player *player = &job->request.player;
    struct skill skill = {player->level, player->exact, player->seed, player->skill};
    job->answer.action = engine_act(search, &job->game, skill, limits);
}

static void ask_external(struct ai_job *job, const struct limits *limits)
{
    if (!external_move(job->external, &job->request, limits, &job->answer.action, &job->problem))
        job->answer.failure = job->problem.text;
}

static void answer_with_analysis(struct ai_job *job)
{
    struct analysis *analysis = &job->step.analysis;
    job->answer.action = action_move(analysis->move);
    job->answer.win = (struct points){analysis->win.moves, analysis->win.length};
    job->answer.loss = (struct points){job->step.loss.moves, job->step.loss.length};
}

static void answer_with_step(struct ai_job *job)
{
    enum { REVIEW_LINE_MOVES = 6 }; /* later ones are mostly guesses */
    job->answer = (struct ai_answer){.ply = job->step.ply - job->game.setup_count,
                                     .chance_percent = job->step.black_percent,
                                     .missed = job->step.missed,
                                     .slipped = job->step.slipped};
    struct variation *line = &job->step.analysis.line;
    job->answer.line =
        (struct points){line->moves, (int)number_clamp(line->length, 0, REVIEW_LINE_MOVES)};
    answer_with_analysis(job);
}

static void hint(struct ai_job *job, struct search *search, const struct limits *limits)
{
    if (opening_play_is_needed(&job->game)) {
        job->answer.action = opening_play_act(&job->game, LEVEL_FULL, (struct random){0}, limits);
        return;
    }
    struct position position;
    position_from_game(&position, &job->game);
    struct analysis *analysis = &job->step.analysis;
    int64_t ms = limits_left_ms(limits);
    engine_analyse(search, &position, limits, analysis);
    if (analysis->chance == 0) {
        struct limits again = limits_start(0, ms, limits->stop);
        int opponent = position_next_color(&position, position.color);
        forced_line_find(search, &position, analysis->move, opponent, &again, &job->step.loss);
    }
    answer_with_analysis(job);
}

static void review(struct ai_job *job, struct search *search, const struct limits *limits)
{
    int stones = job->game.setup_count;
    if (job->review.ply < stones) {
        job->answer.ply = job->review.lost > stones ? job->review.lost - stones : 0;
        return;
    }
    review_position(&job->review, search, &job->game, limits, &job->step);
    answer_with_step(job);
}

static void judge_exercise(struct ai_job *job, struct search *search, const struct limits *limits)
{
    struct ai_answer *answer = &job->answer;
    if (job->request.kind == AI_MISSED) {
        answer->missed_move = attempt_find_missed(search, &job->game, job->request.seat, limits);
    } else {
        struct position position;
        struct variation *line = &job->step.analysis.win;
        position_from_game(&position, &job->game);
        answer->result = attempt_judge(search, &position, job->request.attempt, limits, line);
        answer->reply = (struct points){line->moves, line->length};
    }
    /* A hurried search may have missed the win, and must not say that there is none. */
    if (job->stop && answer->result != ATTEMPT_RIGHT && !answer->missed_move)
        answer->failure = "the AI is too busy just now; try again";
}

void ai_job_run(struct ai_job *job, struct search *search)
{
    struct limits limits = limits_of(job);
    job->answer = (struct ai_answer){.finished = true};
    if (job->only_stops_external)
        external_stop(job->external);
    else if (job->external)
        ask_external(job, &limits);
    else if (job->request.kind == AI_PLAY)
        play(job, search, &limits);
    else if (job->request.kind == AI_HINT)
        hint(job, search, &limits);
    else if (job->request.kind == AI_REVIEW)
        review(job, search, &limits);
    else if (job->request.kind == AI_ANALYSE)
        deepening_search(job, search, &limits);
    else if (is_exercise(&job->request))
        judge_exercise(job, search, &limits);
    else
        job->answer.takes_draw = engine_takes_draw(search, &job->game, job->request.seat, &limits);
}

void ai_job_adopt(struct ai_job *job, const struct action *action, const struct review_step *step)
{
    job->step = *step;
    job->answer = (struct ai_answer){.finished = true, .action = *action};
    if (job->request.kind == AI_HINT) {
        answer_with_analysis(job);
    } else if (job->request.kind == AI_REVIEW) {
        review_accept(&job->review, &job->game, &job->step);
        answer_with_step(job);
    }
}

#include "server/ai/deepening.h"

#include "server/engine/lines.h"
#include "server/engine/opening_play.h"

/* A worker cannot be hurried, so a round takes at most so many of move_ms. */
enum { MOST_MOVES_PER_ROUND = 5 };

void deepening_search(struct ai_job *job, struct search *search, const struct limits *limits)
{
    const struct ai_question *question = &job->request.question;
    struct position position;
    position_from_game(&position, &job->game);
    if (question->only_count > 0) {
        lines_judge(search, &position, question->only, question->only_count, limits, job->lines);
    } else if (question->offers > 0) {
        *job->lines = (struct lines){.depth = 1, .count = 1};
        opening_play_judge_offers(&job->game, question->offers, limits, job->lines->items);
    } else {
        lines_find(search, &position, question->lines, limits, NULL, NULL, job->lines);
    }
}

static bool are_all_proved(const struct lines *lines)
{
    for (int i = 0; i < lines->count; i++)
        if (lines->items[i].chance != 0 && lines->items[i].chance != 1)
            return false;
    return true;
}

static void answer_with_lines(struct ai_job *job)
{
    struct lines *lines = job->lines;
    bool is_blacks_turn = game_turn(&job->game).color == BLACK;
    job->answer.depth = job->deepest = lines->depth > job->deepest ? lines->depth : job->deepest;
    job->answer.line_count = lines->count;
    for (int i = 0; i < lines->count; i++) {
        struct ranked_line *line = &lines->items[i];
        job->answer.lines[i] =
            (struct ai_line){analysis_percent(is_blacks_turn ? line->chance : 1 - line->chance),
                             {line->moves.moves, line->moves.length}};
    }
}

void deepening_conclude_round(struct ai_job *job, int move_ms)
{
    /* A search that ends before its first depth has one line, however many are wanted. */
    bool is_proved = are_all_proved(job->lines) && (job->lines->depth > 0 || job->spent_ms > 0);
    job->spent_ms += job->want_ms;
    int64_t left_ms = job->request.ms - job->spent_ms;
    job->answer = (struct ai_answer){.finished = is_proved || left_ms <= 0};
    if (is_proved || job->lines->depth >= job->deepest)
        answer_with_lines(job);

    int64_t ms = number_clamp(2 * job->want_ms, 1, (int64_t)MOST_MOVES_PER_ROUND * move_ms);
    job->want_ms = left_ms < 2 * ms ? left_ms : ms;
    atomic_store(&job->stop, false);
}

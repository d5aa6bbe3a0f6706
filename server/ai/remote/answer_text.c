#include "server/ai/remote/answer_text.h"

#include <inttypes.h>
#include <math.h>

#include "common/base/number.h"
#include "common/game/referee.h"
#include "common/protocol/action_codec.h"

enum { CERTAIN = 1000 * 1000 };

/* Rounding must not turn a guess into a proof. */
static int64_t millionths_of(double chance)
{
    bool is_proved = chance == 0 || chance == 1;
    return number_clamp(lround(chance * CERTAIN), !is_proved, CERTAIN - !is_proved);
}

void answer_text_write(struct buffer *out, const struct ai_job *job)
{
    buffer_add(out, " act=");
    action_write_word(out, &job->answer.action);
    if (job->request.kind == AI_PLAY)
        return;
    buffer_printf(out, " chance=%" PRId64 " win=", millionths_of(job->step.analysis.chance));
    points_write(out, job->answer.win.items, job->answer.win.count);
    buffer_add(out, job->answer.loss.count > 0 ? " loss=" : "");
    points_write(out, job->answer.loss.items, job->answer.loss.count);
    buffer_add(out, job->answer.missed ? " missed=yes" : "");
}

static bool read_action(const struct line *line, const struct game *game, struct action *action,
                        struct problem *problem)
{
    if (!action_parse_word(line_value(line, "act"), turn_answer(game), action, problem) ||
        !referee_check(game, action, problem))
        return false;
    return referee_judge(game, action).reason != END_FOUL ||
           refuse(problem, ERROR_ILLEGAL, "%s is a foul", point_name(action->at).text);
}

static bool read_variation(const struct line *line, const char *key, struct variation *win,
                           struct problem *problem)
{
    struct points points;
    if (!points_parse(line_value(line, key), &points, problem))
        return false;
    bool fits = points.count <= VARIATION_MAX;
    for (win->length = 0; fits && win->length < points.count; win->length++)
        win->moves[win->length] = points.items[win->length];
    points_free(&points);
    return fits || refuse(problem, ERROR_TOO_LONG, "a win has at most %d moves", VARIATION_MAX);
}

/* Plays a win or a loss out in the game. That it holds against every defence is taken on trust. */
static bool check_line(struct game *game, const struct analysis *analysis,
                       const struct variation *line, bool wins, struct problem *problem)
{
    const char *name = wins ? "win" : "loss";
    if (line->length == 0)
        return true;
    if (analysis->chance != wins || !point_equal(line->moves[0], analysis->move))
        return refuse(problem, ERROR_ILLEGAL, "its %s goes with another move or chance", name);
    int seat = game_turn(game).seat;
    for (int i = 0; i < line->length; i++)
        if (!referee_play(game, action_move(line->moves[i]), problem))
            return refuse(problem, problem->code, "move %d of its %s: %s", i + 1, name,
                          problem->text);
    int winner = game->outcome.winner;
    return (winner != NO_SEAT && (winner == seat) == wins) ||
           refuse(problem, ERROR_ILLEGAL, "its %s does not %s", name, wins ? "win" : "lose");
}

static bool read_review_step(const struct line *line, struct game *game,
                             const struct action *action, struct review_step *step,
                             struct problem *problem)
{
    struct analysis *analysis = &step->analysis;
    int chance;
    if (!number_parse_int(line_value(line, "chance"), 0, CERTAIN, &chance))
        return refuse(problem, ERROR_SYNTAX, "its chance must be from 0 to %d", CERTAIN);
    analysis->chance = (double)chance / CERTAIN;
    if (chance < CERTAIN && referee_judge(game, action).reason == END_LINE)
        return refuse(problem, ERROR_ILLEGAL, "its move wins, and its chance says otherwise");
    if (!read_variation(line, "win", &analysis->win, problem) ||
        !check_line(game, analysis, &analysis->win, true, problem) ||
        !read_variation(line, "loss", &step->loss, problem) ||
        !check_line(game, analysis, &step->loss, false, problem) ||
        !line_read_flag(line, "missed", &step->missed, problem))
        return false;
    return !step->missed || analysis->win.length > 0 ||
           refuse(problem, ERROR_ILLEGAL, "it says that a win was missed, and shows none");
}

bool answer_text_adopt(const struct line *line, struct ai_job *job, struct problem *problem)
{
    struct game game;
    if (job->request.kind == AI_REVIEW)
        review_rewind(&job->review, &job->game, &game);
    else
        game_copy(&game, &job->game);
    struct action action = {0};
    bool is_sound = read_action(line, &game, &action, problem);
    struct review_step step = {.analysis.move = action.at};
    if (is_sound && job->request.kind != AI_PLAY)
        is_sound = read_review_step(line, &game, &action, &step, problem);
    if (is_sound)
        ai_job_adopt(job, &action, &step);
    game_free(&game);
    return is_sound;
}

#include "server/ai/remote/answer_text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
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

static void write_lines(struct buffer *out, const struct lines *lines)
{
    buffer_printf(out, " depth=%d lines=", lines->depth);
    for (int i = 0; i < lines->count; i++) {
        const struct ranked_line *line = &lines->items[i];
        buffer_printf(out, "%s%" PRId64 ":", i > 0 ? "/" : "", millionths_of(line->chance));
        points_write(out, line->moves.moves, line->moves.length);
    }
}

void answer_text_write(struct buffer *out, const struct ai_job *job)
{
    if (job->request.kind == AI_ANALYSE) {
        write_lines(out, job->lines);
        return;
    }
    buffer_add(out, " act=");
    action_write_word(out, &job->answer.action);
    if (job->request.kind == AI_PLAY)
        return;
    buffer_printf(out, " chance=%" PRId64 " win=", millionths_of(job->step.analysis.chance));
    points_write(out, job->answer.win.items, job->answer.win.count);
    buffer_add(out, job->answer.loss.count > 0 ? " loss=" : "");
    points_write(out, job->answer.loss.items, job->answer.loss.count);
    buffer_add(out, job->answer.missed ? " missed=yes" : "");
    buffer_add(out, job->answer.line.count > 0 ? " line=" : "");
    points_write(out, job->answer.line.items, job->answer.line.count);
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

static bool read_chance(const char *text, double *chance, struct problem *problem)
{
    int millionths;
    if (!number_parse_int(text, 0, CERTAIN, &millionths))
        return refuse(problem, ERROR_SYNTAX, "its chance must be from 0 to %d", CERTAIN);
    *chance = (double)millionths / CERTAIN;
    return true;
}

static bool read_variation(const char *text, struct variation *win, struct problem *problem)
{
    struct points points;
    if (!points_parse(text, &points, problem))
        return false;
    bool fits = points.count <= VARIATION_MAX;
    for (win->length = 0; fits && win->length < points.count; win->length++)
        win->moves[win->length] = points.items[win->length];
    points_free(&points);
    return fits || refuse(problem, ERROR_TOO_LONG, "a win has at most %d moves", VARIATION_MAX);
}

static bool check_legal(const struct game *game, const struct variation *line,
                        struct problem *problem)
{
    struct game later;
    game_copy(&later, game);
    bool is_legal = true;
    for (int i = 0; is_legal && i < line->length && !game_is_over(&later); i++)
        is_legal = referee_play(&later, action_move(line->moves[i]), problem);
    game_free(&later);
    return is_legal;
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
    if (!read_chance(line_value(line, "chance"), &analysis->chance, problem))
        return false;
    if (analysis->chance < 1 && referee_judge(game, action).reason == END_LINE)
        return refuse(problem, ERROR_ILLEGAL, "its move wins, and its chance says otherwise");
    if (!read_variation(line_value(line, "line"), &analysis->line, problem) ||
        !check_legal(game, &analysis->line, problem) ||
        !read_variation(line_value(line, "win"), &analysis->win, problem) ||
        !check_line(game, analysis, &analysis->win, true, problem) ||
        !read_variation(line_value(line, "loss"), &step->loss, problem) ||
        !check_line(game, analysis, &step->loss, false, problem) ||
        !line_read_flag(line, "missed", &step->missed, problem))
        return false;
    return !step->missed || analysis->win.length > 0 ||
           refuse(problem, ERROR_ILLEGAL, "it says that a win was missed, and shows none");
}

static bool read_ranked_line(char *text, const struct game *game, struct ranked_line *line,
                             struct problem *problem)
{
    if (!read_chance(strsep(&text, ":"), &line->chance, problem) ||
        !read_variation(text, &line->moves, problem))
        return false;
    if (line->moves.length == 0)
        return refuse(problem, ERROR_SYNTAX, "one of its lines has no moves");
    return check_legal(game, &line->moves, problem);
}

static bool adopt_lines(const struct line *line, struct ai_job *job, struct problem *problem)
{
    const char *list = line_value(line, "lines");
    char *copy = memory_copy_text(list ? list : "");
    struct lines lines = {0};
    bool is_sound = line_read_int(line, "depth", 0, MAX_POINTS, &lines.depth, problem);
    for (char *rest = copy; rest && is_sound && lines.count < MAX_OFFERS;)
        is_sound =
            read_ranked_line(strsep(&rest, "/"), &job->game, &lines.items[lines.count++], problem);
    free(copy);
    if (is_sound)
        *job->lines = lines;
    return is_sound;
}

bool answer_text_adopt(const struct line *line, struct ai_job *job, struct problem *problem)
{
    if (job->request.kind == AI_ANALYSE)
        return adopt_lines(line, job, problem);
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

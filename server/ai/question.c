#include "common/game/referee.h"
#include "server/ai/ai.h"
#include "server/engine/generic/analysis.h"

enum { FIRST_PLY_OF_OFFERS = 3, LAST_PLY_OF_OFFERS = 4 };

static bool add_only(const struct game *game, struct point at, struct ai_question *question,
                     struct problem *problem)
{
    struct action move = action_move(at);
    if (question->only_count == MAX_OFFERS)
        return refuse(problem, ERROR_BAD_OPTION, "only takes at most %d points", MAX_OFFERS);
    if (!referee_check(game, &move, problem))
        return refuse(problem, ERROR_BAD_OPTION, "only: %s", problem->text);
    if (point_is_pass(at) || referee_judge(game, &move).reason == END_FOUL)
        return refuse(problem, ERROR_BAD_OPTION, "only takes neither a pass nor a foul");
    question->only[question->only_count++] = at;
    return true;
}

static bool read_only(const struct line *line, const struct game *game,
                      struct ai_question *question, struct problem *problem)
{
    struct points points;
    bool is_sound = points_parse(line_value(line, "only"), &points, problem);
    for (int i = 0; is_sound && i < points.count; i++)
        is_sound = add_only(game, points.items[i], question, problem);
    points_free(&points);
    return is_sound;
}

static bool may_lead_to_offers(const struct game *game)
{
    return game->ply >= FIRST_PLY_OF_OFFERS && game->ply <= LAST_PLY_OF_OFFERS &&
           game->board.stones == game->ply && !game->setup_turn &&
           opening_check(OPENING_RIF, &game->board.rules, &(struct problem){0});
}

bool ai_question_read(const struct line *line, const struct game *game,
                      struct ai_question *question, struct problem *problem)
{
    *question = (struct ai_question){.lines = 1};
    if (game->board.rules.players != 2 || game->step)
        return refuse(problem, ERROR_BAD_OPTION,
                      "an analysis is of two players, outside an opening");
    if (game_is_over(game))
        return refuse(problem, ERROR_BAD_OPTION, "that game is over, so it has no moves to rank");
    if (!line_read_int(line, "lines", 1, LINES_MAX, &question->lines, problem) ||
        !line_read_int(line, "offers", 1, MAX_OFFERS, &question->offers, problem) ||
        !read_only(line, game, question, problem))
        return false;
    if (question->offers > 0 && question->only_count > 0)
        return refuse(problem, ERROR_BAD_OPTION, "give only or offers, and not both");
    return question->offers == 0 || may_lead_to_offers(game) ||
           refuse(problem, ERROR_BAD_OPTION,
                  "offers needs the first three or four stones of a game that could have the rif "
                  "opening");
}

#include "server/engine/attempt.h"

/* Work is counted in nodes, so that a busy server gives the same answer until its time is up. */
enum { PROOF_NODES = 200 * 1000, GLANCE_NODES = 10 * 1000 };

static enum finding solve(struct search *search, const struct position *position,
                          enum attack attack, uint64_t nodes, const struct limits *limits,
                          struct variation *win)
{
    struct limits share = limits_share(limits, 1, nodes);
    return search_threats(search, position, attack, &share, win);
}

/* A block, even a hopeless one, is what a person expects to see. */
static struct point natural_move(struct search *search, const struct position *position,
                                 const struct limits *limits)
{
    struct analysis analysis;
    if (position_find_urgent(position, &analysis.move) && position_allows(position, analysis.move))
        return analysis.move;
    struct limits share = limits_share(limits, 1, GLANCE_NODES);
    search_judge(search, position, &share, &analysis);
    return position_allows(position, analysis.move) ? analysis.move : point_pass();
}

/* How many plies the win takes after that defence. */
static enum finding defend(struct search *search, const struct position *position,
                           struct point defence, const struct limits *limits, int *plies)
{
    struct position later = *position;
    struct variation win = {0};
    position_play(&later, defence);
    if (board_empty_points(&later.board) == 0)
        return FINDING_NONE;
    enum finding finding =
        solve(search, &later, ATTACK_BY_THREES_AND_FOURS, PROOF_NODES, limits, &win);
    *plies = win.length;
    return finding;
}

/* Tries every defence, the likeliest first, until one holds. If none does, the toughest is the one
 * that lasts longest. When time is up, that is the toughest so far: play goes on from a proved win.
 */
static enum finding try_defences(struct search *search, const struct position *position,
                                 const struct limits *limits, struct point *toughest)
{
    const struct rules *rules = &position->board.rules;
    struct point likeliest = *toughest = natural_move(search, position, limits);
    int longest = 0;
    enum finding finding = defend(search, position, likeliest, limits, &longest);
    if (finding != FINDING_WIN || position_find_urgent(position, &(struct point){0}))
        return finding;
    for (int i = 0; finding == FINDING_WIN && i < rules->width * rules->height; i++) {
        struct point at = point_at(i % rules->width, i / rules->width);
        if (point_equal(at, likeliest) || !position_allows(position, at))
            continue;
        int plies = 0;
        finding = defend(search, position, at, limits, &plies);
        if (limits_is_late(limits))
            return FINDING_WIN;
        if (finding != FINDING_WIN || plies > longest) {
            longest = plies;
            *toughest = at;
        }
    }
    return finding;
}

/* The opponent is to move. */
static enum attempt_result answer(struct search *search, const struct position *position,
                                  enum goal goal, const struct limits *limits,
                                  struct variation *line)
{
    if (solve(search, position, ATTACK_BY_FOURS, PROOF_NODES, limits, line) == FINDING_WIN)
        return ATTEMPT_LOSES;
    line->length = 0;
    if (goal == GOAL_DEFEND)
        return ATTEMPT_SOLVED;
    struct point defence;
    enum finding finding = try_defences(search, position, limits, &defence);
    if (finding != FINDING_WIN && solve(search, position, ATTACK_BY_THREES_AND_FOURS, GLANCE_NODES,
                                        limits, line) == FINDING_WIN)
        return ATTEMPT_LOSES;
    *line = (struct variation){1, {defence}};
    return finding == FINDING_WIN    ? ATTEMPT_RIGHT
           : finding == FINDING_NONE ? ATTEMPT_ESCAPES
                                     : ATTEMPT_UNPROVED;
}

static void show(struct search *search, const struct position *position, enum goal goal,
                 const struct limits *limits, struct variation *line)
{
    if (goal == GOAL_DEFEND)
        *line = (struct variation){1, {natural_move(search, position, limits)}};
    else if (solve(search, position, ATTACK_BY_THREES_AND_FOURS, PROOF_NODES, limits, line) !=
             FINDING_WIN)
        line->length = 0;
}

enum attempt_result attempt_judge(struct search *search, const struct position *position,
                                  struct exercise_move attempt, const struct limits *limits,
                                  struct variation *line)
{
    struct run run;
    line->length = 0;
    if (point_is_pass(attempt.at)) {
        show(search, position, attempt.goal, limits, line);
        return ATTEMPT_SHOWN;
    }
    if (!position_allows(position, attempt.at))
        return ATTEMPT_FOUL;
    if (board_line_through(&position->board, attempt.at, position->color, &run)) {
        for (; line->length < run.length; line->length++)
            line->moves[line->length] = point_step(run.start, run.direction, line->length);
        return ATTEMPT_SOLVED;
    }
    struct position later = *position;
    position_play(&later, attempt.at);
    if (board_empty_points(&later.board) == 0)
        return attempt.goal == GOAL_DEFEND ? ATTEMPT_SOLVED : ATTEMPT_ESCAPES;
    return answer(search, &later, attempt.goal, limits, line);
}

int attempt_find_missed(struct search *search, struct game *game, int color,
                        const struct limits *limits)
{
    int found = 0;
    int shortest = VARIATION_MAX;
    while (game->action_count > game->setup_count && !limits_is_late(limits)) {
        struct past_action played = game->actions[game->action_count - 1];
        struct position position;
        struct variation line;
        game_rewind(game, game->action_count - 1);
        position_from_game(&position, game);
        if (played.color != color ||
            solve(search, &position, ATTACK_BY_THREES_AND_FOURS, GLANCE_NODES, limits, &line) !=
                FINDING_WIN ||
            line.length >= shortest)
            continue;
        int plies = line.length;
        enum attempt_result result = attempt_judge(
            search, &position, (struct exercise_move){GOAL_WIN, played.at}, limits, &line);
        if (result != ATTEMPT_RIGHT && result != ATTEMPT_SOLVED && !limits_is_late(limits)) {
            found = game->action_count - game->setup_count + 1;
            shortest = plies;
        }
    }
    return found;
}

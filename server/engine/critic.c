#include "server/engine/critic.h"

#include <math.h>

#include "common/base/number.h"

enum { PERCENT = 100 };

struct critic critic_start(const struct game *game)
{
    return (struct critic){.ply = game->ply, .is_unbroken = true};
}

void critic_rewind(const struct critic *critic, const struct game *game, struct game *earlier)
{
    game_copy(earlier, game);
    int count = 0;
    for (int moves = 0; count < game->action_count; count++) {
        moves += action_is_move(&game->actions[count]);
        if (moves > critic->ply)
            break;
    }
    game_rewind(earlier, count);
}

/* The next position, and the move that was made in it. */
static struct point go_to(const struct critic *critic, const struct game *game,
                          struct position *position)
{
    struct game earlier;
    critic_rewind(critic, game, &earlier);
    int count = earlier.action_count;
    position_from_game(position, &earlier);
    game_free(&earlier);
    return count < game->action_count ? game->actions[count].at : point_pass();
}

static bool ended_on_the_board(const struct game *game)
{
    enum end_reason reason = game->outcome.reason;
    return reason == END_LINE || reason == END_FOUL || reason == END_FULL || reason == END_PASSES;
}

static double result_for(const struct game *game, int color)
{
    if (game->outcome.winner == NO_SEAT)
        return 0.5;
    return game->outcome.winner == game->seats[color];
}

static int percent_of(double chance)
{
    bool is_proved = chance == 0 || chance == 1;
    return (int)number_clamp(lround(chance * PERCENT), !is_proved, PERCENT - !is_proved);
}

/* Another way to win is no miss, so the move is tried against the best answer to it. */
static bool keeps_the_win(const struct critic *critic, struct search *search,
                          struct position *position, struct point played,
                          const struct budget *budget)
{
    if (critic->answer_chance == 0)
        return true;
    if (critic->answer_chance == 1 || point_is_pass(critic->answer))
        return false;
    position_play(position, played);
    position_play(position, critic->answer);
    if (board_empty_points(&position->board) == 0)
        return false;
    struct analysis analysis;
    engine_analyse(search, position, budget, &analysis);
    return analysis.chance == 1;
}

/* The move that lost is the one before the winner's first win that was never let go. */
static void trace_the_loss(struct critic *critic, const struct game *game, int color,
                           const struct remark *remark)
{
    double chance = remark->analysis.chance;
    if (remark->ply == game->ply && (chance == 0 || chance == 1)) {
        critic->winner = chance == 1 ? color : BLACK + WHITE - color;
        critic->lost = chance == 1 ? remark->ply : remark->ply - 1;
    }
    if (color != critic->winner || !critic->is_unbroken)
        return;
    critic->is_unbroken = chance == 1 && !remark->missed;
    if (critic->is_unbroken)
        critic->lost = remark->ply;
}

void critic_step(struct critic *critic, struct search *search, const struct game *game,
                 const struct budget *budget, struct remark *remark)
{
    *remark = (struct remark){.analysis.move = point_pass()};
    struct analysis *analysis = &remark->analysis;
    struct position position;
    struct point played = go_to(critic, game, &position);
    bool is_last = critic->ply == game->ply;
    if (is_last && ended_on_the_board(game))
        analysis->chance = result_for(game, position.color);
    else
        engine_analyse(search, &position, budget, analysis);

    if (!is_last && analysis->win.length > 0 && !point_equal(played, analysis->move))
        remark->missed = !keeps_the_win(critic, search, &position, played, budget);
    /* What is proved of the next position holds for the move that led to it. */
    if (!is_last && critic->answer_chance == 0 && analysis->chance < 1)
        *analysis = (struct analysis){played, .chance = 1};
    critic_accept(critic, game, remark);
}

void critic_accept(struct critic *critic, const struct game *game, struct remark *remark)
{
    const struct analysis *analysis = &remark->analysis;
    struct position position;
    go_to(critic, game, &position);
    int color = position.color;
    remark->ply = critic->ply;
    remark->black_percent = percent_of(color == BLACK ? analysis->chance : 1 - analysis->chance);
    trace_the_loss(critic, game, color, remark);
    critic->answer = analysis->move;
    critic->answer_chance = analysis->chance;
    critic->ply--;
}

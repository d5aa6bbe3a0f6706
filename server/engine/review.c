#include "server/engine/review.h"

#include "server/engine/forced_line.h"

/* Spelling out a proof may take as long as judging so many positions. */
enum { LINE_GLANCES = 8 };

/* An opening's stones are chosen for balance, so they are not held against anyone. */
enum { SLIP_PERCENT = 25, OPENING_STONES = 5 };

struct review review_from_end(const struct game *game)
{
    return (struct review){.ply = game->ply, .is_unbroken = true};
}

void review_rewind(const struct review *review, const struct game *game, struct game *earlier)
{
    game_copy(earlier, game);
    int count = 0;
    for (int moves = 0; count < game->action_count; count++) {
        moves += past_action_is_move(&game->actions[count]);
        if (moves > review->ply)
            break;
    }
    game_rewind(earlier, count);
}

/* The next position, and the move that was made in it. */
static struct point go_to(const struct review *review, const struct game *game,
                          struct position *position)
{
    struct game earlier;
    review_rewind(review, game, &earlier);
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

/* Another way to win is no miss, so the move is tried against the best answer to it. */
static bool keeps_the_win(const struct review *review, struct search *search,
                          struct position position, struct point played,
                          const struct limits *limits)
{
    if (review->answer_chance == 0)
        return true;
    if (review->answer_chance == 1 || point_is_pass(review->answer))
        return false;
    position_play(&position, played);
    position_play(&position, review->answer);
    if (board_empty_points(&position.board) == 0)
        return false;
    struct analysis analysis;
    engine_analyse(search, &position, limits, &analysis);
    return analysis.chance == 1;
}

/* The move that lost is the one before the winner's first win that was never let go. */
static void trace_the_loss(struct review *review, const struct game *game, int color,
                           const struct review_step *step)
{
    double chance = step->analysis.chance;
    if (step->ply == game->ply && (chance == 0 || chance == 1)) {
        review->winner = chance == 1 ? color : BLACK + WHITE - color;
        review->lost = chance == 1 ? step->ply : step->ply - 1;
    }
    if (color != review->winner || !review->is_unbroken)
        return;
    review->is_unbroken = chance == 1 && !step->missed;
    if (review->is_unbroken)
        review->lost = step->ply;
}

void review_position(struct review *review, struct search *search, const struct game *game,
                     const struct limits *limits, struct review_step *step)
{
    *step = (struct review_step){.analysis.move = point_pass()};
    struct analysis *analysis = &step->analysis;
    struct position position;
    struct point played = go_to(review, game, &position);
    bool is_last = review->ply == game->ply;
    int64_t ms = limits_left_ms(limits);
    if (is_last && ended_on_the_board(game))
        analysis->chance = result_for(game, position.color);
    else
        engine_analyse(search, &position, limits, analysis);

    if (!is_last && analysis->win.length > 0 && !point_equal(played, analysis->move))
        step->missed = !keeps_the_win(review, search, position, played, limits);
    /* What is proved of the next position holds for the move that led to it. */
    if (!is_last && review->answer_chance == 0 && analysis->chance < 1)
        *analysis = (struct analysis){played, .chance = 1};
    /* A proof that is not of threats alone comes without its line. Few positions are such. */
    if (analysis->chance == 1 && analysis->win.length == 0 && !point_is_pass(analysis->move)) {
        struct limits again = limits_start(limits->max_nodes, LINE_GLANCES * ms, limits->stop);
        forced_line_find(search, &position, analysis->move, position.color, &again, &analysis->win);
    }
    review_accept(review, game, step);
}

/* If the best move turns out badly, it is the search that has slipped. */
static bool is_a_slip(const struct review *review, const struct game *game, struct point played,
                      const struct analysis *analysis)
{
    int cost = analysis_percent(analysis->chance) - analysis_percent(1 - review->answer_chance);
    return review->ply >= OPENING_STONES && review->ply < game->ply && cost >= SLIP_PERCENT &&
           !point_equal(played, analysis->move);
}

void review_accept(struct review *review, const struct game *game, struct review_step *step)
{
    const struct analysis *analysis = &step->analysis;
    struct position position;
    struct point played = go_to(review, game, &position);
    int color = position.color;
    step->ply = review->ply;
    step->black_percent =
        analysis_percent(color == BLACK ? analysis->chance : 1 - analysis->chance);
    step->slipped = is_a_slip(review, game, played, analysis);
    trace_the_loss(review, game, color, step);
    review->answer = analysis->move;
    review->answer_chance = analysis->chance;
    review->ply--;
}

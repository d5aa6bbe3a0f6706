#include "client/study/diagram.h"

#include "common/game/referee.h"
#include "common/protocol/setup.h"

bool diagram_set_up(struct game *game, const struct board *board, int turn, struct problem *problem)
{
    const struct rules *rules = &board->rules;
    struct points stones = {0};
    struct setup setup = {.turn = turn};
    for (int color = BLACK; color <= WHITE; color++) {
        for (int i = 0; i < rules->width * rules->height; i++)
            if (board->colors[i] == color)
                points_add(&stones, point_at(i % rules->width, i / rules->width));
        setup.counts[color] = stones.count - setup_count(&setup);
    }
    struct diagram diagram = setup_diagram(&setup, &stones);
    bool is_set_up = referee_set_up(game, &diagram, problem);
    points_free(&stones);
    return is_set_up;
}

static bool has_legal_moves(const struct game *game)
{
    struct game again;
    game_copy(&again, game);
    game_rewind(&again, game->setup_count);
    again.step = NULL; /* a server is not told of the opening */
    bool is_legal = true;
    for (int i = game->setup_count; is_legal && i < game->action_count; i++) {
        const struct past_action *past = &game->actions[i];
        is_legal = !past_action_is_move(past) ||
                   (past->color == game_turn(&again).color &&
                    referee_play(&again, action_move(past->at), &(struct problem){0}));
    }
    game_free(&again);
    return is_legal;
}

bool diagram_write_position(struct buffer *out, const struct game *game, struct problem *problem)
{
    const struct rules *rules = &game->board.rules;
    if (rules->players > MIN_PLAYERS || has_legal_moves(game))
        return setup_write(out, game, problem);
    struct game diagram;
    game_init(&diagram, rules, OPENING_FREE, NULL);
    bool is_written = diagram_set_up(&diagram, &game->board, game_turn(game).color, problem) &&
                      setup_write(out, &diagram, problem);
    game_free(&diagram);
    return is_written;
}

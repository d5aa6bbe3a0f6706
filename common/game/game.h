/* One game: its board, who holds which colour, and every action so far.
 * This module keeps the state and trusts its caller; referee.h says what is allowed. */
#pragma once

#include "common/game/opening.h"

/* An action in eight bytes. game_action gives the whole of it. */
struct past_action {
    uint8_t kind;
    uint8_t seat;
    uint8_t color;
    uint8_t number; /* its choice, or its count */
    struct point at;
};

static inline bool past_action_is_move(const struct past_action *action)
{
    return action->kind == ACTION_MOVE || action->kind == ACTION_PICK;
}

struct game {
    enum opening opening;
    int first_seats[MAX_PLAYERS + 1]; /* by colour, before any swap */
    bool out[MAX_PLAYERS + 1];        /* by seat: dropped out of a game of three or more */
    struct outcome outcome;

    struct past_action *actions; /* owned */
    int action_count;
    int action_capacity;

    /* A game from a diagram: its first so many actions are the stones that were set up. They are
     * in no real order, count as plies, and cannot be taken back. */
    int setup_count;
    int setup_turn; /* the colour to move after them; NO_STONE if there is no diagram */

    /* The rest follows from the actions. */
    int seats[MAX_PLAYERS + 1];      /* by colour */
    const struct opening_step *step; /* NULL once the opening is over */
    int ply;
    int last_color;
    int passes; /* in a row */
    int offer_count;
    struct point offers[MAX_OFFERS]; /* a game has at most one offer */

    struct board board; /* last, for board_spare_bytes */
};

/* A position to start from. The stones are borrowed. */
struct diagram {
    const struct point *stones[WHITE + 1]; /* by colour */
    int counts[WHITE + 1];
    int turn; /* NO_STONE: white if black has more stones, else black */
};

/* first_seats is indexed by colour, from 1. NULL gives colour 1 to seat 1, and so on. */
void game_init(struct game *game, const struct rules *rules, enum opening opening,
               const int *first_seats);

/* *copy is taken to be uninitialised. */
void game_copy(struct game *copy, const struct game *game);

/* Harmless on a zeroed game. */
void game_free(struct game *game);

static inline bool game_is_over(const struct game *game)
{
    return game->outcome.reason != END_NONE;
}

struct action game_action(const struct game *game, int index);

struct turn game_turn(const struct game *game);

/* The colour that a seat holds now. */
int game_color_of(const struct game *game, int seat);

int game_seats_left(const struct game *game);

/* The action must carry its seat and colour. The outcome is left as it is. */
void game_apply(struct game *game, const struct action *action);

/* For a game without actions. The outcome is left as it is. */
void game_set_up(struct game *game, const struct diagram *diagram);

/* Keeps the first action_count actions, and the diagram in any case. Clears the outcome. Who is
 * out stays out. */
void game_rewind(struct game *game, int action_count);

/* Where the last move was played; a pass if there is none. */
struct point game_last_point(const struct game *game);

/* The index of the seat's last move among the actions, or -1. */
int game_last_move_by(const struct game *game, int seat);

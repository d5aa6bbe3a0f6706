/* A file of self-play games, about 10 bytes a move. After the 8 bytes of GAME_FILE_MAGIC, whose
 * last is the format's version, it has for each
 *
 *     game     the rule's number, the board's side, the winner's colour or 0, the number of moves
 *     move     x, y, and the number of options, which is 0 if the position was not searched
 *     option   x, y, and the mover's score in two bytes, the lower first
 */
#pragma once

#include "common/base/problem.h"
#include "server/engine/five/five.h"

#include <stdio.h>
#include <sys/types.h>

#define GAME_FILE_MAGIC "FLGAMES\1"

enum { PLAYED_MAX_MOVES = 120 }; /* a game still open by then counts as a draw */

struct played_option {
    struct point move;
    int score;
};

/* The best comes first. */
struct played_options {
    int count;
    struct played_option items[FIVE_VARIATIONS_MAX];
};

struct played_move {
    struct point at; /* not always the best option */
    struct played_options options;
};

struct played_game {
    struct rules rules;
    int winner; /* or NO_STONE */
    int length;
    struct played_move moves[PLAYED_MAX_MOVES];
};

struct game_file {
    const char *path; /* lent */
    FILE *stream;
    off_t *starts; /* of each game */
    int count;
};

/* Checks every game, and keeps only where each starts. A last game that a stopped run left
 * unfinished is left out. To add games, the file is made if need be. Close it even on failure. */
bool game_file_open(struct game_file *file, const char *path, bool to_add, struct problem *problem);
void game_file_close(struct game_file *file);

bool game_file_read(struct game_file *file, int number, struct played_game *game,
                    struct problem *problem);

/* Adds to `count`, but the new game cannot be read until the file is opened again. */
bool game_file_add(struct game_file *file, const struct played_game *game, struct problem *problem);

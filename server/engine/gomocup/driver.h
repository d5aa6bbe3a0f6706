/* Has an outside Gomocup program play. It is started when first asked, and told whatever it needs
 * to catch up with the game. child.h says what the caller must do about SIGPIPE. */
#pragma once

#include "common/game/game.h"
#include "server/engine/gomocup/child.h"

/* Set the first three, and zero the rest. */
struct driver {
    const char *command;  /* lent */
    int delay_ms;         /* before each command, for a program that drops one sent too soon */
    int64_t memory_bytes; /* what the program is told that it may use; 0 for no limit */

    struct child child;
    bool ignores_restart;
    bool is_in_game;
    struct board known; /* as the program last saw it, with its own move */
    int color;
    int64_t match_ms;   /* as it was last told */
    int64_t thought_ms; /* what the last move took, without starting up or delays */
};

struct driver_time {
    int64_t move_ms;  /* what the program is told that it has */
    int64_t grace_ms; /* how much longer it may take before it counts as hung */
    const atomic_bool *stop;
    int64_t left_ms; /* on its clock; 0 without one */
    int64_t increment_ms;
};

/* The program's move, which the referee allows. On failure the program has been ended, and the
 * problem says what it did: "played h8, but h8 already has a stone". */
bool driver_move(struct driver *driver, const struct game *game, struct driver_time time,
                 struct point *move, struct problem *problem);

/* Starts the program, and has it accept that board, with nothing to play yet. */
bool driver_start(struct driver *driver, const struct rules *rules, const atomic_bool *stop,
                  struct problem *problem);

/* Its next move will be the first of another game. */
void driver_new_game(struct driver *driver);

/* Says END, and kills it if it is still there after so long. The driver can be used again. */
void driver_end(struct driver *driver, int grace_ms);

/* An outside program in a seat. It is kept running from one of its moves to the next. */
#pragma once

#include "server/ai/ai.h"
#include "server/engine/gomocup/driver.h"

struct guest {
    const struct ai_program *program; /* NULL if the configuration no longer has it */
    int64_t game_id;
    int seat;
    struct driver driver;
    struct guest *prev;
    struct guest *next;
};

/* The program is lent, and is not started yet. */
struct guest *guest_new(const struct ai_program *program, int64_t game_id, int seat);

/* Kills the program if it still runs. NULL is ignored. */
void guest_free(struct guest *guest);

/* These two wait, so they belong on a thread. */

bool guest_move(struct guest *guest, const struct game *game, const struct limits *limits,
                struct action *action, struct problem *problem);
void guest_dismiss(struct guest *guest);

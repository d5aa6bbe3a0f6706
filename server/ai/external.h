/* An outside program in a seat. It is kept running from one of its moves to the next. */
#pragma once

#include "server/ai/ai.h"
#include "server/engine/gomocup/driver.h"

struct external {
    const struct ai_program *program; /* NULL if the configuration no longer has it */
    int64_t game_id;
    int seat;
    struct driver driver;
    struct external *prev;
    struct external *next;
};

/* The program is lent, and is not started yet. */
struct external *external_new(const struct ai_program *program, int64_t game_id, int seat);

/* Kills the program if it still runs. NULL is ignored. */
void external_free(struct external *external);

/* These two wait, so they belong on a thread. */

bool external_move(struct external *external, const struct ai_request *request,
                   const struct limits *limits, struct action *action, struct problem *problem);
void external_stop(struct external *external);

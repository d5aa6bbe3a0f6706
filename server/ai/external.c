#include "server/ai/external.h"

#include <stdlib.h>

#include "common/base/memory.h"

enum {
    GRACE_MS = 2000, /* on top of twice its time */
    CLOSE_WAIT_MS = 100,
};

struct external *external_new(const struct ai_program *program, int64_t game_id, int seat)
{
    struct external *external = memory_alloc(1, sizeof *external);
    external->program = program;
    external->game_id = game_id;
    external->seat = seat;
    external->driver.command = program ? program->command : NULL;
    return external;
}

void external_free(struct external *external)
{
    if (external)
        driver_end(&external->driver, 0);
    free(external);
}

bool external_move(struct external *external, const struct ai_request *request,
                   const struct limits *limits, struct action *action, struct problem *problem)
{
    if (!external->program)
        return refuse(problem, ERROR_NOT_FOUND, "the program is no longer in [engines]");
    int64_t move_ms = limits_left_ms(limits);
    struct driver_time time = {move_ms, move_ms + GRACE_MS, limits->stop, request->left_ms,
                               request->increment_ms};
    *action = action_move(point_pass());
    return driver_move(&external->driver, request->game, time, &action->at, problem) ||
           refuse(problem, problem->code, "%s %s", external->program->name, problem->text);
}

void external_stop(struct external *external)
{
    driver_end(&external->driver, CLOSE_WAIT_MS);
}

#include "server/ai/guest.h"

#include <stdlib.h>

#include "common/base/memory.h"

enum {
    GRACE_MS = 2000, /* on top of twice its time */
    FAREWELL_MS = 100,
};

struct guest *guest_new(const struct ai_program *program, int64_t game_id, int seat)
{
    struct guest *guest = memory_alloc(1, sizeof *guest);
    guest->program = program;
    guest->game_id = game_id;
    guest->seat = seat;
    guest->driver.command = program ? program->command : NULL;
    return guest;
}

void guest_free(struct guest *guest)
{
    if (guest)
        driver_end(&guest->driver, 0);
    free(guest);
}

bool guest_move(struct guest *guest, const struct game *game, const struct limits *limits,
                struct action *action, struct problem *problem)
{
    if (!guest->program)
        return refuse(problem, ERROR_NOT_FOUND, "the program is no longer in [engines]");
    int64_t move_ms = limits_left_ms(limits);
    struct driver_time time = {move_ms, move_ms + GRACE_MS, limits->stop};
    *action = action_move(point_pass());
    return driver_move(&guest->driver, game, time, &action->at, problem) ||
           refuse(problem, problem->code, "%s %s", guest->program->name, problem->text);
}

void guest_dismiss(struct guest *guest)
{
    driver_end(&guest->driver, FAREWELL_MS);
}

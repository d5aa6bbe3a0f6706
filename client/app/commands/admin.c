/* What administrators can do. */
#include <string.h>

#include "client/app/commands/table.h"

static bool tell_result(struct command *command, struct problem *problem)
{
    (void)problem;
    const char *const *result = command->state;
    frontend_note(&command->app->frontend, NOTE_ANSWER, "%s is %s.", command->arguments, *result);
    return true;
}

/* The arguments are the name. */
static bool act_on(struct command *command, const char *verb, const char *keys, const char *result,
                   struct problem *problem)
{
    *(const char **)command_keep(command, sizeof result, NULL) = result;
    return command_request(command, tell_result, problem, "%s %s%s", verb, command->arguments,
                           keys);
}

static bool kick(struct command *command, struct problem *problem)
{
    return act_on(command, "KICK", "", "disconnected", problem);
}

static bool ban(struct command *command, struct problem *problem)
{
    char *name_end = command->arguments + strcspn(command->arguments, " ");
    const char *minutes = name_end + strspn(name_end, " ");
    struct buffer keys = {0};
    buffer_printf(&keys, "%s%s", *minutes && !strchr(minutes, '=') ? " minutes=" : " ", minutes);
    *name_end = '\0';
    bool is_sent = act_on(command, "BAN", keys.bytes, "banned", problem);
    buffer_free(&keys);
    return is_sent;
}

static bool unban(struct command *command, struct problem *problem)
{
    return act_on(command, "UNBAN", "", "no longer banned", problem);
}

static bool announce(struct command *command, struct problem *problem)
{
    return command_send(command, problem, "ANNOUNCE :%s", command->arguments);
}

const struct command_row ADMIN_COMMANDS[] = {
    {"kick", "NAME", NEEDS_SERVER, kick, .help = "administrators: disconnect someone",
     OPEN_TO_GUESTS},
    {"ban", "NAME [MINUTES]", NEEDS_SERVER, ban, .help = "administrators: keep someone out",
     OPEN_TO_GUESTS},
    {"unban", "NAME", NEEDS_SERVER, unban, .help = "administrators: let them in again",
     OPEN_TO_GUESTS},
    {"announce", "TEXT", NEEDS_SERVER, announce, .help = "administrators: tell everyone",
     OPEN_TO_GUESTS},
    {0},
};

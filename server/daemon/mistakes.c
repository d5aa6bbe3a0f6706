#include "server/daemon/mistakes.h"

#include <string.h>

#include "server/engine/gomocup/child.h"

/* Whoever writes "Ann Lee" does not mean to make administrators of both Ann and Lee. */
static bool check_commas(const char *names, struct problem *problem)
{
    for (const char *name = names; *(name += strspn(name, ", "));) {
        const char *end = name + strcspn(name, ", ");
        const char *next = end + strspn(end, " ");
        if (*next && *next != ',')
            return refuse(problem, ERROR_BAD_OPTION,
                          "admin.accounts: a name has no spaces, so \"%.*s\" is several "
                          "administrators; if that is meant, put commas between them",
                          (int)strcspn(name, ","), name);
        name = next;
    }
    return true;
}

bool mistakes_check(const struct config *config, struct problem *problem)
{
    for (int i = 0; i < config->engine_count; i++)
        if (!child_check_command(config->engines[i].command, problem))
            return refuse(problem, ERROR_BAD_OPTION, "engines.%s: %s", config->engines[i].name,
                          problem->text);
    return check_commas(config->admin.accounts, problem);
}

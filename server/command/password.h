/* The commands that take a password. It goes to the hashing thread and no further, and its copy is
 * then wiped. */
#pragma once

#include "server/command/login.h"

struct password_steps {
    /* On the store's thread: fills in the login's player, or refuses with its problem. A command
     * with this step is a guess, and is limited as one. May be NULL. */
    bool (*find)(struct login *login, struct database *database);

    /* A new password is hashed into the player. Any other is checked against the player's hash. */
    bool is_new;

    /* On the loop, since hashing takes a while: whether the command may still go on. May be NULL.
     */
    bool (*check)(const struct session *session, struct problem *problem);

    /* As in a command_job, whose struct is a login. */
    bool (*run)(struct command_job *job, struct database *database);
    void (*apply)(struct command_job *job);
    void (*finish)(struct command_job *job);
};

extern const struct problem WRONG_PASSWORD;

/* Whether a password, or a code for one, may cross the request's connection. */
bool password_check_secrecy(const struct command_request *request);

/* Whether the request's password may be taken at all. */
bool password_check(const struct command_request *request);

/* After password_check. The login begins with the request's name and code=, or else its player. */
bool password_start(const struct command_request *request, const struct password_steps *steps);

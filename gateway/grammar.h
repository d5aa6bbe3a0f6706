/* What a guest may write on the ssh command line: NAME+CODE before the @, and a command after the
 * host. Nothing else of theirs reaches the client's arguments. */
#pragma once

#include "common/text/name.h"

enum { MAX_COMMAND_ARGUMENTS = 5 };

/* The client's arguments for a command, which is cut up for them. They end with NULL. */
bool grammar_read_command(char *command, const char *arguments[MAX_COMMAND_ARGUMENTS + 1],
                          struct problem *problem);

/* Makes a valid name of any user name. Returns the return code in it, or NULL. */
const char *grammar_read_user(const char *user, char name[NAME_BYTES]);

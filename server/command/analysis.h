/* For the commands that put the engine at a player's service. */
#pragma once

#include "server/command/command.h"

/* Reads a position of two players. The game starts zeroed, and must be freed even if this fails. */
bool analysis_read_game(const struct command_request *request, struct game *game);

/* False during a rated game of the sender's, and for the position of anyone's. */
bool analysis_check_allowed(const struct command_request *request, const struct game *game);

/* Charges the work and submits it, in the place of the last in that slot of the session. The
 * callback's context is the session, and it calls analysis_finish on the last answer. */
bool analysis_start(const struct command_request *request, struct session_analysis *analysis,
                    struct ai_request work, ai_callback *callback);
void analysis_finish(struct session *session, struct session_analysis *analysis);

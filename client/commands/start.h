/* Beginning and ending: what the command line, or the same words typed later, ask for. */
#pragma once

#include "client/session/session.h"

/* Goes to the right server and the right board. It may settle some of the options. */
bool start(struct session *session, struct options *options);

/* Reads the arguments as that mode's options, and starts. */
bool start_typed(struct session *session, enum mode mode, const char *arguments);

/* Tells of the user's games that ended while they were away, and leaves those lobbies. */
void start_tidy(struct session *session);

/* Ends a session that the user has left of their own accord. */
void start_wind_up(struct session *session);

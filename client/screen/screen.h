/* The full-screen front. */
#pragma once

#include "client/session/session.h"

/* Starts what the options ask for, and returns when the session is done. False, with nothing
 * started, if there is no terminal to draw on. */
bool screen_run(struct session *session, struct options *options);

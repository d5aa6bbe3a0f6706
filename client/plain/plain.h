/* Plain mode: whole sentences out, one move or command a line in, and no cursor addressing. */
#pragma once

#include "client/session/session.h"

/* Starts what the options ask for, and returns when the session is done. */
void plain_run(struct session *session, struct options *options);

/* The path of a request through a director: decided, stored, applied, and answered. These are steps
 * of director.c's. */
#pragma once

#include "server/director/state.h"

/* The session, which may be NULL, waits for its reply. */
void director_requests_add(struct director *director, const struct tournament_request *asked,
                           struct session *session);

/* False if none waits, or if one is under way. */
bool director_requests_start_next(struct director *director);

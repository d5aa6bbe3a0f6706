/* Going to someone else's lobby. */
#pragma once

#include "client/session/session.h"

/* For `join` and `watch`. Where there is no one lobby to go to, it ends at the list. */
bool visit(struct session *session, const struct options *options);

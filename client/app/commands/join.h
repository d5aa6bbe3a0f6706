/* Going to someone else's lobby. */
#pragma once

#include "client/app/app.h"

/* For `join` and `watch`. Where there is no one lobby to go to, it ends at the list. */
bool join_start(struct app *app, const struct options *options);

/* What the app does with each line from the server. */
#pragma once

#include "client/app/app.h"

enum { REPLY_TIMEOUT_MS = 20 * 1000 };

/* Splits the line in place. Whatever makes no sense is ignored. */
void events_take(struct app *app, struct buffer *bytes);

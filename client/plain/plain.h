/* Plain mode: whole sentences out, one move or command a line in, and no cursor addressing. */
#pragma once

#include "client/app/app.h"

/* Starts what the options ask for, and returns when the app is done. */
void plain_run(struct app *app, struct options *options);

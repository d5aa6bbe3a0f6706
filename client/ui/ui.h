/* The full-screen frontend. */
#pragma once

#include "client/app/app.h"

/* Starts what the options ask for, and returns when the app is done. False, with nothing
 * started, if there is no terminal to draw on. */
bool ui_run(struct app *app, struct options *options);

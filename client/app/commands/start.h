/* Beginning and ending: what the command line, or the same words typed later, ask for. */
#pragma once

#include "client/app/app.h"

/* Goes to the right server and the right board. It may settle some of the options. */
bool start(struct app *app, struct options *options);

/* Reads the arguments as that mode's options, and starts. */
bool start_typed(struct app *app, enum mode mode, const char *arguments);

/* Tells of the user's games that ended while they were away, and leaves those lobbies. */
void start_tidy(struct app *app);

/* Ends an app that the user has left of their own accord. */
void start_wind_up(struct app *app);

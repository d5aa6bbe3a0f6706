/* One run of the client: it owns the loop and the parts, and joins them up. Only commands and the
 * frontends know of it; each part knows just the parts that it points to. */
#pragma once

#include "client/app/best_game.h"
#include "client/app/coach.h"
#include "client/app/events.h"
#include "client/app/seek.h"
#include "client/app/study_engine.h"
#include "client/app/study_keeper.h"
#include "client/config/options.h"

struct ending {
    bool is_due;
    bool leaves_server_up; /* the one that the user hosts */
    int signal;            /* the one that caused it, or 0 */
    bool has_failed;
    struct problem failure;
};

struct app {
    const struct options *options; /* the command line */
    struct event_base *base;
    struct signals *signals;
    struct event *wake; /* for the next app_keep_up */
    int profile_claim;
    struct ending ending;

    struct frontend frontend;
    struct net net;
    struct model model;
    struct listing listing;
    struct pending pending;
    struct hall hall;
    struct view view;
    struct events events;
    struct seek seek;
    struct best_game best_game;
    struct study_engine study_engine;
    struct study_keeper study_keeper;
    struct coach coach;
};

/* From here on the signals that end a program only set `ending`. */
bool app_init(struct app *app, const struct options *options, struct problem *problem);
void app_free(struct app *app);

/* A frontend calls these in order: the first once, the second until the ending is due. */
void app_attach(struct app *app, const struct frontend_type *type, void *self, bool is_scripted);
void app_wait(struct app *app);
void app_wind_up(struct app *app);

/* Between commands: whatever the client does unasked. */
void app_keep_up(struct app *app);

void app_end_by_signal(struct app *app, int number);
void app_fail(struct app *app, const struct problem *failure);

/* The tournament that the user is at. While there is one, its standings take the menu's place. */
#pragma once

#include "client/app/frontend.h"
#include "client/model/model.h"
#include "client/net/net.h"

/* Starts zeroed, but for the first three. */
struct hall {
    struct net *net;
    struct model *model;
    struct frontend *frontend;

    struct listed_tournament tournament; /* with an id of 0 if the user is at none */
    struct cross_table table;
    struct buffer announcement; /* the last */
    bool is_watched;            /* the server sends its news, on this link */
    bool is_stale;              /* the table is older than that news */
    bool is_loading;
    struct completion done;
    int64_t edition; /* changes when there is news enough to print the table again */
};

static inline bool hall_is_open(const struct hall *hall)
{
    return hall->tournament.id != 0;
}

/* The code may be NULL. Nothing is known of a new one until it is loaded. */
void hall_open(struct hall *hall, int64_t id, const char *code);
void hall_close(struct hall *hall);

/* A refusal closes a hall that was never loaded. */
bool hall_load(struct hall *hall, struct completion done, struct problem *problem);

/* Loads it if need be. */
void hall_refresh(struct hall *hall);

/* " code=…" for a private one, else "". */
struct code_key {
    char text[LABEL_BYTES + sizeof " code="];
};
struct code_key hall_code_key(const struct hall *hall);

bool hall_is_organised_by_user(const struct hall *hall);

/* Whether the user plays in it, and it is not over. */
bool hall_expects_user(const struct hall *hall);

/* A TOURNAMENT event, or a TOLD about a tournament. */
void hall_take_event(struct hall *hall, const struct message *event);

/* Finding a seek its lobby. The rooms that a seek could sit in are kept in a pool for each kind of
 * game, in order of rating and age, so that finding one costs the same however many wait. */
#pragma once

#include "server/room/state.h"

struct seek {
    struct settings settings;
    struct lobby_request seating; /* with its player */
    bool takes_bots;
};

/* The nearest in rating, then the oldest; NULL if none fits. A room counts from the moment that it
 * is opened, and a seat is taken from the moment that it is asked for, so seeks that come together
 * find each other. The request may still be refused, if the room has changed by its turn. */
struct room *pairing_find(const struct rooms *rooms, const struct seek *seek);

/* A step of room.c's: puts the room in the pool that its state demands, or in none. */
void pairing_update(struct room *room);

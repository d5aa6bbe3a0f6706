/* All that the client knows of a server: a fold over its events, with no I/O and no clock.
 * A zeroed model is empty. It stays bounded and sound whatever it is fed. */
#pragma once

#include "client/model/lobby.h"
#include "client/model/review.h"

/* Past these, the oldest lobby is forgotten and further lobbies go unlisted. */
enum { MAX_LOBBIES = 256, MAX_LISTED = 1000 };

struct listed {
    int64_t id;
    enum lobby_state state;
    char unknown_state[LABEL_BYTES];
    struct settings settings; /* without moves */
    struct unknown_settings unknown_settings;
    char names[MAX_PLAYERS * NAME_BYTES];
    int seated;
    int watchers;
};

struct model {
    struct lobby *lobbies[MAX_LOBBIES]; /* the lobbies that we are in, as we entered them */
    int lobby_count;
    struct listed *listed; /* the public lobbies, by id */
    int listed_count;
    struct review review;
};

/* False if the event is not about the model, or is nonsense. It may free any lobby. */
bool model_apply(struct model *model, const struct message *event, int64_t now_ms);

/* These two give NULL if there is none. */
struct lobby *model_lobby(const struct model *model, int64_t id);
const struct listed *model_listed(const struct model *model, int64_t id);

/* The lobby leaves the model, and is the caller's to free. */
struct lobby *model_take_lobby(struct model *model, int64_t id);
void model_forget_lobby(struct model *model, int64_t id);

/* Leaves the model empty, and ready for use. */
void model_clear(struct model *model);

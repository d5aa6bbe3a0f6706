/* All that the client knows of a server: a fold over its events, with no I/O and no clock.
 * A zeroed model is empty. It stays bounded and sound whatever it is fed. */
#pragma once

#include "client/model/analysis.h"
#include "client/model/listed.h"
#include "client/model/lobby.h"
#include "client/model/review.h"
#include "client/model/tournament.h"

/* Past these, the oldest lobby is forgotten, and further lobbies, people and invitations go
 * unlisted. */
enum { MAX_LOBBIES = 256, MAX_LISTED = 1000, MAX_PEOPLE = 100, MAX_INVITATIONS = 32 };
enum { MAX_TOURNAMENTS = 256 };

struct model {
    struct lobby *lobbies[MAX_LOBBIES]; /* the lobbies that we are in, as we entered them */
    int lobby_count;
    struct listed *listed; /* the public lobbies, by id */
    int listed_count;
    struct person *people; /* the first of those online, when they were last asked for */
    int people_count;
    int online; /* how many there are in all; 0 if the server does not say */
    struct invitation invitations[MAX_INVITATIONS]; /* the oldest first */
    int invitation_count;
    struct listed_tournament *tournaments; /* as they were first heard of */
    int tournament_count;
    struct review review;
    struct analysis_lines analysis;
};

/* False if the event is not about the model, or is nonsense. It may free any lobby. */
bool model_apply(struct model *model, const struct message *event, int64_t now_ms);

/* These three give NULL if there is none. */
struct lobby *model_lobby(const struct model *model, int64_t id);
const struct listed *model_listed(const struct model *model, int64_t id);
const struct invitation *model_invitation(const struct model *model, int64_t lobby);

bool model_has_seat(const struct model *model, int64_t lobby);
void model_forget_invitation(struct model *model, int64_t lobby);

/* Those of which nothing has been heard since then. */
void model_forget_tournaments(struct model *model, int64_t since_ms);

/* The lobby leaves the model, and is the caller's to free. */
struct lobby *model_take_lobby(struct model *model, int64_t id);
void model_forget_lobby(struct model *model, int64_t id);

/* Leaves the model empty, and ready for use. */
void model_clear(struct model *model);

/* Reading the server's list of lobbies into the model, and having it kept fresh. */
#pragma once

#include "client/model/model.h"
#include "client/net/net.h"

/* What the user came to the list for. */
enum purpose { TO_BROWSE, TO_JOIN, TO_WATCH, TO_WATCH_BEST };

/* Starts zeroed, but for the first two. */
struct listing {
    struct net *net;
    struct model *model;
    enum purpose purpose;
    bool is_followed; /* the server sends every change, on this link */
    bool is_loading;
    bool awaits_people; /* to end the load */
    int64_t after;
    int64_t loaded_ms; /* when the last load ended */
    int64_t people_ms; /* when it was last asked who is online */
    int listed_then;   /* how many lobbies there were at that time */
    struct completion done;
};

/* Reads every page and, to follow them, who is online. One load runs at a time. */
bool listing_load(struct listing *listing, bool follows, struct completion done,
                  struct problem *problem);

/* For the menu: follows the list, and asks now and then who is online. Returns when to call again,
 * or 0 if there is no need. */
int64_t listing_keep_fresh(struct listing *listing);

/* Whether the list is whole, and followed or just loaded. If not, it soon will be. */
bool listing_refresh(struct listing *listing);

static inline bool listing_is_for_watching(const struct listing *listing)
{
    return listing->purpose == TO_WATCH || listing->purpose == TO_WATCH_BEST;
}

void listing_unfollow(struct listing *listing);

/* How many of other people's lobbies suit the purpose; *id is one of them. */
int listing_count_suitable(const struct listing *listing, int64_t *id);

/* Appends what the list holds for the purpose, if there is one. */
void listing_describe(struct buffer *out, const struct listing *listing);

/* Reading the server's list of lobbies into the model, and having it kept fresh. */
#pragma once

#include "client/model/model.h"
#include "client/net/net.h"

/* What the user came to the list for. */
enum purpose { TO_BROWSE, TO_JOIN, TO_WATCH };

/* Starts zeroed, but for the first two. */
struct listing {
    struct net *net;
    struct model *model;
    enum purpose purpose;
    bool is_followed; /* the server sends every change, on this link */
    bool is_loading;
    int64_t after;
    struct completion done;
};

/* Reads every page. One load runs at a time. */
bool listing_load(struct listing *listing, bool follows, struct completion done,
                  struct problem *problem);

/* Loads and follows the list, unless it is followed already. */
void listing_keep_fresh(struct listing *listing);

void listing_unfollow(struct listing *listing);

/* How many of other people's lobbies suit the purpose; *id is one of them. */
int listing_count_suitable(const struct listing *listing, int64_t *id);

/* Appends what the list holds for the purpose, if there is one. */
void listing_describe(struct buffer *out, const struct listing *listing);

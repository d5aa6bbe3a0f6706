/* The user's part in the turn at hand: the move on its way, the offers marked so far, and a hint
 * that was asked for. */
#pragma once

#include "client/app/frontend.h"
#include "client/net/net.h"

/* Starts zeroed, but for the first two. */
struct pending {
    struct net *net;
    struct frontend *frontend;
    int unanswered; /* requests, including those of boards no longer on show */

    struct buffer request; /* sent or waiting for the link, and not yet replied to */
    int64_t turn;          /* which it answers */
    struct points offers;
    bool awaits_hint;

    bool has_forced_move; /* played for the user, who may yet type it */
    struct point forced_move;
    int64_t forced_turn;
};

/* For when another board is shown. */
void pending_clear(struct pending *pending);

static inline bool pending_has_move(const struct pending *pending)
{
    return pending->request.length > 0;
}

/* Answers that turn, now or once the link is back, and never twice. The lobby may be NULL. */
bool pending_answer(struct pending *pending, const struct lobby *lobby, int64_t turn,
                    const char *verb, const char *answer, struct problem *problem);

/* After a reconnect: sends the move again if its turn still stands. The lobby may be NULL. */
void pending_resume(struct pending *pending, const struct lobby *lobby);

/* After an event of the lobby on show. */
void pending_follow(struct pending *pending, const struct message *event);

/* Where the opening leaves the user one point, plays it. */
void pending_play_forced(struct pending *pending, const struct lobby *lobby);

/* Whether this, the first point typed since, only repeats the move that was played for the user. */
bool pending_repeats_forced(struct pending *pending, struct point at);

/* Marks the point as an offered fifth move, or unmarks it. */
void pending_toggle_offer(struct pending *pending, struct point at);

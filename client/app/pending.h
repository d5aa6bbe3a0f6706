/* The user's part in the turn at hand: the move on its way, the offers marked so far, and a hint
 * that was asked for. */
#pragma once

#include "client/app/frontend.h"
#include "client/net/net.h"

struct pending {
    struct net *net;
    struct frontend *frontend;
    struct event *retry;
    int unanswered; /* requests, including those of boards no longer on show */

    struct buffer request; /* sent or waiting for the link, and not yet replied to */
    int64_t turn;          /* which it answers */
    int64_t made_ms;
    struct point stone; /* where it puts one, or a pass */
    bool was_unstored;  /* the server's disk failed it, so it is sent until that works */
    struct points offers;
    bool awaits_hint;

    bool has_forced_move; /* played for the user, who may yet type it */
    struct point forced_move;
    int64_t forced_turn;
};

void pending_init(struct pending *pending, struct event_base *base, struct net *net,
                  struct frontend *frontend);
void pending_free(struct pending *pending);

/* For when another board is shown. */
void pending_clear(struct pending *pending);

static inline bool pending_has_move(const struct pending *pending)
{
    return pending->request.length > 0;
}

/* Whether there is a move, and the lobby has yet to show it. */
static inline bool pending_is_unseen(const struct pending *pending, const struct lobby *lobby)
{
    return pending_has_move(pending) && lobby->due.number == pending->turn;
}

/* Answers the lobby's turn, now or once the server can take it, and never twice. */
bool pending_answer(struct pending *pending, const struct lobby *lobby, const char *verb,
                    const char *answer, struct problem *problem);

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

/* The bot's seat in one lobby: it follows the game, has the AI think, and sends what is due. */
#pragma once

#include "client/model/lobby.h"
#include "client/net/net.h"
#include "server/ai/ai.h"

/* What all of a bot's sittings share. */
struct sittings {
    struct event_base *base;
    struct net *net;
    struct ai_pool *pool;
    struct ai_player player;
    int most_games;
    struct event *retry;
    struct sitting *all;
};

/* Set the first five members beforehand. */
void sittings_init(struct sittings *sittings);
void sittings_free(struct sittings *sittings);

/* Takes any event. ENTER begins a sitting, whether the bot has joined or the server has seated it.
 */
void sittings_take_event(struct sittings *sittings, const struct message *event);

/* Sends whatever is due, as after a time without a link. */
void sittings_catch_up(struct sittings *sittings);

/* Ends them all without leaving, since the server will describe each lobby afresh. */
void sittings_forget(struct sittings *sittings);

/* NULL if the bot has no seat in that lobby. */
struct sitting *sittings_find(const struct sittings *sittings, int64_t lobby);

/* The games that are running or about to. */
int sittings_count_games(const struct sittings *sittings);

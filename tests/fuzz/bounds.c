#include "tests/fuzz/bounds.h"

#include <stdio.h>
#include <stdlib.h>

#include "server/net/connection_state.h"
#include "server/room/charges.h"

enum { SPARE_ENTRIES = 100 };

static void require(bool holds, const char *rule)
{
    if (holds)
        return;
    fprintf(stderr, "broken: %s\n", rule);
    abort();
}

void bounds_lower(struct config *config)
{
    config->limits.lobbies = 3;
    config->limits.all_lobbies = 7;
    config->limits.ai_games = 2;
    config->limits.address_ai_games = 2;
    config->limits.all_ai_games = 3;
    config->limits.all_hints = 2;
    config->limits.all_games_mb = 1;
}

static void check_room(const struct room *room)
{
    const struct game *game = &room->lobby.game;
    const struct rules *rules = &game->board.rules;
    require(game->action_count <= 2 * rules->width * rules->height + MAX_OFFERS,
            "a game is no longer than its board allows");
    require(room->journal_entries <= SPARE_ENTRIES + 2 * game->action_count,
            "a lobby's journal is bounded by its game");
}

/* The budget of the server, or of an address, against what is really held under it. */
static void check_held(const struct server *server, const struct network *network,
                       const struct budget *budget)
{
    bool is_server = budget == &server->budget;
    int64_t held[HELD_COST_COUNT] = {0};
    for (const struct room *room = server->rooms.by_id; room; room = room->hh.next) {
        if (!is_server && room->charges.payer != budget)
            continue;
        held[COST_LOBBIES]++;
        held[COST_GAME_BYTES] += charges_room_bytes(&room->lobby.settings);
        held[COST_AI_GAMES] += room->charges.has_ai_place;
    }
    for (const struct director *director = server->directors.by_id; director;
         director = director->hh.next)
        held[COST_TOURNAMENTS] +=
            is_server || (director->peer && &director->peer->budget == budget);
    for (const struct connection *connection = network->queues[QUEUE_ALL]; connection;
         connection = connection->links[QUEUE_ALL].next) {
        const struct session *session = connection->owner;
        if (!is_server && connection->budget.parent != budget)
            continue;
        held[COST_BUFFER_BYTES] += (int64_t)(connection->input.length + connection->output.length);
        if (session)
            held[COST_ANALYSES] += (session->hint.job != NULL) + (session->review.job != NULL) +
                                   (session->analysis.job != NULL) + (session->attempt.job != NULL);
    }
    for (enum cost cost = 0; cost < HELD_COST_COUNT; cost++)
        require(budget->held[cost] == held[cost], "a budget counts what is held");
    require(budget_check(budget, COST_AI_GAMES, 0, NULL), "AI places are within their limits");
}

static void check_player(const struct player *player, const struct config *config)
{
    int unfinished = 0;
    for (const struct member *member = player->memberships; member; member = member->next_of_player)
        unfinished += lobby_is_held_by(&member->room->lobby, player->id) &&
                      member->room->lobby.state != LOBBY_OVER;
    require(unfinished <= config->limits.lobbies, "a player is within the limit on lobbies");
}

void bounds_check(const struct server *server, const struct network *network)
{
    check_held(server, network, &server->budget);
    for (enum cost cost = 0; cost < HELD_COST_COUNT; cost++)
        require(budget_check(&server->budget, cost, 0, NULL), "the server is within its limits");
    for (const struct peer_address *peer = network->peers; peer; peer = peer->hh.next)
        check_held(server, network, &peer->budget);
    for (const struct room *room = server->rooms.by_id; room; room = room->hh.next)
        check_room(room);
    for (const struct player *player = server->sessions.players.by_id; player;
         player = player->by_id.next)
        check_player(player, server->config);
}

void bounds_check_all_given_back(const struct server *server)
{
    for (enum cost cost = 0; cost < HELD_COST_COUNT; cost++)
        require(server->budget.held[cost] == 0, "all that was held is given back");
}

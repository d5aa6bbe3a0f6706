/* A TOURNAMENT command, with its words and keys read. It outlasts its line, since a tournament that
 * is over must first be loaded. */
#pragma once

#include "common/protocol/protocol.h"
#include "server/command/command.h"

struct order {
    struct tournament_request request; /* without its kind */
    char code[LABEL_BYTES];
    char text[4 * MAX_CHAT_CHARACTERS + 1];
    int64_t after;
    enum export_format format;
};

/* As a command_handler. The request has no line. */
typedef bool order_handler(const struct command_request *request, struct director *director,
                           const struct order *order);

/* These are in tournament_reports.c and tournament_export.c. */
order_handler tournament_send_standings, tournament_send_games, tournament_export;
bool tournament_send_list(const struct command_request *request, int64_t after);

/* Where a page of games goes on. They are in order of round, then of the opener's number. */
static inline int64_t game_position(int round, int opener)
{
    return round * (MAX_ENTRANTS + 1) + opener;
}

/* The organiser, whoever has entered, and administrators need no code. */
static inline bool tournament_is_known_to(const struct tournament *tournament,
                                          const struct command_request *request)
{
    const struct player *player = request->player;
    return !*tournament->code || tournament->organiser == player->id ||
           tournament_find_player(tournament, player->id) ||
           server_is_admin(request->server, player);
}

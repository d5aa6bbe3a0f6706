/* No engine on a running rated game, and a tournament's game counts as one. Whatever puts the
 * engine at a player's service asks here.
 *
 * A game is known by its last few positions: in any order of moves, turned, mirrored or shifted. */
#pragma once

#include "server/room/state.h"

/* False, with `denied`, if the player is playing a rated game, or if `game` passes through a
 * position of one. */
bool fair_play_check_analysis(const struct rooms *rooms, const struct player *player,
                              const struct game *game, struct problem *problem);

/* Whether an AI's best move in this lobby would be advice for a rated game. */
bool fair_play_forbids_ai_move(const struct rooms *rooms, const struct lobby *lobby);

/* Whether the engine's opinion of this lobby's game would be one of a rated game. */
bool fair_play_forbids_opinion(const struct rooms *rooms, const struct lobby *lobby);

bool fair_play_is_playing_rated(const struct player *player);

/* A step of room.c's: notes the room's positions, or forgets them, as its state demands. */
void fair_play_update(struct room *room);

/* A tournament's games are played in lobbies of the server's, each of which stores its tournament,
 * round and opener. A round is stored before its lobbies, and whichever of those is missing is
 * opened, so a crash neither loses a game nor starts one twice. */
#pragma once

#include "server/director/state.h"
#include "server/room/game_end.h"

/* Stores a result in the transaction that ends its game. */
struct game_end_hook boards_hook(struct directors *directors);

/* Opens the lobbies that this round lacks. Returns the opener of a game that gets none, because
 * one of the two has withdrawn; or NO_ENTRANT. */
int boards_open(struct director *director);

/* For a round that has just been paired. The last round's lobbies stay, and the one before goes. */
void boards_make_way(struct director *director);

/* The entrant loses any game that they are playing. */
void boards_forfeit(const struct director *director, int entrant);

/* After the rooms and the tournaments have been recovered. */
void boards_recover(const struct directors *directors);

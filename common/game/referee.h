/* What a game allows, and when it ends. */
#pragma once

#include "common/game/game.h"

/* True if the action answers the current turn; it is then given the turn's seat and colour.
 * A foul is allowed: it is played, and loses. */
bool referee_check(const struct game *game, struct action *action, struct problem *problem);

/* How the game would stand after a checked action. */
struct outcome referee_judge(const struct game *game, const struct action *action);

/* Checks, judges and applies. */
bool referee_play(struct game *game, struct action action, struct problem *problem);

/* Checks a diagram and sets it up, in a game without actions. The game is then over if the diagram
 * has a winning line or is full. */
bool referee_set_up(struct game *game, const struct diagram *diagram, struct problem *problem);

/* How a game stands that has only its diagram. */
struct outcome referee_judge_diagram(const struct game *game);

/* The foul that a stone of this colour on this empty point would be, under the board's rule. */
enum foul referee_foul(const struct board *board, struct point at, int color);

/* Whether the point is in the part of the board that the turn allows. */
bool referee_in_zone(const struct rules *rules, const struct turn *turn, struct point at);

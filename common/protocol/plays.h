/* A game's actions, turns and outcome on the wire. Writers add keys, each after a space; the
 * readers check form and range only, since what is allowed is the referee's business. */
#pragma once

#include "common/game/game.h"
#include "common/protocol/line.h"
#include "common/protocol/points.h"

/* The answer in `CHOOSE id option`: a choice, a number or a point. */
bool plays_parse_option(const char *option, struct action *action, struct problem *problem);

/* The answer in `OFFER id points`. A count above MAX_OFFERS is kept, for the referee to refuse. */
bool plays_parse_offers(const char *points, struct action *action, struct problem *problem);

/* The event that tells of an action: MOVE, CHOSE or OFFERED. A pick is CHOSE, and then a MOVE. */
const char *plays_verb(enum action_kind kind);

/* The keys of that event, but for MOVE's ply. */
void plays_write_action(struct buffer *out, const struct action *action);
bool plays_read_action(const struct line *line, struct action *action, struct problem *problem);

/* TURN's keys from ply to fouls. */
void plays_write_turn(struct buffer *out, const struct game *game);

/* END's keys from winner to foul. */
void plays_write_outcome(struct buffer *out, const struct outcome *outcome);
bool plays_read_outcome(const struct line *line, struct outcome *outcome, struct problem *problem);

/* The value of `colors`, to and from seats indexed by colour. */
void plays_write_colors(struct buffer *out, const int *seats, int players);
bool plays_parse_colors(const char *text, int players, int *seats, struct problem *problem);

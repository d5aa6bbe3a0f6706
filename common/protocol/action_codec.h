/* A game's actions, turns and outcome, to and from messages. The readers check form and range only,
 * since what is allowed is the referee's business. */
#pragma once

#include "common/game/game.h"
#include "common/protocol/message.h"

/* An action as the one word that answers a turn: "h8", "pass", "swap", "3" or "h8,i9". Commands,
 * events, records and jobs all spell it so. */
void action_write_word(struct buffer *out, const struct action *action);

/* The word that follows that command. NULL is refused. An offer keeps a count above MAX_OFFERS, for
 * the referee to refuse. */
bool action_parse_word(const char *word, enum answer answer, struct action *action,
                       struct problem *problem);

/* MOVE, CHOSE or OFFERED, without its lobby or ply. It borrows from the action and from `word`. */
struct message action_encode(struct action *action, struct buffer *word);
bool action_decode(const struct message *message, struct action *action, struct problem *problem);

enum answer turn_answer(const struct game *game);

/* What may be chosen now, as a list. `out` must be empty. */
void turn_write_options(struct buffer *out, const struct game *game);

/* TURN, without its lobby, number or clocks. It borrows from `options`, and must be freed. */
struct message turn_encode(const struct game *game, struct buffer *options);

/* False for a kind of turn that we lack. */
bool turn_decode_kind(const struct turn_message *turn, enum action_kind *kind);

/* END, without its lobby or clocks. It must be freed. */
struct message outcome_encode(const struct outcome *outcome);

/* False if it has a keyword that we lack, which then reads as none. */
bool outcome_decode(const struct end_message *end, struct outcome *outcome);

/* These two take seats indexed by colour. Decoding is false unless each is listed once. */
struct numbers colors_encode(const int *seats, int players);
bool colors_decode(const struct numbers *colors, int players, int *seats);

/* As colors_decode, for the value of a `colors` key. */
bool colors_parse(const char *text, int players, int *seats, struct problem *problem);

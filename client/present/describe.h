/* The game in words that read well aloud. Each function appends. */
#pragma once

#include "client/model/listed.h"
#include "client/model/lobby.h"
#include "client/model/review.h"

/* "H8", or "pass". */
struct point_name describe_point(struct point at);
void describe_points(struct buffer *out, const struct point *points, int count);

/* "Black", "White", "Red" and so on. */
const char *describe_color(int color);

/* The player's name or, once the seat is empty, its colour. */
const char *describe_name(const struct lobby *lobby, int seat);

/* The name, with the colour where only that tells them apart: AIs of one level share a name. */
void describe_actor(struct buffer *out, const struct lobby *lobby, int seat);

/* What follows a program's name wherever it is shown. */
static inline const char *describe_bot(bool is_bot)
{
    return is_bot ? " [bot]" : "";
}

/* "bob [bot] 1662". */
void describe_person(struct buffer *out, const struct person *person);

/* "bob 1662 challenges you: Renju 15x15, 5+3". */
void describe_invitation(struct buffer *out, const struct invitation *invitation);

/* "Renju 15x15, swap2, 5+3, rated". What is unknown, unless that is NULL, is given as it came. */
void describe_settings(struct buffer *out, const struct settings *settings,
                       const struct unknown_settings *unknown);

/* "ann is Black, bob is White." */
void describe_players(struct buffer *out, const struct lobby *lobby);

/* "ann, bob and 3 more", with at most that many names. */
void describe_watchers(struct buffer *out, const struct lobby *lobby, int most);

/* "4:32" or "1:04:32", rounded up. */
void describe_clock(struct buffer *out, int64_t left_ms);

/* "ann has 4:32. bob has 5:00." */
void describe_clocks(struct buffer *out, const struct lobby *lobby, int64_t now_ms);

/* The move of that number, from 1: "bob played H10." */
void describe_move(struct buffer *out, const struct lobby *lobby, int number);

/* Who must do what. */
void describe_due(struct buffer *out, const struct lobby *lobby);

/* "bob asks for a draw."; the same, with how to answer if the user is to. */
void describe_proposers(struct buffer *out, const struct lobby *lobby);
void describe_proposal(struct buffer *out, const struct lobby *lobby);

void describe_outcome(struct buffer *out, const struct lobby *lobby);

/* Black's, in percent: "Black's chance is 61%." or "White has a forced win." */
void describe_chance(struct buffer *out, int chance);

/* The forced win that answers that colour's move. */
void describe_forced_loss(struct buffer *out, int color, struct point move,
                          const struct points *win);

/* That colour's move, in the position of that ply, must have a review_punishment. */
void describe_punishment(struct buffer *out, const struct review *review, int ply, int color,
                         struct point move);

/* What the review says of the position after that many moves, if anything yet. What punishes a
 * mistake comes last, after `between`. */
void describe_judgement(struct buffer *out, const struct lobby *lobby, const struct review *review,
                        int ply, const char *between);

/* Threats in words, as a teacher would put them. Each function appends. */
#pragma once

#include "client/model/lobby.h"
#include "common/game/threats.h"

/* "Black has an open three, G9 to I7." for each colour that has any. */
void coaching_describe_threats(struct buffer *out, const struct rules *rules,
                               const struct threats *threats);

/* What those threats ask of the player on turn, if anything. It starts with a space. */
void coaching_advise(struct buffer *out, const struct lobby *lobby, const struct threats *threats);

/* What the player on turn would do by playing that empty point. */
void coaching_give_reason(struct buffer *out, const struct lobby *lobby, struct point at);

/* Names the foul at a forbidden point, and returns its lines. */
struct threats coaching_explain_foul(struct buffer *out, const struct board *board,
                                     struct point at);

/* A position on one line: "rule=renju moves=h8,i9", or "black=h8,i9 white=a1 turn=white". */
#pragma once

#include "common/base/buffer.h"
#include "server/engine/generic/position.h"

/* The text is taken apart in place. Moves follow any black= and white= stones. With must_be_open,
 * a finished game is refused. */
bool diagram_read(struct buffer *text, enum rule usual_rule, bool must_be_open,
                  struct position *position, struct problem *problem);

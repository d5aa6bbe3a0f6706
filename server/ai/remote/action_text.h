/* An action as one word: "h8", "pass", "swap", "3" or "h8,i9". The turn says which kind is meant.
 */
#pragma once

#include "common/base/buffer.h"
#include "common/game/game.h"

void action_text_write(struct buffer *out, const struct action *action);

/* Checks its form only. NULL is refused. */
bool action_text_read(const char *text, const struct game *game, struct action *action,
                      struct problem *problem);

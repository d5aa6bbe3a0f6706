/* The engine's end of the Gomocup protocol: lines in, lines out, and no I/O of its own. */
#pragma once

#include "common/base/buffer.h"
#include "server/engine/engine.h"

struct brain;

/* Takes over the search, whose table it shrinks if the manager asks. No move takes longer than
 * most_ms, whatever the manager allows; 0 sets no such limit. */
struct brain *brain_new(struct skill skill, struct search search, int64_t most_ms);
void brain_free(struct brain *brain);

/* Takes a line without its end, and appends any answer with its own. False after END. */
bool brain_hear(struct brain *brain, const char *line, struct buffer *out);

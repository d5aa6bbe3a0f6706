/* The engine's end of the Gomocup protocol, with Yixin's additions: lines in, lines out, and no I/O
 * of its own. */
#pragma once

#include "common/base/buffer.h"
#include "server/engine/engine.h"

struct brain;

/* Takes over the search, whose table it shrinks if the manager asks. No move takes longer than
 * most_ms, whatever the manager allows; 0 sets no such limit. While *stop is set, unless that is
 * NULL, it moves at once. */
struct brain *brain_new(struct skill skill, struct search search, int64_t most_ms,
                        const atomic_bool *stop);
void brain_free(struct brain *brain);

/* Takes a line without its end, and appends any answer with its own. False after END. */
bool brain_hear(struct brain *brain, const char *line, struct buffer *out);

/* In place of brain_hear, for a line that could not be read. */
void brain_refuse(struct brain *brain, const struct problem *problem, struct buffer *out);

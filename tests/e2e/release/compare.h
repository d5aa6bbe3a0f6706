/* Which differences from a release's lines the first promise allows. */
#pragma once

#include <stdbool.h>

#include "common/base/buffer.h"

struct tolerance {
    struct buffer released; /* " VERB " and " VERB/key " for all that the release is known to say */
    const char *varying;    /* keys whose values differ from run to run, with spaces between */
};

/* Notes the verb and keys of a line that the release sent after that command. */
void tolerance_learn(struct tolerance *tolerance, const char *command, const char *line);

bool is_new_verb(const struct tolerance *tolerance, const char *line);
bool is_varying(const struct tolerance *tolerance, const char *word);

/* Today's line must have the recorded words in their order, and may add only keys that the release
 * never put on such a line. A varying value keeps its shape, and an ERR only its code. */
bool lines_agree(const struct tolerance *tolerance, const char *command, const char *recorded,
                 const char *today);

bool has_prefix(const char *text, const char *start);

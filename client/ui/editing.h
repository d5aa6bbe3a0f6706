/* A line that is being typed. */
#pragma once

#include "client/ui/terminal.h"

/* False if the key is not one that edits. The line stays clean. */
bool editing_press(struct buffer *line, const struct key *key);

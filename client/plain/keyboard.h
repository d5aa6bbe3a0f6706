/* Standard input, a line at a time, without ever blocking. A zeroed keyboard has read nothing. */
#pragma once

#include <stdbool.h>

#include "common/base/buffer.h"

struct keyboard {
    struct buffer unread;
    struct buffer line; /* the next one, if has_line */
    bool has_line;
    bool is_closed;
};

/* Call when standard input is readable. */
void keyboard_read(struct keyboard *keyboard);

/* The next line, made clean, or NULL if it has not come. It stays until keyboard_drop. */
const char *keyboard_peek(struct keyboard *keyboard);
void keyboard_drop(struct keyboard *keyboard);

/* Forgets what has been typed on a terminal, a half-typed line included. */
void keyboard_discard(struct keyboard *keyboard);

/* Whether there will never be another line. */
bool keyboard_has_ended(struct keyboard *keyboard);

/* On a terminal, shows or hides what is typed. */
void keyboard_echo(bool is_on);

void keyboard_free(struct keyboard *keyboard);

/* The real client on a pseudo-terminal, with its screen read through libvterm. */
#pragma once

#include <vterm.h>

#include "tests/e2e/client/player.h"

struct viewer {
    pid_t pid;
    int terminal; /* our side of the pseudo-terminal */
    VTerm *vterm;
    VTermScreen *screen;
    struct buffer text;   /* the screen as of the last wait, a line a row */
    struct buffer output; /* every byte that the client has written */
    const char *report;   /* if set, the answer to any question about the cursor's position */
};

struct viewer viewer_start(const char *const *argv, int rows, int columns);

void viewer_type(struct viewer *viewer, const char *keys);
void viewer_press(struct viewer *viewer, VTermKey key);
void viewer_click(struct viewer *viewer, int row, int column);
void viewer_resize(struct viewer *viewer, int rows, int columns);

/* Reads until the screen shows the part, and returns where it starts. */
VTermPos viewer_await(struct viewer *viewer, const char *part);
void viewer_await_gone(struct viewer *viewer, const char *part);

VTermScreenCell viewer_cell(const struct viewer *viewer, int row, int column);

/* Reads until the client ends, and returns its status as process_finish does. The terminal must
 * then be as it was found. */
int viewer_finish(struct viewer *viewer);

/* Presses Ctrl-D, and finishes. */
void viewer_quit(struct viewer *viewer);

/* The terminal: taking it over, its keys, and giving it back on every exit, crash and suspend. */
#pragma once

#include <stdbool.h>

#include "common/base/buffer.h"
#include "common/sys/signals.h"

enum key_kind {
    PRESS_NOTHING, /* but the screen may need drawing */
    PRESS_TEXT,
    PRESS_PASTE,
    PRESS_CLICK,
    PRESS_ENTER,
    PRESS_ESCAPE,
    PRESS_TAB,
    PRESS_BACKSPACE,
    PRESS_ERASE_LINE,
    PRESS_UP,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_HOME,
    PRESS_END,
    PRESS_WHEEL_UP,
    PRESS_WHEEL_DOWN,
    PRESS_HELP,
    PRESS_QUIT,
};

struct key {
    enum key_kind kind;
    const char *text; /* TEXT: one clean character. PASTE: anything. Until the next key. */
    int y;            /* CLICK */
    int x;
};

struct terminal {
    void *handle;
    struct signals *signals; /* a resize and a suspend, which it deals with in the loop */
    bool can_paint;          /* it has colours, and draws lines and stones one cell wide */
    bool is_pasting;
    struct buffer text;
};

/* False if this is no terminal that can be drawn on. */
bool terminal_open(struct terminal *terminal, struct event_base *base, bool is_ascii);
void terminal_close(struct terminal *terminal);

/* False if no key is waiting. */
bool terminal_read(struct terminal *terminal, struct key *key);

void terminal_ring(void);

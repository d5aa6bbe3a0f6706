/* The screens, a file each. They stand on a stack, and the top one is drawn and gets the keys. The
 * bottom one is the menu or the game, and showing another board closes them all. */
#pragma once

#include "client/app/status.h"
#include "client/ui/canvas.h"
#include "client/ui/terminal.h"

struct screen;
struct ui;

/* What a screen wants in the rows at the bottom, which all screens share. */
struct hints {
    const char *keys;
    struct suggestions buttons;
    const char *question; /* in the place of the status; NULL if there is none */
    const char *prompt;   /* NULL for no line to type on */
    const char *typed;
    bool is_modal;    /* it gets even the keys for help and quitting */
    bool takes_text;  /* so no letter can answer an invitation */
    bool shows_log;   /* so news need not be put on the status line */
    bool lacks_panel; /* so the status line must say what the panel would */
};

struct screen_type {
    /* The area is the whole terminal. */
    void (*draw)(struct screen *screen, struct area area);

    /* It may open or close screens, itself included. */
    void (*key)(struct screen *screen, const struct key *key);

    struct hints (*hints)(const struct screen *screen);

    /* Frees what the screen points to; may be NULL. */
    void (*close)(struct screen *screen);
};

/* The first member of each screen's own struct. */
struct screen {
    const struct screen_type *type;
    struct ui *ui;
    struct screen *below;
};

static inline struct hints screen_hints(const struct screen *screen)
{
    return screen->type->hints(screen);
}

/* The `draw` of a screen that is only a line at the bottom of another. */
static inline void screen_draw_below(struct screen *screen, struct area area)
{
    screen->below->type->draw(screen->below, area);
}

void screen_open_menu(struct ui *ui);
void screen_open_game(struct ui *ui);
void screen_open_chat(struct ui *ui);
void screen_open_question(struct ui *ui);

/* The chat, with a message begun to whoever last told the user something. */
void screen_open_reply(struct ui *ui);

/* Takes the page over, and replaces a page that is on top. */
void screen_open_page(struct ui *ui, struct page *page, bool starts_at_end);

/* The form for a command that starts a game. False if that command needs none. */
bool screen_open_form(struct ui *ui, const char *command);

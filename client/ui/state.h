/* What the full screen keeps besides the app: what is aimed at, typed, open and lately said. */
#pragma once

#include "client/app/status.h"
#include "client/present/scene.h"
#include "client/ui/board_layout.h"
#include "client/ui/form.h"
#include "client/ui/list_view.h"

enum { LOG_ENTRIES = 200, NOTHING_SELECTED = -1 };

struct entry {
    enum note_kind kind;
    char *text;
};

struct question {
    enum question_kind kind;
    const char *text;
    struct buffer answer;
    bool is_closed;
    bool is_granted;
};

/* Words on the bottom line that do what they say when clicked or chosen. */
struct buttons {
    struct suggestions offered;
    struct area areas[MAX_SUGGESTIONS];
    int selected;
};

/* Where the game stood at the last frame. */
struct seen {
    int64_t serial;
    int64_t turn;
    int ply;
    bool has_lobby;
    bool is_asked;
    bool has_hint;
};

struct display {
    struct app *app;
    struct terminal terminal;
    struct scene scene;
    struct board_layout layout;
    bool has_panel;
    struct point cursor;
    struct seen seen;

    struct buffer typed;
    struct buffer chat;
    bool is_chatting;
    struct question *question; /* or NULL */
    struct buttons buttons;

    /* The first of these that is open takes the board's place. */
    struct form form;
    struct list_view page;
    struct list_view menu;

    struct buffer message; /* over the status line, until the next key or move */
    enum note_kind message_kind;
    struct entry log[LOG_ENTRIES]; /* a ring */
    int logged;
};

static inline int display_oldest_entry(const struct display *display)
{
    return display->logged > LOG_ENTRIES ? display->logged - LOG_ENTRIES : 0;
}

enum focus { FOCUS_FORM, FOCUS_PAGE, FOCUS_MENU, FOCUS_BOARD };

enum focus display_focus(const struct display *display);
void display_draw(struct display *display);
void display_press(struct display *display, const struct key *key);

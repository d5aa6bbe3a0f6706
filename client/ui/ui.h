/* What the screens share: the terminal, their stack, and what has been typed and said. */
#pragma once

#include "client/app/commands/command.h"
#include "client/ui/buttons.h"
#include "client/ui/chat_log.h"
#include "client/ui/screen.h"

enum { FOOTER_ROWS = 3 };

struct ui {
    struct app *app;
    struct command_queue *commands;
    struct terminal terminal;
    struct screen *top;

    struct buffer typed;  /* on the command line */
    struct buffer chat;   /* a draft, which outlasts a look at the board */
    struct buffer words;  /* the line last entered under a board, if it reads like chat */
    struct buffer notice; /* over the status line, until the next key or move */
    enum note_kind notice_kind;
    struct buttons buttons;
    struct chat_log log;
};

/* Returns the new top screen's struct, of that size and otherwise zeroed. */
void *ui_push(struct ui *ui, const struct screen_type *type, size_t size);

/* Closes the top screen, and frees it. */
void ui_pop(struct ui *ui);

/* Where a screen's parts go in the whole terminal's area. */
void ui_draw_title(struct area whole, const char *name, const char *rest);
struct area ui_body_area(struct area whole);
struct area ui_list_area(struct area whole);

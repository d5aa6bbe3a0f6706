/* Drawing. A frame is drawn whole, and only what differs from the last one is sent.
 * Whatever falls off the screen is dropped. */
#pragma once

#include <stdbool.h>

#include "common/game/rules.h"

enum ink {
    INK_DEFAULT,
    INK_WOOD,
    INK_SHADE, /* the wood where no stone may go */
    INK_GRID,
    INK_CURSOR,
    INK_RED,
    INK_GREEN,
    INK_ACCENT,
    INK_SKY,
    INK_EMBER, /* a warning that reads on a dark background and on a light one */
    INK_MINT,
    INK_STONE, /* of colour 1, and the others after it */
    INK_BLACK = INK_STONE,
    INK_WHITE,
    INK_COUNT = INK_STONE + MAX_PLAYERS,
};

enum { BOLD = 1, REVERSE = 2, FAINT = 4, UNDERLINE = 8 };

struct style {
    enum ink fore;
    enum ink back;
    unsigned marks;
};

struct area {
    int top;
    int left;
    int height;
    int width;
};

bool canvas_has_colors(void);
bool canvas_has_many_colors(void);
bool canvas_has_unicode(void);

/* Starts a frame, and returns the whole screen. */
struct area canvas_begin(void);

/* A caret at a negative row is hidden. */
void canvas_end(int caret_y, int caret_x);

/* Draws clean text in at most that many cells, and returns how many it took. */
int canvas_text(int y, int x, int cells, struct style style, const char *text);

void canvas_fill(struct area area, struct style style);
void canvas_corners(struct area area, struct style style);

/* Fills that many eighths of a cell, from the bottom: none or all if it is out of range. */
enum { EIGHTHS = 8 };
void canvas_bar(int y, int x, struct style style, int eighths);

/* Draws text wrapped, without its first `skipped` lines, and returns how many lines it
 * has in all. An area with no height only measures. */
int canvas_paragraph(struct area area, int skipped, struct style style, const char *text);

static inline enum ink ink_of_stone(int color)
{
    return (enum ink)(INK_STONE + color - 1);
}

/* What can be read on a stone of that colour. */
enum ink ink_on_stone(int color);

static inline bool area_contains(struct area area, int y, int x)
{
    return y >= area.top && y < area.top + area.height && x >= area.left &&
           x < area.left + area.width;
}

/* Draws a board: painted on wood, or in letters. In both, every state has a shape of its own. */
#pragma once

#include "client/present/scene.h"
#include "client/ui/board_layout.h"

struct board_view {
    const struct board_layout *layout;
    const struct scene *scene;
    bool is_painted;
    bool has_cursor;
    struct point cursor;
};

void board_view_draw(const struct board_view *view);

/* What the painters of large boards share. The ground is the colour that says what marks a point.
 */
void board_view_for_each(const struct board_view *view,
                         void (*draw)(const struct board_view *view, struct point at));
enum ink board_view_ground(const struct board_view *view, struct point at);
const char *board_view_crossing(const struct rules *rules, struct point at);
bool board_view_is_star(const struct rules *rules, struct point at);

/* One stone, as the board shows it, in three cells. */
void board_view_sample(const struct board_view *view, int y, int x, int color);

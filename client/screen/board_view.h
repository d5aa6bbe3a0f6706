/* Draws a board: painted on wood, or in letters. In both, every state has a shape of its own. */
#pragma once

#include "client/screen/board_layout.h"
#include "client/words/scene.h"

struct board_view {
    const struct board_layout *layout;
    const struct scene *scene;
    bool is_painted;
    bool has_cursor;
    struct point cursor;
};

void board_view_draw(const struct board_view *view);

bool board_view_is_star(const struct rules *rules, struct point at);

/* One stone, as the board shows it, in three cells. */
void board_view_sample(const struct board_view *view, int y, int x, int color);

/* Where a board's points fall on the screen. A point is 2 x 1 cells times the scale, which makes
 * it about square. */
#pragma once

#include "client/ui/canvas.h"

struct board_layout {
    struct area frame; /* with the coordinates */
    struct area grid;
    int scale;   /* 1, 2, 3 or 5 */
    int columns; /* those that show */
    int rows;
    struct point corner; /* the top left point that shows; kept from frame to frame */
    bool is_cropped;
    int letter_rows;
    int number_cells;
    bool has_far_labels; /* below and to the right too */
};

/* How wide the board is at its smallest. */
int board_layout_least_width(const struct rules *rules);

/* As large as the room allows. If it does not fit, the part around the focus shows. */
void board_layout_fit(struct board_layout *layout, const struct rules *rules, struct area room,
                      struct point focus, bool may_grow);

bool board_layout_shows(const struct board_layout *layout, struct point at);

/* The cell at a point's centre. */
int board_layout_y(const struct board_layout *layout, struct point at);
int board_layout_x(const struct board_layout *layout, struct point at);

/* The point nearest a cell; false if the cell is not on the grid. */
bool board_layout_point(const struct board_layout *layout, int y, int x, struct point *at);

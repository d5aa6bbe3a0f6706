#include "client/ui/board_layout.h"

#include "common/base/number.h"

enum { MAX_SCALE = 5, LETTERS = 26, SCROLL_MARGIN = 3 };

/* At an odd scale a point has a middle cell, and one more column makes the two edges alike. */
static int grid_width(int columns, int scale)
{
    return 2 * scale * columns + scale % 2;
}

static int number_cells(const struct rules *rules)
{
    return rules->height == MAX_SIDE ? 4 : 3;
}

int board_layout_least_width(const struct rules *rules)
{
    return number_cells(rules) + grid_width(rules->width, 1);
}

/* The first of `shown` indices out of `all`, moved as little as keeps the focus off the edge. */
static int scroll_to(int first, int shown, int all, int focus)
{
    int margin = shown > 3 * SCROLL_MARGIN ? SCROLL_MARGIN : 0;
    if (focus < first - shown / 2 || focus >= first + shown + shown / 2)
        first = focus - shown / 2;
    int64_t near = number_clamp(first, focus + margin - shown + 1, focus - margin);
    return (int)number_clamp(near, 0, all - shown);
}

void board_layout_fit(struct board_layout *layout, const struct rules *rules, struct area room,
                      struct point focus, bool may_grow)
{
    layout->letter_rows = rules->width > LETTERS ? 2 : 1;
    layout->number_cells = number_cells(rules);
    int width = room.width - layout->number_cells;
    int height = room.height - layout->letter_rows;
    int scale = may_grow ? MAX_SCALE : 1;
    while (scale > 1 && (grid_width(rules->width, scale) > width || rules->height * scale > height))
        scale = (scale + 1) / 2;
    layout->scale = scale;
    layout->columns = (int)number_clamp((width - 1) / 2, 1, rules->width);
    layout->rows = (int)number_clamp(height, 1, rules->height);
    layout->is_cropped = layout->columns < rules->width || layout->rows < rules->height;
    int bottom =
        scroll_to(layout->corner.y - layout->rows + 1, layout->rows, rules->height, focus.y);
    layout->corner = point_at(scroll_to(layout->corner.x, layout->columns, rules->width, focus.x),
                              bottom + layout->rows - 1);

    layout->grid = (struct area){room.top + layout->letter_rows, room.left + layout->number_cells,
                                 layout->rows * scale, grid_width(layout->columns, scale)};
    layout->has_far_labels = layout->grid.height + layout->letter_rows <= height &&
                             layout->grid.width + layout->number_cells <= width;
    int sides = layout->has_far_labels ? 2 : 1;
    layout->frame =
        (struct area){room.top, room.left, layout->grid.height + sides * layout->letter_rows,
                      layout->grid.width + sides * layout->number_cells};
}

bool board_layout_shows(const struct board_layout *layout, struct point at)
{
    return at.x >= layout->corner.x && at.x < layout->corner.x + layout->columns &&
           at.y <= layout->corner.y && at.y > layout->corner.y - layout->rows;
}

int board_layout_y(const struct board_layout *layout, struct point at)
{
    return layout->grid.top + (layout->scale - 1) / 2 + (layout->corner.y - at.y) * layout->scale;
}

int board_layout_x(const struct board_layout *layout, struct point at)
{
    return layout->grid.left + layout->scale + (at.x - layout->corner.x) * 2 * layout->scale;
}

bool board_layout_point(const struct board_layout *layout, int y, int x, struct point *at)
{
    if (!area_contains(layout->grid, y, x))
        return false;
    int column = (x - layout->grid.left - layout->scale % 2) / (2 * layout->scale);
    int row = (y - layout->grid.top) / layout->scale;
    *at = point_at(layout->corner.x + column, layout->corner.y - row);
    return true;
}

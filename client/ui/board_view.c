#include "client/ui/board_view.h"

enum { MIN_STARRED_SIDE = 9, MIN_WIDE_SIDE = 13, MIN_NINE_STAR_SIDE = 19 };

bool board_view_is_aimed(const struct board_view *view, struct point at)
{
    return view->has_cursor && point_equal(at, view->cursor);
}

bool board_view_is_star(const struct rules *rules, struct point at)
{
    int side = rules->width < rules->height ? rules->width : rules->height;
    int inset = side >= MIN_WIDE_SIDE ? 3 : 2;
    bool x_is_near = at.x == inset || at.x == rules->width - 1 - inset;
    bool y_is_near = at.y == inset || at.y == rules->height - 1 - inset;
    bool x_is_middle = at.x == rules_center(rules).x;
    bool y_is_middle = at.y == rules_center(rules).y;
    if (side >= MIN_NINE_STAR_SIDE)
        return (x_is_near || x_is_middle) && (y_is_near || y_is_middle);
    return side >= MIN_STARRED_SIDE && ((x_is_near && y_is_near) || (x_is_middle && y_is_middle));
}

enum ink board_view_ground(const struct board_view *view, struct point at)
{
    static const enum ink GROUNDS[] = {
        [MARK_NONE] = INK_WOOD,   [MARK_BARRED] = INK_SHADE, [MARK_FOUL] = INK_WOOD,
        [MARK_OFFER] = INK_MINT,  [MARK_HINT] = INK_MINT,    [MARK_STEP] = INK_MINT,
        [MARK_LAST] = INK_EMBER,  [MARK_WIN] = INK_GREEN,    [MARK_PENDING] = INK_SKY,
        [MARK_THREAT] = INK_MINT,
    };
    enum mark mark = scene_mark(view->scene, at);
    return board_view_is_aimed(view, at) && mark != MARK_LAST ? INK_SKY : GROUNDS[mark];
}

const char *board_view_crossing(const struct rules *rules, struct point at)
{
    static const char *const CROSSINGS[3][3] = {{"┌", "┬", "┐"}, {"├", "┼", "┤"}, {"└", "┴", "┘"}};
    int column = at.x == 0 ? 0 : at.x == rules->width - 1 ? 2 : 1;
    int row = at.y == rules->height - 1 ? 0 : at.y == 0 ? 2 : 1;
    return board_view_is_star(rules, at) ? "╋" : CROSSINGS[row][column];
}

void board_view_for_each(const struct board_view *view,
                         void (*draw)(const struct board_view *view, struct point at))
{
    const struct board_layout *layout = view->layout;
    for (int row = 0; row < layout->rows; row++)
        for (int column = 0; column < layout->columns; column++)
            draw(view, point_at(layout->corner.x + column, layout->corner.y - row));
}

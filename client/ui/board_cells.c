#include "client/ui/board_cells.h"

enum { LARGE_ROWS = 3, LARGE_CELLS = 5 };

/* By whether the board is painted, and then by colour. */
static const char *const LARGE_MARKS[2][MIN_PLAYERS][LARGE_ROWS] = {
    {{"\\   /", "  X  ", "/   \\"}, {"/---\\", "| O |", "\\---/"}},
    {{"▀▄ ▄▀", " ▄▀▄ ", "▀   ▀"}, {"▄▀▀▀▄", "█   █", " ▀▀▀ "}},
};

/* Black's X is black and White's O is white, as the rest of the screen calls them. */
static struct style style_of(const struct board_view *view, int color)
{
    if (!view->is_painted)
        return (struct style){.marks = BOLD};
    return (struct style){color == NO_STONE ? INK_CURSOR : ink_of_stone(color), INK_WOOD, BOLD};
}

/* The last row and column of a point's square are left for the lines between cells. */
static struct area inside_of(const struct board_view *view, struct point at)
{
    const struct board_layout *layout = view->layout;
    int scale = layout->scale;
    return (struct area){layout->grid.top + (layout->corner.y - at.y) * scale,
                         board_layout_x(layout, at) - scale + 1, scale - 1, 2 * scale - 1};
}

static void draw_lines(const struct board_view *view, struct point at)
{
    struct area cell = inside_of(view, at);
    bool is_painted = view->is_painted;
    struct style style = is_painted ? (struct style){INK_BLACK, INK_WOOD, 0} : (struct style){0};
    bool has_side = at.x < MIN_SIDE - 1;
    for (int row = 0; has_side && row < cell.height; row++)
        canvas_text(cell.top + row, cell.left + cell.width, 1, style, is_painted ? "│" : "|");
    for (int i = 0; at.y > 0 && i < cell.width; i++)
        canvas_text(cell.top + cell.height, cell.left + i, 1, style, is_painted ? "─" : "-");
    if (has_side && at.y > 0)
        canvas_text(cell.top + cell.height, cell.left + cell.width, 1, style,
                    is_painted ? "┼" : "+");
}

static void draw_cell(const struct board_view *view, struct point at)
{
    const struct scene *scene = view->scene;
    struct area cell = inside_of(view, at);
    int y = board_layout_y(view->layout, at);
    int x = board_layout_x(view->layout, at);
    int color = board_get(&scene->board, at);
    enum mark mark = scene_mark(scene, at);
    struct style style = style_of(view, color);
    if (view->is_painted && mark != MARK_LAST && mark != MARK_THREAT)
        style.back = board_view_ground(view, at);
    canvas_fill(cell, style);
    if (color != NO_STONE && cell.height >= LARGE_ROWS && !scene->has_own_symbols) {
        for (int row = 0; row < LARGE_ROWS; row++)
            canvas_text(y - 1 + row, x - LARGE_CELLS / 2, LARGE_CELLS, style,
                        LARGE_MARKS[view->is_painted][color != BLACK][row]);
    } else if (color != NO_STONE || mark != MARK_NONE) {
        canvas_text(y, x, 1, style, scene_glyph(scene, at));
    }
    const char *brackets = board_view_is_aimed(view, at) ? "[]" : scene_brackets(mark);
    if (brackets) {
        canvas_text(y, cell.left, 1, style, brackets);
        canvas_text(y, cell.left + cell.width - 1, 1, style, brackets + 1);
    }
}

void board_cells_draw(const struct board_view *view)
{
    board_view_for_each(view, draw_lines);
    board_view_for_each(view, draw_cell);
}

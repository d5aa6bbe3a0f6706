#include "client/ui/board_discs.h"

#include <stdlib.h>

/* Lengths here are in eighths of a row, and a cell is half as wide as it is high. */
enum { CELL_WIDTH = EIGHTHS / 2 };

/* How far a circle rises above its middle at that offset, to the nearest whole. */
static int half_chord(int radius, int offset)
{
    int rise = 0;
    while (rise * (rise + 1) + offset * offset < radius * radius)
        rise++;
    return rise;
}

void board_disc_paint(int y, int x, int scale, int color, enum ink ground)
{
    int radius = (2 * scale - 1) * CELL_WIDTH / 2;
    struct style upper = {ink_of_stone(color), ground, 0};
    struct style lower = {ground, ink_of_stone(color), 0};
    for (int right = 1 - scale; right < scale; right++) {
        int rise = half_chord(radius, right * CELL_WIDTH);
        for (int down = -(scale / 2); down <= scale / 2; down++) {
            int part = rise + EIGHTHS / 2 - abs(down) * EIGHTHS;
            /* Blocks grow from the bottom, so the lower half is drawn as the wood around it. */
            if (down < 0)
                canvas_bar(y + down, x + right, upper, part);
            else
                canvas_bar(y + down, x + right, lower, EIGHTHS - part);
        }
    }
}

static const char *line_glyph(const struct rules *rules, struct point at, int down, int right)
{
    if (down == 0 && right == 0)
        return board_view_crossing(rules, at);
    if (down == 0 && (right < 0 ? at.x > 0 : at.x < rules->width - 1))
        return "─";
    if (right == 0 && (down < 0 ? at.y < rules->height - 1 : at.y > 0))
        return "│";
    return " ";
}

/* It takes in the column between this point and each of its neighbours. */
static void paint_ground(const struct board_view *view, struct point at)
{
    int scale = view->layout->scale;
    int y = board_layout_y(view->layout, at);
    int x = board_layout_x(view->layout, at);
    struct style style = {INK_GRID, board_view_ground(view, at), 0};
    bool has_lines = scene_mark(view->scene, at) != MARK_BARRED;
    for (int down = -(scale / 2); down <= scale / 2; down++)
        for (int right = -scale; right <= scale; right++)
            canvas_text(y + down, x + right, 1, style,
                        has_lines ? line_glyph(&view->scene->board.rules, at, down, right) : " ");
}

static void paint_marked_ground(const struct board_view *view, struct point at)
{
    if (board_view_ground(view, at) != INK_WOOD)
        paint_ground(view, at);
}

static void paint_point(const struct board_view *view, struct point at)
{
    const struct scene *scene = view->scene;
    int scale = view->layout->scale;
    int y = board_layout_y(view->layout, at);
    int x = board_layout_x(view->layout, at);
    enum mark mark = scene_mark(scene, at);
    enum ink ground = board_view_ground(view, at);
    int stone = board_get(&scene->board, at);
    int color = stone != NO_STONE ? stone : scene_step_color(scene, at);

    struct style label = {INK_BLACK, ground, BOLD};
    if (color != NO_STONE) {
        board_disc_paint(y, x, scale, color, ground);
        label = (struct style){ink_on_stone(color), ink_of_stone(color), BOLD};
    }
    if (mark == MARK_FOUL)
        canvas_text(y, x - 1, 3, (struct style){INK_WHITE, INK_RED, BOLD}, " ! ");
    else if (stone != NO_STONE ? scene->has_own_symbols : mark != MARK_NONE)
        canvas_text(y, x, 1, label, scene_glyph(scene, at));
    else if (stone == NO_STONE && board_view_is_star(&scene->board.rules, at))
        canvas_text(y, x, 1, (struct style){INK_GRID, ground, 0}, "●");
}

void board_discs_paint(const struct board_view *view)
{
    board_view_for_each(view, paint_ground);
    board_view_for_each(view, paint_marked_ground);
    board_view_for_each(view, paint_point);
    if (!view->has_cursor)
        return;

    int scale = view->layout->scale;
    paint_ground(view, view->cursor);
    paint_point(view, view->cursor);
    struct area aim = {board_layout_y(view->layout, view->cursor) - scale / 2,
                       board_layout_x(view->layout, view->cursor) - scale, scale, 2 * scale + 1};
    canvas_corners(aim, (struct style){INK_CURSOR, board_view_ground(view, view->cursor), BOLD});
}

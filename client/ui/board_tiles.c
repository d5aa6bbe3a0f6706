#include "client/ui/board_tiles.h"

enum { TILE_ROWS = TILE_SCALE, TILE_CELLS = 2 * TILE_SCALE };

/* No glyph has a line along both its bottom and its side, so the rows are underlines. */
static void paint_lines(struct area tile, enum ink ground, const struct rules *rules,
                        struct point at)
{
    enum ink ink = board_view_is_star(rules, at) ? INK_BLACK : INK_GRID;
    for (int row = 0; row < TILE_ROWS; row++) {
        for (int cell = 0; cell < TILE_CELLS; cell++) {
            bool has_column = cell == 1 && (row == 0 ? at.y < rules->height - 1 : at.y > 0);
            bool has_row = row == 0 && (cell <= 1 ? at.x > 0 : at.x < rules->width - 1);
            canvas_text(tile.top + row, tile.left + cell, 1,
                        (struct style){ink, ground, has_row ? UNDERLINE : 0},
                        has_column ? "▕" : " ");
        }
    }
}

/* Blocks grow from the bottom of a cell, so the lower half is drawn as the wood around it. */
static void paint_stone(struct area tile, enum ink ground, int color)
{
    enum ink ink = ink_of_stone(color);
    canvas_text(tile.top, tile.left, TILE_CELLS, (struct style){ink, ground, 0}, "▗▆▆▖");
    canvas_text(tile.top + 1, tile.left, TILE_CELLS, (struct style){ground, ink, 0}, "▙▂▂▟");
}

static void label_stone(struct area tile, int color, const char *label)
{
    struct style style = {ink_on_stone(color), ink_of_stone(color), BOLD};
    canvas_fill((struct area){tile.top, tile.left + 1, TILE_ROWS, 2}, style);
    canvas_text(tile.top, tile.left + 1, 1, style, label);
}

static void paint_empty(const struct board_view *view, struct area tile, struct point at)
{
    enum mark mark = scene_mark(view->scene, at);
    enum ink ground = board_view_ground(view, at);
    canvas_fill(tile, (struct style){.back = ground});
    if (mark == MARK_FOUL) {
        struct style style = {INK_RED, ground, BOLD};
        canvas_text(tile.top, tile.left + 1, 2, style, "╲╱");
        canvas_text(tile.top + 1, tile.left + 1, 2, style, "╱╲");
    } else if (mark != MARK_BARRED) {
        paint_lines(tile, ground, &view->scene->board.rules, at);
    }
    if (mark == MARK_OFFER || mark == MARK_HINT)
        canvas_text(tile.top, tile.left + 2, 1, (struct style){INK_BLACK, ground, BOLD},
                    scene_glyph(view->scene, at));
    if (view->has_cursor && point_equal(at, view->cursor))
        canvas_corners(tile, (struct style){INK_CURSOR, ground, BOLD});
}

void board_tile_paint(const struct board_view *view, struct point at)
{
    const struct scene *scene = view->scene;
    struct area tile = {board_layout_y(view->layout, at),
                        board_layout_x(view->layout, at) - TILE_SCALE, TILE_ROWS, TILE_CELLS};
    int stone = board_get(&scene->board, at);
    int color = stone != NO_STONE ? stone : scene_step_color(scene, at);
    if (color == NO_STONE) {
        paint_empty(view, tile, at);
        return;
    }
    paint_stone(tile, board_view_ground(view, at), color);
    if (stone == NO_STONE || scene->has_own_symbols)
        label_stone(tile, color, scene_glyph(scene, at));
}

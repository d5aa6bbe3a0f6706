#include "client/screen/board_tiles.h"

#include <string.h>

/* Blocks grow only from the bottom of a cell, so the lower half of a stone is drawn as the wood
 * around it. */
static const char *const SMALL_STONE[2][8] = {
    {"▗", "▆", "▆", "▖"},
    {"▙", "▂", "▂", "▟"},
};

static const char *const LARGE_STONE[4][8] = {
    {" ", "▂", "▅", "▆", "▆", "▅", "▂", " "},
    {"▗", "█", "█", "█", "█", "█", "█", "▖"},
    {"▙", " ", " ", " ", " ", " ", " ", "▟"},
    {"█", "▆", "▃", "▂", "▂", "▃", "▆", "█"},
};

/* The grid's lines cross between its two middle rows and its two middle columns. */
struct tile {
    struct area area;
    int middle_y; /* the cell above and right of the crossing */
    int middle_x;
    enum ink ground;
};

static enum ink ground_of(const struct board_view *view, struct point at)
{
    static const enum ink GROUNDS[] = {
        [MARK_NONE] = INK_WOOD,  [MARK_BARRED] = INK_SHADE, [MARK_FOUL] = INK_WOOD,
        [MARK_OFFER] = INK_MINT, [MARK_HINT] = INK_MINT,    [MARK_STEP] = INK_MINT,
        [MARK_LAST] = INK_EMBER, [MARK_WIN] = INK_GREEN,
    };
    enum mark mark = scene_mark(view->scene, at);
    bool is_aimed = view->has_cursor && point_equal(at, view->cursor);
    return is_aimed && mark != MARK_LAST ? INK_SKY : GROUNDS[mark];
}

/* No glyph has a line along both its bottom and its side, so the rows are underlines. */
static void paint_lines(const struct tile *tile, const struct rules *rules, struct point at)
{
    enum ink ink = board_view_is_star(rules, at) ? INK_BLACK : INK_GRID;
    for (int y = tile->area.top; y < tile->area.top + tile->area.height; y++) {
        for (int x = tile->area.left; x < tile->area.left + tile->area.width; x++) {
            bool has_column = x == tile->middle_x - 1 &&
                              (y <= tile->middle_y ? at.y < rules->height - 1 : at.y > 0);
            bool has_row =
                y == tile->middle_y && (x < tile->middle_x ? at.x > 0 : at.x < rules->width - 1);
            canvas_text(y, x, 1, (struct style){ink, tile->ground, has_row ? UNDERLINE : 0},
                        has_column ? "▕" : " ");
        }
    }
}

static void paint_stone(const struct tile *tile, int color)
{
    int rows = tile->area.height;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < tile->area.width; column++) {
            const char *glyph = rows == 2 ? SMALL_STONE[row][column] : LARGE_STONE[row][column];
            bool is_full = strcmp(glyph, "█") == 0;
            struct style style = {ink_of_stone(color), tile->ground, 0};
            if ((row >= rows / 2) != is_full)
                style = (struct style){tile->ground, ink_of_stone(color), 0};
            canvas_text(tile->area.top + row, tile->area.left + column, 1, style,
                        is_full ? " " : glyph);
        }
    }
}

static void label_stone(const struct tile *tile, int color, const char *label)
{
    struct style style = {ink_on_stone(color), ink_of_stone(color), BOLD};
    canvas_fill((struct area){tile->middle_y, tile->middle_x - 1, 2, 2}, style);
    canvas_text(tile->middle_y, tile->middle_x - 1, 1, style, label);
}

static void paint_aim(const struct tile *tile)
{
    struct style style = {INK_CURSOR, tile->ground, BOLD};
    int bottom = tile->area.top + tile->area.height - 1;
    int right = tile->area.left + tile->area.width - 1;
    canvas_text(tile->area.top, tile->area.left, 1, style, "┌");
    canvas_text(tile->area.top, right, 1, style, "┐");
    canvas_text(bottom, tile->area.left, 1, style, "└");
    canvas_text(bottom, right, 1, style, "┘");
}

static void paint_empty(const struct board_view *view, const struct tile *tile, struct point at)
{
    enum mark mark = scene_mark(view->scene, at);
    canvas_fill(tile->area, (struct style){.back = tile->ground});
    if (mark == MARK_FOUL) {
        struct style style = {INK_RED, tile->ground, BOLD};
        canvas_text(tile->middle_y, tile->middle_x - 1, 2, style, "╲╱");
        canvas_text(tile->middle_y + 1, tile->middle_x - 1, 2, style, "╱╲");
    } else if (mark != MARK_BARRED) {
        paint_lines(tile, &view->scene->board.rules, at);
    }
    if (mark == MARK_OFFER || mark == MARK_HINT)
        canvas_text(tile->middle_y, tile->middle_x, 1,
                    (struct style){INK_BLACK, tile->ground, BOLD}, scene_glyph(view->scene, at));
    if (view->has_cursor && point_equal(at, view->cursor))
        paint_aim(tile);
}

void board_tile_paint(const struct board_view *view, struct point at)
{
    const struct scene *scene = view->scene;
    int scale = view->layout->scale;
    struct tile tile = {.middle_y = board_layout_y(view->layout, at),
                        .middle_x = board_layout_x(view->layout, at),
                        .ground = ground_of(view, at)};
    tile.area =
        (struct area){tile.middle_y - (scale - 1) / 2, tile.middle_x - scale, scale, 2 * scale};
    int stone = board_get(&scene->board, at);
    int color = stone != NO_STONE ? stone : scene_step_color(scene, at);
    if (color == NO_STONE) {
        paint_empty(view, &tile, at);
        return;
    }
    paint_stone(&tile, color);
    if (stone == NO_STONE || scene->has_own_symbols)
        label_stone(&tile, color, scene_glyph(scene, at));
}

#include "client/ui/board_draw.h"

#include <stdio.h>
#include <string.h>

#include "client/present/describe.h"
#include "client/ui/board_cells.h"
#include "client/ui/board_discs.h"
#include "client/ui/board_tiles.h"
#include "common/text/text.h"

static const char STONE[] = "●";

static enum ink ground_at(const struct board_view *view, struct point at)
{
    if (!view->is_painted)
        return INK_DEFAULT;
    return scene_mark(view->scene, at) == MARK_BARRED ? INK_SHADE : INK_WOOD;
}

static void paint_crossing(const struct board_view *view, struct point at)
{
    const struct rules *rules = &view->scene->board.rules;
    int y = board_layout_y(view->layout, at);
    int x = board_layout_x(view->layout, at);
    struct style style = {INK_GRID, ground_at(view, at), 0};
    if (style.back == INK_SHADE) {
        bool follows_wood = at.x > 0 && ground_at(view, point_at(at.x - 1, at.y)) != INK_SHADE;
        canvas_fill((struct area){y, x - !follows_wood, 1, 2 + !follows_wood}, style);
        return;
    }
    canvas_text(y, x - 1, 1, style, at.x > 0 ? "─" : " ");
    canvas_text(y, x, 1, style, board_view_crossing(rules, at));
    canvas_text(y, x + 1, 1, style, at.x < rules->width - 1 ? "─" : " ");
}

static void draw_labels(const struct board_view *view)
{
    const struct board_layout *layout = view->layout;
    const struct area *grid = &layout->grid;
    struct style usual =
        view->is_painted ? (struct style){INK_BLACK, INK_WOOD, 0} : (struct style){0};
    struct style aimed = {INK_WHITE, INK_CURSOR, BOLD};
    for (int column = 0; column < layout->columns; column++) {
        struct point at = point_at(layout->corner.x + column, 0);
        struct point_name name = describe_point(at);
        struct style style = view->has_cursor && at.x == view->cursor.x ? aimed : usual;
        int letters = (int)strlen(name.text) - 1;
        for (int i = 0; i < letters; i++) {
            int x = board_layout_x(layout, at);
            canvas_text(grid->top - letters + i, x, 1, style, name.text + i);
            if (layout->has_far_labels)
                canvas_text(grid->top + grid->height + i, x, 1, style, name.text + i);
        }
    }
    for (int row = 0; row < layout->rows; row++) {
        struct point at = point_at(0, layout->corner.y - row);
        struct style style = view->has_cursor && at.y == view->cursor.y ? aimed : usual;
        char number[sizeof "-32768"];
        int digits = snprintf(number, sizeof number, "%d", at.y + 1);
        canvas_text(board_layout_y(layout, at), grid->left - digits, digits, style, number);
        if (layout->has_far_labels)
            canvas_text(board_layout_y(layout, at), grid->left + grid->width, digits, style,
                        number);
    }
}

static void draw_stone(const struct board_view *view, int y, int x, int color, enum ink ground)
{
    const char *symbol = view->scene->symbols[color];
    if (!view->is_painted)
        canvas_text(y, x, 1, (struct style){.marks = color == BLACK ? BOLD : 0}, symbol);
    else if (view->scene->has_own_symbols)
        canvas_text(y, x, 1, (struct style){ink_on_stone(color), ink_of_stone(color), 0}, symbol);
    else if (scene_is_tic_tac_toe(&view->scene->board.rules))
        canvas_text(y, x, 1, (struct style){ink_of_stone(color), ground, BOLD}, symbol);
    else
        canvas_text(y, x, 1, (struct style){ink_of_stone(color), ground, 0}, STONE);
}

void board_draw_sample(const struct board_view *view, int y, int x, int color)
{
    if (view->is_painted)
        canvas_fill((struct area){y, x, 1, 3}, (struct style){.back = INK_WOOD});
    draw_stone(view, y, x + 1, color, INK_WOOD);
}

static void draw_mark(const struct board_view *view, struct point at, int y, int x)
{
    const struct scene *scene = view->scene;
    enum mark mark = scene_mark(scene, at);
    int color = scene_step_color(scene, at);
    struct style style = {mark == MARK_FOUL ? INK_RED : INK_DEFAULT, ground_at(view, at), BOLD};
    if (mark == MARK_NONE || mark == MARK_BARRED) {
        if (!view->is_painted)
            canvas_text(y, x, 1, (struct style){0}, scene_glyph(scene, at));
        return;
    }
    if (color != NO_STONE && view->is_painted) {
        style = (struct style){ink_on_stone(color), ink_of_stone(color), 0};
    } else if (mark != MARK_FOUL) {
        style = (struct style){INK_WHITE, INK_GREEN, BOLD};
    }
    canvas_text(y, x, 1, style, scene_glyph(scene, at));
}

static void draw_brackets(const struct board_view *view, struct point at, const char *brackets,
                          struct style style)
{
    int y = board_layout_y(view->layout, at);
    int x = board_layout_x(view->layout, at);
    canvas_text(y, x - 1, 1, style, brackets);
    canvas_text(y, x + 1, 1, style, brackets + 1);
}

static void draw_point(const struct board_view *view, struct point at)
{
    const struct scene *scene = view->scene;
    int y = board_layout_y(view->layout, at);
    int x = board_layout_x(view->layout, at);
    int color = board_get(&scene->board, at);
    enum mark mark = scene_mark(scene, at);
    if (mark == MARK_THREAT && !view->is_painted)
        draw_brackets(view, at, scene_brackets(mark), (struct style){0});
    if (color == NO_STONE)
        draw_mark(view, at, y, x);
    else if (mark == MARK_LAST && !view->is_painted) /* the aim may cover its brackets */
        canvas_text(y, x, 1, (struct style){.marks = BOLD | REVERSE}, scene->symbols[color]);
    else if (mark == MARK_WIN || mark == MARK_THREAT ||
             (mark == MARK_LAST && board_view_is_aimed(view, at)))
        draw_stone(view, y, x, color, board_view_ground(view, at));
    else
        draw_stone(view, y, x, color, INK_WOOD);
}

static void draw_flanks(const struct board_view *view, struct point at)
{
    enum mark mark = scene_mark(view->scene, at);
    int color = board_get(&view->scene->board, at);
    const char *brackets = scene_brackets(mark);
    /* A threat's flanks give way to the last move's, and to colour where there is any. */
    if (!brackets || color == NO_STONE || mark == MARK_THREAT)
        return;
    if (!view->is_painted)
        draw_brackets(view, at, brackets, (struct style){.marks = BOLD});
    else if (mark == MARK_WIN)
        draw_brackets(view, at, brackets, (struct style){INK_WHITE, INK_GREEN, BOLD});
    else
        draw_brackets(view, at, brackets, (struct style){INK_RED, INK_WOOD, BOLD});
}

/* A wide one grows to the left. */
static void draw_point_label(const struct board_view *view, struct point at)
{
    const char *label = scene_label(view->scene, at);
    int color = board_get(&view->scene->board, at);
    int cells = text_width_cells(label);
    struct style style = {INK_CURSOR, ground_at(view, at), BOLD};
    if (color != NO_STONE && view->is_painted)
        style = (struct style){ink_on_stone(color), ink_of_stone(color), 0};
    else if (scene_mark(view->scene, at) == MARK_HINT)
        style = (struct style){INK_WHITE, INK_GREEN, BOLD};
    else if (!view->is_painted)
        style = (struct style){.marks = color == BLACK      ? REVERSE
                                        : color == NO_STONE ? UNDERLINE
                                                            : 0};
    canvas_text(board_layout_y(view->layout, at), board_layout_x(view->layout, at) + 1 - cells,
                cells, style, label);
}

static void draw_in_single_cells(const struct board_view *view)
{
    if (view->is_painted)
        board_view_for_each(view, paint_crossing);
    board_view_for_each(view, draw_point);
    board_view_for_each(view, draw_flanks);
    board_view_for_each(view, draw_point_label);
    struct style aim = {.marks = BOLD};
    if (view->is_painted)
        aim = (struct style){INK_CURSOR, INK_WOOD, BOLD};
    if (view->has_cursor && board_layout_shows(view->layout, view->cursor))
        draw_brackets(view, view->cursor, "[]", aim);
}

void board_draw(const struct board_view *view)
{
    if (view->is_painted)
        canvas_fill(view->layout->frame, (struct style){.back = INK_WOOD});
    draw_labels(view);
    if (scene_is_tic_tac_toe(&view->scene->board.rules) && view->layout->scale > 1)
        board_cells_draw(view);
    else if (view->is_painted && view->layout->scale == TILE_SCALE)
        board_view_for_each(view, board_tile_paint);
    else if (view->is_painted && view->layout->scale > 1)
        board_discs_paint(view);
    else
        draw_in_single_cells(view);
    if (view->layout->scale > 1)
        board_view_for_each(view, draw_point_label);
}

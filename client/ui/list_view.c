#include "client/ui/list_view.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/text/text.h"

enum { COLUMN_CELLS = 26 };

static const char CUT[] = "...";

/* The nearest row with a command, from that one on in that direction; or -1. */
static int find_choice(const struct page *page, int from, int direction)
{
    for (int i = from; i >= 0 && i < page->count; i += direction)
        if (page->rows[i].command)
            return i;
    return -1;
}

void list_view_set(struct list_view *list, struct page *page)
{
    int selected = find_choice(page, 0, 1);
    for (int i = 0; list->is_steered && list->selected >= 0 && i < page->count; i++) {
        const char *command = page->rows[i].command;
        if (command && strcmp(command, list->page.rows[list->selected].command) == 0)
            selected = i;
    }
    page_free(&list->page);
    list->page = *page;
    list->selected = selected;
    *page = (struct page){0};
}

void list_view_free(struct list_view *list)
{
    page_free(&list->page);
    free(list->places);
    *list = (struct list_view){0};
}

int list_view_columns(int width)
{
    return width >= COLUMN_CELLS ? width / COLUMN_CELLS : 1;
}

/* Returns how many lines the rows take. */
static int lay_out(struct list_view *list)
{
    list->places = memory_resize(list->places, (size_t)list->page.count + 1, sizeof *list->places);
    return page_lay_out(&list->page, list_view_columns(list->area.width), list->places);
}

static struct area area_of(const struct list_view *list, int row)
{
    struct page_place place = list->places[row];
    int width = list->area.width / (place.column_lines ? list_view_columns(list->area.width) : 1);
    return (struct area){list->area.top + place.line - list->first,
                         list->area.left + place.column * width, 1, width};
}

static void draw_choices(const struct list_view *list)
{
    for (int i = 0; i < list->page.count; i++) {
        const struct row *row = &list->page.rows[i];
        struct area area = area_of(list, i);
        struct style style = {.marks = row->command ? 0 : FAINT};
        if (!area_contains(list->area, area.top, area.left))
            continue;
        if (i == list->selected) {
            style = (struct style){INK_WHITE, INK_ACCENT, BOLD};
            canvas_fill(area, style);
            canvas_text(area.top, area.left + 1, 1, style, ">");
        }
        canvas_text(area.top, area.left + LIST_INDENT, area.width - LIST_INDENT, style, row->text);
        if (text_width_cells(row->text) > area.width - LIST_INDENT)
            canvas_text(area.top, area.left + area.width - (int)strlen(CUT), area.width, style,
                        CUT);
    }
}

/* As canvas_paragraph, for every row. */
static int draw_wrapped(const struct page *page, struct area area, int skipped)
{
    int count = 0;
    for (int i = 0; i < page->count; i++) {
        int used = count > skipped ? count - skipped : 0;
        struct area rest = {area.top + used, area.left, area.height - used, area.width};
        int lines = canvas_paragraph(rest, count < skipped ? skipped - count : 0, (struct style){0},
                                     page->rows[i].text);
        count += lines > 0 ? lines : 1;
    }
    return count;
}

void list_view_draw(struct list_view *list, struct area area)
{
    list->area = area;
    if (area.height <= 0)
        return;
    bool has_choices = list->selected >= 0;
    int lines = has_choices ? lay_out(list)
                            : draw_wrapped(&list->page, (struct area){.width = area.width}, 0);
    int hidden = lines > area.height ? lines - area.height : 0;
    if (has_choices) {
        int line = list->places[list->selected].line;
        list->first = (int)number_clamp(list->first, line - area.height + 1, line);
    }
    list->first = (int)number_clamp(list->first, 0, hidden);

    if (has_choices)
        draw_choices(list);
    else
        draw_wrapped(&list->page, area, list->first);
    if (list->first < hidden)
        canvas_text(area.top + area.height, area.left + area.width - (int)strlen(" more "),
                    area.width, (struct style){.marks = REVERSE}, " more ");
}

static void step(struct list_view *list, int rows)
{
    if (list->selected < 0) {
        list->first = (int)number_clamp(list->first + rows, 0, LIST_END);
        return;
    }
    int direction = rows > 0 ? 1 : -1;
    int target = (int)number_clamp(list->selected + rows, 0, list->page.count - 1);
    int found = find_choice(&list->page, target, direction);
    list->selected = found >= 0 ? found : find_choice(&list->page, target, -direction);
    list->is_steered = true;
    if (found < 0 && direction < 0)
        list->first = 0;
}

static void step_sideways(struct list_view *list, int direction)
{
    struct page_place from = list->places[list->selected];
    int target = list->selected + direction * from.column_lines;
    if (target != list->selected && target >= 0 && target < list->page.count &&
        list->places[target].line == from.line)
        step(list, target - list->selected);
}

const char *list_view_press(struct list_view *list, const struct key *key)
{
    const struct page *page = &list->page;
    int screenful = list->area.height > 1 ? list->area.height - 1 : 1;
    if (page->count == 0)
        return NULL;
    lay_out(list);
    if (list->selected >= 0 && (key->kind == PRESS_LEFT || key->kind == PRESS_RIGHT))
        step_sideways(list, key->kind == PRESS_LEFT ? -1 : 1);
    if (key->kind == PRESS_UP || key->kind == PRESS_WHEEL_UP)
        step(list, -1);
    if (key->kind == PRESS_DOWN || key->kind == PRESS_WHEEL_DOWN)
        step(list, 1);
    if (key->kind == PRESS_PAGE_UP || key->kind == PRESS_HOME)
        step(list, key->kind == PRESS_HOME ? -LIST_END : -screenful);
    if (key->kind == PRESS_PAGE_DOWN || key->kind == PRESS_END)
        step(list, key->kind == PRESS_END ? LIST_END : screenful);
    bool is_click = key->kind == PRESS_CLICK && area_contains(list->area, key->y, key->x);
    for (int i = 0; is_click && i < page->count; i++)
        if (area_contains(area_of(list, i), key->y, key->x))
            return page->rows[i].command;
    return key->kind == PRESS_ENTER && list->selected >= 0 ? page->rows[list->selected].command
                                                           : NULL;
}

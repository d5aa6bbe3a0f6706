#include "client/ui/list_view.h"

#include <string.h>

#include "common/base/number.h"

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
    *list = (struct list_view){0};
}

static void draw_choices(struct list_view *list)
{
    enum { INDENT = 3 };
    const struct page *page = &list->page;
    struct area area = list->area;
    for (int line = 0; line < area.height && list->first + line < page->count; line++) {
        const struct row *row = &page->rows[list->first + line];
        struct style style = {.marks = row->command ? 0 : FAINT};
        int y = area.top + line;
        if (list->first + line == list->selected) {
            style = (struct style){INK_WHITE, INK_ACCENT, BOLD};
            canvas_fill((struct area){y, area.left, 1, area.width}, style);
            canvas_text(y, area.left + 1, 1, style, ">");
        }
        canvas_text(y, area.left + INDENT, area.width - INDENT, style, row->text);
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
    int lines = has_choices ? list->page.count
                            : draw_wrapped(&list->page, (struct area){.width = area.width}, 0);
    int hidden = lines > area.height ? lines - area.height : 0;
    if (has_choices)
        list->first =
            (int)number_clamp(list->first, list->selected - area.height + 1, list->selected);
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

const char *list_view_press(struct list_view *list, const struct key *key)
{
    const struct page *page = &list->page;
    int clicked = list->first + key->y - list->area.top;
    int screenful = list->area.height > 1 ? list->area.height - 1 : 1;
    if (page->count == 0)
        return NULL;
    if (key->kind == PRESS_UP || key->kind == PRESS_WHEEL_UP)
        step(list, -1);
    if (key->kind == PRESS_DOWN || key->kind == PRESS_WHEEL_DOWN)
        step(list, 1);
    if (key->kind == PRESS_PAGE_UP || key->kind == PRESS_HOME)
        step(list, key->kind == PRESS_HOME ? -LIST_END : -screenful);
    if (key->kind == PRESS_PAGE_DOWN || key->kind == PRESS_END)
        step(list, key->kind == PRESS_END ? LIST_END : screenful);
    if (key->kind == PRESS_CLICK && area_contains(list->area, key->y, key->x) &&
        clicked < page->count)
        return page->rows[clicked].command;
    return key->kind == PRESS_ENTER && list->selected >= 0 ? page->rows[list->selected].command
                                                           : NULL;
}

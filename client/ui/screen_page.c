/* A page to read or to choose from: the help, a list from the server, a record. */
#include <stdlib.h>

#include "client/ui/command_line.h"
#include "client/ui/list_view.h"
#include "common/base/memory.h"

struct page_screen {
    struct screen screen;
    struct list_view list;
};

static void draw(struct screen *screen, struct area whole)
{
    struct list_view *list = &((struct page_screen *)screen)->list;
    ui_draw_title(whole, "fiveline", buffer_text(&list->page.title));
    list_view_draw(list, ui_list_area(whole));
}

static void press_in_list(struct ui *ui, struct list_view *list, const struct key *key)
{
    const char *chosen = list_view_press(list, key);
    char *command = chosen ? memory_copy_text(chosen) : NULL;
    if (command || key->kind == PRESS_ESCAPE || key->kind == PRESS_ENTER)
        ui_pop(ui);
    if (command && !screen_open_form(ui, command))
        command_line_enter(ui, command);
    free(command);
}

static void press(struct screen *screen, const struct key *key)
{
    struct ui *ui = screen->ui;
    struct list_view *list = &((struct page_screen *)screen)->list;
    if (ui->typed.length > 0 && key->kind == PRESS_ENTER) {
        ui_pop(ui);
        command_line_press(ui, key);
    } else if (ui->typed.length == 0 && key->kind == PRESS_TEXT && *key->text == ' ') {
        list_view_press(list, &(struct key){.kind = PRESS_PAGE_DOWN});
    } else if (!command_line_press(ui, key)) {
        press_in_list(ui, list, key);
    }
}

static struct hints give_hints(const struct screen *screen)
{
    bool has_choices = ((const struct page_screen *)screen)->list.selected >= 0;
    return command_line_hints(screen->ui, has_choices ? "Up, Down: choose  Enter: open  Esc: back"
                                                      : "Up, Down: scroll  Esc: back");
}

static void release(struct screen *screen)
{
    list_view_free(&((struct page_screen *)screen)->list);
}

void screen_open_page(struct ui *ui, struct page *page, bool starts_at_end)
{
    static const struct screen_type PAGE = {draw, press, give_hints, release};
    if (ui->top->type == &PAGE)
        ui_pop(ui);
    struct page_screen *screen = ui_push(ui, &PAGE, sizeof *screen);
    list_view_set(&screen->list, page);
    screen->list.first = starts_at_end ? LIST_END : 0;
}

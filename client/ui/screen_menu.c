/* The menu or a tournament's hall, at the bottom of the stack while no board is on show. */
#include "client/app/hall_page.h"
#include "client/app/menu.h"
#include "client/ui/board_discs.h"
#include "client/ui/command_line.h"
#include "client/ui/list_view.h"
#include "common/base/memory.h"

enum { BANNER_ROWS = 3 };

struct menu_screen {
    struct screen screen;
    struct list_view list;
};

/* A winning line, blocked too late. */
static void draw_banner(struct area area)
{
    static const int COLORS[] = {WHITE, BLACK, BLACK, BLACK, BLACK, BLACK};
    enum { PITCH = 2 * BANNER_ROWS, MARGIN = 5 };
    struct area wood = {area.top, area.left + 1, BANNER_ROWS,
                        (COUNT_OF(COLORS) - 1) * PITCH + 2 * MARGIN + 1};
    canvas_fill(wood, (struct style){.back = INK_WOOD});
    for (int cell = 0; cell < wood.width; cell++)
        canvas_text(wood.top + 1, wood.left + cell, 1, (struct style){INK_GRID, INK_WOOD, 0}, "─");
    for (int i = 0; i < COUNT_OF(COLORS); i++)
        board_disc_paint(wood.top + 1, wood.left + MARGIN + i * PITCH, BANNER_ROWS, COLORS[i],
                         INK_WOOD);
}

static void draw(struct screen *screen, struct area whole)
{
    struct list_view *list = &((struct menu_screen *)screen)->list;
    const struct app *app = screen->ui->app;
    struct area area = ui_list_area(whole);
    struct page page = {0};
    if (hall_is_open(&app->hall))
        hall_page_build(&app->view, area.width - LIST_INDENT, &page);
    else
        menu_build(&app->listing, (struct menu_room){area.height, list_view_columns(area.width)},
                   &page);
    list_view_set(list, &page);
    ui_draw_title(whole, "fiveline", buffer_text(&list->page.title));
    if (screen->ui->terminal.can_paint && canvas_has_many_colors() && !net_is_shared(&app->net) &&
        list->page.count > 0 && list->page.count + BANNER_ROWS < area.height) {
        draw_banner(area);
        area.top += BANNER_ROWS + 1;
        area.height -= BANNER_ROWS + 1;
    }
    list_view_draw(list, area);
}

static void press(struct screen *screen, const struct key *key)
{
    if (command_line_press(screen->ui, key))
        return;
    if (key->kind == PRESS_TAB && *screen->ui->app->view.correspondent) {
        screen_open_reply(screen->ui);
        return;
    }
    const char *chosen = list_view_press(&((struct menu_screen *)screen)->list, key);
    if (chosen && !screen_open_form(screen->ui, chosen))
        command_line_enter(screen->ui, chosen);
}

static struct hints give_hints(const struct screen *screen)
{
    return command_line_hints(screen->ui, *screen->ui->app->view.correspondent
                                              ? "Arrows: choose  Enter: go  Tab: reply  ?: help"
                                              : "Arrows: choose  Enter: go  ?: help");
}

static void release(struct screen *screen)
{
    list_view_free(&((struct menu_screen *)screen)->list);
}

void screen_open_menu(struct ui *ui)
{
    static const struct screen_type MENU = {draw, press, give_hints, release};
    ui_push(ui, &MENU, sizeof(struct menu_screen));
}

/* Typing a line of chat, under the board. */
#include <string.h>

#include "client/app/commands/dispatch.h"
#include "client/ui/editing.h"
#include "client/ui/ui.h"

static void read_back(struct ui *ui)
{
    struct page page = {0};
    if (ui->log.count == 0)
        return;
    buffer_add(&page.title, "Chat and news");
    for (int i = 0; i < ui->log.count; i++)
        page_add(&page, NULL, "%s", chat_log_at(&ui->log, i)->text);
    screen_open_page(ui, &page, true);
}

static void send_draft(struct ui *ui)
{
    struct buffer line = {0};
    buffer_printf(&line, "%s%s", ui->chat.bytes[0] == '/' ? "" : "/say ", ui->chat.bytes);
    dispatch_line(ui->commands, line.bytes);
    buffer_free(&line);
    buffer_clear(&ui->chat);
}

static void press(struct screen *screen, const struct key *key)
{
    struct ui *ui = screen->ui;
    if (key->kind == PRESS_ENTER && ui->chat.length > 0)
        send_draft(ui);
    if (key->kind == PRESS_TAB || key->kind == PRESS_ESCAPE || key->kind == PRESS_ENTER)
        ui_pop(ui);
    else if (key->kind == PRESS_UP || key->kind == PRESS_PAGE_UP || key->kind == PRESS_WHEEL_UP)
        read_back(ui);
    else
        editing_press(&ui->chat, key);
}

static struct hints give_hints(const struct screen *screen)
{
    struct hints hints = screen_hints(screen->below);
    hints.keys = "Enter: send  Up: read back  Tab: back";
    hints.buttons = (struct suggestions){0};
    hints.takes_text = true;
    hints.prompt = " Say: ";
    hints.typed = buffer_text(&screen->ui->chat);
    return hints;
}

void screen_open_chat(struct ui *ui)
{
    static const struct screen_type CHAT = {screen_draw_below, press, give_hints, NULL};
    ui_push(ui, &CHAT, sizeof(struct screen));
}

void screen_open_reply(struct ui *ui)
{
    if (strncmp(buffer_text(&ui->chat), "/tell ", strlen("/tell ")) != 0) {
        buffer_clear(&ui->chat);
        buffer_printf(&ui->chat, "/tell %s ", ui->app->view.correspondent);
    }
    screen_open_chat(ui);
}

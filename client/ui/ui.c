#include "client/ui/ui.h"

#include <stdlib.h>

#include "common/base/memory.h"

enum { MAX_LIST_CELLS = 100 };

void *ui_push(struct ui *ui, const struct screen_type *type, size_t size)
{
    struct screen *screen = memory_alloc(1, size);
    *screen = (struct screen){type, ui, ui->top};
    ui->top = screen;
    return screen;
}

void ui_pop(struct ui *ui)
{
    struct screen *screen = ui->top;
    ui->top = screen->below;
    if (screen->type->close)
        screen->type->close(screen);
    free(screen);
}

void ui_draw_title(struct area whole, const char *name, const char *rest)
{
    int cells = canvas_text(0, 0, whole.width, (struct style){.marks = BOLD}, name);
    canvas_text(0, cells + 2, whole.width, (struct style){0}, rest);
}

struct area ui_body_area(struct area whole)
{
    return (struct area){1, 0, whole.height - 1 - FOOTER_ROWS, whole.width};
}

struct area ui_list_area(struct area whole)
{
    struct area body = ui_body_area(whole);
    return (struct area){body.top + 1, 0, body.height - 2,
                         body.width < MAX_LIST_CELLS ? body.width : MAX_LIST_CELLS};
}

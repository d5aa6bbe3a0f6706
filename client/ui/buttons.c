#include "client/ui/buttons.h"

#include <string.h>

int buttons_draw(struct buttons *buttons, struct suggestions offered, struct area row)
{
    if (offered.count != buttons->offered.count || offered.lines[0] != buttons->offered.lines[0] ||
        offered.has_default != buttons->offered.has_default)
        buttons->selected = offered.has_default ? 0 : NOTHING_SELECTED;
    buttons->offered = offered;
    int x = 0;
    for (int i = 0; i < offered.count; i++) {
        struct style style = i == buttons->selected ? (struct style){INK_WHITE, INK_ACCENT, BOLD}
                                                    : (struct style){0};
        buttons->areas[i] = (struct area){row.top, x, 1, (int)strlen(offered.lines[i]) + 2};
        canvas_fill(buttons->areas[i], style);
        canvas_text(row.top, x + 1, row.width, style, offered.lines[i]);
        x += buttons->areas[i].width;
    }
    return x;
}

const char *buttons_press(struct buttons *buttons, const struct key *key, bool takes_arrows,
                          bool *is_taken)
{
    int count = buttons->offered.count;
    *is_taken = true;
    for (int i = 0; key->kind == PRESS_CLICK && i < count; i++)
        if (area_contains(buttons->areas[i], key->y, key->x))
            return buttons->offered.lines[i];
    if (takes_arrows && key->kind == PRESS_ENTER)
        return buttons->selected == NOTHING_SELECTED ? NULL
                                                     : buttons->offered.lines[buttons->selected];
    if (takes_arrows && key->kind == PRESS_RIGHT)
        buttons->selected = (buttons->selected + 1) % count;
    else if (takes_arrows && key->kind == PRESS_LEFT)
        buttons->selected = (buttons->selected > 0 ? buttons->selected : count) - 1;
    else
        *is_taken = false;
    return NULL;
}

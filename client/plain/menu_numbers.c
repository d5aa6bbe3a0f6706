#include "client/plain/menu_numbers.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/number.h"
#include "common/text/text.h"

static bool is_lobby_number(const struct model *model, int number)
{
    return model_lobby(model, number) || model_listed(model, number) ||
           model_invitation(model, number);
}

void menu_numbers_give(struct menu_numbers *numbers, struct page *menu, const struct model *model,
                       bool shows)
{
    struct page *choices = &numbers->choices;
    page_free(choices);
    for (struct row *row = menu->rows; row < menu->rows + menu->count; row++) {
        if (!row->command || row->is_lobby)
            continue;
        while (is_lobby_number(model, choices->count + 1))
            page_add(choices, NULL, "%s", "");
        page_add(choices, row->command, "%s", "");
        if (!shows)
            continue;
        struct buffer text = {0};
        buffer_printf(&text, "%d. %s", choices->count, row->text);
        free(row->text);
        row->text = text.bytes;
    }
}

const char *menu_numbers_translate(const struct menu_numbers *numbers, const char *line)
{
    struct buffer folded = {0};
    text_add_folded(&folded, line + text_span(line, true));
    while (folded.length > 0 && strchr(" .", folded.bytes[folded.length - 1]))
        folded.bytes[--folded.length] = '\0';
    int number;
    bool is_row = number_parse_int(buffer_text(&folded), 1, numbers->choices.count, &number) &&
                  numbers->choices.rows[number - 1].command;
    buffer_free(&folded);
    return is_row ? numbers->choices.rows[number - 1].command : line;
}

void menu_numbers_free(struct menu_numbers *numbers)
{
    page_free(&numbers->choices);
}

#include "client/ui/invitation_bar.h"

#include <inttypes.h>
#include <string.h>

#include "client/present/describe.h"
#include "client/ui/command_line.h"

/* In a game of the user's, a letter may begin a move or answer a proposal. */
static bool has_free_letters(const struct ui *ui)
{
    const struct lobby *lobby = view_lobby(&ui->app->view);
    return !lobby || !lobby->my_seats || (lobby->state != LOBBY_PLAYING && !lobby->proposers);
}

static bool takes_keys(const struct ui *ui)
{
    return ui->typed.length == 0 && !screen_hints(ui->top).takes_text;
}

void invitation_bar_draw(const struct ui *ui, struct area whole)
{
    static const struct style STYLE = {INK_WHITE, INK_RED, BOLD};
    const struct model *model = &ui->app->model;
    if (model->invitation_count == 0)
        return;
    struct buffer text = {0};
    describe_invitation(&text, &model->invitations[0]);
    buffer_add(&text, !takes_keys(ui)        ? ".  Esc, then answer"
                      : has_free_letters(ui) ? ".  y: accept  n: refuse"
                                             : ".  +: accept  -: refuse");
    struct area area = {.left = 1, .width = whole.width - 1};
    area.height = canvas_paragraph(area, 0, STYLE, text.bytes);
    canvas_fill((struct area){0, 0, area.height, whole.width}, STYLE);
    canvas_paragraph(area, 0, STYLE, text.bytes);
    buffer_free(&text);
}

bool invitation_bar_press(struct ui *ui, const struct key *key)
{
    const struct model *model = &ui->app->model;
    if (model->invitation_count == 0 || key->kind != PRESS_TEXT || !takes_keys(ui) ||
        !strchr(has_free_letters(ui) ? "+-yYnN" : "+-", *key->text))
        return false;
    struct buffer command = {0};
    buffer_printf(&command, "/%s %" PRId64, strchr("+yY", *key->text) ? "accept" : "decline",
                  model->invitations[0].lobby);
    command_line_enter(ui, command.bytes);
    buffer_free(&command);
    return true;
}

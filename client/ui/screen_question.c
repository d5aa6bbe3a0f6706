/* The frontend's open question, under whatever screen it was asked on. */
#include "client/ui/command_line.h"
#include "client/ui/editing.h"
#include "common/base/memory.h"

struct question_screen {
    struct screen screen;
    struct buffer typed;
};

static void wipe(struct buffer *typed)
{
    if (typed->bytes)
        memory_wipe(typed->bytes, typed->capacity);
    buffer_free(typed);
}

/* The screen closes first, as the answer may lead to another. */
static void finish(struct question_screen *screen, bool is_given)
{
    struct ui *ui = screen->screen.ui;
    struct buffer typed = screen->typed;
    screen->typed = (struct buffer){0};
    ui_pop(ui);
    frontend_answer(&ui->app->frontend, is_given ? buffer_text(&typed) : NULL);
    wipe(&typed);
}

static void press_for_consent(struct question_screen *screen, const struct key *key)
{
    struct buttons *buttons = &screen->screen.ui->buttons;
    bool is_taken;
    const char *button = buttons_press(
        buttons, key, buttons->offered.is_choice && screen->typed.length == 0, &is_taken);
    enum consent consent = consent_parse(button ? button : buffer_text(&screen->typed));
    if (!button && key->kind != PRESS_ENTER)
        editing_press(&screen->typed, key);
    else if (consent == CONSENT_UNCLEAR)
        buffer_clear(&screen->typed);
    else
        finish(screen, consent == CONSENT_YES);
}

static void press(struct screen *base, const struct key *key)
{
    struct question_screen *screen = (struct question_screen *)base;
    if (key->kind == PRESS_ESCAPE || key->kind == PRESS_QUIT)
        finish(screen, false);
    else if (base->ui->app->frontend.question.kind == QUESTION_YES_NO)
        press_for_consent(screen, key);
    else if (key->kind == PRESS_ENTER)
        finish(screen, screen->typed.length > 0);
    else
        editing_press(&screen->typed, key);
}

static struct hints give_hints(const struct screen *screen)
{
    const struct question *question = &screen->ui->app->frontend.question;
    const struct buffer *typed = &((const struct question_screen *)screen)->typed;
    bool is_yes_no = question->kind == QUESTION_YES_NO;
    return (struct hints){
        .keys = is_yes_no ? "Type y or n, then Enter" : "Enter: done  Esc: cancel",
        .buttons = is_yes_no ? (struct suggestions){{"yes", "no"}, 2, .is_choice = true}
                             : (struct suggestions){.count = 0},
        .question = buffer_text(&question->text),
        .prompt = COMMAND_PROMPT,
        .typed = question->kind == QUESTION_SECRET ? "" : buffer_text(typed),
        .is_modal = true,
        .takes_text = true,
        .shows_log = screen_hints(screen->below).shows_log,
    };
}

static void release(struct screen *screen)
{
    wipe(&((struct question_screen *)screen)->typed);
}

void screen_open_question(struct ui *ui)
{
    static const struct screen_type QUESTION = {screen_draw_below, press, give_hints, release};
    ui_push(ui, &QUESTION, sizeof(struct question_screen));
}

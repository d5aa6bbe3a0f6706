#include "client/ui/command_line.h"

#include <string.h>

#include "client/app/commands/dispatch.h"
#include "client/app/commands/move.h"
#include "client/app/commands/records.h"
#include "client/ui/editing.h"
#include "common/text/text.h"

static const char KEYS_HELP[] =
    "Arrows, or type h8         aim; 8 8 is row 8, column 8\n"
    "Enter or Space             play where you aim\n"
    "Click                      aim; click again to play\n"
    "Tab                        chat, and back; completes a /command\n"
    "Up, while chatting         read back through the chat and the news\n"
    "< and >                    step back and forward, in any game\n"
    "+                          open the analysis board on this position\n"
    "PgUp, PgDn, Home, End      step ten moves, or to the start or the end\n"
    "Wheel                      scroll a large board, or a list\n"
    "Left, Right                step in a replay; choose on the bottom line\n"
    "Esc                        clear the line, go back, or go to the menu\n"
    "Backspace, Ctrl-U          erase a character, or the line\n"
    "Paste                      open a record in any format\n"
    "Shift and drag             select text, in most terminals\n"
    "Ctrl-L, Ctrl-Z             redraw; suspend\n"
    "Ctrl-C, Ctrl-D             quit, without resigning\n"
    "? or F1                    show this\n"
    "\n"
    "On the board, ( ) is the last move, [ ] your aim, = = the winning line,\n"
    "! a forbidden point, * a hint, ? an offered move and { } a move on its way.\n"
    "\n";

static const char STUDY_KEYS_HELP[] =
    "Left, Right                step along the line\n"
    "Up, Down                   switch to another branch\n"
    "Tab                        aim with the arrows instead, and back\n";

void command_line_show_help(struct ui *ui)
{
    struct page page = {0};
    buffer_add(&page.title, "Keys and commands");
    if (view_study(&ui->app->view)) {
        page_add_lines(&page, STUDY_KEYS_HELP);
        dispatch_add_study_help(&page);
    }
    page_add_lines(&page, KEYS_HELP);
    dispatch_add_help(&page, ui->app->options->guest, true);
    frontend_show_page(&ui->app->frontend, &page);
}

void command_line_enter(struct ui *ui, const char *line)
{
    if (strcmp(line, "/help") == 0)
        command_line_show_help(ui);
    else
        dispatch_line(ui->commands, line);
    buffer_clear(&ui->typed);
    ui->buttons.selected = NOTHING_SELECTED;
}

static bool is_several_lines(const char *text)
{
    const char *end = strchr(text, '\n');
    return end && end[1];
}

/* No point or command starts with a question mark. */
static bool press_on_empty_line(struct ui *ui, const struct key *key)
{
    if (key->kind == PRESS_TEXT && *key->text == '?')
        command_line_show_help(ui);
    else if (key->kind == PRESS_PASTE && is_several_lines(key->text))
        command_queue_add(ui->commands, records_open_pasted, key->text);
    else
        return editing_press(&ui->typed, key);
    return true;
}

/* A slip of the fingers is one word, with a digit in it. */
static bool reads_like_chat(const struct ui *ui, const char *line)
{
    struct buffer folded = {0};
    struct point at;
    text_add_folded(&folded, line);
    bool is_chat = *folded.bytes != '/' &&
                   !move_parse_point(line, &view_lobby(&ui->app->view)->settings.rules, &at) &&
                   (strchr(folded.bytes, ' ') || !strpbrk(folded.bytes, "0123456789"));
    buffer_free(&folded);
    return is_chat;
}

bool command_line_press(struct ui *ui, const struct key *key)
{
    struct buffer *typed = &ui->typed;
    if (typed->length == 0)
        return press_on_empty_line(ui, key);
    bool is_command = typed->bytes[0] == '/';
    const char *completion =
        is_command && typed->length > 1 ? dispatch_complete(typed->bytes + 1) : NULL;
    if (key->kind == PRESS_TAB && completion) {
        buffer_clear(typed);
        buffer_printf(typed, "/%s ", completion);
    } else if (key->kind == PRESS_ESCAPE) {
        buffer_clear(typed);
    } else if (key->kind == PRESS_ENTER) {
        if (view_lobby(&ui->app->view) && reads_like_chat(ui, typed->bytes))
            buffer_add(&ui->words, typed->bytes);
        command_line_enter(ui, typed->bytes);
    } else {
        /* An arrow would move the aim, and wipe a half-typed command. */
        return editing_press(typed, key) ||
               (is_command && (key->kind == PRESS_LEFT || key->kind == PRESS_RIGHT));
    }
    return true;
}

struct hints command_line_hints(const struct ui *ui, const char *keys)
{
    return (struct hints){.keys = keys,
                          .prompt = ui->typed.length > 0 ? COMMAND_PROMPT : NULL,
                          .typed = buffer_text(&ui->typed)};
}

#include <stdlib.h>
#include <string.h>

#include "client/app/commands/dispatch.h"
#include "client/app/commands/play.h"
#include "client/app/commands/records.h"
#include "client/app/view.h"
#include "client/ui/editing.h"
#include "client/ui/state.h"
#include "common/base/memory.h"
#include "common/base/number.h"

enum { PAGE_MOVES = 10 };

static const char KEYS_HELP[] =
    "Arrows, or type h8         aim; 8 8 is row 8, column 8\n"
    "Enter or Space             play where you aim\n"
    "Click                      aim; click again to play\n"
    "Tab                        chat, and back; completes a /command\n"
    "Up, while chatting         read back through the chat and the news\n"
    "< and >                    step back and forward, in any game\n"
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
    "! a forbidden point, * a hint and ? an offered move.\n"
    "\n";

static void show_help(struct display *display)
{
    struct page page = {0};
    buffer_add(&page.title, "Keys and commands");
    page_add_lines(&page, KEYS_HELP);
    dispatch_add_help(&page, true);
    list_view_free(&display->page);
    list_view_set(&display->page, &page);
}

static void show_log(struct display *display)
{
    struct page page = {0};
    buffer_add(&page.title, "Chat and news");
    for (int i = display_oldest_entry(display); i < display->logged; i++)
        page_add(&page, NULL, "%s", display->log[i % LOG_ENTRIES].text);
    list_view_set(&display->page, &page);
    display->page.first = LIST_END;
}

/* The line may belong to something that running it changes. */
static void run(struct display *display, const char *line)
{
    char *copy = memory_copy_text(line);
    buffer_clear(&display->typed);
    display->buttons.selected = NOTHING_SELECTED;
    if (strcmp(copy, "/help") == 0)
        show_help(display);
    else
        dispatch_run(display->app, copy);
    free(copy);
}

/* The button that the key has pressed, or NULL. *is_taken says if the key was the buttons'. */
static const char *press_buttons(struct buttons *buttons, const struct key *key, bool takes_arrows,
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

static void press_in_question(struct display *display, const struct key *key)
{
    struct question *question = display->question;
    bool is_yes_no = question->kind == QUESTION_YES_NO;
    bool is_taken;
    const char *button = press_buttons(
        &display->buttons, key,
        is_yes_no && display->buttons.offered.is_choice && question->answer.length == 0, &is_taken);
    if (key->kind == PRESS_ESCAPE || key->kind == PRESS_QUIT) {
        question->is_closed = true;
    } else if (is_yes_no && (button || key->kind == PRESS_ENTER)) {
        int consent = dispatch_read_consent(button ? button : buffer_text(&question->answer));
        question->is_closed = consent >= 0;
        question->is_granted = consent == 1;
        buffer_clear(&question->answer);
    } else if (key->kind == PRESS_ENTER) {
        question->is_closed = true;
        question->is_granted = question->answer.length > 0;
    } else {
        editing_press(&question->answer, key);
    }
}

static void press_in_form(struct display *display, const struct key *key)
{
    struct buffer command = {0};
    bool is_filled = form_press(&display->form, key, &command);
    if (is_filled || key->kind == PRESS_ESCAPE)
        display->form.mode = MODE_MENU;
    if (is_filled)
        run(display, command.bytes);
    buffer_free(&command);
}

static void press_in_list(struct display *display, struct list_view *list, const struct key *key)
{
    const char *chosen = list_view_press(list, key);
    char *command = chosen ? memory_copy_text(chosen) : NULL;
    if (list == &display->page &&
        (command || key->kind == PRESS_ESCAPE || key->kind == PRESS_ENTER))
        list_view_free(list);
    if (command && !form_open(&display->form, command))
        run(display, command);
    free(command);
}

static void press_in_chat(struct display *display, const struct key *key)
{
    const char *text = buffer_text(&display->chat);
    if (key->kind == PRESS_UP || key->kind == PRESS_PAGE_UP || key->kind == PRESS_WHEEL_UP)
        show_log(display);
    if (key->kind == PRESS_TAB || key->kind == PRESS_ESCAPE || key->kind == PRESS_ENTER)
        display->is_chatting = false;
    if (key->kind != PRESS_ENTER || !*text) {
        editing_press(&display->chat, key);
        return;
    }
    struct buffer command = {0};
    buffer_printf(&command, "%s%s", *text == '/' ? "" : "/say ", text);
    buffer_clear(&display->chat);
    dispatch_run(display->app, command.bytes);
    buffer_free(&command);
}

static void aim(struct display *display, int right, int up)
{
    const struct rules *rules = &view_shown(display->app)->settings.rules;
    display->cursor = point_at((int)number_clamp(display->cursor.x + right, 0, rules->width - 1),
                               (int)number_clamp(display->cursor.y + up, 0, rules->height - 1));
    buffer_clear(&display->typed);
}

static void step(struct display *display, int moves)
{
    struct buffer command = {0};
    buffer_printf(&command, "/%s %d", moves < 0 ? "back" : "next", abs(moves));
    dispatch_run(display->app, command.bytes);
    buffer_free(&command);
}

/* How many moves the key steps by, if any. */
static int steps_of(const struct display *display, const struct key *key, bool is_playing)
{
    bool arrows_step = !is_playing && !(display->layout.is_cropped && view_is_live(display->app));
    if (key->kind == PRESS_PAGE_UP || key->kind == PRESS_PAGE_DOWN)
        return key->kind == PRESS_PAGE_UP ? -PAGE_MOVES : PAGE_MOVES;
    if (key->kind == PRESS_HOME || key->kind == PRESS_END)
        return key->kind == PRESS_HOME ? -INT32_MAX : INT32_MAX;
    if (arrows_step && (key->kind == PRESS_LEFT || key->kind == PRESS_RIGHT))
        return key->kind == PRESS_LEFT ? -1 : 1;
    return 0;
}

static void click_board(struct display *display, const struct key *key, bool is_playing)
{
    struct point at;
    if (!board_layout_point(&display->layout, key->y, key->x, &at))
        return;
    bool is_second = point_equal(at, display->cursor);
    display->cursor = at;
    aim(display, 0, 0);
    if (is_second && is_playing)
        run(display, point_name(display->cursor).text);
}

/* Where nothing is aimed, an arrow moves the window instead, by more than its margin. */
static void steer(struct display *display, const struct key *key, bool is_playing)
{
    bool is_wheel = key->kind == PRESS_WHEEL_UP || key->kind == PRESS_WHEEL_DOWN;
    int stride = is_playing && !is_wheel      ? 1
                 : display->layout.is_cropped ? display->layout.rows / 3 + 1
                                              : 0;
    int right = (key->kind == PRESS_RIGHT) - (key->kind == PRESS_LEFT);
    int up = (key->kind == PRESS_UP || key->kind == PRESS_WHEEL_UP) -
             (key->kind == PRESS_DOWN || key->kind == PRESS_WHEEL_DOWN);
    if (right || up)
        aim(display, stride * right, stride * up);
}

static void press_on_board(struct display *display, const struct key *key)
{
    const struct app *app = display->app;
    const struct lobby *lobby = view_shown(app);
    bool is_playing = view_is_live(app) && lobby->my_seats && lobby->state == LOBBY_PLAYING;
    bool is_taken;
    const char *button =
        press_buttons(&display->buttons, key, display->buttons.offered.is_choice, &is_taken);
    int moves = steps_of(display, key, is_playing);
    if (button)
        run(display, button);
    else if (is_taken)
        return;
    else if (moves != 0)
        step(display, moves);
    else if (key->kind == PRESS_ESCAPE)
        run(display, app->view.lobby && !view_is_live(app) ? "/live" : "/menu");
    else if (key->kind == PRESS_TAB)
        display->is_chatting = app->view.lobby != 0;
    else if (key->kind == PRESS_CLICK)
        click_board(display, key, is_playing);
    else if (key->kind == PRESS_ENTER && is_playing)
        run(display, point_name(display->cursor).text);
    else
        steer(display, key, is_playing);
}

/* Keys that mean something on an empty line. No point or command starts with one. */
static bool press_shortcut(struct display *display, const struct key *key)
{
    bool has_board = display_focus(display) == FOCUS_BOARD;
    if (key->kind != PRESS_TEXT || display->typed.length > 0)
        return false;
    if (*key->text == '?')
        show_help(display);
    else if (has_board && strchr("<>,.", *key->text))
        step(display, strchr("<,", *key->text) ? -1 : 1);
    else if (has_board && *key->text == ' ')
        press_on_board(display, &(struct key){.kind = PRESS_ENTER});
    else if (*key->text == ' ' && display_focus(display) == FOCUS_PAGE)
        list_view_press(&display->page, &(struct key){.kind = PRESS_PAGE_DOWN});
    else
        return false;
    return true;
}

static void follow_typing(struct display *display)
{
    const struct lobby *lobby = view_shown(display->app);
    struct point at;
    if (lobby && play_parse_point(buffer_text(&display->typed), &lobby->settings.rules, &at) &&
        rules_contain(&lobby->settings.rules, at))
        display->cursor = at;
}

static bool press_in_line(struct display *display, const struct key *key)
{
    struct buffer *typed = &display->typed;
    const char *completion =
        typed->length > 1 && typed->bytes[0] == '/' ? dispatch_complete(typed->bytes + 1) : NULL;
    if (key->kind == PRESS_PASTE && typed->length == 0 && strchr(key->text, '\n') &&
        key->text[strcspn(key->text, "\n") + 1]) {
        if (!records_open_pasted(display->app, key->text))
            app_complain(display->app);
    } else if (editing_press(typed, key)) {
        follow_typing(display);
    } else if (key->kind == PRESS_TAB && completion) {
        buffer_clear(typed);
        buffer_printf(typed, "/%s ", completion);
    } else if (key->kind == PRESS_ESCAPE && typed->length > 0) {
        buffer_clear(typed);
    } else if (key->kind == PRESS_ENTER && typed->length > 0) {
        list_view_free(&display->page);
        run(display, typed->bytes);
    } else {
        /* An arrow would move the aim, and wipe a half-typed command. */
        return *buffer_text(typed) == '/' && (key->kind == PRESS_LEFT || key->kind == PRESS_RIGHT);
    }
    return true;
}

void display_press(struct display *display, const struct key *key)
{
    enum focus focus = display_focus(display);
    if (key->kind == PRESS_NOTHING)
        return;
    buffer_clear(&display->message);
    if (display->question)
        press_in_question(display, key);
    else if (key->kind == PRESS_QUIT)
        run(display, "/quit");
    else if (focus == FOCUS_FORM)
        press_in_form(display, key);
    else if (key->kind == PRESS_HELP)
        show_help(display);
    else if (display->is_chatting && focus == FOCUS_BOARD)
        press_in_chat(display, key);
    else if (press_shortcut(display, key) || press_in_line(display, key))
        return;
    else if (focus == FOCUS_BOARD)
        press_on_board(display, key);
    else
        press_in_list(display, focus == FOCUS_PAGE ? &display->page : &display->menu, key);
}

#include "client/ui/ui.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "client/app/commands/start.h"
#include "client/app/view.h"
#include "client/net/now.h"
#include "client/ui/state.h"
#include "common/base/memory.h"

static void clear_log(struct display *display)
{
    for (int i = 0; i < LOG_ENTRIES; i++) {
        free(display->log[i].text);
        display->log[i].text = NULL;
    }
    display->logged = 0;
}

static void begin_view(struct display *display, const struct lobby *lobby)
{
    list_view_free(&display->page);
    list_view_free(&display->menu);
    display->is_chatting = false;
    display->layout = (struct board_layout){0};
    if (display->seen.has_lobby)
        clear_log(display);
    if (lobby)
        display->cursor = rules_center(&lobby->settings.rules);
    display->seen = (struct seen){display->app->view.serial, .has_lobby = lobby != NULL};
}

/* On a board that scrolls, the aim goes to a move that would be out of sight. */
static void follow_move(struct display *display, const struct lobby *lobby, int ply)
{
    const struct rules *rules = &lobby->settings.rules;
    struct point at = ply > 0 ? lobby->moves[ply - 1].at : rules_center(rules);
    bool is_aiming = lobby->my_seats && view_is_live(display->app);
    bool is_lost = display->layout.rows > 0 && !board_layout_shows(&display->layout, at);
    if (!point_is_pass(at) &&
        (ply == 0 || is_lost || !is_aiming || abs(ply - display->seen.ply) > MAX_PLAYERS))
        display->cursor = at;
}

/* Reacts to whatever has changed in the app since the last look. */
static void catch_up(struct display *display)
{
    const struct app *app = display->app;
    const struct lobby *lobby = view_shown(app);
    struct seen *seen = &display->seen;
    if (seen->serial != app->view.serial)
        begin_view(display, lobby);
    if (!lobby)
        return;
    if (!rules_contain(&lobby->settings.rules, display->cursor))
        display->cursor = rules_center(&lobby->settings.rules);
    if (seen->ply != view_ply(app))
        follow_move(display, lobby, view_ply(app));
    bool is_new_turn = seen->turn != lobby->due.number;
    if (is_new_turn && seen->turn != 0)
        buffer_clear(&display->message);
    bool calls = lobby_asks_me(lobby) || (lobby_is_my_turn(lobby) && lobby_my_seat(lobby));
    if (app->rings && calls && (is_new_turn || lobby_asks_me(lobby) > seen->is_asked))
        terminal_ring();
    if (is_new_turn && lobby_is_my_turn(lobby) && lobby->due.fifths.count > 0)
        display->cursor = lobby->due.fifths.items[0];
    if (lobby->hint.count > 0 && !seen->has_hint)
        display->cursor = lobby->hint.items[0];
    seen->has_hint = lobby->hint.count > 0;
    seen->is_asked = lobby_asks_me(lobby);
    seen->turn = lobby->due.number;
    seen->ply = view_ply(app);
}

static void take_note(void *self, enum note_kind kind, const char *text)
{
    struct display *display = self;
    catch_up(display);
    bool is_logged = kind == NOTE_NEWS || kind == NOTE_CHAT;
    if (is_logged) {
        struct entry *entry = &display->log[display->logged++ % LOG_ENTRIES];
        struct buffer line = {0};
        buffer_printf(&line, "%s%s", kind == NOTE_NEWS ? "* " : "", text);
        free(entry->text);
        *entry = (struct entry){kind, line.bytes};
    }
    bool log_shows =
        display_focus(display) == FOCUS_BOARD && (display->has_panel || display->layout.rows == 0);
    if (kind == NOTE_PLAY || (is_logged && log_shows))
        return;
    buffer_clear(&display->message);
    buffer_add(&display->message, text);
    display->message_kind = kind;
    if (kind == NOTE_PROGRESS)
        display_draw(display);
}

static void take_page(void *self, struct page *page)
{
    struct display *display = self;
    catch_up(display);
    list_view_free(&display->page);
    list_view_set(&display->page, page);
}

/* An idle screen sleeps; a running clock wakes it as its second changes. */
static int frame_timeout(const struct app *app)
{
    const struct lobby *lobby = view_lobby(app);
    if (!lobby || !lobby->due.ticking)
        return WAIT_FOREVER;
    int64_t left_ms = lobby_clock_ms(lobby, lobby->due.seat, now_ms());
    return left_ms == 0 ? WAIT_FOREVER : (int)((left_ms - 1) % SECOND_MS) + 1;
}

/* Takes one key or, if none is waiting, draws and sleeps until something happens. */
static void take_turn(struct display *display, bool keeps_link_up)
{
    struct app *app = display->app;
    struct key key;
    catch_up(display);
    if (display->message_kind == NOTE_PROGRESS && !app->play.hint_turn)
        buffer_clear(&display->message);
    /* On this machine a move takes a moment at most, and the next one may already be typed. */
    bool takes_keys = app->play.answer.length == 0 || !app->net.link.is_loopback ||
                      app->net.presence != ONLINE || !keeps_link_up;
    if (takes_keys && terminal_read(&display->terminal, &key)) {
        if (key.kind != PRESS_NOTHING && key.kind != PRESS_TEXT)
            display_draw(display);
        display_press(display, &key);
        return;
    }
    display_draw(display);
    struct pollfd fds[] = {{.fd = takes_keys ? STDIN_FILENO : -1, .events = POLLIN},
                           {.fd = display->terminal.signal_fd, .events = POLLIN}};
    (keeps_link_up ? app_wait : app_pump)(app, fds, COUNT_OF(fds), frame_timeout(app));
    if (fds[1].revents)
        terminal_take_signal(&display->terminal);
    if (fds[0].revents & (POLLHUP | POLLERR | POLLNVAL)) {
        app->signal = SIGHUP;
        app->is_done = true;
    }
}

static bool ask(void *self, enum question_kind kind, const char *text, struct buffer *answer)
{
    struct display *display = self;
    struct question question = {.kind = kind, .text = text, .answer = *answer};
    /* Reconnecting may itself have a question to ask, so it waits for this one. */
    display->question = &question;
    while (!question.is_closed && !display->app->is_done)
        take_turn(display, false);
    display->question = NULL;
    *answer = question.answer;
    return question.is_granted;
}

static void display_free(struct display *display)
{
    clear_log(display);
    list_view_free(&display->page);
    list_view_free(&display->menu);
    buffer_free(&display->typed);
    buffer_free(&display->chat);
    buffer_free(&display->message);
    free(display);
}

bool ui_run(struct app *app, struct options *options)
{
    struct display *display = memory_alloc(1, sizeof *display);
    if (!terminal_open(&display->terminal, app->is_ascii)) {
        free(display);
        return false;
    }
    display->app = app;
    display->seen.serial = -1;
    app->is_ascii |= !canvas_has_unicode();
    app->frontend = (struct frontend){.self = display,
                                      .shows_board = true,
                                      .note = take_note,
                                      .show_page = take_page,
                                      .ask = ask};
    if (!start(app, options))
        app_give_up(app);
    view_keep_up(app);
    while (!app->is_done)
        take_turn(display, true);
    start_wind_up(app);
    terminal_close(&display->terminal);
    display_free(display);
    return true;
}

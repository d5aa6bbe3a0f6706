#include "client/ui/run.h"

#include <event2/event.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "client/ui/command_line.h"
#include "client/ui/footer.h"
#include "client/ui/invitation_bar.h"
#include "common/base/memory.h"
#include "common/sys/now.h"

/* For this long after a command begins, keys wait for its result and no half-way state is drawn.
 * After that the screen is the user's again, and further commands queue up. */
enum { TYPE_AHEAD_MS = 2 * SECOND_MS };

/* For this long after a call from another board, a key that plays at the aim was meant for that
 * board. So is an Enter that follows, by habit, the answer to an invitation. */
enum { SURPRISE_MS = SECOND_MS };

struct loop {
    struct ui ui;
    struct event *input;
    struct event *timer;
    int64_t type_ahead_ends_ms; /* 0 while no command keeps the user waiting */
    bool was_aiming;            /* the last key was pressed in a running game of the user's */
    int64_t surprise_ends_ms;

    /* Where things stood at the last look. */
    struct {
        int64_t serial;
        bool has_board;
        int64_t turn;
        bool is_asked;
        int64_t hall_edition;
    } seen;
};

static void open_screens(struct loop *loop, bool has_board)
{
    struct ui *ui = &loop->ui;
    while (ui->top)
        ui_pop(ui);
    if (loop->seen.has_board)
        chat_log_keep_told(&ui->log);
    (has_board ? screen_open_game : screen_open_menu)(ui);
    if (frontend_is_asking(&ui->app->frontend))
        screen_open_question(ui);
    loop->seen.serial = ui->app->view.serial;
    loop->seen.has_board = has_board;
    loop->seen.turn = 0;
    loop->seen.is_asked = false;
}

static void notice_turn(struct loop *loop, const struct lobby *lobby)
{
    bool is_new_turn = loop->seen.turn != lobby->due.number;
    bool is_asked = lobby_asks_me(lobby);
    bool calls = is_asked || (lobby_is_my_turn(lobby) && lobby_my_seat(lobby));
    if (is_new_turn && loop->seen.turn != 0)
        buffer_clear(&loop->ui.notice);
    if (loop->ui.app->frontend.rings && calls && (is_new_turn || is_asked > loop->seen.is_asked))
        terminal_ring();
    loop->seen.turn = lobby->due.number;
    loop->seen.is_asked = is_asked;
}

/* Reacts to whatever has changed in the view. It comes before any use of the screens. */
static void catch_up(struct loop *loop)
{
    const struct view *view = &loop->ui.app->view;
    const struct lobby *lobby = view_shown(view);
    if (!loop->ui.top || loop->seen.serial != view->serial ||
        loop->seen.has_board != (lobby != NULL))
        open_screens(loop, lobby != NULL);
    if (lobby)
        notice_turn(loop, lobby);
    else if (loop->seen.hall_edition != view->hall->edition && hall_is_open(view->hall))
        buffer_clear(&loop->ui.notice);
    loop->seen.hall_edition = view->hall->edition;
}

static void take_call(struct loop *loop)
{
    buffer_clear(&loop->ui.typed);
    buffer_clear(&loop->ui.notice);
    if (loop->was_aiming)
        loop->surprise_ends_ms = now_ms() + SURPRISE_MS;
}

/* A second line of chat is easily typed where the moves go. */
static void keep_as_chat(struct ui *ui)
{
    if (ui->words.length == 0 || ui->chat.length > 0)
        return;
    buffer_add(&ui->chat, ui->words.bytes);
    buffer_add(&ui->notice, " Your line is kept: Tab, then Enter sends it as chat.");
}

static void note(void *self, enum note_kind kind, const char *text)
{
    struct loop *loop = self;
    struct ui *ui = &loop->ui;
    if (kind == NOTE_CALL)
        take_call(loop);
    catch_up(loop);
    if (kind == NOTE_CALL || kind == NOTE_ALARM || (kind == NOTE_TOLD && ui->app->frontend.rings))
        terminal_ring();
    kind = kind == NOTE_CALL ? NOTE_NEWS : kind;
    bool is_logged = kind == NOTE_NEWS || kind == NOTE_CHAT || kind == NOTE_TOLD;
    if (is_logged)
        chat_log_add(&ui->log, kind, text);
    if (kind == NOTE_PLAY || (is_logged && screen_hints(ui->top).shows_log))
        return;
    buffer_clear(&ui->notice);
    buffer_add(&ui->notice, text);
    ui->notice_kind = kind;
    if (kind == NOTE_ERROR)
        keep_as_chat(ui);
}

static void show_page(void *self, struct page *page)
{
    struct loop *loop = self;
    catch_up(loop);
    screen_open_page(&loop->ui, page, false);
}

static void ask(void *self, const struct question *question)
{
    (void)question;
    struct loop *loop = self;
    /* If the view has changed meanwhile, catching up will open it again over the new screen. */
    screen_open_question(&loop->ui);
}

static void withdraw(void *self)
{
    struct loop *loop = self;
    ui_pop(&loop->ui);
}

static void draw_frame(struct ui *ui)
{
    struct area whole = canvas_begin();
    ui->top->type->draw(ui->top, whole);
    invitation_bar_draw(ui, whole);
    struct hints hints = screen_hints(ui->top);
    footer_draw(ui, &hints, whole);
}

static void press(struct loop *loop, const struct key *key)
{
    struct ui *ui = &loop->ui;
    const struct lobby *lobby = view_lobby(&ui->app->view);
    bool plays_at_aim = ui->typed.length == 0 &&
                        (key->kind == PRESS_ENTER || key->kind == PRESS_CLICK || *key->text == ' ');
    if (key->kind == PRESS_NOTHING || (plays_at_aim && now_ms() < loop->surprise_ends_ms))
        return;
    loop->was_aiming = lobby && lobby->my_seats && lobby->state == LOBBY_PLAYING;
    buffer_clear(&ui->words);
    /* Clicks and arrows go by what is drawn. */
    if (key->kind != PRESS_TEXT)
        draw_frame(ui);
    buffer_clear(&ui->notice);
    bool is_modal = screen_hints(ui->top).is_modal;
    if (key->kind == PRESS_QUIT && !is_modal)
        command_line_enter(ui, "/quit");
    else if (key->kind == PRESS_HELP && !is_modal)
        command_line_show_help(ui);
    else if (invitation_bar_press(ui, key))
        loop->surprise_ends_ms = now_ms() + SURPRISE_MS;
    else
        ui->top->type->key(ui->top, key);
}

/* An idle screen sleeps; a running clock wakes it as its second changes. */
static int clock_timeout(const struct view *view)
{
    const struct lobby *lobby = view_lobby(view);
    if (!lobby || !lobby->due.ticking)
        return WAIT_FOREVER;
    int64_t left_ms = lobby_clock_ms(lobby, lobby->due.seat, now_ms());
    return left_ms == 0 ? WAIT_FOREVER : (int)((left_ms - 1) % SECOND_MS) + 1;
}

static void wait_for(struct loop *loop, bool takes_keys, int timeout_ms)
{
    if (takes_keys)
        event_add(loop->input, NULL);
    if (timeout_ms != WAIT_FOREVER)
        timer_start(loop->timer, timeout_ms);
    app_wait(loop->ui.app);
    event_del(loop->input);
    event_del(loop->timer);
}

static bool is_typing_ahead(struct loop *loop)
{
    if (!command_queue_is_busy(loop->ui.commands) || frontend_is_asking(&loop->ui.app->frontend))
        loop->type_ahead_ends_ms = 0;
    else if (loop->type_ahead_ends_ms == 0)
        loop->type_ahead_ends_ms = now_ms() + TYPE_AHEAD_MS;
    return now_ms() < loop->type_ahead_ends_ms;
}

/* On this machine a move takes a moment, and the next one may already be typed. Returns when keys
 * stop waiting for it, or 0 if they need not. */
static int64_t local_move_ends_ms(const struct app *app)
{
    int64_t ends_ms = app->pending.made_ms + TYPE_AHEAD_MS;
    bool is_awaited = pending_has_move(&app->pending) && app->net.link.is_loopback &&
                      app->net.presence == ONLINE && !frontend_is_asking(&app->frontend);
    return is_awaited && now_ms() < ends_ms ? ends_ms : 0;
}

/* Takes one key or, if none is waiting, draws and sleeps until something happens. */
static void take_turn(struct loop *loop)
{
    struct ui *ui = &loop->ui;
    struct key key;
    catch_up(loop);
    bool is_ahead = is_typing_ahead(loop);
    int64_t keys_wait_ends_ms = is_ahead ? loop->type_ahead_ends_ms : local_move_ends_ms(ui->app);
    bool takes_keys = keys_wait_ends_ms == 0;
    if (ui->notice_kind == NOTE_PROGRESS && !ui->app->pending.awaits_hint &&
        !command_queue_is_busy(ui->commands))
        buffer_clear(&ui->notice);
    if (takes_keys && terminal_read(&ui->terminal, &key)) {
        press(loop, &key);
        return;
    }
    if (!is_ahead || net_destination(&ui->app->net) ||
        (ui->notice_kind == NOTE_PROGRESS && ui->notice.length > 0))
        draw_frame(ui);
    wait_for(loop, takes_keys, timeout_until(keys_wait_ends_ms, clock_timeout(&ui->app->view)));
}

/* A terminal that has hung up is for ever readable, and no longer a terminal. */
static void on_wake(evutil_socket_t fd, short what, void *app)
{
    if ((what & EV_READ) && !isatty(fd))
        app_end_by_signal(app, SIGHUP);
}

static void loop_free(struct loop *loop)
{
    struct ui *ui = &loop->ui;
    while (ui->top)
        ui_pop(ui);
    chat_log_clear(&ui->log);
    buffer_free(&ui->typed);
    buffer_free(&ui->chat);
    buffer_free(&ui->words);
    buffer_free(&ui->notice);
    event_free(loop->input);
    event_free(loop->timer);
    terminal_close(&ui->terminal);
}

bool ui_run(struct command_queue *commands)
{
    static const struct frontend_type FULL_SCREEN = {true, note, show_page, ask, withdraw};
    struct app *app = commands->app;
    struct loop loop = {.ui = {.app = app, .commands = commands}};
    if (!terminal_open(&loop.ui.terminal, app->base, app->view.is_ascii))
        return false;
    app->view.is_ascii |= !canvas_has_unicode();
    loop.input = event_new(app->base, STDIN_FILENO, EV_READ, on_wake, app);
    loop.timer = evtimer_new(app->base, on_wake, app);
    app_attach(app, &FULL_SCREEN, &loop, false);
    catch_up(&loop);
    for (command_queue_advance(commands); !app->ending.is_due; command_queue_advance(commands))
        take_turn(&loop);
    app_wind_up(app);
    loop_free(&loop);
    return true;
}

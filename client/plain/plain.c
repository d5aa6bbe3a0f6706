#include "client/plain/plain.h"

#include <event2/event.h>
#include <unistd.h>

#include "client/app/commands/dispatch.h"
#include "client/app/commands/move.h"
#include "client/app/commands/records.h"
#include "client/app/status.h"
#include "client/plain/keyboard.h"
#include "client/plain/report.h"
#include "client/plain/time_warning.h"

enum { NOTICEABLE_WAIT_MS = 700 };

struct plain {
    struct app *app;
    struct command_queue *commands;
    struct keyboard keyboard;
    struct event *input;
    struct event *slowness; /* runs while the user waits for another machine */
    bool is_waiting;
    struct report report;
    struct time_warning warning;
    struct buffer record; /* the lines so far of one that is being read */
    bool is_in_tags;      /* of that record */
    bool has_skipped;     /* a script's move that came after the end of the game */
};

static void note(void *self, enum note_kind kind, const char *text)
{
    struct plain *plain = self;
    if (kind == NOTE_CALL)
        keyboard_discard(&plain->keyboard);
    report_note(&plain->report, kind, text);
}

static void show_page(void *self, struct page *page)
{
    struct plain *plain = self;
    /* A lobby that has opened since the menu may have the number of one of its rows. */
    if (page->count > 0 && page->rows[0].is_lobby)
        menu_numbers_free(&plain->report.numbers);
    report_page(page);
}

static void ask(void *self, const struct question *question)
{
    (void)self;
    if (question->kind == QUESTION_SECRET)
        keyboard_echo(false);
    printf("%s%s\n", question->text.bytes,
           question->kind == QUESTION_YES_NO ? " Type yes or no." : "");
}

static void withdraw(void *self)
{
    (void)self;
    puts("Never mind the question.");
}

static void restore_echo(const struct frontend *frontend)
{
    if (frontend_is_asking(frontend) && frontend->question.kind == QUESTION_SECRET)
        keyboard_echo(true);
}

/* Here and below, a line that is NULL is the end of the input. */
static void take_answer(struct plain *plain, const char *line)
{
    struct frontend *frontend = &plain->app->frontend;
    bool is_yes_no = frontend->question.kind == QUESTION_YES_NO;
    enum consent consent = line ? consent_parse(line) : CONSENT_UNCLEAR;
    bool is_given = is_yes_no ? consent == CONSENT_YES : line && *line;
    restore_echo(frontend);
    frontend_answer(frontend, is_given ? line : NULL);
    /* Anything but a yes or a no is the user getting on with something else. */
    if (!is_yes_no || consent != CONSENT_UNCLEAR)
        keyboard_drop(&plain->keyboard);
}

/* It ends at an empty line or a command. PlayOK's has an empty line after its tags. */
static void take_record_line(struct plain *plain, const char *line)
{
    bool belongs = line && *line != '/';
    bool is_last = !belongs || (!*line && !plain->is_in_tags);
    if (plain->record.length == 0 && !plain->app->frontend.is_scripted)
        puts("Reading a record. End it with an empty line.");
    if (belongs) {
        plain->is_in_tags = *line == '[';
        buffer_printf(&plain->record, "%s\n", line);
        keyboard_drop(&plain->keyboard);
    }
    if (is_last) {
        command_queue_add(plain->commands, records_open_pasted, plain->record.bytes);
        buffer_free(&plain->record);
    }
}

/* Of the moves that a script has left when the game ends, only the first gets a refusal. */
static bool skips(struct plain *plain, const char *line)
{
    const struct lobby *lobby = view_lobby(&plain->app->view);
    struct point at;
    bool is_left_over = plain->app->frontend.is_scripted && lobby && lobby->state == LOBBY_OVER &&
                        move_parse_point(line, &lobby->settings.rules, &at);
    bool had_skipped = plain->has_skipped;
    plain->has_skipped = is_left_over;
    return is_left_over && had_skipped;
}

static void take_line(struct plain *plain, const char *line)
{
    const struct view *view = &plain->app->view;
    if (!*line && !view->frontend->is_scripted && view_shown(view))
        dispatch_line(plain->commands, view_is_live(view) ? "/board" : "/next");
    /* To a script on a server, any number is a lobby's, even one that is not listed yet. */
    if (!view_shown(view) && !(view->frontend->is_scripted && net_is_shared(view->net)))
        line = menu_numbers_translate(&plain->report.numbers, line);
    if (!skips(plain, line))
        dispatch_line(plain->commands, line);
    keyboard_drop(&plain->keyboard);
}

static void take_end(struct plain *plain)
{
    if (plain->app->frontend.is_scripted)
        report_board(&plain->report);
    plain->app->frontend.is_scripted = true;
    dispatch_line(plain->commands, "/quit");
}

/* Whether a script's next line, or its end if that is NULL, has to wait. */
static bool holds_script(const struct view *view, const char *line)
{
    const struct lobby *lobby = view_lobby(view);
    if (status_is_busy(view) || (!line && view->listing->purpose == TO_WATCH_BEST))
        return true;
    /* A move is for the next round. */
    if (line && *line != '/' && hall_expects_user(view->hall) &&
        (!lobby || lobby->state == LOBBY_OVER))
        return true;
    if (!lobby || (line && dispatch_is_timely(view, line)))
        return false;
    if (!lobby->my_seats)
        return !line && lobby->state != LOBBY_OVER;
    bool awaits_consent = lobby->proposers && !lobby_asks_me(lobby);
    if (lobby->state == LOBBY_OVER)
        return awaits_consent && line;
    if (awaits_consent && lobby_count_others(lobby, SEAT_HUMAN) == 0)
        return true;
    /* With nothing more to play, waiting for someone who has left could only make them lose. */
    if (!line && lobby->state == LOBBY_PLAYING && lobby->seats[lobby->due.seat].away)
        return false;
    return !lobby_is_my_turn(lobby);
}

static bool holds(const struct view *view, const char *line)
{
    if (view->frontend->is_scripted)
        return holds_script(view, line);
    return pending_has_move(view->pending) && !view->pending->was_unstored &&
           view->net->presence == ONLINE;
}

/* Deals with the next line, or the end of the input. False if that has not come, or must wait. */
static bool take_input(struct plain *plain)
{
    const char *line = keyboard_peek(&plain->keyboard);
    bool has_input = line || keyboard_has_ended(&plain->keyboard);
    if (frontend_is_asking(&plain->app->frontend)) {
        if (has_input)
            take_answer(plain, line);
        return has_input;
    }
    if (plain->record.length > 0) {
        if (has_input)
            take_record_line(plain, line);
        return has_input;
    }
    if (command_queue_is_busy(plain->commands))
        return false;
    report_changes(&plain->report);
    if (!has_input || holds(&plain->app->view, line))
        return false;
    if (!line)
        take_end(plain);
    else if (records_is_first_line(line))
        take_record_line(plain, line);
    else
        take_line(plain, line);
    return true;
}

static void on_input(evutil_socket_t fd, short what, void *keyboard)
{
    (void)fd;
    (void)what;
    keyboard_read(keyboard);
}

static void on_slowness(evutil_socket_t fd, short what, void *view)
{
    (void)fd;
    (void)what;
    struct buffer text = {0};
    status_write_wait(&text, view);
    if (text.length > 0)
        puts(text.bytes);
    buffer_free(&text);
}

/* A wait is told of once, and only if it is long enough to notice. */
static void time_wait(struct plain *plain)
{
    struct buffer text = {0};
    status_write_wait(&text, &plain->app->view);
    bool is_waiting = text.length > 0 && (net_destination(&plain->app->net) ||
                                          net_kind(&plain->app->net) == SERVER_REMOTE);
    if (is_waiting && !plain->is_waiting)
        timer_start(plain->slowness, NOTICEABLE_WAIT_MS);
    plain->is_waiting = is_waiting;
    buffer_free(&text);
}

static void wait_for_more(struct plain *plain)
{
    time_wait(plain);
    time_warning_keep_up(&plain->warning);
    if (fflush(stdout) != 0) {
        plain->app->ending.is_due = true;
        return;
    }
    if (!plain->keyboard.is_closed && !keyboard_peek(&plain->keyboard))
        event_add(plain->input, NULL);
    app_wait(plain->app);
}

void plain_run(struct command_queue *commands)
{
    static const struct frontend_type PLAIN = {false, note, show_page, ask, withdraw};
    struct app *app = commands->app;
    struct plain plain = {app, commands, .report = report_start(&app->view)};
    plain.input = event_new(app->base, STDIN_FILENO, EV_READ, on_input, &plain.keyboard);
    plain.slowness = evtimer_new(app->base, on_slowness, &app->view);
    time_warning_init(&plain.warning, app->base, &app->view);
    app_attach(app, &PLAIN, &plain, !isatty(STDIN_FILENO));
    for (command_queue_advance(commands); !app->ending.is_due; command_queue_advance(commands))
        if (!take_input(&plain))
            wait_for_more(&plain);
    event_free(plain.input);
    event_free(plain.slowness);
    time_warning_free(&plain.warning);
    restore_echo(&app->frontend);
    app_wind_up(app);
    buffer_free(&plain.record);
    keyboard_free(&plain.keyboard);
    menu_numbers_free(&plain.report.numbers);
    fflush(stdout);
}

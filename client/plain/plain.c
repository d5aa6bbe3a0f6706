#include "client/plain/plain.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/app/commands/dispatch.h"
#include "client/app/commands/menu.h"
#include "client/app/commands/play.h"
#include "client/app/commands/records.h"
#include "client/app/commands/start.h"
#include "client/app/status.h"
#include "client/app/view.h"
#include "client/config/profile.h"
#include "client/net/now.h"
#include "client/plain/keyboard.h"
#include "client/present/describe.h"
#include "common/base/memory.h"

/* A board this small is no burden to read at every turn. */
enum { SMALL_BOARD_POINTS = 25, REVIEW_REPORTS = 4 };

/* Where things stood when the user was last told. */
struct moment {
    int64_t serial;
    int64_t turn;
    int ply;
    int viewed_ply;
    enum lobby_state state;
    int review_stage;
};

struct plain {
    struct app *app;
    struct keyboard keyboard;
    int64_t introduced; /* the serial of the view that has been introduced */
    struct moment told;
    struct moment drawn;
    bool has_skipped; /* a script's move that came after the end of the game */
};

static struct moment moment_now(const struct app *app)
{
    const struct lobby *lobby = view_shown(app);
    const struct review *review = &app->model.review;
    if (!lobby)
        return (struct moment){.serial = app->view.serial};
    int stage = review->count ? 1 + REVIEW_REPORTS * review->judged / review->count : 0;
    return (struct moment){app->view.serial, lobby->due.number, lobby->ply,
                           app->view.ply,    lobby->state,      review->is_complete ? -1 : stage};
}

static bool shows_same_board(const struct moment *a, const struct moment *b)
{
    return a->serial == b->serial && a->turn == b->turn && a->ply == b->ply &&
           a->viewed_ply == b->viewed_ply && a->state == b->state;
}

static void print_page(void *self, struct page *page)
{
    (void)self;
    if (page->title.length > 0)
        printf("%s:\n", page->title.bytes);
    for (int i = 0; i < page->count; i++) {
        const struct row *row = &page->rows[i];
        printf("%s%s%s\n", row->text, row->command ? ": " : "", row->command ? row->command : "");
    }
    page_free(page);
}

static void draw_board(struct plain *plain)
{
    struct moment now = moment_now(plain->app);
    if (!view_shown(plain->app) || shows_same_board(&plain->drawn, &now))
        return;
    plain->drawn = now;
    dispatch_run(plain->app, "/board");
}

static void introduce_lobby(struct plain *plain, const struct lobby *lobby)
{
    const struct app *app = plain->app;
    struct buffer text = {0};
    if (app->view.lobby)
        buffer_printf(&text, "Lobby %" PRId64 ": ", lobby->id);
    describe_settings(&text, &lobby->settings);
    buffer_add(&text, app->view.lobby && !lobby->my_seats ? ". You are watching." : ".");
    if (lobby->state != LOBBY_WAITING && *lobby->seats[1].name) {
        buffer_add(&text, " ");
        describe_players(&text, lobby);
    }
    puts(text.bytes);
    buffer_free(&text);
    if (app->invitation.length > 0)
        printf("Your friend runs: %s\n", app->invitation.bytes);
}

/* Before anything else is said of a new board. */
static void introduce(struct plain *plain)
{
    const struct lobby *lobby = view_shown(plain->app);
    if (!lobby || plain->introduced == plain->app->view.serial)
        return;
    plain->introduced = plain->app->view.serial;
    introduce_lobby(plain, lobby);
}

static void print_note(void *self, enum note_kind kind, const char *text)
{
    struct plain *plain = self;
    introduce(plain);
    /* A prefix keeps a player's words from passing for the client's own. */
    printf("%s%s\n", kind == NOTE_CHAT ? "Chat from " : "", text);
    if (kind == NOTE_PROGRESS)
        fflush(stdout);
}

static void write_turn_details(struct buffer *text, const struct lobby *lobby)
{
    if (lobby->due.fouls.count > 0) {
        buffer_add(text, " Forbidden: ");
        describe_points(text, lobby->due.fouls.items, lobby->due.fouls.count);
        buffer_add(text, ".");
    }
    for (int seat = 1; lobby->due.ticking && seat <= lobby->settings.rules.players; seat++) {
        buffer_printf(text, " %s has ", describe_name(lobby, seat));
        describe_clock(text, lobby_clock_ms(lobby, seat, now_ms()));
        buffer_add(text, ".");
    }
}

static void print_suggestions(const struct app *app)
{
    struct suggestions suggestions = status_suggest(app);
    if (app->frontend.is_scripted)
        return;
    fputs("You can type", stdout);
    for (int i = 0; i < suggestions.count; i++)
        printf(" %s,", suggestions.lines[i]);
    puts(" or /help.");
}

static void print_status(struct plain *plain, const struct lobby *lobby, bool is_new_view)
{
    const struct app *app = plain->app;
    struct buffer text = {0};
    enum urgency urgency = status_write(&text, app);
    bool is_live = view_is_live(app);
    if (urgency == URGENCY_TURN)
        write_turn_details(&text, lobby);
    if (!is_live && app->model.review.is_complete) {
        buffer_add(&text, " ");
        describe_judgement(&text, lobby, &app->model.review, view_ply(app));
    }
    /* The events have told the rest. */
    if (text.length > 0 &&
        (is_new_view || !is_live || urgency == URGENCY_TURN || lobby->state == LOBBY_WAITING))
        printf("%s%s\n", urgency == URGENCY_TURN && app->rings ? "\a" : "", text.bytes);
    buffer_free(&text);
}

static bool wants_board(const struct plain *plain, const struct lobby *lobby, bool is_new_view)
{
    const struct rules *rules = &lobby->settings.rules;
    if (lobby->state == LOBBY_WAITING || review_is_running(&plain->app->model.review))
        return false;
    if ((is_new_view && view_ply(plain->app) > 0) ||
        (!is_new_view && lobby->state == LOBBY_OVER && plain->told.state != LOBBY_OVER))
        return true;
    bool is_a_pause = lobby_is_my_turn(lobby) || !lobby->my_seats || !view_is_live(plain->app);
    return is_a_pause &&
           (rules->width * rules->height <= SMALL_BOARD_POINTS || profile_is_on("board"));
}

/* Says where things stand, if that has changed. */
static void report(struct plain *plain)
{
    struct app *app = plain->app;
    const struct lobby *lobby = view_shown(app);
    struct moment now = moment_now(app);
    bool is_unsettled =
        app->play.answer.length > 0 ||
        (app->view.lobby && lobby && lobby->state == LOBBY_PLAYING && lobby->due.seat == NO_SEAT);
    if (is_unsettled ||
        (shows_same_board(&plain->told, &now) && plain->told.review_stage == now.review_stage))
        return;
    bool is_new_view = plain->told.serial != now.serial;
    if (lobby) {
        introduce(plain);
        if (wants_board(plain, lobby, is_new_view))
            draw_board(plain);
        print_status(plain, lobby, is_new_view);
        if (is_new_view || now.state != plain->told.state)
            print_suggestions(app);
    } else {
        struct page menu = {0};
        menu_build(app, &menu);
        print_page(plain, &menu);
    }
    plain->told = now;
}

static void wait_for_more(struct plain *plain)
{
    struct keyboard *keyboard = &plain->keyboard;
    bool reads = !keyboard->is_closed && !keyboard_peek(keyboard);
    struct pollfd input = {.fd = reads ? STDIN_FILENO : -1, .events = POLLIN};
    if (fflush(stdout) != 0) {
        plain->app->is_done = true;
        return;
    }
    app_wait(plain->app, &input, 1, WAIT_FOREVER);
    if (input.revents)
        keyboard_read(keyboard);
}

/* NULL if none will come. */
static const char *await_line(struct plain *plain)
{
    struct keyboard *keyboard = &plain->keyboard;
    while (!keyboard_peek(keyboard) && !keyboard->is_closed && !plain->app->is_done)
        wait_for_more(plain);
    return keyboard_peek(keyboard);
}

static bool ask(void *self, enum question_kind kind, const char *question, struct buffer *answer)
{
    struct plain *plain = self;
    struct keyboard *keyboard = &plain->keyboard;
    if (kind == QUESTION_SECRET)
        keyboard_echo(false);
    printf("%s%s\n", question, kind == QUESTION_YES_NO ? " Type yes or no." : "");
    const char *line = await_line(plain);
    if (kind == QUESTION_SECRET)
        keyboard_echo(true);
    if (!line)
        return false;
    int consent = dispatch_read_consent(line);
    buffer_add(answer, line);
    /* Anything but a yes or a no is the user getting on with something else. */
    if (kind != QUESTION_YES_NO || consent >= 0)
        keyboard_drop(keyboard);
    return kind == QUESTION_YES_NO ? consent == 1 : *line != '\0';
}

/* Whether a script's next line, or its end if that is NULL, has to wait. */
static bool holds_script(const struct app *app, const char *line)
{
    const struct lobby *lobby = view_lobby(app);
    if (status_is_busy(app))
        return true;
    if (!lobby || (line && dispatch_is_timely(app, line)))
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

/* It ends at an empty line or a command. PlayOK's has an empty line after its tags. */
static void take_record(struct plain *plain)
{
    struct buffer text = {0};
    bool is_in_tags = false;
    if (!plain->app->frontend.is_scripted)
        puts("Reading a record. End it with an empty line.");
    for (const char *line; (line = await_line(plain)) && *line != '/';) {
        bool is_last = !*line && !is_in_tags;
        is_in_tags = *line == '[';
        buffer_printf(&text, "%s\n", line);
        keyboard_drop(&plain->keyboard);
        if (is_last)
            break;
    }
    if (!records_open_pasted(plain->app, buffer_text(&text)))
        app_complain(plain->app);
    buffer_free(&text);
}

/* Of the moves that a script has left when the game ends, only the first gets a refusal. */
static bool skips(struct plain *plain, const char *line)
{
    const struct lobby *lobby = view_lobby(plain->app);
    struct point at;
    bool is_left_over = plain->app->frontend.is_scripted && lobby && lobby->state == LOBBY_OVER &&
                        play_parse_point(line, &lobby->settings.rules, &at);
    bool had_skipped = plain->has_skipped;
    plain->has_skipped = is_left_over;
    return is_left_over && had_skipped;
}

static void take_line(struct plain *plain)
{
    char *line = memory_copy_text(keyboard_peek(&plain->keyboard));
    keyboard_drop(&plain->keyboard);
    if (!*line && !plain->app->frontend.is_scripted && view_shown(plain->app))
        dispatch_run(plain->app, view_is_live(plain->app) ? "/board" : "/next");
    if (!skips(plain, line))
        dispatch_run(plain->app, line);
    free(line);
}

static void take_end(struct plain *plain)
{
    draw_board(plain);
    plain->app->frontend.is_scripted = true;
    dispatch_run(plain->app, "/quit");
}

void plain_run(struct app *app, struct options *options)
{
    struct plain plain = {app, .introduced = -1, .told.serial = -1, .drawn.serial = -1};
    app->frontend = (struct frontend){.self = &plain,
                                      .is_scripted = !isatty(STDIN_FILENO),
                                      .note = print_note,
                                      .show_page = print_page,
                                      .ask = ask};
    if (!start(app, options))
        app_give_up(app);
    view_keep_up(app);
    while (!app->is_done) {
        report(&plain);
        const char *line = keyboard_peek(&plain.keyboard);
        bool has_ended = keyboard_has_ended(&plain.keyboard);
        bool is_held = app->frontend.is_scripted
                           ? holds_script(app, line)
                           : app->play.answer.length > 0 && app->net.presence == ONLINE;
        if (is_held || (!line && !has_ended))
            wait_for_more(&plain);
        else if (line && records_is_first_line(line))
            take_record(&plain);
        else if (line)
            take_line(&plain);
        else
            take_end(&plain);
    }
    start_wind_up(app);
    keyboard_free(&plain.keyboard);
    fflush(stdout);
}

#include "client/plain/plain.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/commands/commands.h"
#include "client/commands/menu.h"
#include "client/commands/play.h"
#include "client/commands/records.h"
#include "client/commands/start.h"
#include "client/home/profile.h"
#include "client/link/now.h"
#include "client/plain/keyboard.h"
#include "client/session/status.h"
#include "client/session/view.h"
#include "client/words/describe.h"
#include "common/base/memory.h"

/* A board this small is no burden to read at every turn. */
enum { SMALL_BOARD_POINTS = 25, REVIEW_REPORTS = 4 };

/* Where things stood when the user was last told. */
struct moment {
    int64_t serial;
    int64_t turn;
    int ply;
    int viewed_ply;
    enum table_state state;
    int review_stage;
};

struct plain {
    struct session *session;
    struct keyboard keyboard;
    int64_t introduced; /* the serial of the view that has been introduced */
    struct moment told;
    struct moment drawn;
    bool has_skipped; /* a script's move that came after the end of the game */
};

static struct moment moment_now(const struct session *session)
{
    const struct table *table = view_table(session);
    const struct review *review = &session->model.review;
    if (!table)
        return (struct moment){.serial = session->view.serial};
    int stage = review->count ? 1 + REVIEW_REPORTS * review->judged / review->count : 0;
    return (struct moment){session->view.serial, table->due.number,
                           table->ply,           session->view.ply,
                           table->state,         review->is_complete ? -1 : stage};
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
    struct moment now = moment_now(plain->session);
    if (!view_table(plain->session) || shows_same_board(&plain->drawn, &now))
        return;
    plain->drawn = now;
    commands_run(plain->session, "/board");
}

static void introduce_table(struct plain *plain, const struct table *table)
{
    const struct session *session = plain->session;
    struct buffer text = {0};
    if (session->view.lobby)
        buffer_printf(&text, "Lobby %" PRId64 ": ", table->id);
    describe_settings(&text, &table->settings);
    buffer_add(&text, session->view.lobby && !table->my_seats ? ". You are watching." : ".");
    if (table->state != TABLE_WAITING && *table->seats[1].name) {
        buffer_add(&text, " ");
        describe_players(&text, table);
    }
    puts(text.bytes);
    buffer_free(&text);
    if (session->invitation.length > 0)
        printf("Your friend runs: %s\n", session->invitation.bytes);
}

/* Before anything else is said of a new board. */
static void introduce(struct plain *plain)
{
    const struct table *table = view_table(plain->session);
    if (!table || plain->introduced == plain->session->view.serial)
        return;
    plain->introduced = plain->session->view.serial;
    introduce_table(plain, table);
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

static void write_turn_details(struct buffer *text, const struct table *table)
{
    if (table->due.fouls.count > 0) {
        buffer_add(text, " Forbidden: ");
        describe_points(text, table->due.fouls.items, table->due.fouls.count);
        buffer_add(text, ".");
    }
    for (int seat = 1; table->due.ticking && seat <= table->settings.rules.players; seat++) {
        buffer_printf(text, " %s has ", describe_name(table, seat));
        describe_clock(text, table_clock_ms(table, seat, now_ms()));
        buffer_add(text, ".");
    }
}

static void print_suggestions(const struct session *session)
{
    struct suggestions suggestions = status_suggest(session);
    if (session->front.is_scripted)
        return;
    fputs("You can type", stdout);
    for (int i = 0; i < suggestions.count; i++)
        printf(" %s,", suggestions.lines[i]);
    puts(" or /help.");
}

static void print_status(struct plain *plain, const struct table *table, bool is_new_view)
{
    const struct session *session = plain->session;
    struct buffer text = {0};
    enum urgency urgency = status_write(&text, session);
    bool is_live = view_is_live(session);
    if (urgency == URGENCY_TURN)
        write_turn_details(&text, table);
    if (!is_live && session->model.review.is_complete) {
        buffer_add(&text, " ");
        describe_judgement(&text, table, &session->model.review, view_ply(session));
    }
    /* The events have told the rest. */
    if (text.length > 0 &&
        (is_new_view || !is_live || urgency == URGENCY_TURN || table->state == TABLE_WAITING))
        printf("%s%s\n", urgency == URGENCY_TURN && session->rings ? "\a" : "", text.bytes);
    buffer_free(&text);
}

static bool wants_board(const struct plain *plain, const struct table *table, bool is_new_view)
{
    const struct rules *rules = &table->settings.rules;
    if (table->state == TABLE_WAITING || review_is_running(&plain->session->model.review))
        return false;
    if ((is_new_view && view_ply(plain->session) > 0) ||
        (!is_new_view && table->state == TABLE_OVER && plain->told.state != TABLE_OVER))
        return true;
    bool is_a_pause = table_is_my_turn(table) || !table->my_seats || !view_is_live(plain->session);
    return is_a_pause &&
           (rules->width * rules->height <= SMALL_BOARD_POINTS || profile_is_on("board"));
}

/* Says where things stand, if that has changed. */
static void report(struct plain *plain)
{
    struct session *session = plain->session;
    const struct table *table = view_table(session);
    struct moment now = moment_now(session);
    bool is_unsettled = session->play.answer.length > 0 ||
                        (session->view.lobby && table && table->state == TABLE_PLAYING &&
                         table->due.seat == NO_SEAT);
    if (is_unsettled ||
        (shows_same_board(&plain->told, &now) && plain->told.review_stage == now.review_stage))
        return;
    bool is_new_view = plain->told.serial != now.serial;
    if (table) {
        introduce(plain);
        if (wants_board(plain, table, is_new_view))
            draw_board(plain);
        print_status(plain, table, is_new_view);
        if (is_new_view || now.state != plain->told.state)
            print_suggestions(session);
    } else {
        struct page menu = {0};
        menu_build(session, &menu);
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
        plain->session->is_done = true;
        return;
    }
    session_wait(plain->session, &input, 1, WAIT_FOREVER);
    if (input.revents)
        keyboard_read(keyboard);
}

/* NULL if none will come. */
static const char *await_line(struct plain *plain)
{
    struct keyboard *keyboard = &plain->keyboard;
    while (!keyboard_peek(keyboard) && !keyboard->is_closed && !plain->session->is_done)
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
    int consent = commands_read_consent(line);
    buffer_add(answer, line);
    /* Anything but a yes or a no is the user getting on with something else. */
    if (kind != QUESTION_YES_NO || consent >= 0)
        keyboard_drop(keyboard);
    return kind == QUESTION_YES_NO ? consent == 1 : *line != '\0';
}

/* Whether a script's next line, or its end if that is NULL, has to wait. */
static bool holds_script(const struct session *session, const char *line)
{
    const struct table *table = view_lobby(session);
    if (status_is_busy(session))
        return true;
    if (!table || (line && commands_is_timely(session, line)))
        return false;
    if (!table->my_seats)
        return !line && table->state != TABLE_OVER;
    bool awaits_consent = table->proposers && !table_asks_me(table);
    if (table->state == TABLE_OVER)
        return awaits_consent && line;
    if (awaits_consent && table_count_others(table, SEAT_HUMAN) == 0)
        return true;
    /* With nothing more to play, waiting for someone who has left could only make them lose. */
    if (!line && table->state == TABLE_PLAYING && table->seats[table->due.seat].away)
        return false;
    return !table_is_my_turn(table);
}

/* It ends at an empty line or a command. PlayOK's has an empty line after its tags. */
static void take_record(struct plain *plain)
{
    struct buffer text = {0};
    bool is_in_tags = false;
    if (!plain->session->front.is_scripted)
        puts("Reading a record. End it with an empty line.");
    for (const char *line; (line = await_line(plain)) && *line != '/';) {
        bool is_last = !*line && !is_in_tags;
        is_in_tags = *line == '[';
        buffer_printf(&text, "%s\n", line);
        keyboard_drop(&plain->keyboard);
        if (is_last)
            break;
    }
    if (!records_open_pasted(plain->session, buffer_text(&text)))
        session_complain(plain->session);
    buffer_free(&text);
}

/* Of the moves that a script has left when the game ends, only the first gets a refusal. */
static bool skips(struct plain *plain, const char *line)
{
    const struct table *table = view_lobby(plain->session);
    struct point at;
    bool is_left_over = plain->session->front.is_scripted && table && table->state == TABLE_OVER &&
                        play_parse_point(line, &table->settings.rules, &at);
    bool had_skipped = plain->has_skipped;
    plain->has_skipped = is_left_over;
    return is_left_over && had_skipped;
}

static void take_line(struct plain *plain)
{
    char *line = memory_copy_text(keyboard_peek(&plain->keyboard));
    keyboard_drop(&plain->keyboard);
    if (!*line && !plain->session->front.is_scripted && view_table(plain->session))
        commands_run(plain->session, view_is_live(plain->session) ? "/board" : "/next");
    if (!skips(plain, line))
        commands_run(plain->session, line);
    free(line);
}

static void take_end(struct plain *plain)
{
    draw_board(plain);
    plain->session->front.is_scripted = true;
    commands_run(plain->session, "/quit");
}

void plain_run(struct session *session, struct options *options)
{
    struct plain plain = {session, .introduced = -1, .told.serial = -1, .drawn.serial = -1};
    session->front = (struct front){.self = &plain,
                                    .is_scripted = !isatty(STDIN_FILENO),
                                    .note = print_note,
                                    .show_page = print_page,
                                    .ask = ask};
    if (!start(session, options))
        session_give_up(session);
    view_keep_up(session);
    while (!session->is_done) {
        report(&plain);
        const char *line = keyboard_peek(&plain.keyboard);
        bool has_ended = keyboard_has_ended(&plain.keyboard);
        bool is_held = session->front.is_scripted ? holds_script(session, line)
                                                  : session->play.answer.length > 0 &&
                                                        session->connection.presence == ONLINE;
        if (is_held || (!line && !has_ended))
            wait_for_more(&plain);
        else if (line && records_is_first_line(line))
            take_record(&plain);
        else if (line)
            take_line(&plain);
        else
            take_end(&plain);
    }
    start_wind_up(session);
    keyboard_free(&plain.keyboard);
    fflush(stdout);
}

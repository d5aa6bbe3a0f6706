#include "client/plain/report.h"

#include <inttypes.h>
#include <string.h>

#include "client/app/hall_page.h"
#include "client/app/menu.h"
#include "client/app/status.h"
#include "client/config/profile.h"
#include "client/present/describe.h"
#include "client/study/engine_lines.h"
#include "client/study/study_words.h"
#include "common/sys/now.h"

/* A board this small is no burden to read at every turn. */
enum { SMALL_BOARD_POINTS = 25, REVIEW_REPORTS = 4, PRINTED_LINE_MOVES = 12 };

struct report report_start(const struct view *view)
{
    return (struct report){view, .introduced = -1, .told.serial = -1, .drawn.serial = -1};
}

static struct moment moment_now(const struct view *view)
{
    const struct lobby *lobby = view_shown(view);
    const struct review *review = &view->model->review;
    const struct analysis_lines *analysis = &view->model->analysis;
    if (!lobby)
        return (struct moment){view->serial, .turn = view->hall->edition};
    int stage = review->count ? 1 + REVIEW_REPORTS * review->judged / review->count : 0;
    return (struct moment){view->serial,
                           view->exercise ? view->exercise->version : lobby->due.number,
                           lobby->ply,
                           view->ply,
                           lobby->state,
                           review->is_complete ? -1 : stage,
                           analysis->request.length > 0 && !analysis_is_running(analysis)};
}

static bool shows_same_board(const struct moment *a, const struct moment *b)
{
    return a->serial == b->serial && a->turn == b->turn && a->ply == b->ply &&
           a->viewed_ply == b->viewed_ply && a->state == b->state;
}

void report_page(struct page *page)
{
    if (page->title.length > 0)
        printf("%s:\n", page->title.bytes);
    for (int i = 0; i < page->count; i++) {
        const struct row *row = &page->rows[i];
        printf("%s%s%s\n", row->text, row->command ? ": " : "", row->command ? row->command : "");
    }
    page_free(page);
}

void report_board(struct report *report)
{
    struct moment now = moment_now(report->view);
    if (!view_shown(report->view) || shows_same_board(&report->drawn, &now))
        return;
    report->drawn = now;
    struct page page = {0};
    view_write_board(report->view, &page);
    report_page(&page);
}

static void introduce_lobby(struct report *report, const struct lobby *lobby)
{
    const struct view *view = report->view;
    struct buffer text = {0};
    if (view->lobby)
        buffer_printf(&text, "Lobby %" PRId64 ": ", lobby->id);
    describe_settings(&text, &lobby->settings, &lobby->unknown_settings);
    buffer_add(&text, view->lobby && !lobby->my_seats ? ". You are watching." : ".");
    if (lobby->state != LOBBY_WAITING && *lobby->seats[1].name) {
        buffer_add(&text, " ");
        describe_players(&text, lobby);
    }
    puts(text.bytes);
    buffer_clear(&text);
    if (view->invitation.length > 0)
        printf("Your friend runs: %s\n", view->invitation.bytes);
    if (view->invitation.length > 0 && view_write_ssh(&text, view))
        printf("Or, with nothing installed: %s\nYour host key is %s\n", text.bytes,
               view->net->connector.gateway.key);
    buffer_free(&text);
}

/* Before anything else is said of a new board. */
static void introduce(struct report *report)
{
    const struct lobby *lobby = view_shown(report->view);
    if (!lobby || report->introduced == report->view->serial)
        return;
    report->introduced = report->view->serial;
    introduce_lobby(report, lobby);
}

void report_note(struct report *report, enum note_kind kind, const char *text)
{
    bool rings = kind == NOTE_ALARM || kind == NOTE_CALL;
    if (rings && !report->view->frontend->is_scripted)
        putchar('\a');
    introduce(report);
    /* A prefix keeps a player's words from passing for the client's own. */
    printf("%s%s\n", kind == NOTE_CHAT || kind == NOTE_TOLD ? "Chat from " : "", text);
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
    if (lobby->due.ticking) {
        buffer_add(text, " ");
        describe_clocks(text, lobby, now_ms());
    }
}

static void print_suggestions(struct report *report)
{
    const struct view *view = report->view;
    struct suggestions suggestions = status_suggest(view);
    if (view->frontend->is_scripted)
        return;
    fputs("You can type", stdout);
    for (int i = 0; i < suggestions.count; i++)
        printf(" %s,", suggestions.lines[i]);
    puts(" or /help.");
    if (!report->has_offered_questions && view_shown(view)->state != LOBBY_WAITING) {
        puts("To ask about the board: /row, /column, /around, /last, /threats, /clock, /stones or "
             "/board.");
        report->has_offered_questions = true;
    }
}

static void print_status(struct report *report, const struct lobby *lobby, bool is_new_view)
{
    const struct view *view = report->view;
    struct buffer text = {0};
    enum urgency urgency = status_write(&text, view);
    bool is_live = view_is_live(view);
    if (urgency == URGENCY_TURN)
        write_turn_details(&text, lobby);
    if (!is_live && view->model->review.is_complete) {
        buffer_add(&text, " ");
        describe_judgement(&text, lobby, &view->model->review, view_ply(view), "\n");
    }
    /* The events have told the rest. */
    if (text.length > 0 &&
        (is_new_view || !is_live || urgency == URGENCY_TURN || lobby->state == LOBBY_WAITING))
        printf("%s%s\n", urgency == URGENCY_TURN && view->frontend->rings ? "\a" : "", text.bytes);
    buffer_free(&text);
}

static bool wants_board(const struct report *report, const struct lobby *lobby, bool is_new_view)
{
    const struct rules *rules = &lobby->settings.rules;
    if (lobby->state == LOBBY_WAITING || review_is_running(&report->view->model->review))
        return false;
    bool is_wanted = rules->width * rules->height <= SMALL_BOARD_POINTS || profile_is_on("board");
    /* A screen reader would read out every point. */
    if (!is_wanted && !report->view->frontend->is_scripted)
        return false;
    if ((is_new_view && view_ply(report->view) > 0) ||
        (!is_new_view && lobby->state == LOBBY_OVER && report->told.state != LOBBY_OVER))
        return true;
    bool is_a_pause = lobby_is_my_turn(lobby) || !lobby->my_seats || !view_is_live(report->view);
    return is_a_pause && is_wanted;
}

/* Prints the text, unless it is empty, and clears it. */
static void print_line(struct buffer *text)
{
    if (text->length > 0)
        puts(text->bytes);
    buffer_clear(text);
}

static void print_notes(const struct study *study)
{
    struct buffer text = {0};
    for (const char *line = tree_comment(&study->record.tree, study_node(study)); *line;) {
        int length = (int)strcspn(line, "\n");
        printf("Comment: %.*s\n", length, line);
        line += length + (line[length] != '\0');
    }
    study_describe_marks(&text, study);
    print_line(&text);
    study_describe_branches(&text, study);
    print_line(&text);
    buffer_free(&text);
}

static void print_engine_lines(const struct study *study, const struct analysis_lines *analysis)
{
    struct buffer text = {0};
    const struct ranked_moves *line;
    study_describe_analysis(&text, study, analysis);
    print_line(&text);
    for (int i = 0; (line = engine_lines_at(analysis, &study->game, i)); i++) {
        study_describe_line(&text, line, i, PRINTED_LINE_MOVES);
        print_line(&text);
    }
    buffer_free(&text);
}

/* The board waits for the engine, so that it has the letters. */
static void report_study(struct report *report, const struct moment *now, bool is_new_view)
{
    const struct view *view = report->view;
    const struct analysis_lines *analysis = &view->model->analysis;
    if (!shows_same_board(&report->told, now) || report->told.review_stage != now->review_stage) {
        print_status(report, view->record, is_new_view);
        if (now->review_stage == 0)
            print_notes(view_study(view));
    }
    if (is_new_view)
        print_suggestions(report);
    if (!analysis_is_running(analysis) && wants_board(report, view->record, false))
        report_board(report);
    if (now->has_lines && !report->told.has_lines)
        print_engine_lines(view_study(view), analysis);
}

/* There is no playing without the position, so it comes in words where no grid is wanted. */
static void report_exercise(struct report *report, const struct exercise *exercise,
                            bool is_new_view)
{
    const struct view *view = report->view;
    const struct lobby *lobby = view->record;
    struct page stones = {0};
    if (is_new_view)
        printf("%s. %s\n", exercise->title.bytes, buffer_text(&exercise->task));
    if (wants_board(report, lobby, is_new_view || lobby->state == LOBBY_OVER)) {
        report_board(report);
    } else if (is_new_view) {
        view_write_stones(view, &stones);
        report_page(&stones);
    }
    print_status(report, lobby, true);
    if (exercise->is_solved && exercise->moral.length > 0 && view_is_live(view))
        puts(exercise->moral.bytes);
    if (is_new_view || lobby->state == LOBBY_OVER)
        print_suggestions(report);
}

static void print_wait_for_best(const struct view *view)
{
    struct buffer text = {0};
    listing_describe(&text, view->listing);
    if (text.length > 0)
        puts(text.bytes);
    buffer_free(&text);
}

/* Says where things stand, if that has changed. */
void report_changes(struct report *report)
{
    const struct view *view = report->view;
    const struct lobby *lobby = view_shown(view);
    struct moment now = moment_now(view);
    bool is_unsettled =
        pending_has_move(view->pending) || (!lobby && view->hall->is_loading) ||
        (view->lobby && lobby && lobby->state == LOBBY_PLAYING && lobby->due.seat == NO_SEAT);
    if (is_unsettled ||
        (shows_same_board(&report->told, &now) && report->told.review_stage == now.review_stage &&
         report->told.has_lines == now.has_lines))
        return;
    bool is_new_view = report->told.serial != now.serial;
    if (view_study(view)) {
        introduce(report);
        report_study(report, &now, is_new_view);
    } else if (view->exercise) {
        introduce(report);
        report_exercise(report, view->exercise, is_new_view);
    } else if (lobby) {
        introduce(report);
        if (wants_board(report, lobby, is_new_view))
            report_board(report);
        print_status(report, lobby, is_new_view);
        if (is_new_view || now.state != report->told.state)
            print_suggestions(report);
    } else if (view->listing->purpose == TO_WATCH_BEST) {
        print_wait_for_best(view);
    } else {
        struct page menu = {0};
        if (hall_is_open(view->hall))
            hall_page_build(view, 0, &menu);
        else
            menu_build(view->listing, (struct menu_room){0}, &menu);
        menu_numbers_give(&report->numbers, &menu, view->model, !view->frontend->is_scripted);
        report_page(&menu);
    }
    report->told = now;
}

#include "client/ui/footer.h"

#include <string.h>

#include "client/present/describe.h"
#include "client/study/study_words.h"
#include "common/protocol/gateway.h"
#include "common/text/text.h"

enum { MAX_STATUS_ROWS = 4, CARET_CELLS = 2 };

/* What the panel would have said, and cannot be done without. */
static void write_for_panel(struct buffer *text, const struct view *view, const struct lobby *lobby)
{
    if (lobby->state == LOBBY_WAITING && view->invitation.length > 0) {
        buffer_add(text, " Your friend runs: ");
        if (view_write_ssh(text, view))
            buffer_add(text, " or ");
        buffer_add(text, view->invitation.bytes);
    }
    if (lobby->bar.is_known && lobby->state == LOBBY_PLAYING) {
        buffer_add(text, " ");
        describe_chance(text, lobby->bar.chance);
    }
    if (view->exercise && (view->exercise->is_solved || view->exercise->remark.length == 0))
        buffer_printf(text, " %s", exercise_text(view->exercise));
    if (view_study(view)) {
        buffer_add(text, " ");
        study_describe_briefly(text, view_study(view), &view->model->analysis);
    }
    if (!view_is_live(view) && view->model->review.is_complete) {
        buffer_add(text, " ");
        describe_judgement(text, lobby, &view->model->review, view_ply(view), " ");
    }
}

static struct style write_status(struct buffer *text, const struct ui *ui,
                                 const struct hints *hints)
{
    static const struct style ALERT = {INK_WHITE, INK_RED, BOLD};
    static const struct style PROMPT = {INK_WHITE, INK_ACCENT, BOLD};
    static const struct style VICTORY = {INK_WHITE, INK_GREEN, BOLD};
    const struct view *view = &ui->app->view;
    const struct lobby *lobby = view_shown(view);
    if (hints->question) {
        buffer_add(text, hints->question);
        return PROMPT;
    }
    enum urgency urgency = status_write(text, view);
    bool is_error = ui->notice_kind == NOTE_ERROR;
    if (ui->notice.length > 0 && (urgency != URGENCY_ALERT || is_error)) {
        buffer_clear(text);
        buffer_add(text, ui->notice.bytes);
        return (struct style){is_error ? INK_EMBER : INK_DEFAULT, INK_DEFAULT, BOLD};
    }
    if (urgency == URGENCY_TURN && !view->exercise && lobby->ply > lobby_setup_count(lobby) &&
        lobby->due.kind == ACTION_MOVE && !lobby->proposers &&
        lobby->moves[lobby->ply - 1].seat != lobby_my_seat(lobby)) {
        buffer_add(text, " ");
        describe_move(text, lobby, lobby->ply);
    }
    if (lobby && hints->lacks_panel)
        write_for_panel(text, view, lobby);
    if (urgency != URGENCY_NONE)
        return urgency == URGENCY_ALERT ? ALERT : PROMPT;
    if (!lobby || lobby->state != LOBBY_OVER || !view_is_live(view))
        return (struct style){0};
    return lobby_is_mine(lobby, lobby->outcome.winner) ? VICTORY
                                                       : (struct style){.marks = BOLD | REVERSE};
}

static struct area status_area(const char *text, struct area whole)
{
    struct area area = {.left = 1, .width = whole.width - 1};
    int rows = canvas_paragraph(area, 0, (struct style){0}, text);
    area.height = rows < MAX_STATUS_ROWS ? rows : MAX_STATUS_ROWS;
    area.top = whole.height - (FOOTER_ROWS - 1) - area.height;
    return area;
}

int footer_top(const struct ui *ui, const struct hints *hints, struct area whole)
{
    struct buffer text = {0};
    write_status(&text, ui, hints);
    int top = status_area(buffer_text(&text), whole).top;
    buffer_free(&text);
    return top;
}

static void draw_status(const struct ui *ui, const struct hints *hints, struct area whole)
{
    struct buffer text = {0};
    struct style style = write_status(&text, ui, hints);
    struct area area = status_area(buffer_text(&text), whole);
    canvas_fill((struct area){area.top, 0, area.height, whole.width}, style);
    canvas_paragraph(area, 0, style, buffer_text(&text));
    buffer_free(&text);
}

/* Returns the caret's column. A long line shows its end. */
static int draw_input(const struct hints *hints, int y, int width)
{
    const char *text = hints->typed;
    int x = canvas_text(y, 0, width, (struct style){.marks = BOLD}, hints->prompt);
    const char *start = text + strlen(text);
    for (const char *earlier = start; earlier-- > text;) {
        if (!text_starts_character(*earlier))
            continue;
        if (text_width_cells(earlier) >= width - x)
            break;
        start = earlier;
    }
    return x + canvas_text(y, x, width - x, (struct style){0}, start);
}

static void draw_keys(struct ui *ui, const struct hints *hints, struct area row)
{
    int x = buttons_draw(&ui->buttons, hints->buttons, row);
    bool fits = x == 0 || row.width - 1 - (int)strlen(hints->keys) > x;
    const char *keys = fits ? hints->keys : "?: help";
    int right = row.width - 1 - (int)strlen(keys);
    canvas_text(row.top, x > 0 && right > x ? right : x + 1, row.width,
                (struct style){.marks = FAINT}, keys);
}

/* It stays on the screen when a guest's link drops. A narrow screen gets the part that matters. */
static void draw_way_back(const struct guest *guest, struct area row)
{
    struct buffer line = {0};
    buffer_add(&line, "To come back: ");
    gateway_write_ssh(&line, &guest->gateway, guest->return_user, false);
    const char *text = text_width_cells(line.bytes) < row.width ? line.bytes : guest->return_user;
    int cells = text_width_cells(text);
    if (cells < row.width)
        canvas_text(row.top, row.left + row.width - 1 - cells, cells,
                    (struct style){.marks = FAINT}, text);
    buffer_free(&line);
}

void footer_draw(struct ui *ui, const struct hints *hints, struct area whole)
{
    draw_status(ui, hints, whole);
    draw_keys(ui, hints, (struct area){whole.height - 1, 0, 1, whole.width});
    int y = whole.height - 2;
    int x = hints->prompt ? draw_input(hints, y, whole.width) : 0;
    const struct guest *guest = ui->app->options->guest;
    if (guest && guest->return_user)
        draw_way_back(guest, (struct area){y, x + CARET_CELLS, 1, whole.width - x - CARET_CELLS});
    canvas_end(hints->prompt ? y : -1, x);
}

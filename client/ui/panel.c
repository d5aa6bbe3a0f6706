#include "client/ui/panel.h"

#include <string.h>

#include "client/present/describe.h"
#include "client/study/engine_lines.h"
#include "client/study/study_words.h"
#include "client/ui/board_draw.h"
#include "common/sys/now.h"
#include "common/text/text.h"

enum { LOW_CLOCK_MS = 20 * SECOND_MS, GRAPH_ROWS = 4, MIN_MOVE_ROWS = 2, WATCHER_ROWS = 3 };

static void use_rows(struct area *area, int rows)
{
    rows = rows < area->height ? rows : area->height;
    area->top += rows;
    area->height -= rows;
}

static void draw_paragraph(struct area *area, struct style style, const char *text)
{
    use_rows(area, canvas_paragraph(*area, 0, style, text));
}

/* Returns the cells that it took, at the right. */
static int draw_clock(const struct lobby *lobby, int seat, struct area row)
{
    if (!lobby->has_clocks || lobby->id == 0)
        return 0;
    int64_t left_ms = lobby_clock_ms(lobby, seat, now_ms());
    struct style style = {0};
    if (seat == lobby->due.seat && lobby->due.ticking)
        style = (struct style){INK_WHITE, left_ms < LOW_CLOCK_MS ? INK_RED : INK_ACCENT, BOLD};
    struct buffer text = {0};
    buffer_add(&text, " ");
    describe_clock(&text, left_ms);
    buffer_add(&text, " ");
    int cells = (int)text.length;
    canvas_text(row.top, row.left + row.width - cells, cells, style, text.bytes);
    buffer_free(&text);
    return cells;
}

/* As draw_clock. A long name gives way to it. */
static int draw_score(const struct seat *seat, struct area row)
{
    if (!*seat->score)
        return 0;
    struct buffer text = {0};
    buffer_printf(&text, " %s pt", seat->score);
    int cells = text_width_cells(text.bytes);
    canvas_text(row.top, row.left + row.width - cells, cells, (struct style){0}, text.bytes);
    buffer_free(&text);
    return cells;
}

static void draw_player(const struct lobby *lobby, const struct board_view *board, int color,
                        struct area row)
{
    enum { NAME_COLUMN = 6 };
    int number = lobby->seat_of_color[color];
    const struct seat *seat = &lobby->seats[number];
    struct style style = {.marks = number == lobby->due.seat ? BOLD : 0};
    row.width -= draw_clock(lobby, number, row);
    row.width -= draw_score(seat, row);
    canvas_text(row.top, row.left, 1, style, number == lobby->due.seat ? ">" : " ");
    struct buffer text = {0};
    if (lobby->state != LOBBY_WAITING) {
        board_draw_sample(board, row.top, row.left + 2, color);
        if (seat->kind != SEAT_EMPTY &&
            (!*seat->name || (!board->is_painted && lobby->settings.rules.players == MIN_PLAYERS)))
            buffer_printf(&text, "%s ", describe_color(color));
    }
    struct person person = person_make(seat->name, seat->rating, seat->is_bot);
    if (seat->kind != SEAT_EMPTY)
        describe_person(&text, &person);
    else if (*seat->invited)
        buffer_printf(&text, "(for %s)", seat->invited);
    else
        buffer_add(&text, lobby->state == LOBBY_WAITING ? "(open)" : "(left)");
    buffer_add(&text, seat->away ? " (away)" : seat->out ? " (out)" : "");
    buffer_add(&text, number == lobby_my_seat(lobby) ? " (you)" : "");
    canvas_text(row.top, row.left + NAME_COLUMN, row.width - NAME_COLUMN, style, text.bytes);
    buffer_free(&text);
}

static const char *sign_of_move(const struct view *view, int ply)
{
    const struct study *study = view_study(view);
    if (study)
        return study_sign_of_move(study, ply - study->game.setup_count + 1);
    return review_is_mistake(&view->model->review, ply) ? "?" : "";
}

static void draw_moves(const struct view *view, const struct lobby *lobby, struct area *area,
                       int rows)
{
    int skipped = view_study(view) ? lobby_setup_count(lobby) : 0;
    int count = lobby->ply - skipped;
    int shown = view_ply(view) - skipped;
    int digits = count >= 1000 ? 5 : count >= 100 ? 3 : 2;
    int cells = digits + (lobby->settings.rules.width > 26 ? 8 : 6);
    int columns = area->width / cells > 2 ? area->width / cells / 2 * 2 : 2;
    int needed = (count + columns - 1) / columns;
    rows = needed < rows ? needed : rows;
    int first_row = (shown + columns - 1) / columns - (rows + 1) / 2;
    first_row = first_row > needed - rows ? needed - rows : first_row;
    first_row = first_row < 0 ? 0 : first_row;
    for (int i = 0; i < rows * columns && first_row * columns + i < count; i++) {
        int ply = first_row * columns + i;
        const char *sign = sign_of_move(view, skipped + ply);
        int y = area->top + i / columns;
        int x = area->left + i % columns * cells;
        struct buffer text = {0};
        buffer_printf(&text, "%*d ", digits, ply + 1);
        x += canvas_text(y, x, cells, (struct style){.marks = FAINT}, text.bytes);
        buffer_clear(&text);
        buffer_printf(&text, "%s%s", describe_point(lobby->moves[skipped + ply].at).text, sign);
        struct style style = {*sign == '?' ? INK_EMBER : INK_DEFAULT, INK_DEFAULT,
                              ply + 1 != shown     ? 0
                              : view_is_live(view) ? BOLD
                                                   : REVERSE};
        canvas_text(y, x, cells - digits - 1, style, text.bytes);
        buffer_free(&text);
    }
    use_rows(area, rows > 0 ? rows + 1 : 0);
}

/* Black's share rises from the bottom. */
static void draw_bar(const struct judgement *judgement, bool is_painted, int top, int x)
{
    int height =
        judgement ? (judgement->chance * GRAPH_ROWS * EIGHTHS + FULL_CHANCE / 2) / FULL_CHANCE : 0;
    for (int row = 0; row < GRAPH_ROWS; row++) {
        int part = height - row * EIGHTHS;
        const char *letter = part > EIGHTHS * 3 / 4 ? "#" : part > EIGHTHS / 4 ? "=" : ".";
        if (!judgement)
            canvas_text(top + GRAPH_ROWS - 1 - row, x, 1, (struct style){.marks = FAINT}, "?");
        else if (is_painted)
            canvas_bar(top + GRAPH_ROWS - 1 - row, x, (struct style){INK_BLACK, INK_WHITE, 0},
                       part);
        else
            canvas_text(top + GRAPH_ROWS - 1 - row, x, 1, (struct style){0}, letter);
    }
}

/* A row of frame above, and one below for the mark of the move on show. */
static void draw_graph(const struct review *review, int ply, bool is_painted, struct area *area)
{
    struct style frame = is_painted ? (struct style){INK_BLACK, INK_WOOD, 0} : (struct style){0};
    int width = area->width - 2;
    int count = review->count - review->first;
    canvas_fill((struct area){area->top, area->left, GRAPH_ROWS + 2, area->width}, frame);
    canvas_text(area->top, area->left + 1, width, frame, "Black's chance");
    for (int column = 0; column < width; column++)
        draw_bar(review_at(review, review->first + column * count / width), is_painted,
                 area->top + 1, area->left + 1 + column);
    int at = (ply < review->count ? ply : review->count - 1) - review->first;
    canvas_text(area->top + GRAPH_ROWS + 1, area->left + 1 + (2 * at + 1) * width / (2 * count), 1,
                frame, "^");
    use_rows(area, GRAPH_ROWS + 2);
}

static void draw_review(const struct view *view, bool is_painted, struct area *area)
{
    const struct review *review = &view->model->review;
    if (area->height > GRAPH_ROWS + 2)
        draw_graph(review, view_ply(view), is_painted, area);
    struct buffer text = {0};
    describe_judgement(&text, view_shown(view), review, view_ply(view), " ");
    draw_paragraph(area, (struct style){0}, buffer_text(&text));
    use_rows(area, 1);
    buffer_free(&text);
}

/* Black's share grows from the left. */
static void draw_share(int chance, bool is_painted, struct area *area)
{
    int black = (chance * area->width + FULL_CHANCE / 2) / FULL_CHANCE;
    for (int x = 0; x < area->width && area->height > 0; x++) {
        struct style style = {INK_BLACK, INK_WOOD, 0};
        style.fore = x < black ? INK_BLACK : INK_WHITE;
        canvas_text(area->top, area->left + x, 1, is_painted ? style : (struct style){0},
                    is_painted  ? "▆"
                    : x < black ? "#"
                                : ".");
    }
    use_rows(area, 1);
}

static void draw_spectators_bar(const struct lobby *lobby, bool is_painted, struct area *area)
{
    struct buffer text = {0};
    describe_chance(&text, lobby->bar.chance);
    draw_share(lobby->bar.chance, is_painted, area);
    draw_paragraph(area, (struct style){0}, text.bytes);
    use_rows(area, 1);
    buffer_free(&text);
}

/* It keeps its height while it waits for lines, so that what is below stands still. */
static void draw_engine_lines(const struct study *study, const struct analysis_lines *analysis,
                              struct area *area)
{
    enum { USUAL_ROWS = 5, LINE_START_CELLS = 7, MOVE_CELLS = 4 };
    struct buffer text = {0};
    const struct ranked_moves *line;
    int end = area->top + USUAL_ROWS;
    study_describe_analysis(&text, study, analysis);
    draw_paragraph(area, (struct style){0}, buffer_text(&text));
    for (int i = 0; area->height > 0 && (line = engine_lines_at(analysis, &study->game, i)); i++) {
        buffer_clear(&text);
        study_describe_line(&text, line, i, (area->width - LINE_START_CELLS) / MOVE_CELLS);
        canvas_text(area->top, area->left, area->width, (struct style){0}, text.bytes);
        canvas_text(area->top, area->left, 1, (struct style){INK_WHITE, INK_GREEN, BOLD},
                    text.bytes);
        use_rows(area, 1);
    }
    use_rows(area, end > area->top ? end - area->top : 1);
    buffer_free(&text);
}

static void draw_comment(const char *comment, struct area *area)
{
    struct buffer text = {0};
    while (*comment && area->height > 0) {
        size_t length = strcspn(comment, "\n");
        buffer_clear(&text);
        buffer_add_bytes(&text, comment, length);
        comment += length + (comment[length] != '\0');
        int rows = canvas_paragraph(*area, 0, (struct style){0}, buffer_text(&text));
        if (rows > area->height || (rows == area->height && *comment)) {
            struct area last = {area->top + area->height - 1, area->left, 1, area->width};
            canvas_fill(last, (struct style){0});
            canvas_paragraph(last, 0, (struct style){.marks = FAINT}, "/comment shows the rest");
        }
        use_rows(area, rows);
    }
    buffer_free(&text);
}

static void draw_study(const struct view *view, const struct study *study, struct area area)
{
    const char *comment = tree_comment(&study->record.tree, study_node(study));
    struct buffer branches = {0};
    if (view->model->analysis.request.length > 0)
        draw_engine_lines(study, &view->model->analysis, &area);
    draw_moves(view, view->record, &area, area.height / 3);
    study_describe_branches(&branches, study);
    /* A library may have scores of them, and the comment needs room too. */
    struct area room = area;
    room.height = *comment ? area.height / 2 : area.height;
    if (branches.length > 0)
        draw_paragraph(&room, (struct style){.marks = BOLD}, branches.bytes);
    use_rows(&area, room.top - area.top);
    draw_comment(comment, &area);
    buffer_free(&branches);
}

static void draw_exercise(const struct exercise *exercise, struct area *area)
{
    draw_paragraph(area, (struct style){.marks = BOLD}, exercise->title.bytes);
    use_rows(area, 1);
    draw_paragraph(area, (struct style){0}, exercise_text(exercise));
}

static void draw_watchers(const struct lobby *lobby, struct area *area)
{
    if (lobby->watchers == 0)
        return;
    struct buffer text = {0};
    buffer_add(&text, "Watching");
    if (lobby->watchers > 1)
        buffer_printf(&text, " (%d)", lobby->watchers);
    buffer_add(&text, ": ");
    size_t start = text.length;
    /* As many whole names as fit. */
    for (int count = MAX_WATCHER_NAMES; count > 0; count--) {
        text.length = start;
        describe_watchers(&text, lobby, count);
        if (canvas_paragraph((struct area){.width = area->width}, 0, (struct style){0},
                             text.bytes) <= WATCHER_ROWS)
            break;
    }
    draw_paragraph(area, (struct style){.marks = FAINT}, text.bytes);
    buffer_free(&text);
}

static int draw_entry(const struct chat_entry *entry, struct area area, int skipped)
{
    return canvas_paragraph(
        area, skipped, (struct style){.marks = entry->kind == NOTE_NEWS ? FAINT : 0}, entry->text);
}

/* As much of the end of the log as fits. */
static void draw_log(const struct chat_log *log, struct area area)
{
    int first = log->count;
    int rows = 0;
    while (first > 0 && rows < area.height)
        rows += draw_entry(chat_log_at(log, --first), (struct area){.width = area.width}, 0);
    int skipped = rows > area.height ? rows - area.height : 0;
    for (int i = first; i < log->count; i++, skipped = 0)
        use_rows(&area, draw_entry(chat_log_at(log, i), area, skipped) - skipped);
}

static void draw_ssh(const struct view *view, struct area *area)
{
    struct buffer text = {0};
    if (view_write_ssh(&text, view)) {
        draw_paragraph(area, (struct style){0}, "Or, with nothing installed:");
        draw_paragraph(area, (struct style){.marks = BOLD}, text.bytes);
        buffer_clear(&text);
        buffer_printf(&text, "Host key %s", view->net->connector.gateway.key);
        draw_paragraph(area, (struct style){.marks = FAINT}, text.bytes);
    } else if (net_kind(view->net) == SERVER_HOSTED) {
        draw_paragraph(area, (struct style){0}, "Press @ if they have only ssh.");
    }
    buffer_free(&text);
}

void panel_draw(const struct view *view, const struct chat_log *log, const struct board_view *board,
                struct area area)
{
    const struct lobby *lobby = view_shown(view);
    for (int color = 1; color <= lobby->settings.rules.players && area.height > 0; color++) {
        draw_player(lobby, board, color, area);
        use_rows(&area, 1);
    }
    use_rows(&area, 1);
    if (view->exercise) {
        draw_exercise(view->exercise, &area);
        return;
    }
    if (view_study(view)) {
        draw_study(view, view_study(view), area);
        return;
    }
    if (lobby->bar.is_known && lobby->state == LOBBY_PLAYING)
        draw_spectators_bar(lobby, board->is_painted, &area);
    if (lobby->state == LOBBY_WAITING && view->invitation.length > 0) {
        draw_paragraph(&area, (struct style){0}, "Your friend runs:");
        draw_paragraph(&area, (struct style){.marks = BOLD}, view->invitation.bytes);
        draw_ssh(view, &area);
        use_rows(&area, 1);
    }
    bool has_review = view->model->review.count > 0;
    if (has_review)
        draw_review(view, board->is_painted, &area);
    int move_rows = has_review ? area.height : view->record ? area.height - 3 : area.height / 3;
    if (move_rows >= MIN_MOVE_ROWS)
        draw_moves(view, lobby, &area, move_rows);
    draw_watchers(lobby, &area);
    draw_log(log, area);
}

#include <inttypes.h>
#include <string.h>

#include "client/app/commands/menu.h"
#include "client/app/view.h"
#include "client/net/now.h"
#include "client/present/describe.h"
#include "client/ui/board_discs.h"
#include "client/ui/panel.h"
#include "common/base/memory.h"
#include "common/text/text.h"

enum {
    FOOTER_ROWS = 3,
    MAX_STATUS_ROWS = 4,
    MIN_PANEL_CELLS = 24,
    MAX_PANEL_CELLS = 44,
    PANEL_GAP_CELLS = 2,
    MAX_LIST_CELLS = 100,
    BANNER_ROWS = 3,
};

enum focus display_focus(const struct display *display)
{
    if (display->form.mode != MODE_MENU)
        return FOCUS_FORM;
    if (display->page.page.count > 0)
        return FOCUS_PAGE;
    return view_shown(display->app) ? FOCUS_BOARD : FOCUS_MENU;
}

static void draw_title(struct area screen, const char *name, const char *rest)
{
    int cells = canvas_text(0, 0, screen.width, (struct style){.marks = BOLD}, name);
    canvas_text(0, cells + 2, screen.width, (struct style){0}, rest);
}

/* Without a panel, the title names the players. */
static void write_players(struct buffer *out, const struct display *display,
                          const struct lobby *lobby)
{
    for (int color = 1; color <= lobby->settings.rules.players; color++) {
        int seat = lobby->seat_of_color[color];
        buffer_printf(out, "%s %s",
                      display->terminal.can_paint && !display->scene.has_own_symbols
                          ? describe_color(color)
                          : display->scene.symbols[color],
                      lobby->seats[seat].name);
        if (lobby->settings.clock.base_ms > 0 && lobby->id) {
            buffer_add(out, " ");
            describe_clock(out, lobby_clock_ms(lobby, seat, now_ms()));
        }
        buffer_add(out, "  ");
    }
}

static void draw_game_title(const struct display *display, const struct lobby *lobby,
                            struct area screen)
{
    const struct app *app = display->app;
    struct buffer name = {0};
    struct buffer rest = {0};
    if (app->view.lobby && app->net.kind != SERVER_PRIVATE)
        buffer_printf(&name, "#%" PRId64 " ", lobby->id);
    if (display->has_panel)
        describe_settings(&name, &lobby->settings);
    else
        write_players(&name, display, lobby);
    if (*lobby->opening_name)
        buffer_printf(&rest, "%s opening  ", lobby->opening_name);
    buffer_add(&rest, app->view.record ? "replay" : !lobby->my_seats ? "watching" : "");
    draw_title(screen, name.bytes, rest.bytes);
    buffer_free(&name);
    buffer_free(&rest);
}

/* The aim is hidden where it would only distract: from a choice, or from the user's own move. */
static bool shows_aim(const struct display *display, const struct lobby *lobby)
{
    if (!lobby->my_seats || lobby->state != LOBBY_PLAYING || !view_is_live(display->app))
        return false;
    if (lobby_is_my_turn(lobby))
        return lobby->due.kind != ACTION_SWAP && lobby->due.kind != ACTION_COUNT;
    return scene_mark(&display->scene, display->cursor) != MARK_LAST;
}

static void draw_game(struct display *display, struct area screen, struct area body)
{
    const struct app *app = display->app;
    const struct lobby *lobby = view_shown(app);
    const struct rules *rules = &lobby->settings.rules;
    int beside = MIN_PANEL_CELLS + PANEL_GAP_CELLS;
    /* The panel gives way to the board, unless the board has to scroll sideways in any case. */
    int least = board_layout_least_width(rules);
    display->has_panel =
        least + beside <= body.width || (least > body.width && body.width >= 3 * beside);
    struct area room = body;
    room.width -= display->has_panel ? beside : 0;
    /* A console with few colours has neither the blocks nor the underlines for large stones. */
    board_layout_fit(&display->layout, rules, room, display->cursor,
                     !display->terminal.can_paint || canvas_has_many_colors());
    view_scene(app, &display->scene);
    const struct board_view board = {&display->layout, &display->scene, display->terminal.can_paint,
                                     shows_aim(display, lobby), display->cursor};
    board_view_draw(&board);
    draw_game_title(display, lobby, screen);
    if (!display->has_panel)
        return;
    struct area panel = body;
    panel.left = display->layout.frame.width + PANEL_GAP_CELLS;
    panel.width =
        body.width - panel.left < MAX_PANEL_CELLS ? body.width - panel.left : MAX_PANEL_CELLS;
    panel_draw(display, &board, panel);
}

/* A winning line, blocked too late. */
static void draw_banner(struct area area)
{
    static const int COLORS[] = {WHITE, BLACK, BLACK, BLACK, BLACK, BLACK};
    enum { PITCH = 2 * BANNER_ROWS, MARGIN = 5 };
    struct area wood = {area.top, area.left + 1, BANNER_ROWS,
                        (COUNT_OF(COLORS) - 1) * PITCH + 2 * MARGIN + 1};
    canvas_fill(wood, (struct style){.back = INK_WOOD});
    for (int cell = 0; cell < wood.width; cell++)
        canvas_text(wood.top + 1, wood.left + cell, 1, (struct style){INK_GRID, INK_WOOD, 0}, "─");
    for (int i = 0; i < COUNT_OF(COLORS); i++)
        board_disc_paint(wood.top + 1, wood.left + MARGIN + i * PITCH, BANNER_ROWS, COLORS[i],
                         INK_WOOD);
}

static void draw_menu(struct display *display, struct area screen, struct area area)
{
    struct page menu = {0};
    menu_build(display->app, &menu);
    list_view_set(&display->menu, &menu);
    draw_title(screen, "fiveline", buffer_text(&display->menu.page.title));
    if (display->terminal.can_paint && canvas_has_many_colors() &&
        display->app->net.kind <= SERVER_PRIVATE &&
        display->menu.page.count + BANNER_ROWS < area.height) {
        draw_banner(area);
        area.top += BANNER_ROWS + 1;
        area.height -= BANNER_ROWS + 1;
    }
    list_view_draw(&display->menu, area);
}

static void draw_body(struct display *display, struct area screen)
{
    struct area body = {1, 0, screen.height - 1 - FOOTER_ROWS, screen.width};
    struct area list = {2, 0, body.height - 2,
                        body.width < MAX_LIST_CELLS ? body.width : MAX_LIST_CELLS};
    enum focus focus = display_focus(display);
    if (focus == FOCUS_BOARD) {
        draw_game(display, screen, body);
    } else if (focus == FOCUS_FORM) {
        draw_title(screen, "fiveline", form_title(&display->form));
        form_draw(&display->form, list);
    } else if (focus == FOCUS_PAGE) {
        draw_title(screen, "fiveline", buffer_text(&display->page.page.title));
        list_view_draw(&display->page, list);
    } else {
        draw_menu(display, screen, list);
    }
}

/* What the panel would have said, and cannot be done without. */
static void write_for_panel(struct buffer *text, const struct app *app, const struct lobby *lobby)
{
    if (lobby->state == LOBBY_WAITING && app->invitation.length > 0)
        buffer_printf(text, " Your friend runs: %s", app->invitation.bytes);
    if (!view_is_live(app) && app->model.review.is_complete) {
        buffer_add(text, " ");
        describe_judgement(text, lobby, &app->model.review, view_ply(app));
    }
}

static struct style write_status(struct buffer *text, const struct display *display)
{
    static const struct style ALERT = {INK_WHITE, INK_RED, BOLD};
    static const struct style PROMPT = {INK_WHITE, INK_ACCENT, BOLD};
    static const struct style VICTORY = {INK_WHITE, INK_GREEN, BOLD};
    const struct app *app = display->app;
    const struct lobby *lobby = view_shown(app);
    if (display->question) {
        buffer_add(text, display->question->text);
        return PROMPT;
    }
    enum urgency urgency = status_write(text, app);
    bool is_error = display->message_kind == NOTE_ERROR;
    if (display->message.length > 0 && (urgency != URGENCY_ALERT || is_error)) {
        buffer_clear(text);
        buffer_add(text, display->message.bytes);
        return (struct style){is_error ? INK_EMBER : INK_DEFAULT, INK_DEFAULT, BOLD};
    }
    if (urgency == URGENCY_TURN && lobby->ply > 0 && lobby->due.kind == ACTION_MOVE &&
        !lobby->proposers && lobby->moves[lobby->ply - 1].seat != lobby_my_seat(lobby)) {
        buffer_add(text, " ");
        describe_move(text, lobby, lobby->ply);
    }
    if (lobby && !display->has_panel)
        write_for_panel(text, app, lobby);
    if (urgency != URGENCY_NONE)
        return urgency == URGENCY_ALERT ? ALERT : PROMPT;
    if (!lobby || lobby->state != LOBBY_OVER || !view_is_live(app))
        return (struct style){0};
    return lobby_is_mine(lobby, lobby->outcome.winner) ? VICTORY
                                                       : (struct style){.marks = BOLD | REVERSE};
}

/* A long status grows upwards. */
static void draw_status(const struct display *display, struct area screen)
{
    struct buffer text = {0};
    struct style style = write_status(&text, display);
    struct area area = {.left = 1, .width = screen.width - 1};
    int rows = canvas_paragraph(area, 0, style, buffer_text(&text));
    area.height = rows < MAX_STATUS_ROWS ? rows : MAX_STATUS_ROWS;
    area.top = screen.height - (FOOTER_ROWS - 1) - area.height;
    canvas_fill((struct area){area.top, 0, area.height, screen.width}, style);
    canvas_paragraph(area, 0, style, buffer_text(&text));
    buffer_free(&text);
}

/* Returns the caret's column. A long line shows its end. */
static int draw_input(const struct display *display, struct area screen)
{
    const struct question *question = display->question;
    bool chats = !question && display->is_chatting;
    const char *text = buffer_text(question ? &question->answer
                                   : chats  ? &display->chat
                                            : &display->typed);
    int y = screen.height - 2;
    int x =
        canvas_text(y, 0, screen.width, (struct style){.marks = BOLD}, chats ? " Say: " : " > ");
    if (question && question->kind == QUESTION_SECRET)
        return x;
    const char *start = text + strlen(text);
    for (const char *earlier = start; earlier-- > text;) {
        if (((unsigned char)*earlier & 0xc0) == 0x80)
            continue;
        if (text_width_cells(earlier) >= screen.width - x)
            break;
        start = earlier;
    }
    return x + canvas_text(y, x, screen.width - x, (struct style){0}, start);
}

static struct suggestions suggest(const struct display *display)
{
    if (display->question && display->question->kind == QUESTION_YES_NO)
        return (struct suggestions){{"yes", "no"}, 2, true};
    if (display->question || display->is_chatting || display_focus(display) != FOCUS_BOARD)
        return (struct suggestions){0};
    return status_suggest(display->app);
}

static const char *key_hints(const struct display *display)
{
    const struct lobby *lobby = view_shown(display->app);
    enum focus focus = display_focus(display);
    if (display->question)
        return display->question->kind == QUESTION_YES_NO ? "Type y or n, then Enter"
                                                          : "Enter: done  Esc: cancel";
    if (focus == FOCUS_FORM)
        return "Up, Down: choose  Left, Right: change  Enter: start  Esc: back";
    if (focus == FOCUS_PAGE)
        return display->page.selected < 0 ? "Up, Down: scroll  Esc: back"
                                          : "Up, Down: choose  Enter: open  Esc: back";
    if (focus == FOCUS_MENU)
        return "Up, Down: choose  Enter: go  ?: help";
    if (display->is_chatting)
        return "Enter: send  Up: read back  Tab: back to the board";
    if (lobby_asks_me(lobby))
        return "Type y or n, then Enter";
    if (!view_is_live(display->app))
        return "Left, Right: step  ?: help";
    if (display->buttons.offered.is_choice)
        return "Arrows, Enter  Tab: chat  ?: help";
    return lobby->my_seats ? "Arrows, Enter: play  Tab: chat  ?: help"
                           : "Left, Right: step  Tab: chat  ?: help";
}

static void draw_keys(struct display *display, struct area screen)
{
    struct buttons *buttons = &display->buttons;
    struct suggestions offered = suggest(display);
    if (offered.count != buttons->offered.count || offered.lines[0] != buttons->offered.lines[0])
        buttons->selected = NOTHING_SELECTED;
    buttons->offered = offered;
    int y = screen.height - 1;
    int x = 0;
    for (int i = 0; i < offered.count; i++) {
        struct style style = i == buttons->selected ? (struct style){INK_WHITE, INK_ACCENT, BOLD}
                                                    : (struct style){0};
        buttons->areas[i] = (struct area){y, x, 1, (int)strlen(offered.lines[i]) + 2};
        canvas_fill(buttons->areas[i], style);
        canvas_text(y, x + 1, screen.width, style, offered.lines[i]);
        x += buttons->areas[i].width;
    }
    const char *hints = key_hints(display);
    int right = screen.width - 1 - (int)strlen(hints);
    if (right <= x && x > 0)
        hints = "?: help";
    right = screen.width - 1 - (int)strlen(hints);
    canvas_text(y, x > 0 && right > x ? right : x + 1, screen.width, (struct style){.marks = FAINT},
                hints);
}

void display_draw(struct display *display)
{
    struct area screen = canvas_begin();
    draw_body(display, screen);
    draw_status(display, screen);
    draw_keys(display, screen);
    bool has_input =
        display->question || display_focus(display) == FOCUS_BOARD || display->typed.length > 0;
    if (has_input)
        canvas_end(screen.height - 2, draw_input(display, screen));
    else
        canvas_end(-1, 0);
}

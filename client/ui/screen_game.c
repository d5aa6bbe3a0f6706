/* The board on show with its panel, at the bottom of the stack. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "client/app/commands/dispatch.h"
#include "client/app/commands/move.h"
#include "client/present/describe.h"
#include "client/ui/board_draw.h"
#include "client/ui/command_line.h"
#include "client/ui/footer.h"
#include "client/ui/panel.h"
#include "common/base/number.h"
#include "common/sys/now.h"

enum { MIN_PANEL_CELLS = 24, MAX_PANEL_CELLS = 44, PANEL_GAP_CELLS = 2, PAGE_MOVES = 10 };

struct game_screen {
    struct screen screen;
    const struct view *view;
    struct scene scene;
    struct board_layout layout;
    bool has_panel;
    struct point cursor;
    bool arrows_aim;    /* on the analysis board, where they otherwise walk the tree */
    bool is_pointed_at; /* there, by a click or by typing, since the position last changed */

    /* Where the game stood at the last look. */
    struct {
        int64_t turn;
        int ply;
        bool has_hint;
    } seen;
};

/* On a board that scrolls, the aim goes to a move that would be out of sight. */
static void follow_move(struct game_screen *game, const struct lobby *lobby, int ply)
{
    const struct rules *rules = &lobby->settings.rules;
    struct point at = ply > 0 ? lobby->moves[ply - 1].at : rules_center(rules);
    bool is_aiming = lobby->my_seats && view_is_live(game->view);
    bool is_lost = game->layout.rows > 0 && !board_layout_shows(&game->layout, at);
    if (!point_is_pass(at) &&
        (ply == 0 || is_lost || !is_aiming || abs(ply - game->seen.ply) > MAX_PLAYERS))
        game->cursor = at;
}

static void follow_game(struct game_screen *game)
{
    const struct lobby *lobby = view_shown(game->view);
    int ply = view_ply(game->view);
    if (!rules_contain(&lobby->settings.rules, game->cursor))
        game->cursor = rules_center(&lobby->settings.rules);
    if (game->seen.ply != ply || (view_study(game->view) && game->seen.turn != lobby->due.number &&
                                  ply > lobby_setup_count(lobby)))
        follow_move(game, lobby, ply);
    if (game->seen.turn != lobby->due.number && lobby_is_my_turn(lobby) &&
        lobby->due.fifths.count > 0)
        game->cursor = lobby->due.fifths.items[0];
    if (lobby->hint.count > 0 && !game->seen.has_hint)
        game->cursor = lobby->hint.items[0];
    game->is_pointed_at &= game->seen.turn == lobby->due.number;
    game->seen.turn = lobby->due.number;
    game->seen.ply = ply;
    game->seen.has_hint = lobby->hint.count > 0;
}

/* Without a panel, the title names the players. */
static void write_players(struct buffer *out, const struct game_screen *game,
                          const struct lobby *lobby)
{
    for (int color = 1; color <= lobby->settings.rules.players; color++) {
        int seat = lobby->seat_of_color[color];
        buffer_printf(out, "%s %s%s",
                      game->screen.ui->terminal.can_paint && !game->scene.has_own_symbols
                          ? describe_color(color)
                          : game->scene.symbols[color],
                      lobby->seats[seat].name, describe_bot(lobby->seats[seat].is_bot));
        if (lobby->has_clocks && lobby->id) {
            buffer_add(out, " ");
            describe_clock(out, lobby_clock_ms(lobby, seat, now_ms()));
        }
        buffer_add(out, "  ");
    }
}

static void write_waits_elsewhere(struct buffer *out, const struct view *view)
{
    for (int i = 0; i < view->model->lobby_count; i++) {
        const struct lobby *lobby = view->model->lobbies[i];
        if (lobby->id != view->lobby && lobby_is_my_wait(lobby))
            buffer_printf(out, "waiting in #%" PRId64 "  ", lobby->id);
    }
}

static void draw_game_title(const struct game_screen *game, const struct lobby *lobby,
                            struct area whole)
{
    struct buffer name = {0};
    struct buffer rest = {0};
    if (game->view->lobby && net_is_shared(game->view->net))
        buffer_printf(&name, "#%" PRId64 " ", lobby->id);
    if (game->has_panel)
        describe_settings(&name, &lobby->settings, &lobby->unknown_settings);
    else
        write_players(&name, game, lobby);
    if (lobby->tournament)
        buffer_printf(&rest, "round %d  ", lobby->round);
    if (*lobby->opening_name)
        buffer_printf(&rest, "%s opening  ", lobby->opening_name);
    buffer_add(&rest, game->view->listing->purpose == TO_WATCH_BEST ? "the best game  "
                      : view_study(game->view)                      ? "analysis  "
                      : game->view->exercise                        ? ""
                      : game->view->record                          ? "replay  "
                      : !lobby->my_seats                            ? "watching  "
                                                                    : "");
    write_waits_elsewhere(&rest, game->view);
    ui_draw_title(whole, name.bytes, rest.bytes);
    buffer_free(&name);
    buffer_free(&rest);
}

/* The aim is hidden where it would only distract: from a choice, or from the user's own move. */
static bool shows_aim(const struct game_screen *game, const struct lobby *lobby)
{
    const struct study *study = view_study(game->view);
    if (study)
        return game->arrows_aim || game->is_pointed_at;
    if (!lobby->my_seats || lobby->state != LOBBY_PLAYING || !view_is_live(game->view))
        return false;
    if (scene_mark(&game->scene, game->cursor) == MARK_PENDING)
        return false;
    if (lobby_is_my_turn(lobby))
        return lobby->due.kind != ACTION_SWAP && lobby->due.kind != ACTION_COUNT;
    return scene_mark(&game->scene, game->cursor) != MARK_LAST;
}

static void draw(struct screen *screen, struct area whole)
{
    struct game_screen *game = (struct game_screen *)screen;
    const struct lobby *lobby = view_shown(game->view);
    struct area body = ui_body_area(whole);
    follow_game(game);
    const struct rules *rules = &lobby->settings.rules;
    int beside = MIN_PANEL_CELLS + PANEL_GAP_CELLS;
    /* The panel gives way to the board, unless the board has to scroll sideways in any case. */
    int least = board_layout_least_width(rules);
    game->has_panel =
        least + beside <= body.width || (least > body.width && body.width >= 3 * beside);
    struct area room = body;
    room.width -= game->has_panel ? beside : 0;
    /* A console with few colours has neither the blocks nor the underlines for large stones. */
    board_layout_fit(&game->layout, rules, room, game->cursor,
                     !game->screen.ui->terminal.can_paint || canvas_has_many_colors() ||
                         scene_is_tic_tac_toe(rules));
    view_scene(game->view, &game->scene);
    const struct board_view board = {&game->layout, &game->scene,
                                     game->screen.ui->terminal.can_paint, shows_aim(game, lobby),
                                     game->cursor};
    board_draw(&board);
    draw_game_title(game, lobby, whole);
    if (!game->has_panel)
        return;
    struct area panel = body;
    panel.left = game->layout.frame.width + PANEL_GAP_CELLS;
    panel.width =
        body.width - panel.left < MAX_PANEL_CELLS ? body.width - panel.left : MAX_PANEL_CELLS;
    struct hints hints = screen_hints(screen);
    panel.height =
        (int)number_clamp(footer_top(screen->ui, &hints, whole) - panel.top, 0, body.height);
    panel_draw(game->view, &game->screen.ui->log, &board, panel);
}

static void aim(struct game_screen *game, int right, int up)
{
    const struct rules *rules = &view_shown(game->view)->settings.rules;
    game->cursor = point_at((int)number_clamp(game->cursor.x + right, 0, rules->width - 1),
                            (int)number_clamp(game->cursor.y + up, 0, rules->height - 1));
    buffer_clear(&game->screen.ui->typed);
}

static void step(struct game_screen *game, int moves)
{
    struct buffer command = {0};
    buffer_printf(&command, "/%s %d", moves < 0 ? "back" : "next", abs(moves));
    dispatch_line(game->screen.ui->commands, command.bytes);
    buffer_free(&command);
}

/* How many moves the key steps by, if any. */
static int steps_of(const struct game_screen *game, const struct key *key, bool is_playing)
{
    bool arrows_step = !is_playing && !(game->layout.is_cropped && view_is_live(game->view));
    if (key->kind == PRESS_PAGE_UP || key->kind == PRESS_PAGE_DOWN)
        return key->kind == PRESS_PAGE_UP ? -PAGE_MOVES : PAGE_MOVES;
    if (key->kind == PRESS_HOME || key->kind == PRESS_END)
        return key->kind == PRESS_HOME ? -INT32_MAX : INT32_MAX;
    if (arrows_step && (key->kind == PRESS_LEFT || key->kind == PRESS_RIGHT))
        return key->kind == PRESS_LEFT ? -1 : 1;
    return 0;
}

static void click_board(struct game_screen *game, const struct key *key, bool is_playing)
{
    struct point at;
    if (!board_layout_point(&game->layout, key->y, key->x, &at))
        return;
    bool is_second = point_equal(at, game->cursor);
    game->cursor = at;
    game->is_pointed_at = true;
    aim(game, 0, 0);
    if (is_second && is_playing)
        command_line_enter(game->screen.ui, point_name(game->cursor).text);
}

/* Where nothing is aimed, an arrow moves the window instead, by more than its margin. */
static void steer(struct game_screen *game, const struct key *key, bool is_playing)
{
    bool is_wheel = key->kind == PRESS_WHEEL_UP || key->kind == PRESS_WHEEL_DOWN;
    int stride = is_playing && !is_wheel   ? 1
                 : game->layout.is_cropped ? game->layout.rows / 3 + 1
                                           : 0;
    int right = (key->kind == PRESS_RIGHT) - (key->kind == PRESS_LEFT);
    int up = (key->kind == PRESS_UP || key->kind == PRESS_WHEEL_UP) -
             (key->kind == PRESS_DOWN || key->kind == PRESS_WHEEL_DOWN);
    if (right || up)
        aim(game, stride * right, stride * up);
}

/* False for a key that does the same as on any board. */
static bool press_on_study(struct game_screen *game, const struct study *study,
                           const struct key *key)
{
    struct ui *ui = game->screen.ui;
    if (key->kind == PRESS_ESCAPE && study->setting_up)
        command_line_enter(ui, "/done");
    else if (key->kind == PRESS_TAB || (key->kind == PRESS_ESCAPE && game->arrows_aim))
        game->arrows_aim = !game->arrows_aim;
    else if ((key->kind == PRESS_UP || key->kind == PRESS_DOWN) && !game->arrows_aim)
        command_line_enter(ui, key->kind == PRESS_UP ? "/up" : "/down");
    else
        return false;
    return true;
}

static void press_on_board(struct game_screen *game, const struct key *key)
{
    struct ui *ui = game->screen.ui;
    const struct view *view = game->view;
    const struct lobby *lobby = view_shown(view);
    const struct study *study = view_study(view);
    if (study && press_on_study(game, study, key))
        return;
    bool is_playing = study
                          ? game->arrows_aim || key->kind == PRESS_CLICK ||
                                (key->kind == PRESS_ENTER && game->is_pointed_at)
                          : view_is_live(view) && lobby->my_seats && lobby->state == LOBBY_PLAYING;
    bool is_taken;
    const char *button = buttons_press(&ui->buttons, key, ui->buttons.offered.is_choice, &is_taken);
    int moves = steps_of(game, key, is_playing);
    if (button)
        command_line_enter(ui, button);
    else if (is_taken)
        return;
    else if (moves != 0)
        step(game, moves);
    else if (key->kind == PRESS_ESCAPE)
        command_line_enter(ui, view->lobby && !view_is_live(view) ? "/live" : "/menu");
    else if (key->kind == PRESS_TAB && view->lobby)
        screen_open_chat(ui);
    else if (key->kind == PRESS_CLICK)
        click_board(game, key, is_playing);
    else if (key->kind == PRESS_ENTER && is_playing)
        command_line_enter(ui, point_name(game->cursor).text);
    else
        steer(game, key, is_playing);
}

static void follow_typing(struct game_screen *game)
{
    const struct rules *rules = &view_shown(game->view)->settings.rules;
    struct point at;
    if (move_parse_point(buffer_text(&game->screen.ui->typed), rules, &at) &&
        rules_contain(rules, at)) {
        game->cursor = at;
        game->is_pointed_at = true;
    }
}

static void press(struct screen *screen, const struct key *key)
{
    struct game_screen *game = (struct game_screen *)screen;
    /* No point or command starts with one of the shortcuts. */
    bool may_be_shortcut = key->kind == PRESS_TEXT && screen->ui->typed.length == 0;
    follow_game(game);
    if (may_be_shortcut && strchr("<>,.", *key->text))
        step(game, strchr("<,", *key->text) ? -1 : 1);
    else if (may_be_shortcut && *key->text == '+')
        command_line_enter(screen->ui, "/analyse");
    else if (may_be_shortcut && *key->text == '@')
        command_line_enter(screen->ui, "/ssh");
    else if (may_be_shortcut && *key->text == ' ')
        press_on_board(game, &(struct key){.kind = PRESS_ENTER});
    else if (command_line_press(screen->ui, key))
        follow_typing(game);
    else
        press_on_board(game, key);
}

static const char *describe_keys(const struct game_screen *game, bool has_choice)
{
    const struct view *view = game->view;
    const struct lobby *lobby = view_shown(view);
    if (view_study(view))
        return game->arrows_aim ? "Arrows, Enter: play  Tab: walk  ?: help"
                                : "Arrows: walk  Tab: aim  ?: help";
    if (lobby_asks_me(lobby))
        return "Type y or n, then Enter";
    if (!view_is_live(view))
        return "Left, Right: step  ?: help";
    if (view->exercise)
        return has_choice ? "Arrows, Enter  ?: help" : "Arrows, Enter: play  ?: help";
    if (has_choice)
        return "Arrows, Enter  Tab: chat  ?: help";
    return lobby->my_seats ? "Arrows, Enter: play  Tab: chat  ?: help"
                           : "Left, Right: step  Tab: chat  ?: help";
}

static struct hints give_hints(const struct screen *screen)
{
    const struct game_screen *game = (const struct game_screen *)screen;
    struct suggestions buttons = status_suggest(game->view);
    bool is_drawn = game->layout.rows > 0;
    return (struct hints){.keys = describe_keys(game, buttons.is_choice),
                          .buttons = buttons,
                          .prompt = COMMAND_PROMPT,
                          .typed = buffer_text(&screen->ui->typed),
                          .shows_log = (game->has_panel || !is_drawn) && !view_study(game->view) &&
                                       !game->view->exercise,
                          .lacks_panel = !game->has_panel};
}

void screen_open_game(struct ui *ui)
{
    static const struct screen_type GAME = {draw, press, give_hints, NULL};
    struct game_screen *game = ui_push(ui, &GAME, sizeof *game);
    game->view = &ui->app->view;
    game->cursor = rules_center(&view_shown(game->view)->settings.rules);
}

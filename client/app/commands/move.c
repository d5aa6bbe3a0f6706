#include "client/app/commands/move.h"

#include <string.h>

#include "client/app/commands/attempt.h"
#include "client/app/commands/opponent.h"
#include "client/app/commands/records.h"
#include "client/present/coaching.h"
#include "client/present/describe.h"
#include "common/base/number.h"
#include "common/base/words.h"
#include "common/text/text.h"

enum { TYPED_POINT_BYTES = 16, MAX_TYPED_COUNT = 99 };

bool move_parse_point(const char *text, const struct rules *rules, struct point *at)
{
    char first[TYPED_POINT_BYTES] = "";
    char second[TYPED_POINT_BYTES] = "";
    char more;
    struct buffer folded = {0};
    text_add_folded(&folded, text);
    int words = sscanf(folded.bytes, "%15[^ ,]%*[ ,]%15[^ ,] %c", first, second, &more);
    buffer_free(&folded);
    int row;
    int column;
    if (words == 1 && rules->width == MIN_SIDE && rules->height == MIN_SIDE &&
        number_parse_int(first, 0, MIN_SIDE * MIN_SIDE - 1, &column)) {
        *at = point_at(column % MIN_SIDE, MIN_SIDE - 1 - column / MIN_SIDE);
        return true;
    }
    if (words == 2 && number_parse_int(first, 1, rules->height, &row) &&
        number_parse_int(second, 1, rules->width, &column)) {
        *at = point_at(column - 1, row - 1);
        return true;
    }
    char joined[2 * TYPED_POINT_BYTES];
    snprintf(joined, sizeof joined, "%s%s", first, second);
    bool is_split = words == 2 && !strpbrk(first, "0123456789");
    return (words == 1 || is_split) && point_parse(joined, at);
}

static bool check_turn(const struct view *view, struct problem *problem)
{
    const struct lobby *lobby = view_lobby(view);
    if (!lobby)
        return refuse(problem, ERROR_ILLEGAL,
                      "this is a record; /play plays on from here, and /analyse tries moves");
    if (!lobby->my_seats)
        return refuse(problem, ERROR_ILLEGAL, "you are only watching");
    if (lobby->state != LOBBY_PLAYING)
        return refuse(problem, ERROR_ILLEGAL,
                      lobby->state == LOBBY_OVER ? "the game is over" : "the game has not begun");
    if (!lobby_is_my_turn(lobby))
        return refuse(problem, ERROR_ILLEGAL, "it is not your turn");
    if (!view_is_live(view))
        return refuse(problem, ERROR_ILLEGAL,
                      "this is an earlier position; /live goes back to the game");
    return true;
}

/* It must be the user's turn. */
static bool answer(struct app *app, const char *verb, const char *text, struct problem *problem)
{
    return pending_answer(&app->pending, view_lobby(&app->view), verb, text, problem);
}

static bool toggle_offer(struct app *app, struct point at, struct problem *problem)
{
    const struct lobby *lobby = view_lobby(&app->view);
    const struct points *offers = &app->pending.offers;
    if (board_get(&lobby->board, at) != NO_STONE)
        return refuse(problem, ERROR_OCCUPIED, "%s is not an empty point", describe_point(at).text);
    pending_toggle_offer(&app->pending, at);
    if (offers->count < lobby->due.count) {
        frontend_note(&app->frontend, NOTE_ANSWER, "%d of %d marked.", offers->count,
                      lobby->due.count);
        return true;
    }
    struct buffer list = {0};
    points_write(&list, offers->items, offers->count);
    /* The last mark comes off again, so that after a refusal the others need not be redone. */
    pending_toggle_offer(&app->pending, at);
    bool is_sent = answer(app, "OFFER", buffer_text(&list), problem);
    buffer_free(&list);
    return is_sent;
}

static bool play_foul(struct command *command, struct problem *problem)
{
    const struct point *at = command->state;
    return check_turn(&command->app->view, problem) &&
           answer(command->app, "MOVE", point_name(*at).text, problem);
}

/* Scripts know the question's line, so in plain mode the reason has a line of its own. */
static bool warn_of_foul(struct command *command, struct point at)
{
    struct view *view = &command->app->view;
    const struct lobby *lobby = view_lobby(view);
    struct buffer reason = {0};
    view->pointed_out = coaching_explain_foul(&reason, &lobby->board, at);
    if (reason.length > 0)
        buffer_add(&reason, view->frontend->type->shows_board ? " " : "\n");
    *(struct point *)command_keep(command, sizeof at, NULL) = at;
    command->cause.turn = lobby->due.number;
    command_confirm(command, play_foul, "%s%s is forbidden to Black, and loses. Play it anyway?",
                    buffer_text(&reason), describe_point(at).text);
    buffer_free(&reason);
    return true;
}

static bool play_point(struct command *command, struct point at, struct problem *problem)
{
    struct app *app = command->app;
    if (pending_repeats_forced(&app->pending, at))
        return true;
    if (!check_turn(&app->view, problem))
        return false;
    const struct due *due = &view_lobby(&app->view)->due;
    if (due->kind == ACTION_OFFER)
        return toggle_offer(app, at, problem);
    if (due->kind == ACTION_PICK)
        return answer(app, "CHOOSE", point_name(at).text, problem);
    if (!points_contain(&due->fouls, at))
        return answer(app, "MOVE", point_name(at).text, problem);
    return warn_of_foul(command, at);
}

static bool offer_all(struct app *app, const char *line, struct problem *problem)
{
    struct buffer list = {0};
    while (*line) {
        int length = (int)strcspn(line, ", ");
        buffer_printf(&list, "%s%.*s", list.length > 0 ? "," : "", length, line);
        line += length + (int)strspn(line + length, ", ");
    }
    struct points offers;
    bool is_sent = points_parse(list.bytes, &offers, problem) &&
                   answer(app, "OFFER", buffer_text(&list), problem);
    points_free(&offers);
    buffer_free(&list);
    return is_sent;
}

static bool refuse_typing(const struct lobby *lobby, const char *line, struct problem *problem)
{
    if (!lobby)
        return refuse(problem, ERROR_SYNTAX, "\"%s\" is not a command; /help lists them", line);
    const struct rules *rules = &lobby->settings.rules;
    return refuse(problem, ERROR_SYNTAX, "that is not a move: type a point from A1 to %s, or /help",
                  describe_point(point_at(rules->width - 1, rules->height - 1)).text);
}

bool move_take_typed(struct command *command, const char *line, struct problem *problem)
{
    struct app *app = command->app;
    const struct lobby *lobby = view_lobby(&app->view);
    const struct lobby *shown = view_shown(&app->view);
    bool is_my_turn = lobby && lobby_is_my_turn(lobby);
    enum consent consent = consent_parse(line);
    int number;
    struct point at;
    if ((lobby || app->model.invitation_count > 0) && consent != CONSENT_UNCLEAR) {
        command_set_arguments(command, "");
        return (consent == CONSENT_YES ? opponent_accept : opponent_decline)(command, problem);
    }
    if ((shown && words_find(CHOICE_NAMES, CHOICE_COUNT, line) >= 0) ||
        (is_my_turn && line_has_item(lobby->due.unknown_options, line)) ||
        (is_my_turn && lobby->due.kind == ACTION_COUNT &&
         number_parse_int(line, 0, MAX_TYPED_COUNT, &number)))
        return check_turn(&app->view, problem) && answer(app, "CHOOSE", line, problem);
    if (shown && move_parse_point(line, &shown->settings.rules, &at))
        return (app->view.exercise ? attempt_move : play_point)(command, at, problem);
    if (is_my_turn && lobby->due.kind == ACTION_OFFER)
        return offer_all(app, line, problem);
    if (records_looks_like_one(line))
        return records_open_pasted(command, problem);
    return refuse_typing(shown, line, problem);
}

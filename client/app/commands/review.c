#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

#include "client/app/commands/create.h"
#include "client/app/commands/handlers.h"
#include "client/app/net.h"
#include "client/app/view.h"
#include "client/config/profile.h"
#include "client/model/fields.h"
#include "client/present/describe.h"
#include "common/base/memory.h"

/* A lobby's last move is its live position, unless there is a review to look at. */
static bool go_to(struct app *app, int64_t ply)
{
    int plies = view_shown(app)->ply;
    bool is_live = app->view.lobby && ply >= plies && app->model.review.count == 0;
    app->view.ply = is_live ? LIVE : (int)number_clamp(ply, 0, plies);
    return true;
}

static bool read_moves(struct app *app, const char *arguments, int *moves)
{
    *moves = 1;
    return !*arguments || number_parse_int(arguments, 0, INT32_MAX, moves) ||
           app_refuse(app, "\"%s\" is not a number of moves", arguments);
}

bool review_next(struct app *app, const char *arguments)
{
    int moves;
    return read_moves(app, arguments, &moves) && go_to(app, (int64_t)view_ply(app) + moves);
}

bool review_back(struct app *app, const char *arguments)
{
    int moves;
    return read_moves(app, arguments, &moves) && go_to(app, view_ply(app) - moves);
}

bool review_go(struct app *app, const char *arguments)
{
    int ply;
    return read_moves(app, arguments, &ply) && go_to(app, ply);
}

bool review_live(struct app *app, const char *arguments)
{
    (void)arguments;
    app->view.ply = app->view.lobby ? LIVE : view_shown(app)->ply;
    return true;
}

/* The rules and the first so many moves, as keys; false unless the colours take turns. */
static bool write_position(struct app *app, struct buffer *out, const char *key, int plies)
{
    const struct lobby *lobby = view_shown(app);
    const struct rules *rules = &lobby->settings.rules;
    buffer_printf(out, "rule=%s size=%dx%d k=%d", RULE_NAMES[rules->rule], rules->width,
                  rules->height, rules->k);
    for (int i = 0; i < plies; i++) {
        if (lobby->moves[i].color != i % rules->players + 1)
            return app_refuse(app, "the colours do not take turns in this game");
        if (i == 0)
            buffer_printf(out, " %s=", key);
        buffer_printf(out, "%s%s", i > 0 ? "," : "", point_name(lobby->moves[i].at).text);
    }
    return true;
}

bool review_start(struct app *app, const char *arguments)
{
    (void)arguments;
    const struct lobby *lobby = view_shown(app);
    if (lobby->settings.rules.players != MIN_PLAYERS || lobby->ply == 0)
        return app_refuse(app, "a review needs two players and some moves");
    if (app->view.lobby && lobby->my_seats && lobby->state == LOBBY_PLAYING)
        return app_refuse(app, "a review comes after the game; until then there is /hint");
    int plies = lobby->ply;
    struct buffer position = {0};
    bool has_begun = write_position(app, &position, "moves", plies) && net_ensure(app) &&
                     app_ask(app, "REVIEW %s", position.bytes);
    buffer_free(&position);
    if (!has_begun || !view_shown(app))
        return false;
    const struct line *reply = &app->reply.line;
    review_begin(&app->model.review, field_number(reply, "review", INT64_MAX),
                 (int)field_number(reply, "positions", MAX_REVIEWED_POSITIONS));
    return go_to(app, view_ply(app));
}

bool review_cancel(struct app *app, const char *arguments)
{
    (void)arguments;
    if (!review_is_running(&app->model.review))
        return app_refuse(app, "no review is running");
    review_free(&app->model.review);
    app_note(app, NOTE_ANSWER, "The review is stopped.");
    return app_send(app, "CANCEL");
}

bool review_mistake(struct app *app, const char *arguments)
{
    (void)arguments;
    const struct review *review = &app->model.review;
    if (!review->is_complete)
        return app_refuse(app, "that needs a finished /review");
    for (int i = 1; i <= review->count; i++) {
        int ply = (view_ply(app) + i) % review->count;
        if (review->positions[ply].missed || review->lost == ply + 1)
            return go_to(app, ply);
    }
    app_note(app, NOTE_ANSWER, "The review found no mistake.");
    return true;
}

bool review_play_on(struct app *app, const char *arguments)
{
    const struct lobby *lobby = view_shown(app);
    int players = lobby->settings.rules.players;
    int ply = view_ply(app);
    if (app->view.lobby && lobby->settings.rated && lobby->state == LOBBY_PLAYING)
        return app_refuse(app, "not while a rated game is running");
    struct buffer text = {0};
    struct options options = {0};
    /* Seat 1 is the user's, and is to hold the colour whose turn it is. */
    buffer_printf(&text, "%s%s players=%d first=%d ",
                  *arguments && !strchr(arguments, '=') ? "level=" : "", arguments, players,
                  (players - ply % players) % players + 1);
    bool has_begun = write_position(app, &text, "from", ply) &&
                     options_parse_text(&options, MODE_AI, text.bytes, &app->problem) &&
                     net_ensure(app) && create_game(app, &options);
    options_release(&options);
    buffer_free(&text);
    return has_begun;
}

bool review_board(struct app *app, const char *arguments)
{
    if (*arguments) {
        bool is_on = strcasecmp(arguments, "off") != 0;
        profile_set("board", is_on ? "yes" : "no");
        app_note(app, NOTE_ANSWER, "The board is printed %s.",
                 is_on ? "after every move" : "when you ask");
        return true;
    }
    struct scene *scene = memory_alloc(1, sizeof *scene);
    struct buffer text = {0};
    view_scene(app, scene);
    scene_write(&text, scene);
    const struct lobby *lobby = view_shown(app);
    for (int color = 1; color <= lobby->settings.rules.players; color++) {
        buffer_printf(&text, "%s%s is ", color > 1 ? ", " : "", scene->symbols[color]);
        describe_actor(&text, lobby, lobby->seat_of_color[color]);
    }
    struct page page = {0};
    page_add_lines(&page, text.bytes);
    app->frontend.show_page(app->frontend.self, &page);
    buffer_free(&text);
    free(scene);
    return true;
}

bool review_stones(struct app *app, const char *arguments)
{
    (void)arguments;
    const struct lobby *lobby = view_shown(app);
    struct page page = {0};
    for (int color = 1; color <= lobby->settings.rules.players; color++) {
        struct buffer points = {0};
        for (int i = 0; i < view_ply(app); i++)
            if (lobby->moves[i].color == color && !point_is_pass(lobby->moves[i].at))
                buffer_printf(&points, "%s%s", points.length > 0 ? ", " : "",
                              describe_point(lobby->moves[i].at).text);
        page_add(&page, NULL, "%s: %s.", describe_color(color),
                 points.length > 0 ? points.bytes : "no stones");
        buffer_free(&points);
    }
    app->frontend.show_page(app->frontend.self, &page);
    return true;
}

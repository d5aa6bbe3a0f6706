#include "client/app/view.h"

#include <inttypes.h>

#include "client/model/fields.h"

struct lobby *view_lobby(const struct app *app)
{
    return model_lobby(&app->model, app->view.lobby);
}

struct lobby *view_shown(const struct app *app)
{
    return app->view.record ? app->view.record : view_lobby(app);
}

int view_ply(const struct app *app)
{
    int plies = view_shown(app)->ply;
    return view_is_live(app) || app->view.ply > plies ? plies : app->view.ply;
}

void view_scene(const struct app *app, struct scene *scene)
{
    const struct scene_options options = {
        .ply = view_ply(app),
        .is_live = view_is_live(app),
        .is_ascii = app->is_ascii,
        .keeps_symbols = app->options->values[OPTION_SYMBOL] != NULL,
        .review = &app->model.review,
        .offers = &app->play.offers,
    };
    scene_build(scene, view_shown(app), &options);
}

static void drop_review(struct app *app)
{
    if (review_is_running(&app->model.review))
        app_send(app, "CANCEL");
    review_free(&app->model.review);
}

void view_clear(struct app *app)
{
    lobby_delete(app->view.record);
    buffer_free(&app->view.record_text);
    app->view = (struct view){.ply = LIVE, .serial = app->view.serial + 1};
    buffer_free(&app->play.answer);
    points_free(&app->play.offers);
    app->play = (struct play){0};
    buffer_free(&app->invitation);
    review_free(&app->model.review);
}

void view_leave(struct app *app)
{
    struct problem problem = app->problem;
    const struct lobby *lobby = view_lobby(app);
    drop_review(app);
    if (lobby && (lobby->state != LOBBY_PLAYING || !lobby->my_seats)) {
        app_send(app, "LEAVE %" PRId64, lobby->id);
        model_forget_lobby(&app->model, lobby->id);
    }
    view_clear(app);
    app->problem = problem;
}

void view_show_lobby(struct app *app, int64_t id)
{
    struct net *net = &app->net;
    if (app->view.lobby != id)
        view_leave(app);
    app->view.lobby = id;
    app->view.ply = LIVE;
    /* To a follower of the list, GONE may only mean that a lobby is no longer listed. */
    if (net->follows_list)
        app_send(app, "LIST follow=no");
    net->follows_list = false;
}

void view_show_record(struct app *app, struct lobby *record, const char *text)
{
    view_leave(app);
    app->view.record = record;
    app->view.ply = 0;
    buffer_add(&app->view.record_text, text);
}

void view_lose_lobby(struct app *app, struct lobby *lobby)
{
    app_note(app, NOTE_NEWS, "Lobby %" PRId64 " has closed.", lobby->id);
    if (lobby->ply == 0) {
        lobby_delete(lobby);
        view_clear(app);
        return;
    }
    lobby_clear_due(lobby);
    lobby->proposers = 0;
    buffer_clear(&app->play.answer);
    app->view.lobby = 0;
    app->view.record = lobby;
    if (view_is_live(app))
        app->view.ply = lobby->ply;
}

void view_follow(struct app *app, const struct line *event)
{
    if (line_is(event, "HINT") || line_is(event, "TURN") || line_is(event, "END"))
        app->play.hint_turn = 0;
    if (line_is(event, "OFFERED") || line_is(event, "UNDO") || line_is(event, "END"))
        points_free(&app->play.offers);
    if (!app->is_quiet && (line_is(event, "START") || line_is(event, "UNDO"))) {
        drop_review(app);
        app->view.ply = LIVE;
    }
}

static void send_answer(struct app *app)
{
    if (app->net.presence == ONLINE && app_send(app, "%s", app->play.answer.bytes))
        app->play.answer_number = app->net.sent;
}

bool view_answer(struct app *app, int64_t turn, const char *verb, const char *answer)
{
    struct play *play = &app->play;
    if (!view_lobby(app) || app->net.presence == OFFLINE)
        return app_refuse(app, "there is no connection to the game; /menu goes back");
    if (play->answer.length > 0)
        return app_refuse(app, "your last move is still on its way");
    buffer_printf(&play->answer, "%s %" PRId64 " %s turn=%" PRId64, verb, app->view.lobby, answer,
                  turn);
    play->answer_number = 0;
    send_answer(app);
    return true;
}

void view_resume(struct app *app)
{
    const struct lobby *lobby = view_lobby(app);
    struct buffer *answer = &app->play.answer;
    const char *turn = strrchr(buffer_text(answer), '=');
    int64_t number = 0;
    if (lobby && turn && number_parse(turn + 1, 0, INT64_MAX, &number) &&
        number == lobby->due.number && lobby_is_my_turn(lobby))
        send_answer(app);
    else
        buffer_clear(answer);
}

static void play_forced_move(struct app *app, const struct lobby *lobby)
{
    const struct due *due = &lobby->due;
    struct play *play = &app->play;
    if (!lobby_is_my_turn(lobby) || due->kind != ACTION_MOVE || !due->inside.is_set ||
        !point_equal(due->inside.low, due->inside.high) || play->forced_turn == due->number ||
        !view_answer(app, due->number, "MOVE", point_name(due->inside.low).text))
        return;
    play->forced_turn = due->number;
    play->forced_move = due->inside.low;
    play->has_forced_move = true;
}

bool view_list_lobbies(struct app *app)
{
    bool follows = !view_lobby(app);
    app->model.listed_count = 0;
    app->net.follows_list = follows;
    if (!app_ask(app, "LIST%s", follows ? " follow=yes" : ""))
        return false;
    for (int64_t after = 0; app->model.listed_count < MAX_LISTED;) {
        int64_t next = field_number(&app->reply.line, "next", INT64_MAX);
        if (next <= after)
            break;
        after = next;
        if (!app_ask(app, "LIST after=%" PRId64, after))
            return false;
    }
    return true;
}

void view_keep_up(struct app *app)
{
    const struct net *net = &app->net;
    if (net->presence != ONLINE || app->is_done)
        return;
    const struct lobby *lobby = view_lobby(app);
    if (lobby && app->play.answer.length == 0)
        play_forced_move(app, lobby);
    if (!view_shown(app) && net->kind != SERVER_PRIVATE && !net->follows_list)
        view_list_lobbies(app);
}

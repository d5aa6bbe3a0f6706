#include "client/app/reconnect.h"

#include <inttypes.h>
#include <string.h>

#include "client/app/login.h"
#include "client/app/net.h"
#include "client/app/view.h"
#include "client/net/now.h"

enum {
    FIRST_BACKOFF_MS = 100,
    MAX_BACKOFF_MS = 4 * SECOND_MS,
    SCRIPT_PATIENCE_MS = 60 * SECOND_MS, /* a person can quit; a script would wait for ever */
};

static bool is_down(const struct net *net)
{
    return net->link.state == LINK_CLOSED && !link_has_line(&net->link);
}

int reconnect_timeout(const struct net *net, int timeout_ms)
{
    if (net->presence == OFFLINE || !is_down(net))
        return timeout_ms;
    return net->retry_ms ? timeout_until(net->retry_ms, timeout_ms) : 0;
}

static void stay_offline(struct app *app, const char *why)
{
    struct net *net = &app->net;
    problem_describe(&app->problem, ERROR_DENIED, "you are disconnected: %s", why);
    link_free(&net->link);
    net->presence = OFFLINE;
    net->reply_due_ms = 0;
    if (app->frontend.is_scripted)
        app_give_up(app);
    else
        app_complain(app);
}

static void notice_loss(struct app *app)
{
    struct net *net = &app->net;
    if (net->is_dismissed) {
        stay_offline(app, net->link.problem.text);
        return;
    }
    /* A link that fails as soon as it is back must not be retried at full speed. */
    if (now_ms() - net->lost_ms > 2 * MAX_BACKOFF_MS)
        net->backoff_ms = FIRST_BACKOFF_MS;
    net->presence = RECONNECTING;
    net->lost_ms = now_ms();
    app->play.answer_number = 0;
    app->play.hint_turn = 0;
    if (review_is_running(&app->model.review)) {
        review_free(&app->model.review);
        app_note(app, NOTE_ERROR, "The review was cut short; /review starts it again.");
    }
    app_note(app, NOTE_NEWS, "Connection lost: %s. Reconnecting...", net->link.problem.text);
}

static void schedule_retry(struct app *app)
{
    struct net *net = &app->net;
    net->reply_due_ms = 0;
    if (app->frontend.is_scripted && now_ms() - net->lost_ms > SCRIPT_PATIENCE_MS) {
        stay_offline(app, "the server has been gone for a minute; run this again to carry on");
        return;
    }
    net->retry_ms = now_ms() + net->backoff_ms;
    net->backoff_ms = 2 * net->backoff_ms < MAX_BACKOFF_MS ? 2 * net->backoff_ms : MAX_BACKOFF_MS;
}

static void retry(struct app *app)
{
    app->net.retry_ms = 0;
    if (app->net.kind == SERVER_REMOTE)
        net_dial(&app->net);
    else
        net_reach_local(app);
}

/* The snapshots go into a new model, so that the old board stays if they do not all arrive. */
static bool rebuild_model(struct app *app)
{
    struct model old = app->model;
    app->model = (struct model){0};
    const struct lobby *shown = model_lobby(&old, app->view.lobby);
    bool is_back = login_resume(app);
    if (is_back && shown && !view_lobby(app))
        app_ask(app, "WATCH %" PRId64 "%s%s", shown->id, *shown->code ? " code=" : "", shown->code);
    if (!is_back || app->net.link.state != LINK_OPEN) {
        model_clear(&app->model);
        app->model = old;
        return false;
    }
    if (shown && !view_lobby(app))
        view_lose_lobby(app, model_take_lobby(&old, shown->id));
    app->model.review = old.review;
    old.review = (struct review){0};
    model_clear(&old);
    return true;
}

static void come_back(struct app *app)
{
    struct net *net = &app->net;
    if (strcmp(net->greeter_id, net->server_id) != 0) {
        stay_offline(app, "another server has taken that address");
        return;
    }
    app->is_quiet = true;
    bool is_back = rebuild_model(app);
    app->is_quiet = false;
    if (!is_back && net->link.state == LINK_OPEN && app->problem.code == ERROR_DENIED) {
        struct problem refusal = app->problem;
        stay_offline(app, refusal.text);
    } else if (!is_back) {
        link_free(&net->link);
    } else {
        net->presence = ONLINE;
        app_note(app, NOTE_NEWS, "Connected again.");
        view_resume(app);
    }
}

void reconnect_step(struct app *app)
{
    struct net *net = &app->net;
    if (app->is_done)
        return;
    if (net->presence == ONLINE && is_down(net))
        notice_loss(app);
    if (net->presence != RECONNECTING)
        return;
    if (is_down(net) && net->retry_ms == 0)
        schedule_retry(app);
    else if (is_down(net) && now_ms() >= net->retry_ms)
        retry(app);
    if (net->link.state == LINK_OPEN && *net->greeter_id)
        come_back(app);
}

#include "client/app/app.h"

#include <event2/event.h>
#include <signal.h>
#include <unistd.h>

#include "client/config/profile.h"
#include "common/base/memory.h"
#include "common/sys/now.h"
#include "common/sys/signals.h"

/* A person can quit; a script would wait for ever. */
enum { SCRIPT_PATIENCE_MS = MINUTE_MS };

/* Nobody is asked, so a hosted server stays for as long as anyone uses it. */
void app_end_by_signal(struct app *app, int number)
{
    app->ending.is_due = true;
    app->ending.leaves_server_up = true;
    app->ending.signal = number;
}

void app_fail(struct app *app, const struct problem *failure)
{
    app->ending.is_due = true;
    app->ending.has_failed = true;
    app->ending.failure = *failure;
}

static void on_signal(void *context, int number)
{
    app_end_by_signal(context, number);
}

static void on_wake(evutil_socket_t fd, short what, void *context)
{
    (void)fd;
    (void)what;
    (void)context;
}

static void on_event(void *context, const struct message *event)
{
    struct app *app = context;
    events_take(&app->events, event);
}

static void on_reply(void *context, const struct problem *refusal)
{
    struct app *app = context;
    events_take_reply(&app->events, refusal);
}

static void on_change(void *context, enum net_change change, const struct problem *why)
{
    struct app *app = context;
    if (change == NET_GAVE_UP && app->frontend.is_scripted)
        app_fail(app, why);
    else
        events_take_change(&app->events, change, why);
    /* The next server has lobbies of the same numbers. */
    if (change == NET_LEFT) {
        app->seek = (struct seek){.view = &app->view};
        app->best_game = (struct best_game){.view = &app->view};
    }
}

static void on_trust(void *context, const char *answer)
{
    login_trust(context, answer != NULL);
}

static bool ask_trust(void *context, const char *question)
{
    struct app *app = context;
    if (app->frontend.is_scripted || app->ending.is_due)
        return false;
    frontend_ask(&app->frontend, QUESTION_YES_NO, question, on_trust, &app->net.login);
    return true;
}

bool app_init(struct app *app, const struct options *options, struct problem *problem)
{
    static const int ENDING_SIGNALS[] = {SIGINT, SIGTERM, SIGQUIT, SIGHUP};
    struct event_base *base = loop_new_for_any_file();
    if (!base)
        return refuse(problem, ERROR_LIMIT, "cannot start an event loop");
    signal(SIGPIPE, SIG_IGN);
    *app = (struct app){
        .options = options,
        .base = base,
        .signals = signals_watch(base, ENDING_SIGNALS, COUNT_OF(ENDING_SIGNALS), on_signal, app),
        .wake = evtimer_new(base, on_wake, NULL),
        .profile_claim = profile_claim(),
        .frontend.rings = options->values[OPTION_BELL] || profile_is_on("bell"),
        .listing = {.net = &app->net, .model = &app->model},
        .hall = {&app->net, &app->model, .frontend = &app->frontend},
        .view = {&app->model, &app->net, &app->frontend, &app->listing, &app->pending, &app->hall,
                 .is_ascii = options->values[OPTION_ASCII] != NULL,
                 .keeps_symbols = options->values[OPTION_SYMBOL] != NULL, .ply = LIVE},
        .events.view = &app->view,
        .seek.view = &app->view,
        .best_game.view = &app->view,
        .study_engine = {&app->view, .lines = STUDY_LINES},
        .study_keeper = {&app->view, .is_guest = options->guest != NULL},
        .coach = {&app->view, .is_on = profile_is_on("coach")},
    };
    pending_init(&app->pending, base, &app->net, &app->frontend);
    net_init(&app->net, base, (struct net_handler){app, on_event, on_reply, on_change},
             (struct login_handler){app, ask_trust});
    app->net.connector.guest = options->guest;
    const char *name = options->values[OPTION_NAME];
    profile_choose_name(name, app->net.login.wanted);
    /* A second client is someone else at this machine, and must not rename the first. */
    if (name && app->profile_claim >= 0)
        profile_set("name", name);
    return true;
}

void app_free(struct app *app)
{
    net_free(&app->net);
    view_clear(&app->view);
    hall_close(&app->hall);
    study_keeper_finish(&app->study_keeper);
    pending_free(&app->pending);
    event_free(app->wake);
    signals_free(app->signals);
    event_base_free(app->base);
    if (app->profile_claim >= 0)
        close(app->profile_claim);
}

void app_attach(struct app *app, const struct frontend_type *type, void *self, bool is_scripted)
{
    app->frontend.type = type;
    app->frontend.self = self;
    app->frontend.is_scripted = is_scripted;
    app->net.patience_ms = is_scripted ? SCRIPT_PATIENCE_MS : 0;
}

void app_wait(struct app *app)
{
    event_base_loop(app->base, EVLOOP_ONCE);
}

static int64_t earlier(int64_t a_ms, int64_t b_ms)
{
    return a_ms && (!b_ms || a_ms < b_ms) ? a_ms : b_ms;
}

void app_keep_up(struct app *app)
{
    int64_t wake_ms = view_keep_up(&app->view);
    wake_ms = earlier(wake_ms, seek_keep_up(&app->seek));
    wake_ms = earlier(wake_ms, best_game_keep_up(&app->best_game));
    wake_ms = earlier(wake_ms, study_engine_keep_up(&app->study_engine));
    wake_ms = earlier(wake_ms, study_keeper_keep_up(&app->study_keeper));
    coach_keep_up(&app->coach);
    if (wake_ms)
        timer_start(app->wake, timeout_until(wake_ms, WAIT_FOREVER));
}

static void on_left(void *context, struct reply *reply, const struct problem *failure)
{
    (void)reply;
    (void)failure;
    bool *has_left = context;
    *has_left = true;
}

void app_wind_up(struct app *app)
{
    struct local_server server = app->net.connector.local;
    bool stops_server = net_kind(&app->net) == SERVER_HOSTED && !app->ending.leaves_server_up;
    pid_t gateway = app->net.connector.gateway.service.pid;
    bool has_left = false;
    frontend_drop_question(&app->frontend);
    /* A guest whose link has dropped will be back, so even a seat that only waits is kept. */
    if (!app->options->guest || app->ending.signal != SIGHUP)
        view_leave_server(&app->view);
    net_open(&app->net, &(struct destination){.kind = SERVER_NONE},
             (struct completion){on_left, &has_left});
    while (!has_left)
        app_wait(app);
    if (stops_server && server.pid) {
        service_stop(gateway);
        local_server_stop(&server);
    }
}

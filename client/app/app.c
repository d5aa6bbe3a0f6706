#include "client/app/app.h"

#include <signal.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "client/app/events.h"
#include "client/app/login.h"
#include "client/app/net.h"
#include "client/app/reconnect.h"
#include "client/app/view.h"
#include "client/config/profile.h"
#include "client/net/now.h"
#include "common/protocol/protocol.h"

static int hold_signals(void)
{
    sigset_t ending;
    sigemptyset(&ending);
    sigaddset(&ending, SIGINT);
    sigaddset(&ending, SIGTERM);
    sigaddset(&ending, SIGQUIT);
    sigaddset(&ending, SIGHUP);
    sigprocmask(SIG_BLOCK, &ending, NULL);
    signal(SIGPIPE, SIG_IGN);
    return signalfd(-1, &ending, SFD_NONBLOCK | SFD_CLOEXEC);
}

void app_init(struct app *app, const struct options *options)
{
    *app = (struct app){
        .options = options,
        .view.ply = LIVE,
        .is_ascii = options->values[OPTION_ASCII] != NULL,
        .rings = options->values[OPTION_BELL] || profile_is_on("bell"),
        .signal_fd = hold_signals(),
    };
    login_choose_name(app);
}

void app_free(struct app *app)
{
    net_close(app);
    view_clear(app);
    buffer_free(&app->reply.bytes);
    buffer_free(&app->reply.lines);
    close(app->signal_fd);
    if (app->identity.profile_claim >= 0)
        close(app->identity.profile_claim);
}

static void take_signal(struct app *app)
{
    struct signalfd_siginfo info;
    if (read(app->signal_fd, &info, sizeof info) != (ssize_t)sizeof info)
        return;
    app->signal = (int)info.ssi_signo;
    app->is_done = true;
}

/* Stops after an awaited reply, so that its asker acts before the events that follow it. */
static void take_lines(struct app *app)
{
    int64_t awaited = app->reply.awaited;
    struct buffer line = {0};
    while (app->reply.awaited == awaited && link_take_line(&app->net.link, &line))
        events_take(app, &line);
    buffer_free(&line);
}

static void drop_silent_link(struct net *net)
{
    if (net->reply_due_ms == 0 || now_ms() < net->reply_due_ms)
        return;
    link_free(&net->link);
    /* A TLS port says nothing until it is spoken to. */
    bool may_want_tls = !*net->greeter_id && !net->endpoint.uses_tls;
    problem_describe(&net->link.problem, ERROR_NOT_FOUND, "the server does not answer%s",
                     may_want_tls ? " (a TLS port needs --tls)" : "");
    net->reply_due_ms = 0;
}

void app_pump(struct app *app, struct pollfd *extras, int count, int timeout_ms)
{
    struct net *net = &app->net;
    struct link *link = &net->link;
    struct pollfd fds[2 + MAX_EXTRA_FDS] = {{.fd = app->signal_fd, .events = POLLIN},
                                            link_interest(link)};
    for (int i = 0; i < count; i++)
        fds[2 + i] = extras[i];
    timeout_ms = timeout_until(link->deadline_ms, timeout_ms);
    timeout_ms = timeout_until(net->reply_due_ms, timeout_ms);
    poll(fds, 2 + (nfds_t)count, link_has_line(link) ? 0 : timeout_ms);
    for (int i = 0; i < count; i++)
        extras[i].revents = fds[2 + i].revents;
    if (fds[0].revents)
        take_signal(app);
    link_advance(link);
    take_lines(app);
    drop_silent_link(net);
}

void app_wait(struct app *app, struct pollfd *extras, int count, int timeout_ms)
{
    app_pump(app, extras, count, reconnect_timeout(&app->net, timeout_ms));
    reconnect_step(app);
    view_keep_up(app);
}

__attribute__((format(printf, 2, 0))) static bool send_command(struct app *app, const char *format,
                                                               va_list arguments)
{
    struct net *net = &app->net;
    if (net->link.state != LINK_OPEN || !*net->greeter_id)
        return app_refuse(app, "there is no connection to the server%s",
                          net->presence == OFFLINE ? "" : " yet; reconnecting");
    struct buffer command = {0};
    buffer_vprintf(&command, format, arguments);
    bool fits = command.length <= MAX_LINE_BYTES;
    if (fits) {
        link_write_line(&net->link, command.bytes);
        net->sent++;
        if (net->reply_due_ms == 0)
            net->reply_due_ms = now_ms() + REPLY_TIMEOUT_MS;
    }
    explicit_bzero(command.bytes, command.length);
    buffer_free(&command);
    return fits || app_refuse(app, "that is too long to send");
}

bool app_send(struct app *app, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool is_sent = send_command(app, format, arguments);
    va_end(arguments);
    return is_sent;
}

bool app_ask(struct app *app, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool is_sent = send_command(app, format, arguments);
    va_end(arguments);
    if (!is_sent)
        return false;
    struct reply *reply = &app->reply;
    struct link *link = &app->net.link;
    reply->awaited = app->net.sent;
    buffer_clear(&reply->lines);
    while (reply->awaited && !app->is_done && (link->state == LINK_OPEN || link_has_line(link)))
        app_pump(app, NULL, 0, WAIT_FOREVER);
    if (!reply->awaited)
        return reply->is_ok;
    reply->awaited = 0;
    return app_refuse(app, "no reply came: %s", app->is_done ? "interrupted" : link->problem.text);
}

void app_reply_text(const struct app *app, struct buffer *out)
{
    static const char PREFIX[] = "TEXT :";
    for (const char *line = buffer_text(&app->reply.lines); *line;) {
        size_t length = strcspn(line, "\n") + 1;
        if (strncmp(line, PREFIX, strlen(PREFIX)) == 0)
            buffer_add_bytes(out, line + strlen(PREFIX), length - strlen(PREFIX));
        line += length;
    }
}

void app_note(struct app *app, enum note_kind kind, const char *format, ...)
{
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    app->frontend.note(app->frontend.self, kind, text.bytes);
    buffer_free(&text);
}

void app_complain(struct app *app)
{
    const char *text = app->problem.text;
    if (!*text)
        return;
    bool is_ended = strchr(".?!", text[strlen(text) - 1]);
    app_note(app, NOTE_ERROR, "Sorry, %s%s", text, is_ended ? "" : ".");
}

bool app_confirm(struct app *app, const char *format, ...)
{
    struct buffer question = {0};
    struct buffer answer = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&question, format, arguments);
    va_end(arguments);
    bool agrees = app->frontend.ask(app->frontend.self, QUESTION_YES_NO, question.bytes, &answer);
    buffer_free(&question);
    buffer_free(&answer);
    return agrees;
}

void app_give_up(struct app *app)
{
    app->is_done = true;
    app->has_failed = true;
}

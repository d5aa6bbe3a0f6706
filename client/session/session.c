#include "client/session/session.h"

#include <signal.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "client/home/profile.h"
#include "client/link/now.h"
#include "client/session/connection.h"
#include "client/session/events.h"
#include "client/session/reconnect.h"
#include "client/session/sign_in.h"
#include "client/session/view.h"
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

void session_init(struct session *session, const struct options *options)
{
    *session = (struct session){
        .options = options,
        .view.ply = LIVE,
        .is_ascii = options->values[OPTION_ASCII] != NULL,
        .rings = options->values[OPTION_BELL] || profile_is_on("bell"),
        .signal_fd = hold_signals(),
    };
    sign_in_choose_name(session);
}

void session_free(struct session *session)
{
    connection_close(session);
    view_clear(session);
    buffer_free(&session->reply.bytes);
    buffer_free(&session->reply.lines);
    close(session->signal_fd);
    if (session->identity.profile_claim >= 0)
        close(session->identity.profile_claim);
}

static void take_signal(struct session *session)
{
    struct signalfd_siginfo info;
    if (read(session->signal_fd, &info, sizeof info) != (ssize_t)sizeof info)
        return;
    session->signal = (int)info.ssi_signo;
    session->is_done = true;
}

/* Stops after an awaited reply, so that its asker acts before the events that follow it. */
static void take_lines(struct session *session)
{
    int64_t awaited = session->reply.awaited;
    struct buffer line = {0};
    while (session->reply.awaited == awaited && link_take_line(&session->connection.link, &line))
        events_take(session, &line);
    buffer_free(&line);
}

static void drop_silent_link(struct connection *connection)
{
    if (connection->reply_due_ms == 0 || now_ms() < connection->reply_due_ms)
        return;
    link_free(&connection->link);
    /* A TLS port says nothing until it is spoken to. */
    bool may_want_tls = !*connection->greeter_id && !connection->endpoint.uses_tls;
    problem_describe(&connection->link.problem, ERROR_NOT_FOUND, "the server does not answer%s",
                     may_want_tls ? " (a TLS port needs --tls)" : "");
    connection->reply_due_ms = 0;
}

void session_pump(struct session *session, struct pollfd *extras, int count, int timeout_ms)
{
    struct connection *connection = &session->connection;
    struct link *link = &connection->link;
    struct pollfd fds[2 + MAX_EXTRA_FDS] = {{.fd = session->signal_fd, .events = POLLIN},
                                            link_interest(link)};
    for (int i = 0; i < count; i++)
        fds[2 + i] = extras[i];
    timeout_ms = timeout_until(link->deadline_ms, timeout_ms);
    timeout_ms = timeout_until(connection->reply_due_ms, timeout_ms);
    poll(fds, 2 + (nfds_t)count, link_has_line(link) ? 0 : timeout_ms);
    for (int i = 0; i < count; i++)
        extras[i].revents = fds[2 + i].revents;
    if (fds[0].revents)
        take_signal(session);
    link_advance(link);
    take_lines(session);
    drop_silent_link(connection);
}

void session_wait(struct session *session, struct pollfd *extras, int count, int timeout_ms)
{
    session_pump(session, extras, count, reconnect_timeout(&session->connection, timeout_ms));
    reconnect_step(session);
    view_keep_up(session);
}

__attribute__((format(printf, 2, 0))) static bool
send_command(struct session *session, const char *format, va_list arguments)
{
    struct connection *connection = &session->connection;
    if (connection->link.state != LINK_OPEN || !*connection->greeter_id)
        return session_refuse(session, "there is no connection to the server%s",
                              connection->presence == OFFLINE ? "" : " yet; reconnecting");
    struct buffer command = {0};
    buffer_vprintf(&command, format, arguments);
    bool fits = command.length <= MAX_LINE_BYTES;
    if (fits) {
        link_send(&connection->link, command.bytes);
        connection->sent++;
        if (connection->reply_due_ms == 0)
            connection->reply_due_ms = now_ms() + REPLY_TIMEOUT_MS;
    }
    explicit_bzero(command.bytes, command.length);
    buffer_free(&command);
    return fits || session_refuse(session, "that is too long to send");
}

bool session_send(struct session *session, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool is_sent = send_command(session, format, arguments);
    va_end(arguments);
    return is_sent;
}

bool session_ask(struct session *session, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool is_sent = send_command(session, format, arguments);
    va_end(arguments);
    if (!is_sent)
        return false;
    struct reply *reply = &session->reply;
    struct link *link = &session->connection.link;
    reply->awaited = session->connection.sent;
    buffer_clear(&reply->lines);
    while (reply->awaited && !session->is_done && (link->state == LINK_OPEN || link_has_line(link)))
        session_pump(session, NULL, 0, WAIT_FOREVER);
    if (!reply->awaited)
        return reply->is_ok;
    reply->awaited = 0;
    return session_refuse(session, "no reply came: %s",
                          session->is_done ? "interrupted" : link->problem.text);
}

void session_reply_text(const struct session *session, struct buffer *out)
{
    static const char PREFIX[] = "TEXT :";
    for (const char *line = buffer_text(&session->reply.lines); *line;) {
        size_t length = strcspn(line, "\n") + 1;
        if (strncmp(line, PREFIX, strlen(PREFIX)) == 0)
            buffer_add_bytes(out, line + strlen(PREFIX), length - strlen(PREFIX));
        line += length;
    }
}

void session_note(struct session *session, enum note_kind kind, const char *format, ...)
{
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    session->front.note(session->front.self, kind, text.bytes);
    buffer_free(&text);
}

void session_complain(struct session *session)
{
    const char *text = session->problem.text;
    if (!*text)
        return;
    bool is_ended = strchr(".?!", text[strlen(text) - 1]);
    session_note(session, NOTE_ERROR, "Sorry, %s%s", text, is_ended ? "" : ".");
}

bool session_confirm(struct session *session, const char *format, ...)
{
    struct buffer question = {0};
    struct buffer answer = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&question, format, arguments);
    va_end(arguments);
    bool agrees = session->front.ask(session->front.self, QUESTION_YES_NO, question.bytes, &answer);
    buffer_free(&question);
    buffer_free(&answer);
    return agrees;
}

void session_give_up(struct session *session)
{
    session->is_done = true;
    session->has_failed = true;
}

#include "client/session/reconnect.h"

#include <inttypes.h>
#include <string.h>

#include "client/link/now.h"
#include "client/session/connection.h"
#include "client/session/sign_in.h"
#include "client/session/view.h"

enum {
    FIRST_BACKOFF_MS = 100,
    MAX_BACKOFF_MS = 4 * SECOND_MS,
    SCRIPT_PATIENCE_MS = 60 * SECOND_MS, /* a person can quit; a script would wait for ever */
};

static bool is_down(const struct connection *connection)
{
    return connection->link.state == LINK_CLOSED && !link_has_line(&connection->link);
}

int reconnect_timeout(const struct connection *connection, int timeout_ms)
{
    if (connection->presence == OFFLINE || !is_down(connection))
        return timeout_ms;
    return connection->retry_ms ? timeout_until(connection->retry_ms, timeout_ms) : 0;
}

static void stay_offline(struct session *session, const char *why)
{
    struct connection *connection = &session->connection;
    problem_describe(&session->problem, ERROR_DENIED, "you are disconnected: %s", why);
    link_free(&connection->link);
    connection->presence = OFFLINE;
    connection->reply_due_ms = 0;
    if (session->front.is_scripted)
        session_give_up(session);
    else
        session_complain(session);
}

static void notice_loss(struct session *session)
{
    struct connection *connection = &session->connection;
    if (connection->is_dismissed) {
        stay_offline(session, connection->link.problem.text);
        return;
    }
    /* A link that fails as soon as it is back must not be retried at full speed. */
    if (now_ms() - connection->lost_ms > 2 * MAX_BACKOFF_MS)
        connection->backoff_ms = FIRST_BACKOFF_MS;
    connection->presence = RECONNECTING;
    connection->lost_ms = now_ms();
    session->play.answer_number = 0;
    session->play.hint_turn = 0;
    if (review_is_running(&session->model.review)) {
        review_free(&session->model.review);
        session_note(session, NOTE_ERROR, "The review was cut short; /review starts it again.");
    }
    session_note(session, NOTE_NEWS, "Connection lost: %s. Reconnecting...",
                 connection->link.problem.text);
}

static void schedule_retry(struct session *session)
{
    struct connection *connection = &session->connection;
    connection->reply_due_ms = 0;
    if (session->front.is_scripted && now_ms() - connection->lost_ms > SCRIPT_PATIENCE_MS) {
        stay_offline(session, "the server has been gone for a minute; run this again to carry on");
        return;
    }
    connection->retry_ms = now_ms() + connection->backoff_ms;
    connection->backoff_ms =
        2 * connection->backoff_ms < MAX_BACKOFF_MS ? 2 * connection->backoff_ms : MAX_BACKOFF_MS;
}

static void retry(struct session *session)
{
    session->connection.retry_ms = 0;
    if (session->connection.kind == SERVER_REMOTE)
        connection_dial(&session->connection);
    else
        connection_reach_local(session);
}

/* The snapshots go into a new model, so that the old board stays if they do not all arrive. */
static bool rebuild_model(struct session *session)
{
    struct model old = session->model;
    session->model = (struct model){0};
    const struct table *shown = model_table(&old, session->view.lobby);
    bool is_back = sign_in_again(session);
    if (is_back && shown && !view_lobby(session))
        session_ask(session, "WATCH %" PRId64 "%s%s", shown->id, *shown->code ? " code=" : "",
                    shown->code);
    if (!is_back || session->connection.link.state != LINK_OPEN) {
        model_free(&session->model);
        session->model = old;
        return false;
    }
    if (shown && !view_lobby(session))
        view_lose_lobby(session, model_take_table(&old, shown->id));
    session->model.review = old.review;
    old.review = (struct review){0};
    model_free(&old);
    return true;
}

static void come_back(struct session *session)
{
    struct connection *connection = &session->connection;
    if (strcmp(connection->greeter_id, connection->server_id) != 0) {
        stay_offline(session, "another server has taken that address");
        return;
    }
    session->is_quiet = true;
    bool is_back = rebuild_model(session);
    session->is_quiet = false;
    if (!is_back && connection->link.state == LINK_OPEN && session->problem.code == ERROR_DENIED) {
        struct problem refusal = session->problem;
        stay_offline(session, refusal.text);
    } else if (!is_back) {
        link_free(&connection->link);
    } else {
        connection->presence = ONLINE;
        session_note(session, NOTE_NEWS, "Connected again.");
        view_resume(session);
    }
}

void reconnect_step(struct session *session)
{
    struct connection *connection = &session->connection;
    if (session->is_done)
        return;
    if (connection->presence == ONLINE && is_down(connection))
        notice_loss(session);
    if (connection->presence != RECONNECTING)
        return;
    if (is_down(connection) && connection->retry_ms == 0)
        schedule_retry(session);
    else if (is_down(connection) && now_ms() >= connection->retry_ms)
        retry(session);
    if (connection->link.state == LINK_OPEN && *connection->greeter_id)
        come_back(session);
}

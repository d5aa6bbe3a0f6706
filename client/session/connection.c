#include "client/session/connection.h"

#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "client/home/folders.h"
#include "client/link/now.h"
#include "client/session/events.h"
#include "client/session/sign_in.h"
#include "client/session/view.h"
#include "common/protocol/protocol.h"

/* A server that is just exiting with its last client, or another client that is just starting
 * one, can each spoil a try. */
enum { LOCAL_TRIES = 4, PARTING_MS = 2 * SECOND_MS };

void connection_write_address(struct buffer *out, const struct endpoint *endpoint)
{
    struct address address = endpoint->address;
    if (!*address.host)
        snprintf(address.host, sizeof address.host, "localhost");
    buffer_add(out, endpoint->uses_tls ? "tls://" : "");
    if (address.port == (endpoint->uses_tls ? DEFAULT_TLS_PORT : DEFAULT_PORT))
        buffer_add(out, address.host);
    else
        address_write(out, &address);
}

void connection_dial(struct connection *connection)
{
    link_open(&connection->link, &connection->endpoint);
    connection->greeter_id[0] = '\0';
    connection->is_dismissed = false;
    connection->follows_list = false;
    connection->sent = 0;
    connection->answered = 0;
    connection->reply_due_ms = now_ms() + REPLY_TIMEOUT_MS;
}

static bool reach(struct session *session)
{
    struct connection *connection = &session->connection;
    connection_dial(connection);
    while (!*connection->greeter_id && connection->link.state != LINK_CLOSED && !session->is_done)
        session_pump(session, NULL, 0, WAIT_FOREVER);
    if (*connection->greeter_id)
        return true;
    connection->reply_due_ms = 0;
    struct buffer address = {0};
    address_write(&address, &connection->endpoint.address);
    bool was_reached = connection->link.problem.code == ERROR_DENIED;
    problem_describe(&session->problem, ERROR_NOT_FOUND, "cannot connect to %s: %s%s",
                     address.bytes, connection->link.problem.text,
                     was_reached ? "" : ". Check the address, and that the server is running");
    buffer_free(&address);
    return false;
}

static bool reach_local_at(struct session *session, struct address address)
{
    if (host_is_wildcard(address.host))
        address.host[0] = '\0';
    session->connection.endpoint = (struct endpoint){.address = address};
    return reach(session);
}

static bool reach_running_local(struct session *session)
{
    struct address address;
    char id[SERVER_ID_BYTES];
    return local_server_find(&session->connection.local, &address, id) &&
           reach_local_at(session, address) && strcmp(session->connection.greeter_id, id) == 0;
}

bool connection_reach_local(struct session *session)
{
    struct connection *connection = &session->connection;
    struct problem problem = {0};
    for (int tries = 0; tries < LOCAL_TRIES && !session->is_done; tries++) {
        struct address address;
        if (reach_running_local(session))
            return true;
        if (local_server_start(&connection->local, &address, &problem))
            return reach_local_at(session, address);
    }
    link_free(&connection->link);
    session->problem = problem;
    return false;
}

/* Lets the server deal with what has been sent, which a closed socket might not. */
static void part(struct session *session)
{
    struct connection *connection = &session->connection;
    int64_t deadline_ms = now_ms() + PARTING_MS;
    struct problem problem = session->problem;
    while (connection->link.state == LINK_OPEN && connection->answered < connection->sent &&
           now_ms() < deadline_ms)
        session_pump(session, NULL, 0, timeout_until(deadline_ms, WAIT_FOREVER));
    session->problem = problem;
}

void connection_close(struct session *session)
{
    struct connection *connection = &session->connection;
    if (session->view.lobby)
        view_leave(session);
    part(session);
    link_free(&connection->link);
    if (connection->kind == SERVER_HOSTED)
        close(connection->hosting_lock);
    *connection = (struct connection){0};
    token_file_release(&session->identity.token);
    buffer_free(&session->identity.muted);
    session->identity.name[0] = '\0';
    model_free(&session->model);
}

static bool enter(struct session *session)
{
    struct connection *connection = &session->connection;
    bool is_remote = connection->kind == SERVER_REMOTE;
    for (int tries = is_remote ? 1 : LOCAL_TRIES; tries > 0; tries--) {
        if (!(is_remote ? reach(session) : connection_reach_local(session)))
            break;
        memcpy(connection->server_id, connection->greeter_id, sizeof connection->server_id);
        if (sign_in(session)) {
            connection->presence = ONLINE;
            return true;
        }
        if (connection->link.state == LINK_OPEN)
            break;
    }
    connection_close(session);
    return false;
}

bool connection_open_private(struct session *session)
{
    connection_close(session);
    struct connection *connection = &session->connection;
    connection->local.listen = (struct address){.host = "127.0.0.1"};
    if (!folder_make(FOLDER_DATA, "private", connection->local.folder, &session->problem))
        return false;
    connection->kind = SERVER_PRIVATE;
    return enter(session);
}

bool connection_open_hosted(struct session *session, const struct address *listen)
{
    connection_close(session);
    struct connection *connection = &session->connection;
    connection->local = (struct local_server){.listen = *listen, .is_shared = true};
    char name[sizeof "host-65535"];
    snprintf(name, sizeof name, "host-%hu", (unsigned short)listen->port);
    if (!folder_make(FOLDER_DATA, name, connection->local.folder, &session->problem))
        return false;
    connection->kind = SERVER_HOSTED;
    connection->hosting_lock = open(connection->local.folder, O_RDONLY | O_CLOEXEC);
    if (flock(connection->hosting_lock, LOCK_EX | LOCK_NB) != 0) {
        connection_close(session);
        return session_refuse(session,
                              "port %d is in use: you are already hosting. Run fiveline join, or "
                              "give --listen another port",
                              listen->port);
    }
    if (!enter(session))
        return false;
    /* If it must be started again, the others will look for it on the same port. */
    connection->local.listen.port = connection->endpoint.address.port;
    return true;
}

static bool is_same(const struct endpoint *a, const struct endpoint *b)
{
    return strcmp(a->address.host, b->address.host) == 0 && a->address.port == b->address.port &&
           a->uses_tls == b->uses_tls && strcmp(a->fingerprint, b->fingerprint) == 0;
}

bool connection_open_remote(struct session *session, const struct endpoint *endpoint)
{
    struct connection *connection = &session->connection;
    if (connection->presence == ONLINE && is_same(&connection->endpoint, endpoint))
        return true;
    connection_close(session);
    connection->kind = SERVER_REMOTE;
    connection->endpoint = *endpoint;
    if (session->front.shows_board)
        session_note(session, NOTE_PROGRESS, "Connecting to %s...", endpoint->address.host);
    return enter(session);
}

bool connection_ensure(struct session *session)
{
    struct connection *connection = &session->connection;
    if (connection->kind == SERVER_NONE)
        return connection_open_private(session);
    return connection->presence != OFFLINE || connection_reopen(session);
}

bool connection_reopen(struct session *session)
{
    struct connection *connection = &session->connection;
    if (connection->kind == SERVER_NONE)
        return true;
    if (session->view.lobby)
        view_leave(session);
    part(session);
    model_free(&session->model);
    connection->presence = OFFLINE;
    return enter(session);
}

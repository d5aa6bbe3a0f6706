#include "client/app/net.h"

#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "client/app/events.h"
#include "client/app/login.h"
#include "client/app/view.h"
#include "client/config/folders.h"
#include "client/net/now.h"
#include "common/protocol/protocol.h"

/* A server that is just exiting with its last client, or another client that is just starting
 * one, can each spoil a try. */
enum { LOCAL_TRIES = 4, PARTING_MS = 2 * SECOND_MS };

void net_write_address(struct buffer *out, const struct endpoint *endpoint)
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

void net_dial(struct net *net)
{
    link_connect(&net->link, &net->endpoint);
    net->greeter_id[0] = '\0';
    net->is_dismissed = false;
    net->follows_list = false;
    net->sent = 0;
    net->answered = 0;
    net->reply_due_ms = now_ms() + REPLY_TIMEOUT_MS;
}

static bool reach(struct app *app)
{
    struct net *net = &app->net;
    net_dial(net);
    while (!*net->greeter_id && net->link.state != LINK_CLOSED && !app->is_done)
        app_pump(app, NULL, 0, WAIT_FOREVER);
    if (*net->greeter_id)
        return true;
    net->reply_due_ms = 0;
    struct buffer address = {0};
    address_write(&address, &net->endpoint.address);
    bool was_reached = net->link.problem.code == ERROR_DENIED;
    problem_describe(&app->problem, ERROR_NOT_FOUND, "cannot connect to %s: %s%s", address.bytes,
                     net->link.problem.text,
                     was_reached ? "" : ". Check the address, and that the server is running");
    buffer_free(&address);
    return false;
}

static bool reach_local_at(struct app *app, struct address address)
{
    if (host_is_wildcard(address.host))
        address.host[0] = '\0';
    app->net.endpoint = (struct endpoint){.address = address};
    return reach(app);
}

static bool reach_running_local(struct app *app)
{
    struct address address;
    char id[SERVER_ID_BYTES];
    return local_server_find(&app->net.local, &address, id) && reach_local_at(app, address) &&
           strcmp(app->net.greeter_id, id) == 0;
}

bool net_reach_local(struct app *app)
{
    struct net *net = &app->net;
    struct problem problem = {0};
    for (int tries = 0; tries < LOCAL_TRIES && !app->is_done; tries++) {
        struct address address;
        if (reach_running_local(app))
            return true;
        if (local_server_start(&net->local, &address, &problem))
            return reach_local_at(app, address);
    }
    link_free(&net->link);
    app->problem = problem;
    return false;
}

/* Lets the server deal with what has been sent, which a closed socket might not. */
static void part(struct app *app)
{
    struct net *net = &app->net;
    int64_t deadline_ms = now_ms() + PARTING_MS;
    struct problem problem = app->problem;
    while (net->link.state == LINK_OPEN && net->answered < net->sent && now_ms() < deadline_ms)
        app_pump(app, NULL, 0, timeout_until(deadline_ms, WAIT_FOREVER));
    app->problem = problem;
}

void net_close(struct app *app)
{
    struct net *net = &app->net;
    if (app->view.lobby)
        view_leave(app);
    part(app);
    link_free(&net->link);
    if (net->kind == SERVER_HOSTED)
        close(net->hosting_lock);
    *net = (struct net){0};
    token_file_release(&app->identity.token);
    buffer_free(&app->identity.muted);
    app->identity.name[0] = '\0';
    model_clear(&app->model);
}

static bool enter(struct app *app)
{
    struct net *net = &app->net;
    bool is_remote = net->kind == SERVER_REMOTE;
    for (int tries = is_remote ? 1 : LOCAL_TRIES; tries > 0; tries--) {
        if (!(is_remote ? reach(app) : net_reach_local(app)))
            break;
        memcpy(net->server_id, net->greeter_id, sizeof net->server_id);
        if (login_begin(app)) {
            net->presence = ONLINE;
            return true;
        }
        if (net->link.state == LINK_OPEN)
            break;
    }
    net_close(app);
    return false;
}

bool net_open_private(struct app *app)
{
    net_close(app);
    struct net *net = &app->net;
    net->local.listen = (struct address){.host = "127.0.0.1"};
    if (!folder_make(FOLDER_DATA, "private", net->local.folder, &app->problem))
        return false;
    net->kind = SERVER_PRIVATE;
    return enter(app);
}

bool net_open_hosted(struct app *app, const struct address *listen)
{
    net_close(app);
    struct net *net = &app->net;
    net->local = (struct local_server){.listen = *listen, .is_shared = true};
    char name[sizeof "host-65535"];
    snprintf(name, sizeof name, "host-%hu", (unsigned short)listen->port);
    if (!folder_make(FOLDER_DATA, name, net->local.folder, &app->problem))
        return false;
    net->kind = SERVER_HOSTED;
    net->hosting_lock = open(net->local.folder, O_RDONLY | O_CLOEXEC);
    if (flock(net->hosting_lock, LOCK_EX | LOCK_NB) != 0) {
        net_close(app);
        return app_refuse(app,
                          "port %d is in use: you are already hosting. Run fiveline join, or "
                          "give --listen another port",
                          listen->port);
    }
    if (!enter(app))
        return false;
    /* If it must be started again, the others will look for it on the same port. */
    net->local.listen.port = net->endpoint.address.port;
    return true;
}

static bool is_same(const struct endpoint *a, const struct endpoint *b)
{
    return strcmp(a->address.host, b->address.host) == 0 && a->address.port == b->address.port &&
           a->uses_tls == b->uses_tls && strcmp(a->fingerprint, b->fingerprint) == 0;
}

bool net_open_remote(struct app *app, const struct endpoint *endpoint)
{
    struct net *net = &app->net;
    if (net->presence == ONLINE && is_same(&net->endpoint, endpoint))
        return true;
    net_close(app);
    net->kind = SERVER_REMOTE;
    net->endpoint = *endpoint;
    if (app->frontend.shows_board)
        app_note(app, NOTE_PROGRESS, "Connecting to %s...", endpoint->address.host);
    return enter(app);
}

bool net_ensure(struct app *app)
{
    struct net *net = &app->net;
    if (net->kind == SERVER_NONE)
        return net_open_private(app);
    return net->presence != OFFLINE || net_reopen(app);
}

bool net_reopen(struct app *app)
{
    struct net *net = &app->net;
    if (net->kind == SERVER_NONE)
        return true;
    if (app->view.lobby)
        view_leave(app);
    part(app);
    model_clear(&app->model);
    net->presence = OFFLINE;
    return enter(app);
}

#include "client/net/connector.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "client/config/folders.h"
#include "client/config/pin.h"
#include "common/protocol/protocol.h"

struct hosted_name {
    char text[sizeof "host-65535"];
};

static struct hosted_name hosted_name_of(int port)
{
    struct hosted_name name;
    snprintf(name.text, sizeof name.text, "host-%hu", (unsigned short)port);
    return name;
}

bool connector_has_hosted(int port)
{
    return folder_exists(FOLDER_DATA, hosted_name_of(port).text);
}

static bool choose_hosted(struct connector *connector, const struct address *listen,
                          struct problem *problem)
{
    connector->local = (struct local_server){.listen = *listen, .is_shared = true};
    if (!folder_make(FOLDER_DATA, hosted_name_of(listen->port).text, connector->local.folder,
                     problem))
        return false;
    connector->kind = SERVER_HOSTED;
    connector->hosting_lock = open(connector->local.folder, O_RDONLY | O_CLOEXEC);
    return flock(connector->hosting_lock, LOCK_EX | LOCK_NB) == 0 ||
           refuse(problem, ERROR_ILLEGAL,
                  "port %d is in use: you are already hosting. Run fiveline join, or give "
                  "--listen another port",
                  listen->port);
}

static bool choose_for_guest(struct connector *connector, enum server_kind kind,
                             struct problem *problem)
{
    if (kind != SERVER_PRIVATE)
        return kind == SERVER_NONE || guest_refuse(problem, "", "another server");
    connector->kind = SERVER_REMOTE;
    connector->endpoint = (struct endpoint){.address = connector->guest->gateway};
    return true;
}

bool connector_choose(struct connector *connector, const struct destination *destination,
                      struct problem *problem)
{
    if (connector->guest)
        return choose_for_guest(connector, destination->kind, problem);
    if (destination->kind == SERVER_HOSTED)
        return choose_hosted(connector, &destination->endpoint.address, problem);
    connector->kind = destination->kind;
    connector->endpoint = destination->endpoint;
    if (destination->kind != SERVER_PRIVATE)
        return true;
    connector->local.listen = (struct address){.host = "127.0.0.1"};
    return folder_make(FOLDER_DATA, "private", connector->local.folder, problem);
}

void connector_forget(struct connector *connector)
{
    if (connector->kind == SERVER_HOSTED)
        close(connector->hosting_lock);
    local_gateway_let_go(&connector->gateway);
    *connector = (struct connector){.link = connector->link, .guest = connector->guest};
}

static void connect_locally(struct connector *connector, struct address address)
{
    if (host_is_wildcard(address.host))
        address.host[0] = '\0';
    connector->endpoint = (struct endpoint){.address = address};
    link_connect(connector->link, &connector->endpoint);
}

static bool try_running_server(struct connector *connector)
{
    struct address address;
    bool is_found = local_server_find(&connector->local, &address, connector->found_id);
    if (is_found)
        connect_locally(connector, address);
    return is_found;
}

static bool try_new_server(struct connector *connector, struct problem *problem)
{
    struct address address;
    connector->found_id[0] = '\0';
    while (!local_server_start(&connector->local, &address, problem)) {
        if (--connector->tries_left == 0)
            return false;
        if (try_running_server(connector))
            return true;
    }
    connect_locally(connector, address);
    return true;
}

bool connector_start(struct connector *connector, struct problem *problem)
{
    connector->tries_left = LOCAL_TRIES;
    if (connector->kind != SERVER_REMOTE)
        return try_running_server(connector) || try_new_server(connector, problem);
    if (connector->guest)
        link_adopt(connector->link, guest_dial());
    else
        link_connect(connector->link, &connector->endpoint);
    return true;
}

/* The id becomes part of a file's name. */
static bool is_server_id(const char *id)
{
    static const char ALLOWED[] =
        "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-";
    return *id && !id[strspn(id, ALLOWED)] && strlen(id) < SERVER_ID_BYTES;
}

bool connector_take_greeting(struct connector *connector, const struct message *greeting,
                             struct problem *why)
{
    if (greeting && greeting->kind == MESSAGE_ERR && *greeting->text)
        return refuse(why, ERROR_DENIED, "%s", greeting->text);
    if (!greeting || greeting->kind != MESSAGE_WELCOME || !is_server_id(greeting->server.id))
        return refuse(why, ERROR_NOT_FOUND, "it is not a fiveline server");
    const char *id = greeting->server.id;
    if (greeting->server.protocol != PROTOCOL_VERSION)
        return refuse(why, ERROR_NOT_FOUND,
                      "it speaks another version of the protocol; update fiveline");
    if (*connector->found_id && strcmp(id, connector->found_id) != 0)
        return refuse(why, ERROR_NOT_FOUND, "another server has taken that address");
    if (!*connector->server_id)
        pin_keep(&connector->endpoint);
    snprintf(connector->server_id, sizeof connector->server_id, "%s", id);
    /* If it must be started again, the others will look for it on the same port. */
    if (connector->kind == SERVER_HOSTED)
        connector->local.listen.port = connector->endpoint.address.port;
    return true;
}

bool connector_try_again(struct connector *connector, const struct problem *why,
                         struct problem *problem)
{
    link_drop(connector->link);
    if (*connector->found_id)
        return try_new_server(connector, problem);
    if (connector->guest)
        return refuse(problem, ERROR_NOT_FOUND, "the game server cannot be reached: %s", why->text);
    struct buffer address = {0};
    address_write(&address, &connector->endpoint.address);
    bool was_reached = why->code == ERROR_DENIED;
    const char *advice = was_reached ? "" : ". Check the address, and that the server is running";
    if (was_reached && connector->endpoint.is_pin_remembered)
        advice = ". You have pinned its certificate; if its operator confirms a change, give the "
                 "new --fingerprint, or --fingerprint none";
    problem_describe(problem, ERROR_NOT_FOUND, "cannot connect to %s: %s%s", address.bytes,
                     why->text, advice);
    buffer_free(&address);
    return false;
}

#include "server/daemon/daemon.h"

#include <event2/event.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/protocol/protocol.h"
#include "common/sys/file.h"
#include "common/sys/loop.h"
#include "common/sys/now.h"
#include "common/sys/signals.h"
#include "common/text/name.h"
#include "server/ai/remote/remote.h"
#include "server/command/dispatch.h"
#include "server/daemon/allocation.h"
#include "server/daemon/metrics.h"
#include "server/daemon/mistakes.h"
#include "server/net/discovery.h"
#include "server/net/listener.h"
#include "server/net/proxy.h"
#include "server/runtime/log.h"
#include "server/store/directory.h"

enum { TICK_MS = 10 * SECOND_MS };

static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

struct daemon {
    const struct options *options;
    struct config *config;
    struct event_base *base;
    struct signals *signals;
    struct event *tick;
    bool has_waited; /* for a first client, long enough */
    bool stopping;

    struct directory directory;
    struct database *database;
    struct server server;
    struct network network;
    SSL_CTX *tls;
    struct listener *listener;
    struct listener *tls_listener;
    struct proxy *proxy;
    struct discovery *discovery;
    struct remote *remote;
    struct metrics *metrics;
};

static bool load_tls(struct daemon *daemon, const struct config *config, struct problem *problem)
{
    SSL_CTX *tls = tls_load_context(config->tls.certificate, config->tls.key, problem);
    if (!tls)
        return false;
    tls_free_context(daemon->tls);
    daemon->tls = tls;
    return true;
}

static void log_mistakes(const struct config *config)
{
    struct problem problem;
    if (!mistakes_check(config, &problem))
        log_error("%s", problem.text);
}

static void reload(struct daemon *daemon)
{
    struct config fresh;
    struct problem problem;
    if (!daemon_options_load_config(daemon->options, &fresh, &problem)) {
        log_error("nothing was reloaded: %s", problem.text);
        return;
    }
    if (daemon->tls && !load_tls(daemon, &fresh, &problem)) {
        log_error("nothing was reloaded: %s", problem.text);
        config_free(&fresh);
        return;
    }
    struct buffer waiting = {0};
    config_reload(daemon->config, &fresh, &waiting);
    rooms_advance_all(&daemon->server.rooms);
    log_info("reloaded the configuration%s%s",
             waiting.length > 0 ? "; a restart is needed for " : "", buffer_text(&waiting));
    buffer_free(&waiting);
    log_mistakes(daemon->config);
}

static void on_signal(void *context, int number)
{
    struct daemon *daemon = context;
    if (number == SIGHUP)
        reload(daemon);
    else
        daemon->stopping = true;
}

static void on_tick(evutil_socket_t fd, short what, void *argument)
{
    (void)fd;
    (void)what;
    struct daemon *daemon = argument;
    daemon->has_waited = true;
    peer_address_sweep(&daemon->network.peers, now_ms());
    timer_start(daemon->tick, TICK_MS);
}

static bool prepare_process(struct daemon *daemon, struct problem *problem)
{
    /* A closed reader and a file that may not grow are errors to handle, not reasons to die. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    file_raise_limit();
    allocation_set_up();
    if (sodium_init() < 0 || !(daemon->base = event_base_new()))
        return refuse(problem, ERROR_LIMIT, "cannot set up the event loop");

    daemon->signals = signals_watch(daemon->base, SIGNALS, COUNT_OF(SIGNALS), on_signal, daemon);
    daemon->tick = evtimer_new(daemon->base, on_tick, daemon);
    timer_start(daemon->tick, TICK_MS);
    return true;
}

static void accept_clear(void *context, int fd, const struct sockaddr_storage *peer)
{
    struct daemon *daemon = context;
    network_accept(&daemon->network, fd, peer, NULL);
}

static void accept_tls(void *context, int fd, const struct sockaddr_storage *peer)
{
    struct daemon *daemon = context;
    network_accept(&daemon->network, fd, peer, daemon->tls);
}

static void refuse_at_once(void *context, int fd, const char *why)
{
    struct daemon *daemon = context;
    network_refuse_at_once(&daemon->network, fd, why);
}

static struct listener *listen_at(struct daemon *daemon, const char *text, bool uses_tls,
                                  struct problem *problem)
{
    const struct listener_owner owner = {daemon->base, daemon, uses_tls ? accept_tls : accept_clear,
                                         refuse_at_once, uses_tls ? "tls.listen" : "--listen"};
    struct address address;
    if (!address_parse(text, uses_tls ? DEFAULT_TLS_PORT : DEFAULT_PORT, &address, problem))
        return NULL;
    return listener_open(&owner, &address, problem);
}

static bool open_listeners(struct daemon *daemon, struct problem *problem)
{
    const struct config *config = daemon->config;
    daemon->network = (struct network){daemon->base, &config->network,
                                       .handlers = dispatch_handlers(&daemon->server)};
    daemon->listener = listen_at(daemon, config->server.listen, false, problem);
    if (!daemon->listener || !*config->tls.listen)
        return daemon->listener;
    if (!load_tls(daemon, config, problem))
        return false;
    daemon->tls_listener = listen_at(daemon, config->tls.listen, true, problem);
    return daemon->tls_listener;
}

static bool open_data(struct daemon *daemon, struct problem *problem)
{
    if (!directory_claim(&daemon->directory, daemon->config->server.data, problem))
        return false;
    const char *path = daemon->directory.database_path.bytes;
    daemon->database = database_open(path, false);
    if (!schema_prepare(daemon->database, problem) ||
        !server_open(&daemon->server, daemon->base, daemon->config, daemon->database, problem))
        return refuse(problem, ERROR_STORAGE,
                      "cannot use %s: %s; it is untouched, and --data chooses another folder", path,
                      problem->text);
    return true;
}

/* A value on the wire ends at a space, but not at a no-break space, which looks the same. */
static void add_as_one_word(struct buffer *out, const char *text)
{
    for (; *text; text++)
        buffer_add(out, *text == ' ' ? "\u00a0" : (char[]){*text, '\0'});
}

/* Without discovery, friends can still type the address: no reason not to serve. */
static void open_discovery(struct daemon *daemon)
{
    const struct config *config = daemon->config;
    struct problem problem;
    char host[HOST_BYTES] = "";
    gethostname(host, sizeof host - 1);
    host[strcspn(host, ".")] = '\0';
    host[MAX_NAME_CHARACTERS] = '\0';
    struct discovery_options options = {
        .udp_port = config->discovery.port,
        .game_port = listener_address(daemon->listener)->port,
        .server_id = daemon->server.identity.server_id,
        .name = name_check(host, &problem) ? host : "fiveline",
    };
    struct buffer name = {0};
    add_as_one_word(&name, config->discovery.name);
    if (name.length > 0)
        options.name = name.bytes;
    daemon->discovery = discovery_open(daemon->base, &options, &problem);
    buffer_free(&name);
    if (!daemon->discovery)
        log_error("%s", problem.text);
}

static bool open_extras(struct daemon *daemon, struct problem *problem)
{
    const char *metrics_at = daemon->config->metrics.listen;
    const char *proxy_at = daemon->config->server.proxy_socket;
    if (*proxy_at && !(daemon->proxy = proxy_open(&daemon->network, proxy_at, problem)))
        return false;
    if (daemon->config->discovery.enabled)
        open_discovery(daemon);
    if (*daemon->config->ai.redis &&
        !(daemon->remote = remote_open(daemon->base, daemon->server.ai, daemon->config, problem)))
        return false;
    return !*metrics_at ||
           (daemon->metrics = metrics_open(metrics_at, &daemon->server, &daemon->network,
                                           daemon->remote, problem));
}

static void print_address(const char *label, const struct address *address)
{
    struct buffer text = {0};
    address_write(&text, address);
    printf("%s %s\n", label, text.bytes);
    buffer_free(&text);
}

static void say_ready(const struct daemon *daemon)
{
    struct buffer address = {0};
    address_write(&address, listener_address(daemon->listener));
    directory_publish(&daemon->directory, address.bytes, daemon->server.identity.server_id);
    log_info("fivelined " FIVELINE_VERSION " is on %s, with %u open lobbies from %s", address.bytes,
             HASH_COUNT(daemon->server.rooms.by_id), daemon->directory.database_path.bytes);
    buffer_free(&address);

    print_address("listening on", listener_address(daemon->listener));
    if (daemon->tls_listener)
        print_address("listening with TLS on", listener_address(daemon->tls_listener));
    if (daemon->metrics)
        print_address("metrics on", metrics_address(daemon->metrics));
    fflush(stdout);
}

static bool is_deserted(const struct daemon *daemon)
{
    return daemon->config->server.exit_when_empty && daemon->network.connections == 0 &&
           (daemon->has_waited || daemon->server.sessions.last_serial > 0);
}

static void serve(struct daemon *daemon)
{
    for (bool busy = false; !daemon->stopping && !is_deserted(daemon);) {
        event_base_loop(daemon->base, busy ? EVLOOP_ONCE | EVLOOP_NONBLOCK : EVLOOP_ONCE);
        busy = network_end_pass(&daemon->network);
    }
    log_info("stopping");
}

static void close_all(struct daemon *daemon)
{
    listener_close(daemon->listener);
    listener_close(daemon->tls_listener);
    proxy_close(daemon->proxy);
    discovery_close(daemon->discovery);
    metrics_close(daemon->metrics);
    remote_close(daemon->remote);
    if (daemon->server.store) {
        server_wind_down(&daemon->server);
        network_shut_down(&daemon->network, daemon->config->server.exit_when_empty);
        server_close(&daemon->server);
        database_adopt(daemon->database);
    }
    peer_address_sweep(&daemon->network.peers, PEER_ADDRESS_END_OF_TIME_MS);
    tls_free_context(daemon->tls);
    if (daemon->database)
        database_close(daemon->database);
    directory_release(&daemon->directory);
    signals_free(daemon->signals);
    event_free(daemon->tick);
    event_base_free(daemon->base);
}

bool daemon_run(const struct options *options, struct config *config, struct problem *problem)
{
    struct daemon daemon = {options, config, .directory.lock_fd = -1};
    if (!prepare_process(&daemon, problem))
        return false;
    bool started = open_listeners(&daemon, problem) && open_data(&daemon, problem) &&
                   open_extras(&daemon, problem);
    if (started) {
        log_mistakes(config);
        say_ready(&daemon);
        serve(&daemon);
    }
    close_all(&daemon);
    return started;
}

#include "gateway/gateway.h"

#include <errno.h>
#include <event2/event.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utlist.h>

#include "common/base/memory.h"
#include "common/sandbox/sandbox.h"
#include "common/sys/file.h"
#include "common/sys/loop.h"
#include "common/sys/now.h"
#include "common/sys/signals.h"
#include "common/sys/socket.h"
#include "common/sys/unix_socket.h"
#include "gateway/host_key.h"
#include "gateway/refusal.h"
#include "gateway/visit.h"
#include "server/net/listener.h"
#include "server/net/peer_address.h"
#include "server/runtime/log.h"

/* Newcomers are connections whose client does not run yet. One address may have half of its
 * connections so, and make four times as many in a minute. */
enum { MAX_NEWCOMERS = 128, NEWCOMERS_DIVISOR = 2, ARRIVALS_FACTOR = 4 };

enum { TICK_MS = MINUTE_MS, TICKS_PER_SWEEP = 60 };

/* In a visit's process. */
enum { GUEST_FD = 3, PARENT_FD, FIRST_UNUSED_FD };

static const int STOPPING_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

/* Those that this libssh lacks are skipped. Group exchange would read the system's moduli. */
static const char KEY_EXCHANGES[] =
    "mlkem768x25519-sha256,sntrup761x25519-sha512@openssh.com,curve25519-sha256,"
    "curve25519-sha256@libssh.org,ecdh-sha2-nistp256,diffie-hellman-group14-sha256";

/* A visit, as the gateway sees it. */
struct child {
    struct gateway *gateway;
    struct peer_address *peer;
    struct event *news;
    bool is_newcomer;
    struct child *prev;
    struct child *next;
};

struct gateway {
    const struct gateway_options *options;
    struct buffer identities_folder;
    struct buffer fingerprint;
    ssh_bind bind;
    struct event_base *base;
    struct signals *signals;
    struct event *tick;
    int ticks;
    struct listener *listener; /* NULL once it takes no more guests */
    struct refusals refusals;
    int refused; /* since the last tick */
    struct peer_address *peers;
    struct child *children;
};

static struct identity_store identities_of(const struct gateway *gateway)
{
    return (struct identity_store){gateway->identities_folder.bytes, gateway->options->identities};
}

/* NULL, or why not. */
static const char *take_place(const struct gateway *gateway, struct peer_address *peer)
{
    int per_address = gateway->options->per_address;
    int all = 0;
    int newcomers = 0;
    int newcomers_here = 0;
    for (const struct child *child = gateway->children; child; child = child->next) {
        all++;
        newcomers += child->is_newcomer;
        newcomers_here += child->is_newcomer && child->peer == peer;
    }
    if (limit_is_reached(peer->connections, per_address) ||
        limit_is_reached(NEWCOMERS_DIVISOR * (int64_t)newcomers_here, per_address))
        return "there are too many connections from your address";
    if (all >= gateway->options->guests)
        return "the server is full; try again later";
    if (newcomers >= MAX_NEWCOMERS)
        return "many are connecting just now; try again shortly";
    struct rate rate = {ARRIVALS_FACTOR * per_address, MINUTE_MS};
    if (!rate_limit_take(&peer->arrivals, rate, now_ms()))
        return "your address connects too often; try again in a moment";
    return NULL;
}

static void on_news(evutil_socket_t fd, short what, void *context)
{
    (void)what;
    struct child *child = context;
    child->is_newcomer = false;
    if (read(fd, &(char){0}, 1) == 1)
        return;
    DL_DELETE(child->gateway->children, child);
    child->peer->connections--;
    event_free(child->news);
    close(fd);
    free(child);
}

/* It keeps nothing of the other guests', and Ctrl-C reaches it only through the gateway. */
_Noreturn static void become_visit(const struct gateway *gateway, int fd, int parent_fd,
                                   const char *peer)
{
    /* ssh's own keepalives come first; these only end what those cannot. */
    int patience = gateway->options->patience_seconds;
    socket_tune(fd, (struct keepalive){patience, patience, 4 * patience * SECOND_MS});
    for (int i = 0; i < COUNT_OF(STOPPING_SIGNALS); i++)
        signal(STOPPING_SIGNALS[i], SIG_DFL);
    signal(SIGCHLD, SIG_DFL);
    setsid();
    parent_fd = fcntl(parent_fd, F_DUPFD, FIRST_UNUSED_FD);
    if (dup2(fd, GUEST_FD) >= 0 && dup2(parent_fd, PARENT_FD) >= 0) {
        file_close_from(FIRST_UNUSED_FD);
        visit_run(&(struct visit_setup){gateway->options, identities_of(gateway), gateway->bind,
                                        GUEST_FD, peer, PARENT_FD});
    }
    _exit(EXIT_SUCCESS);
}

static bool start_visit(struct gateway *gateway, int fd, struct peer_address *peer)
{
    int ends[2];
    if (!unix_socket_pair(ends))
        return false;
    pid_t pid = fork();
    if (pid == 0)
        become_visit(gateway, fd, ends[1], peer->name);
    close(ends[1]);
    if (pid < 0) {
        close(ends[0]);
        return false;
    }
    close(fd);
    struct child *child = memory_alloc(1, sizeof *child);
    *child = (struct child){gateway, peer,
                            event_new(gateway->base, ends[0], EV_READ | EV_PERSIST, on_news, child),
                            .is_newcomer = true};
    event_add(child->news, NULL);
    DL_APPEND(gateway->children, child);
    peer->connections++;
    return true;
}

static void on_arrival(void *context, int fd, const struct sockaddr_storage *address)
{
    struct gateway *gateway = context;
    struct peer_address *peer = peer_address_of(&gateway->peers, address);
    const char *why_not = take_place(gateway, peer);
    if (!why_not && start_visit(gateway, fd, peer))
        return;
    gateway->refused++;
    refusal_send(&gateway->refusals, fd, why_not ? why_not : "the server is out of processes",
                 true);
}

static void refuse_at_once(void *context, int fd, const char *why)
{
    struct gateway *gateway = context;
    gateway->refused++;
    refusal_send(&gateway->refusals, fd, why, false);
}

static void stop_listening(struct gateway *gateway)
{
    listener_close(gateway->listener);
    gateway->listener = NULL;
}

static void on_signal(void *context, int number)
{
    (void)number;
    struct gateway *gateway = context;
    stop_listening(gateway);
    for (const struct child *child = gateway->children; child; child = child->next)
        shutdown(event_get_fd(child->news), SHUT_WR);
}

/* Like the server, those who are playing outlive a host that has crashed or gone elsewhere. */
static void on_host_gone(evutil_socket_t fd, short what, void *gateway)
{
    (void)fd;
    (void)what;
    stop_listening(gateway);
}

static void on_tick(evutil_socket_t fd, short what, void *context)
{
    (void)fd;
    (void)what;
    struct gateway *gateway = context;
    if (gateway->refused > 0)
        log_info("refused %d connections in the last minute", gateway->refused);
    gateway->refused = 0;
    peer_address_sweep(&gateway->peers, now_ms());
    if (gateway->ticks++ % TICKS_PER_SWEEP == 0)
        identities_sweep(identities_of(gateway));
    timer_start(gateway->tick, TICK_MS);
}

static bool open_data(struct gateway *gateway, struct problem *problem)
{
    const char *given = gateway->options->data;
    char data[PATH_MAX] = "";
    bool is_made = file_make_folders(given) && realpath(given, data);
    buffer_printf(&gateway->identities_folder, "%s/guests", data);
    if (!is_made || !file_make_folders(gateway->identities_folder.bytes))
        return refuse(problem, ERROR_STORAGE, "cannot use %s: %s", given, strerror(errno));
    ssh_key key = host_key_load(data, problem);
    if (!key)
        return false;
    key_write_fingerprint(&gateway->fingerprint, key);
    ssh_bind bind = gateway->bind = ssh_bind_new();
    return (bind && ssh_bind_options_set(bind, SSH_BIND_OPTIONS_IMPORT_KEY, key) == SSH_OK &&
            ssh_bind_options_set(bind, SSH_BIND_OPTIONS_PROCESS_CONFIG, &(bool){false}) == SSH_OK &&
            ssh_bind_options_set(bind, SSH_BIND_OPTIONS_KEY_EXCHANGE, KEY_EXCHANGES) == SSH_OK &&
            ssh_bind_options_set(bind, SSH_BIND_OPTIONS_BANNER, "fiveline") == SSH_OK) ||
           refuse(problem, ERROR_STORAGE, "libssh cannot be set up: %s",
                  bind ? ssh_get_error(bind) : strerror(errno));
}

static void say_ready(const struct gateway *gateway)
{
    struct buffer address = {0};
    address_write(&address, listener_address(gateway->listener));
    log_info("fiveline-ssh " FIVELINE_VERSION " is on %s, with the host key %s", address.bytes,
             buffer_text(&gateway->fingerprint));
    struct buffer gaps = {0};
    sandbox_describe_gaps(&gaps);
    if (gaps.length > 0)
        log_error("the second layer around guests is unavailable: %s", gaps.bytes);
    if (geteuid() == 0)
        log_error("running as root, which the gateway has no need of");
    printf("listening on %s\nhost key %s\n", address.bytes, buffer_text(&gateway->fingerprint));
    fflush(stdout);
    buffer_free(&gaps);
    buffer_free(&address);
}

static bool serve(struct gateway *gateway, struct problem *problem)
{
    const struct listener_owner owner = {gateway->base, gateway, on_arrival, refuse_at_once,
                                         "--listen"};
    gateway->listener = listener_open(&owner, &gateway->options->listen, problem);
    if (!gateway->listener)
        return false;
    if (gateway->options->is_hosted)
        event_base_once(gateway->base, STDOUT_FILENO, EV_READ, on_host_gone, gateway, NULL);
    on_tick(-1, EV_TIMEOUT, gateway);
    say_ready(gateway);
    while (gateway->listener || gateway->children)
        event_base_loop(gateway->base, EVLOOP_ONCE);
    log_info("stopping");
    return true;
}

bool gateway_run(const struct gateway_options *options, struct problem *problem)
{
    struct gateway gateway = {options, .base = event_base_new()};
    if (!gateway.base || sodium_init() < 0)
        return refuse(problem, ERROR_LIMIT, "cannot set up the event loop");
    signal(SIGPIPE, SIG_IGN);
    signal(SIGCHLD, SIG_IGN); /* a visit's end is seen on its socket */
    umask(S_IRWXG | S_IRWXO);
    file_raise_limit();
    gateway.refusals.base = gateway.base;
    gateway.tick = evtimer_new(gateway.base, on_tick, &gateway);
    gateway.signals = signals_watch(gateway.base, STOPPING_SIGNALS, COUNT_OF(STOPPING_SIGNALS),
                                    on_signal, &gateway);
    bool has_served = open_data(&gateway, problem) && serve(&gateway, problem);
    peer_address_sweep(&gateway.peers, PEER_ADDRESS_END_OF_TIME_MS);
    signals_free(gateway.signals);
    event_free(gateway.tick);
    event_base_free(gateway.base);
    ssh_bind_free(gateway.bind);
    buffer_free(&gateway.fingerprint);
    buffer_free(&gateway.identities_folder);
    return has_served;
}

#include "server/daemon/metrics.h"

#include <errno.h>
#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>
#include <event2/listener.h>
#include <inttypes.h>

#include "common/base/memory.h"
#include "server/net/listener.h"

enum {
    DEFAULT_METRICS_PORT = 5517,
    MAX_REQUEST_BYTES = 8192,
    TIMEOUT_SECONDS = 10,
    REST_SECONDS = 1
};

struct metrics {
    const struct server *server;
    const struct network *network;
    const struct remote *remote;
    struct evhttp *http;
    struct address address;
};

struct figure {
    const char *name;
    const char *help;
    int64_t value;
};

static void write_heading(struct evbuffer *page, const char *name, const char *help)
{
    evbuffer_add_printf(page, "# HELP fiveline_%s %s\n# TYPE fiveline_%s %s\n", name, help, name,
                        strstr(name, "_total") ? "counter" : "gauge");
}

static void write_figures(struct evbuffer *page, const struct figure *figures, int count)
{
    for (int i = 0; i < count; i++) {
        write_heading(page, figures[i].name, figures[i].help);
        evbuffer_add_printf(page, "fiveline_%s %" PRId64 "\n", figures[i].name, figures[i].value);
    }
}

static void write_page(struct evbuffer *page, const struct server *server,
                       const struct network *network)
{
    const struct figure figures[] = {
        {"connections", "Open connections.", network->connections},
        {"players", "Connections that have a name.", server->sessions.online.count},
        {"lobbies", "Open lobbies.", HASH_COUNT(server->rooms.by_id)},
        {"lobbies_set_aside", "Lobbies that were found damaged at start-up.",
         server->rooms.totals.set_aside},
        {"ai_games", "Games in which an AI may be thinking.", server->rooms.ai_games},
        {"ai_jobs", "Moves, hints and reviews waiting or being thought about.",
         ai_count_jobs(server->ai)},
        {"store_backlog", "Reads and writes waiting for the database.",
         store_backlog(server->store)},
        {"store_healthy", "1 if the last commit succeeded, and no damage has been met.",
         !store_fault(server->store)},
        {"commands_total", "Commands received.", server->commands_total},
        {"moves_total", "Moves and opening decisions stored.", server->rooms.totals.actions},
        {"games_total", "Games finished.", server->rooms.totals.games_ended},
        {"store_failures_total", "Changes to a lobby that could not be stored.",
         server->rooms.totals.failed_commits},
        {"refused_connections_total", "Connections refused at a limit.", network->refused_total},
        {"slow_readers_total", "Connections dropped for not reading.", network->dropped_slow_total},
    };
    write_figures(page, figures, COUNT_OF(figures));
    write_heading(page, "errors_total", "Commands refused, by code.");
    for (int code = 0; code < ERROR_COUNT; code++)
        evbuffer_add_printf(page, "fiveline_errors_total{code=\"%s\"} %" PRId64 "\n",
                            ERROR_NAMES[code], server->sessions.errors_total[code]);
}

static void write_remote(struct evbuffer *page, struct remote_figures remote)
{
    const struct figure figures[] = {
        {"redis_up", "1 while Redis is connected.", remote.is_connected},
        {"workers", "Workers that Redis knows of.", remote.workers},
        {"worker_jobs", "Jobs in Redis or with a worker.", remote.jobs},
        {"worker_answers_total", "Workers' answers that were used.", remote.answers},
        {"worker_dropped_total", "Workers' answers that came late, twice or unreadable.",
         remote.dropped},
    };
    write_figures(page, figures, COUNT_OF(figures));
    write_heading(page, "worker_fallbacks_total",
                  "Jobs for workers that were done here, by cause.");
    for (int cause = 0; cause < FALLBACK_COUNT; cause++)
        evbuffer_add_printf(page, "fiveline_worker_fallbacks_total{cause=\"%s\"} %" PRId64 "\n",
                            FALLBACK_NAMES[cause], remote.fallbacks[cause]);
}

/* libevent would send the body in answer to HEAD too. */
static void reply(struct evhttp_request *request, int status)
{
    if (evhttp_request_get_command(request) == EVHTTP_REQ_HEAD)
        evbuffer_drain(evhttp_request_get_output_buffer(request), SIZE_MAX);
    evhttp_send_reply(request, status, NULL, NULL);
}

static void on_metrics(struct evhttp_request *request, void *argument)
{
    const struct metrics *metrics = argument;
    struct evbuffer *page = evhttp_request_get_output_buffer(request);
    write_page(page, metrics->server, metrics->network);
    if (metrics->remote)
        write_remote(page, remote_figures(metrics->remote));
    reply(request, HTTP_OK);
}

static void on_health(struct evhttp_request *request, void *argument)
{
    const struct metrics *metrics = argument;
    struct evbuffer *page = evhttp_request_get_output_buffer(request);
    enum fault fault = store_fault(metrics->server->store);
    evbuffer_add_printf(page, "%s\n", fault ? "cannot store" : "ok");
    if (fault)
        evbuffer_add_printf(page, "%s\n", FAULT_CAUSES[fault]);
    int64_t set_aside = metrics->server->rooms.totals.set_aside;
    if (set_aside > 0)
        evbuffer_add_printf(page, "damaged lobbies set aside: %" PRId64 "\n", set_aside);
    if (fault == FAULT_DAMAGED || set_aside > 0)
        evbuffer_add_printf(page, RECOVERY_ADVICE "\n");
    reply(request, fault ? HTTP_SERVUNAVAIL : HTTP_OK);
}

static void on_rested(evutil_socket_t fd, short what, void *listener)
{
    (void)fd;
    (void)what;
    evconnlistener_enable(listener);
}

/* Out of descriptors, a pending connection would keep the loop spinning. */
static void on_accept_failed(struct evconnlistener *listener, void *http)
{
    (void)http;
    evconnlistener_disable(listener);
    event_base_once(evconnlistener_get_base(listener), -1, EV_TIMEOUT, on_rested, listener,
                    &(struct timeval){.tv_sec = REST_SECONDS});
}

struct metrics *metrics_open(const char *listen, const struct server *server,
                             const struct network *network, const struct remote *remote,
                             struct problem *problem)
{
    struct address address;
    if (!address_parse(listen, DEFAULT_METRICS_PORT, &address, problem))
        return NULL;
    struct evhttp *http = evhttp_new(server->base);
    struct evhttp_bound_socket *bound =
        evhttp_bind_socket_with_handle(http, address.host, (uint16_t)address.port);
    if (!bound) {
        problem_describe(problem, ERROR_BAD_OPTION, "cannot serve metrics on %s: %s", listen,
                         strerror(errno));
        evhttp_free(http);
        return NULL;
    }
    struct metrics *metrics = memory_alloc(1, sizeof *metrics);
    *metrics = (struct metrics){server, network, remote, http,
                                listener_name_socket(evhttp_bound_socket_get_fd(bound))};
    evconnlistener_set_error_cb(evhttp_bound_socket_get_listener(bound), on_accept_failed);
    evhttp_set_allowed_methods(http, EVHTTP_REQ_GET | EVHTTP_REQ_HEAD);
    evhttp_set_default_content_type(http, "text/plain; version=0.0.4; charset=utf-8");
    evhttp_set_max_headers_size(http, MAX_REQUEST_BYTES);
    evhttp_set_max_body_size(http, MAX_REQUEST_BYTES);
    evhttp_set_timeout(http, TIMEOUT_SECONDS);
    evhttp_set_cb(http, "/metrics", on_metrics, metrics);
    evhttp_set_cb(http, "/healthz", on_health, metrics);
    return metrics;
}

const struct address *metrics_address(const struct metrics *metrics)
{
    return &metrics->address;
}

void metrics_close(struct metrics *metrics)
{
    if (metrics)
        evhttp_free(metrics->http);
    free(metrics);
}

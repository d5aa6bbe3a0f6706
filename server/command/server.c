#include "server/command/server.h"

#include "server/command/eraser.h"
#include "server/director/loading.h"
#include "server/director/news.h"
#include "server/room/listing.h"
#include "server/room/rating_hook.h"
#include "server/room/recovery.h"
#include "server/session/expiry.h"
#include "server/store/unfiled.h"

static void run_password_job(void *context, struct job *job)
{
    (void)context;
    struct password_job *password_job = (struct password_job *)job;
    password_job->run(password_job);
}

void server_cancel_analysis(struct session *session, struct session_analysis *analysis)
{
    if (analysis->job)
        budget_charge(session_budget(session), COST_ANALYSES, -1);
    ai_cancel(analysis->job);
    analysis->job = NULL;
}

static void on_signing_out(void *context, struct session *session)
{
    struct server *server = context;
    server_cancel_analysis(session, &session->hint);
    server_cancel_analysis(session, &session->review);
    server_cancel_analysis(session, &session->analysis);
    /* Only a session that is closing can lose its player while it waits, so it needs no reply. */
    if (session->attempt.job)
        session->waiting = false;
    server_cancel_analysis(session, &session->attempt);
    listing_follow(server->rooms.listing, session, false);
    news_stop_watching(&server->directors, session);
}

static void on_presence_changed(void *context, struct player *player)
{
    (void)context;
    rooms_update_presence(player);
}

static void start_threads(struct server *server, struct database *database)
{
    const struct config *config = server->config;
    struct ai_options ai = {
        .threads = config->ai.threads,
        .table_mb = config->ai.table_mb,
        .move_ms = config->ai.move_ms,
        .programs = config->engines,
        .program_count = config->engine_count,
    };
    server->store = store_start(server->base, database);
    server->passwords =
        job_thread_start(server->base, (struct job_thread_options){.work = run_password_job});
    server->ai = ai_pool_new(server->base, &ai);
}

bool server_open(struct server *server, struct event_base *base, const struct config *config,
                 struct database *database, struct problem *problem)
{
    *server = (struct server){
        .config = config,
        .base = base,
        .budget = budget_of_server(config),
        .sessions = {config, .handlers = {on_signing_out, on_presence_changed, server}},
        .rooms = {config, base, &server->identity, .players = &server->sessions.players,
                  .budget = &server->budget, .meter = &server->meter},
    };
    rooms_init(&server->rooms);
    rooms_add_hook(&server->rooms, rating_hook(&server->sessions.players));
    directors_init(&server->directors, &server->rooms);
    if (!rooms_recover(&server->rooms, database, problem) ||
        !directors_recover(&server->directors, database, problem)) {
        directors_free(&server->directors);
        rooms_free(&server->rooms);
        return false;
    }
    eraser_erase_recovered(&server->rooms, database);
    start_threads(server, database);
    server->eraser = eraser_start(base, server->store);
    server->expiry = expiry_start(base, &server->sessions, server->store);
    history_index_old_games(server->store);
    unfiled_file_all(server->store);
    server->rooms.store = server->store;
    server->rooms.ai = server->ai;
    rooms_advance_all(&server->rooms);
    return true;
}

void server_wind_down(struct server *server)
{
    server->rooms.stopping = true;
    /* Each hands work to the others. */
    while (directors_drain(&server->directors) || store_backlog(server->store) > 0 ||
           job_thread_backlog(server->passwords) > 0) {
        store_drain(server->store);
        job_thread_drain(server->passwords);
    }
}

void server_close(struct server *server)
{
    expiry_stop(server->expiry);
    eraser_stop(server->eraser);
    job_thread_stop(server->passwords);
    store_stop(server->store);
    directors_free(&server->directors);
    rooms_free(&server->rooms);
    id_index_free(&server->sessions.online);
    ai_pool_free(server->ai);
}

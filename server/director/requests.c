#include "server/director/requests.h"

#include <inttypes.h>
#include <utlist.h>

#include "common/base/memory.h"
#include "common/sys/now.h"
#include "server/director/boards.h"
#include "server/director/news.h"
#include "server/runtime/log.h"
#include "server/store/tournaments.h"
#include "server/tournament/journal.h"

/* SQLite's own, with the indexes. */
enum { ROW_BYTES = 64 };

struct director_request {
    union {
        struct director_job deciding;
        struct store_job storing;
    };
    struct director *director; /* these three are not for the other threads */
    struct session *session;
    struct player *player;
    struct director_request *prev;
    struct director_request *next;

    struct tournament_request asked;
    struct tournament copy; /* it owns its entrants only while a round is being paired */
    bool is_granted;
    struct tournament_change change;
    struct problem problem;

    struct buffer header; /* each is empty unless it is to be stored */
    struct buffer line;
    struct buffer summary;
    bool files;
};

void director_requests_add(struct director *director, const struct tournament_request *asked,
                           struct session *session)
{
    struct director_request *request = memory_alloc(1, sizeof *request);
    request->director = director;
    request->asked = *asked;
    request->session = session;
    if (session) {
        request->player = player_retain(session->player);
        session_wait(session);
    }
    DL_APPEND(director->requests, request);
}

static void finish(struct director_request *request)
{
    const struct tournament *tournament = &request->director->tournament;
    struct ok_message keys = {0};
    if (request->header.length > 0)
        keys = (struct ok_message){.tournament = tournament->id, .code = tournament->code};
    if (request->session && request->is_granted)
        session_ok_with(request->session, keys);
    else if (request->session)
        session_refuse(request->session, &request->problem);
    request->director->is_busy = false;
    director_wake(request->director);
    player_release(request->player);
    buffer_free(&request->header);
    buffer_free(&request->line);
    buffer_free(&request->summary);
    free(request);
}

/* What an organiser does to a player is done in public. */
static void announce_ruling(const struct director *director, const struct director_request *request)
{
    const struct tournament_change *change = &request->change;
    struct buffer text = {0};
    buffer_printf(&text, "%s has ", request->player->name);
    if (change->kind == TOURNAMENT_REMOVED)
        buffer_printf(&text, "removed %s", request->asked.who.name);
    else
        buffer_printf(&text, "corrected %s's result in round %d to a %s", request->asked.who.name,
                      change->score.round, RESULT_NAMES[change->score.own]);
    news_say(director, NULL, text.bytes);
    log_info("tournament %" PRId64 ": %s", director->tournament.id, text.bytes);
    buffer_free(&text);
}

static void carry_out(struct director *director, const struct director_request *request)
{
    const struct tournament_change *change = &request->change;
    director->is_stored = true;
    director->is_filed |= request->files;
    if (change->kind == TOURNAMENT_REMOVED)
        boards_forfeit(director, change->entrant);
    if (change->kind == TOURNAMENT_REMOVED || change->kind == TOURNAMENT_CORRECTED)
        announce_ruling(director, request);
    director_apply(director, change);
    if (change->kind == TOURNAMENT_PAIRED) {
        boards_make_way(director);
        boards_open(director);
        news_send(director);
    }
}

static void store(struct store_job *job, struct database *database)
{
    const struct director_request *request = (struct director_request *)job;
    const struct tournament *tournament = &request->copy;
    const struct tournament_change *change = &request->change;
    if (request->header.length > 0) {
        tournaments_open(database, tournament->id, tournament->organiser, tournament->title);
        tournaments_append(database, tournament->id, tournament->organiser, request->header.bytes);
    }
    if (request->line.length > 0)
        tournaments_append(database, tournament->id,
                           change->kind == TOURNAMENT_ENTERED ? change->who.player : NO_PLAYER,
                           request->line.bytes);
    if (request->files)
        tournaments_file(database, tournament->id, buffer_text(&request->summary));
}

static void do_nothing(struct store_job *job, struct database *database)
{
    (void)job;
    (void)database;
}

static void on_seated(struct job *job)
{
    finish((struct director_request *)job);
}

static void on_stored(struct job *job)
{
    struct director_request *request = (struct director_request *)job;
    if (request->storing.fault) {
        request->is_granted = false;
        request->problem = store_failure(&request->storing);
        director_put_off(request->director);
    } else {
        carry_out(request->director, request);
    }
    if (!request->is_granted || request->change.kind != TOURNAMENT_PAIRED) {
        finish(request);
        return;
    }
    /* The store keeps its jobs in order, so this one comes back once the lobbies are open. */
    request->storing = (struct store_job){{.done = on_seated}, .run = do_nothing};
    store_submit(request->director->directors->rooms->store, &request->storing);
}

static void write_rows(const struct director *director, struct director_request *request)
{
    const struct tournament *tournament = &director->tournament;
    if (!director->is_stored)
        tournament_write_header(&request->header, tournament);
    if (request->change.kind != TOURNAMENT_UNCHANGED)
        tournament_write_change(&request->line, &request->change);
    request->files = !director->is_filed && tournament_state(tournament) == LOBBY_OVER;
    if (request->files && tournament->round > 0 && !*tournament->code)
        news_write_summary(&request->summary, tournament);
}

static void start_storing(struct director_request *request)
{
    const struct director *director = request->director;
    if (request->is_granted)
        write_rows(director, request);
    size_t bytes = request->header.length + request->line.length;
    if (bytes == 0 && !request->files) {
        finish(request);
        return;
    }
    if (request->session && request->session->connection)
        budget_charge(session_budget(request->session), COST_DISK_BYTES,
                      ROW_BYTES + (int64_t)bytes);
    request->storing = (struct store_job){{.done = on_stored}, store, .writes = true};
    store_submit(director->directors->rooms->store, &request->storing);
}

static void decide(struct director_job *job)
{
    struct director_request *request = (struct director_request *)job;
    request->is_granted = tournament_decide(&request->copy, &request->asked, now_unix_seconds(),
                                            &request->change, &request->problem);
}

static void on_paired(struct job *job)
{
    struct director_request *request = (struct director_request *)job;
    tournament_free(&request->copy);
    start_storing(request);
}

bool director_requests_start_next(struct director *director)
{
    struct director_request *request = director->requests;
    if (!request || director->is_busy)
        return false;
    DL_DELETE(director->requests, request);
    director->is_busy = true;
    if (request->asked.kind == tournament_start_round) {
        tournament_copy(&request->copy, &director->tournament);
        request->deciding = (struct director_job){{.done = on_paired}, decide};
        job_thread_submit(director->directors->thread, &request->deciding.job);
    } else {
        request->copy = director->tournament;
        decide(&request->deciding);
        start_storing(request);
    }
    return true;
}

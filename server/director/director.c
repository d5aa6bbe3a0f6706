#include "server/director/director.h"

#include <event2/event.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/sys/loop.h"
#include "common/sys/now.h"
#include "common/text/text.h"
#include "server/director/boards.h"
#include "server/director/news.h"
#include "server/director/requests.h"
#include "server/lobby/clock.h"
#include "server/room/room.h"
#include "server/store/erasures.h"

/* One in which nothing happens for this long is ended. */
enum { IDLE_SECONDS = 14 * DAY_SECONDS };

static struct budget *payer_of(const struct director *director)
{
    return director->peer ? &director->peer->budget : director->directors->rooms->budget;
}

static void director_free(struct director *director)
{
    struct directors *directors = director->directors;
    while (director->watchers.count > 0)
        news_stop_watching(directors, director->watchers.entries[0].item);
    id_index_free(&director->watchers);
    director->tournament.entrant_count = 0;
    director_hold_players(director);
    HASH_DEL(directors->by_id, director);
    budget_charge(payer_of(director), COST_TOURNAMENTS, -1);
    event_free(director->timer);
    tournament_free(&director->tournament);
    free(director);
}

static void ask(struct director *director, struct tournament_request request)
{
    director_requests_add(director, &request, NULL);
}

static int64_t idle_at_ms(const struct tournament *tournament, int64_t now)
{
    if (tournament->is_cut_short)
        return NEVER_MS;
    int64_t idle_seconds = now_unix_seconds() - tournament->changed_unix_seconds;
    return now + (IDLE_SECONDS - number_clamp(idle_seconds, 0, IDLE_SECONDS)) * SECOND_MS;
}

static void time_the_pause(struct director *director, int64_t now)
{
    const struct tournament *tournament = &director->tournament;
    if (tournament_state(tournament) != LOBBY_PLAYING || tournament->games_running > 0 ||
        tournament->pause_seconds == PAUSE_MANUAL)
        director->round_at_ms = NEVER_MS;
    else if (director->round_at_ms == NEVER_MS)
        director->round_at_ms = now + (int64_t)tournament->pause_seconds * SECOND_MS;
}

/* Makes the request that is due, or else returns when one will be. */
static int64_t act(struct director *director, int64_t now)
{
    const struct tournament *tournament = &director->tournament;
    if (now < director->retry_at_ms)
        return director->retry_at_ms;
    int unplayable = boards_open(director);
    int64_t idle_at = idle_at_ms(tournament, now);
    if (unplayable != NO_ENTRANT)
        ask(director, (struct tournament_request){tournament_walk_over, .entrant = unplayable});
    else if (tournament_state(tournament) == LOBBY_OVER)
        ask(director, (struct tournament_request){.kind = tournament_do_nothing});
    else if (director->round_at_ms <= now)
        ask(director, (struct tournament_request){.kind = tournament_start_round});
    else if (idle_at <= now)
        ask(director, (struct tournament_request){.kind = tournament_cut_short});
    return idle_at < director->round_at_ms ? idle_at : director->round_at_ms;
}

static void advance(evutil_socket_t fd, short what, void *argument)
{
    (void)fd;
    (void)what;
    struct director *director = argument;
    int64_t now = now_ms();
    int64_t next_ms = NEVER_MS;
    bool is_idle = !director->is_busy && !director->requests;
    bool is_finished = is_idle && (director->is_filed || !director->is_stored);
    time_the_pause(director, now);
    if (director->news_at_ms <= (is_finished ? NEVER_MS - 1 : now))
        news_send(director);
    if (is_finished) {
        director_free(director);
        return;
    }
    if (is_idle && !director->directors->rooms->stopping)
        next_ms = act(director, now);
    if (director->requests || director->news_at_ms < next_ms)
        next_ms = director->news_at_ms;
    if (next_ms != NEVER_MS)
        timer_start(director->timer, next_ms - now);
    while (director_requests_start_next(director))
        continue;
}

static struct director *director_new(struct directors *directors,
                                     const struct tournament *tournament, struct peer_address *peer)
{
    struct director *director = memory_alloc(1, sizeof *director);
    director->directors = directors;
    director->tournament = *tournament;
    director->peer = peer;
    director->timer = evtimer_new(directors->rooms->base, advance, director);
    director->round_at_ms = NEVER_MS;
    director->news_at_ms = NEVER_MS;
    budget_charge(payer_of(director), COST_TOURNAMENTS, 1);
    HASH_ADD(hh, directors->by_id, tournament.id, sizeof tournament->id, director);
    return director;
}

void director_submit(struct director *director, const struct tournament_request *request,
                     struct session *session)
{
    director_requests_add(director, request, session);
    director_wake(director);
}

void director_open(struct directors *directors, const struct tournament *tournament,
                   struct session *session)
{
    struct tournament numbered = *tournament;
    numbered.id = ++directors->last_id;
    director_submit(director_new(directors, &numbered, connection_peer(session->connection)),
                    &(struct tournament_request){.kind = tournament_do_nothing}, session);
}

struct director *director_restore(struct directors *directors, const struct tournament *tournament,
                                  bool is_filed)
{
    struct director *director = director_new(directors, tournament, NULL);
    director->is_stored = true;
    director->is_filed = is_filed;
    director_hold_players(director);
    director_wake(director);
    return director;
}

void directors_erase_name(const struct directors *directors, int64_t player, const char *name)
{
    for (struct director *director = directors->by_id; director; director = director->hh.next) {
        struct tournament *tournament = &director->tournament;
        int entrant = tournament_find_player(tournament, player);
        if (entrant != NO_ENTRANT)
            text_copy(tournament->entrants[entrant].who.name, NAME_BYTES, ANONYMOUS);
        if (tournament->organiser != player)
            continue;
        text_copy(tournament->organiser_name, NAME_BYTES, ANONYMOUS);
        if (strcasestr(tournament->title, name))
            text_copy(tournament->title, TITLE_BYTES, DEFAULT_TITLE);
    }
}

bool directors_drain(struct directors *directors)
{
    bool had_work = job_thread_backlog(directors->thread) > 0;
    job_thread_drain(directors->thread);
    for (struct director *director = directors->by_id; director; director = director->hh.next)
        had_work |= director_requests_start_next(director);
    return had_work;
}

static void run_job(void *context, struct job *job)
{
    (void)context;
    struct director_job *director_job = (struct director_job *)job;
    director_job->run(director_job);
}

void directors_init(struct directors *directors, struct rooms *rooms)
{
    *directors = (struct directors){
        rooms,
        .thread = job_thread_start(rooms->base, (struct job_thread_options){.work = run_job})};
    rooms_add_hook(rooms, boards_hook(directors));
}

void directors_free(struct directors *directors)
{
    job_thread_stop(directors->thread);
    for (struct director *director = directors->by_id, *next; director; director = next) {
        next = director->hh.next;
        director_free(director);
    }
    id_index_free(&directors->watched);
}

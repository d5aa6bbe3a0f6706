#include "server/room/commit.h"

#include <inttypes.h>

#include "common/base/memory.h"
#include "server/lobby/apply.h"
#include "server/lobby/journal.h"
#include "server/lobby/summary.h"
#include "server/runtime/now.h"
#include "server/store/lobbies.h"

static void run(struct store_job *job, struct database *database)
{
    struct commit *commit = (struct commit *)job;
    if (commit->header.length > 0)
        lobbies_open(database, commit->lobby_id, commit->header.bytes);
    if (commit->closes)
        lobbies_close(database, commit->lobby_id, commit->journal_entries);
    else if (commit->starts_afresh)
        lobbies_start_afresh(database, commit->lobby_id, commit->events.bytes,
                             commit->journal_entries);
    else
        lobbies_append(database, commit->lobby_id, buffer_text(&commit->events));
    if (commit->started_game_id != 0)
        lobbies_note_game(database, commit->started_game_id);
    if (commit->finished.id != 0)
        history_add(database, &commit->finished);
    if (commit->is_rated)
        ratings_apply(database, commit->rule, commit->ratings, commit->finished.ended_unix_seconds);
}

static void finish(struct job *job)
{
    struct commit *commit = (struct commit *)job;
    commit->done(commit);
    buffer_free(&commit->header);
    buffer_free(&commit->events);
    buffer_free(&commit->finished.summary);
    buffer_free(&commit->finished.record);
    free(commit);
}

static void add_ratings(struct commit *commit, const struct lobby *ended)
{
    const struct outcome *outcome = &ended->game.outcome;
    commit->is_rated = ended->settings.rated && outcome->reason != END_ABORTED;
    commit->rule = ended->settings.rules.rule;
    for (int seat = 1; seat <= 2; seat++)
        commit->ratings[seat - 1] = (struct rating_change){
            .player = ended->lineup[seat].player,
            .score = outcome->winner == NO_SEAT ? 0.5 : outcome->winner == seat,
        };
}

/* The real lobby must not run ahead of the disk, so the game is finished on a copy. */
static void add_finished_game(struct commit *commit, const struct lobby *lobby)
{
    struct lobby ended;
    lobby_copy(&ended, lobby);
    lobby_apply(&ended, &commit->decision, NULL);
    struct finished_game *finished = &commit->finished;
    finished->id = ended.game_id;
    finished->ended_unix_seconds = now_unix_seconds();
    finished->is_private = ended.settings.is_private;
    for (int seat = 1; seat <= lobby_seat_count(&ended); seat++)
        finished->players[seat] = ended.lineup[seat].player;
    summary_write_played(&finished->summary, &ended);
    summary_write_record(&finished->record, &ended);
    add_ratings(commit, &ended);
    lobby_free(&ended);
}

struct commit *commit_start(struct room *room, struct room_request *queued,
                            const struct decision *decision, void (*done)(struct commit *commit))
{
    struct commit *commit = memory_alloc(1, sizeof *commit);
    commit->job = (struct store_job){{.done = finish}, run, .writes = true};
    commit->room = room;
    commit->queued = queued;
    commit->done = done;
    commit->lobby_id = room->lobby.id;
    commit->closes = room->is_closing;
    commit->journal_entries = room->journal_entries;
    commit->decision = *decision;

    if (!room->is_stored)
        journal_write_header(&commit->header, &room->lobby);
    commit->starts_afresh = journal_write_decision(&commit->events, &room->lobby, decision);
    const struct lobby_event *started = decision_find(decision, EVENT_STARTED);
    if (started)
        commit->started_game_id = started->start.game_id;
    if (decision_find(decision, EVENT_ENDED))
        add_finished_game(commit, &room->lobby);
    store_submit(room->server->store, &commit->job);
    return commit;
}

void commit_write_ratings(struct buffer *out, const struct commit *commit)
{
    for (int seat = 1; commit->is_rated && seat <= 2; seat++)
        buffer_printf(out, "RATED %" PRId64 " seat=%d rating=%ld change=%ld\n", commit->lobby_id,
                      seat, commit->ratings[seat - 1].rating, commit->ratings[seat - 1].change);
}

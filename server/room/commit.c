#include "server/room/commit.h"

#include <utlist.h>

#include "common/base/memory.h"
#include "common/sys/now.h"
#include "server/lobby/apply.h"
#include "server/lobby/journal.h"
#include "server/lobby/summary.h"
#include "server/store/lobbies.h"
#include "server/store/unfiled.h"

static void run(struct store_job *job, struct database *database)
{
    struct commit *commit = (struct commit *)job;
    if (commit->header.length > 0)
        lobbies_open(database, commit->lobby_id, commit->header.bytes);
    if (commit->closes)
        lobbies_close(database, commit->lobby_id, commit->journal_entries);
    else if (commit->starts_afresh)
        lobbies_start_afresh(database, commit->lobby_id, commit->changes.bytes,
                             commit->journal_entries);
    else
        lobbies_append(database, commit->lobby_id, buffer_text(&commit->changes),
                       commit->journal_entries);
    if (commit->started_game_id != 0)
        lobbies_note_game(database, commit->started_game_id);
    if (commit->finished.id != 0 && job->met_damage)
        unfiled_add(database, &commit->finished);
    else if (commit->finished.id != 0)
        history_add(database, &commit->finished);
    for (struct game_end_job *each = commit->hook_jobs; each; each = each->next)
        each->run(each, database);
}

static void finish(struct job *job)
{
    struct commit *commit = (struct commit *)job;
    commit->done(commit);
    buffer_free(&commit->header);
    buffer_free(&commit->changes);
    buffer_free(&commit->finished.summary);
    buffer_free(&commit->finished.record);
    struct game_end_job *each, *next;
    LL_FOREACH_SAFE (commit->hook_jobs, each, next)
        free(each);
    free(commit);
}

static void add_hook_jobs(struct commit *commit, const struct lobby *ended)
{
    const struct rooms *rooms = commit->room->rooms;
    for (int i = 0; i < rooms->hook_count; i++) {
        struct game_end_job *job = rooms->hooks[i].make_job(rooms->hooks[i].context, ended);
        if (job)
            LL_APPEND(commit->hook_jobs, job);
    }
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
    add_hook_jobs(commit, &ended);
    lobby_free(&ended);
}

struct commit *commit_start(struct room *room, struct room_request *request,
                            const struct decision *decision, commit_callback *done)
{
    size_t decision_bytes =
        offsetof(struct decision, changes) + (size_t)decision->count * sizeof *decision->changes;
    struct commit *commit = memory_alloc(1, offsetof(struct commit, decision) + decision_bytes);
    commit->job =
        (struct store_job){{.done = finish}, run, .writes = true, .lobby_id = room->lobby.id};
    commit->room = room;
    commit->request = request;
    commit->done = done;
    commit->lobby_id = room->lobby.id;
    commit->closes = room->is_closing;
    commit->journal_entries = room->journal_entries;
    memcpy(&commit->decision, decision, decision_bytes);

    if (!room->is_stored)
        journal_write_header(&commit->header, &room->lobby);
    commit->starts_afresh =
        journal_write_decision(&commit->changes, &room->lobby, decision, room->journal_entries);
    const struct change *started = decision_find(decision, CHANGE_STARTED);
    if (started)
        commit->started_game_id = started->start.game_id;
    if (decision_find(decision, CHANGE_ENDED))
        add_finished_game(commit, &room->lobby);
    store_submit(room->rooms->store, &commit->job);
    return commit;
}

void commit_finish_hooks(const struct commit *commit, struct buffer *news)
{
    for (struct game_end_job *each = commit->hook_jobs; each; each = each->next)
        each->done(each, news);
}

/* A room's decision on its way to the disk, with all that must be stored in the same transaction:
 * the room's header or its closing, a finished game, and what the hooks add to that. */
#pragma once

#include "server/room/game_end.h"
#include "server/room/request_queue.h"
#include "server/store/history.h"

struct commit;

/* The commit is freed when this returns. */
typedef void commit_callback(struct commit *commit);

struct commit {
    struct store_job job;
    struct room *room; /* these three are not for the store's thread */
    struct room_request *request;
    commit_callback *done;

    int64_t lobby_id;
    struct buffer header; /* empty if the room is already stored */
    struct buffer changes;
    int64_t started_game_id; /* or 0 */
    bool starts_afresh;
    bool closes;
    int64_t journal_entries;
    struct finished_game finished; /* with an id of 0 unless a game ends */
    struct game_end_job *hook_jobs;

    struct decision decision; /* last, and allocated only up to its last change */
};

struct commit *commit_start(struct room *room, struct room_request *request,
                            const struct decision *decision, commit_callback *done);

/* Tells the hooks that their jobs are stored, and appends their news. */
void commit_finish_hooks(const struct commit *commit, struct buffer *news);

/* A room's decision on its way to the disk, with all that must be stored in the same transaction:
 * the room's opening or closing, a finished game, and the ratings that it changes. */
#pragma once

#include "server/room/room.h"
#include "server/store/history.h"
#include "server/store/ratings.h"

struct commit {
    struct store_job job;
    struct room *room; /* these three are not for the store's thread */
    struct room_request *queued;
    void (*done)(struct commit *commit);

    int64_t lobby_id;
    struct buffer header; /* empty if the room is already stored */
    struct buffer events;
    int64_t started_game_id; /* or 0 */
    bool starts_afresh;
    bool closes;
    int64_t journal_entries;
    struct finished_game finished; /* with an id of 0 unless a game ends */
    bool is_rated;
    enum rule rule;
    struct rating_change ratings[2];

    struct decision decision;
};

/* The commit is freed when `done` returns. */
struct commit *commit_start(struct room *room, struct room_request *queued,
                            const struct decision *decision, void (*done)(struct commit *commit));

/* Appends RATED lines, if it changed ratings. */
void commit_write_ratings(struct buffer *out, const struct commit *commit);

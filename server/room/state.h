/* The data that the files of this folder share. From outside, read it, and change it only through
 * room.h. */
#pragma once

#include "server/ai/ai.h"
#include "server/lobby/decide.h"
#include "server/session/session.h"
#include "server/store/schema.h"
#include "server/store/store.h"

struct member {
    struct room *room;
    struct player *player;
    bool is_watching; /* connected, and without a seat */
    bool follows_bar;
    int64_t coached_game; /* the last in which the others were told of this one's coach */
    struct member *prev_in_room;
    struct member *next_in_room;
    struct member *prev_of_player;
    struct member *next_of_player;
};

/* charges.c's own. */
struct room_charges {
    struct budget *payer; /* an address's, or the server's */
    int64_t owner;        /* the player whose address that is */
    int64_t header_bytes; /* these two have been stored since start-up, and are still needed */
    int64_t journal_bytes;
    bool has_ai_place;
    bool is_orphan;
    struct room *prev_orphan;
    struct room *next_orphan;
};

struct room {
    struct rooms *rooms;
    UT_hash_handle hh;
    struct room_charges charges;

    struct member *holders; /* those with seats, and an absent creator */
    struct member *watchers;
    int watcher_count;

    struct invitation *invitations;
    int64_t opened_ms; /* or recovered */
    struct {
        struct pool *pool; /* NULL unless a seek could sit here */
        int64_t rank;
    } pairing;

    struct room_request *requests;
    struct commit *commit; /* in flight */
    int64_t journal_entries;
    bool is_stored;
    bool is_dismissed;
    bool is_closing;

    struct event *timer;
    int64_t timer_at_ms; /* these four may be NEVER_MS */
    int64_t retry_at_ms;
    int64_t watchers_news_at_ms;
    int64_t deserted_since_ms;
    int64_t warned_turn; /* that its time is running out */

    struct {
        struct ai_job *move;
        int64_t move_turn; /* that has been given to an AI */
        int64_t paced_turn;
        int64_t start_at_ms;
        struct ai_job *draw;
        int draw_seat; /* that is answering */
        int64_t draw_turn;
        bool is_counted;
    } ai;

    struct {
        int followers;
        struct ai_job *job;
        int64_t turn; /* that the job is about, or was */
        int ply;
        struct bar_message told; /* its turn is 0 if there is nothing to tell */
    } bar;

    struct live_positions *live_positions; /* of a running rated game */

    bool is_listed;
    bool is_listing_stale; /* its LISTED line has changed */

    struct lobby lobby; /* last, and only lobby_bytes long */
};

/* All the rooms of a server. */
struct rooms {
    /* Lent by the server. The last two are NULL during recovery. */
    const struct config *config;
    struct event_base *base;
    struct identity *identity;
    struct players *players;
    struct budget *budget;
    struct meter *meter;
    struct store *store;
    struct ai_pool *ai;

    struct room *by_id;
    struct room *orphans; /* where AIs play on, though everyone has left */
    struct listing *listing;
    struct pool *pools;
    struct live_position *live_positions;
    struct game_end_hook *hooks;
    int hook_count;
    bool stopping; /* then they start nothing of their own */
    int ai_games;  /* those in which an AI may be thinking */

    struct {
        int64_t actions;
        int64_t games_ended;
        int64_t failed_commits;
        int64_t set_aside; /* lobbies that recovery found damaged */
    } totals;
};

/* Whatever state it is in. */
struct room *room_by_id(const struct rooms *rooms, int64_t id);

/* Stored, and not closing. False for NULL. */
static inline bool room_is_open(const struct room *room)
{
    return room && room->is_stored && !room->is_closing;
}

/* Whether the player who owns it is connected. */
bool room_has_creator_present(const struct room *room);

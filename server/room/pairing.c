#include "server/room/pairing.h"

#include <sodium.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "server/room/commit.h"
#include "server/store/glicko.h"

/* A room's rank in its pool has its rating above its id. */
enum { ID_BITS = 48, MOST_RATING = 10000 };

/* Compared as bytes, so it has no padding. */
struct pool_key {
    uint8_t game[crypto_generichash_BYTES_MIN]; /* a digest of the other settings */
    uint8_t first;
    bool has_bot;
    bool takes_bots;
};

struct pool {
    struct pool_key key;
    struct id_index rooms; /* by rank */
    UT_hash_handle hh;
};

static struct pool_key key_of(const struct settings *settings)
{
    struct pool_key key = {.first = (uint8_t)settings->first};
    struct buffer text = {0};
    settings_write_stored(&text, settings);
    points_write(&text, settings->moves.items, settings->moves.count);
    crypto_generichash(key.game, sizeof key.game, (const uint8_t *)text.bytes, text.length, NULL,
                       0);
    buffer_free(&text);
    return key;
}

static struct pool *find_pool(const struct rooms *rooms, const struct pool_key *key)
{
    struct pool *pool;
    HASH_FIND(hh, rooms->pools, key, sizeof *key, pool);
    return pool;
}

static int64_t first_rank_at(int rating)
{
    return number_clamp(rating ? rating : (int)GLICKO_NEWCOMER.rating, 1, MOST_RATING) << ID_BITS;
}

/* Those who sit in a room, or have asked to. */
struct company {
    int count;
    bool has_bot;
};

static void add_occupant(struct company *company, const struct occupant *occupant)
{
    company->count += occupant->kind != SEAT_EMPTY;
    company->has_bot |= occupant->is_bot || occupant->kind == SEAT_AI;
}

static void add_request(struct company *company, const struct room_request *request)
{
    const struct lobby_request *asked = &request->lobby_request;
    if (asked->kind == decide_join || asked->kind == decide_add_ai)
        add_occupant(company, &asked->occupant);
}

static struct company company_of(const struct room *room)
{
    struct company company = {0};
    for (int seat = 1; seat <= lobby_seat_count(&room->lobby); seat++)
        add_occupant(&company, &room->lobby.seats[seat].occupant);
    if (room->commit)
        add_request(&company, room->commit->request);
    for (const struct room_request *request = room->requests; request; request = request->next)
        add_request(&company, request);
    return company;
}

static bool is_open_to_seeks(const struct room *room)
{
    const struct lobby *lobby = &room->lobby;
    int seats = lobby_seat_count(lobby);
    return lobby->state == LOBBY_WAITING && !lobby->settings.is_private && !room->is_closing &&
           room_has_creator_present(room) && !lobby_seats_away(lobby) &&
           lobby_seats_reserved_for(lobby, NO_PLAYER) == seats_up_to(seats) &&
           company_of(room).count < seats;
}

static void leave_pool(struct room *room)
{
    struct pool *pool = room->pairing.pool;
    room->pairing.pool = NULL;
    id_index_remove(&pool->rooms, room->pairing.rank);
    if (pool->rooms.count > 0)
        return;
    HASH_DEL(room->rooms->pools, pool);
    id_index_free(&pool->rooms);
    free(pool);
}

static void enter_pool(struct room *room)
{
    const struct lobby *lobby = &room->lobby;
    const struct player *creator = player_by_id(room->rooms->players, lobby_creator(lobby));
    struct pool_key key = key_of(&lobby->settings);
    key.has_bot = company_of(room).has_bot;
    key.takes_bots = lobby->bots == BOTS_UNSAID ? creator->is_bot : lobby->bots == BOTS_WELCOME;
    struct pool *pool = find_pool(room->rooms, &key);
    if (!pool) {
        pool = memory_alloc(1, sizeof *pool);
        pool->key = key;
        HASH_ADD(hh, room->rooms->pools, key, sizeof key, pool);
    }
    room->pairing.pool = pool;
    room->pairing.rank = first_rank_at(creator->ratings[lobby->settings.rules.rule]) + lobby->id;
    id_index_add(&pool->rooms, room->pairing.rank, room);
}

void pairing_update(struct room *room)
{
    if (room->pairing.pool)
        leave_pool(room);
    if (is_open_to_seeks(room))
        enter_pool(room);
}

/* A seek is repeated from inside a refusal, when the pools may be a step behind. */
static bool would_seat(const struct room *room, const struct seek *seek)
{
    struct decision decision;
    return lobby_creator(&room->lobby) != seek->seating.player && is_open_to_seeks(room) &&
           lobby_decide(&room->lobby, &seek->seating, &(struct moment){0}, &decision,
                        &(struct problem){0});
}

static struct room *first_from(const struct id_index *rooms, int position, const struct seek *seek)
{
    for (; position < rooms->count; position++)
        if (would_seat(rooms->entries[position].item, seek))
            return rooms->entries[position].item;
    return NULL;
}

static struct room *first_rated_from(const struct id_index *rooms, int64_t rank,
                                     const struct seek *seek)
{
    return first_from(rooms, id_index_after(rooms, rank >> ID_BITS << ID_BITS), seek);
}

static struct room *first_rated_below(const struct id_index *rooms, int64_t rank,
                                      const struct seek *seek)
{
    for (int i = id_index_after(rooms, rank) - 1; i >= 0; i--)
        if (would_seat(rooms->entries[i].item, seek))
            return first_rated_from(rooms, rooms->entries[i].id, seek);
    return NULL;
}

/* Less is better. */
static int64_t misfit(const struct room *room, int64_t rank)
{
    if (!room)
        return INT64_MAX;
    return llabs(room->pairing.rank - room->lobby.id - rank) + room->lobby.id;
}

static struct room *better(struct room *one, struct room *other, int64_t rank)
{
    return misfit(one, rank) < misfit(other, rank) ? one : other;
}

static bool suits(const struct pool_key *key, const struct seek *seek)
{
    const struct settings *settings = &seek->settings;
    /* Or a rating could be farmed by waiting with the first move. */
    bool takes_any_first = settings->first == NO_SEAT && !settings->rated;
    bool may_meet_bot = key->has_bot || (key->takes_bots && settings->rules.players > 2);
    return (takes_any_first || key->first == settings->first) &&
           (seek->takes_bots || !may_meet_bot) &&
           (key->takes_bots || !seek->seating.occupant.is_bot);
}

struct room *pairing_find(const struct rooms *rooms, const struct seek *seek)
{
    int64_t rank = first_rank_at(seek->seating.occupant.rating);
    struct pool_key key = key_of(&seek->settings);
    struct room *best = NULL;
    for (int first = NO_SEAT; first <= seek->settings.rules.players; first++) {
        for (int flags = 0; flags < 4; flags++) {
            key.first = (uint8_t)first;
            key.has_bot = flags & 1;
            key.takes_bots = flags & 2;
            const struct pool *pool = suits(&key, seek) ? find_pool(rooms, &key) : NULL;
            if (!pool)
                continue;
            best = better(best, first_rated_from(&pool->rooms, rank, seek), rank);
            best = better(best, first_rated_below(&pool->rooms, rank, seek), rank);
        }
    }
    return best;
}

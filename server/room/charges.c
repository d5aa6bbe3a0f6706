#include "server/room/charges.h"

#include <utlist.h>

/* The store's time for a commit, with its part of a batch's sync, as `ceiling` and `moves` show. */
enum { COMMIT_US = 60, BYTES_PER_US = 50 };

/* SQLite's own, and a finished game's indexes. */
enum { ROW_BYTES = 16, GAME_INDEX_BYTES = 128 };

int64_t charges_room_bytes(const struct settings *settings)
{
    const struct rules *rules = &settings->rules;
    /* Two passes in a row end a game, so there is at most one for each stone. */
    size_t actions =
        (size_t)(rules->width * rules->height) * (RULE_TRAITS[rules->rule].allows_passes ? 2 : 1);
    size_t action_bytes = sizeof(struct past_action) +
                          (settings->clock.base_ms > 0 ? sizeof(struct timed_action) : 0);
    return (int64_t)(sizeof(struct room) - board_spare_bytes(rules) + actions * action_bytes +
                     (size_t)settings->moves.count * sizeof *settings->moves.items);
}

int charges_count_orphans(const struct rooms *rooms, int64_t player)
{
    int count = 0;
    for (const struct room *room = rooms->orphans; room; room = room->charges.next_orphan)
        count += room->charges.owner == player;
    return count;
}

bool charges_run_low(const struct room *room)
{
    return !budget_check(room->charges.payer, COST_TIME_US, 0, NULL) ||
           !budget_is_ample(room->charges.payer, COST_DISK_BYTES);
}

static void set_orphan(struct room *room, bool is_orphan)
{
    if (is_orphan && !room->charges.is_orphan)
        DL_APPEND2(room->rooms->orphans, room, charges.prev_orphan, charges.next_orphan);
    if (!is_orphan && room->charges.is_orphan)
        DL_DELETE2(room->rooms->orphans, room, charges.prev_orphan, charges.next_orphan);
    room->charges.is_orphan = is_orphan;
}

/* A game goes on when its player is back, place or no place. Past the limit it takes none, so that
 * an address cannot come by other people's places that way. */
static void set_ai_place(struct room *room, bool is_wanted)
{
    struct room_charges *charges = &room->charges;
    if (!is_wanted && charges->has_ai_place)
        budget_charge(charges->payer, COST_AI_GAMES, -1);
    charges->has_ai_place =
        is_wanted && (charges->has_ai_place || budget_take(charges->payer, COST_AI_GAMES, 1, NULL));
}

static void hold(const struct room *room, int count)
{
    budget_charge(room->charges.payer, COST_LOBBIES, count);
    budget_charge(room->charges.payer, COST_GAME_BYTES,
                  count * charges_room_bytes(&room->lobby.settings));
}

void charges_open(struct room *room, struct peer_address *peer)
{
    room->charges.payer = peer ? &peer->budget : room->rooms->budget;
    room->charges.owner = lobby_creator(&room->lobby);
    hold(room, 1);
}

void charges_close(struct room *room)
{
    set_orphan(room, false);
    set_ai_place(room, false);
    hold(room, -1);
}

static void follow_owner(struct room *room)
{
    int64_t id = lobby_creator(&room->lobby);
    if (id == NO_PLAYER || (id == room->charges.owner && room->charges.payer->parent))
        return;
    const struct player *owner = player_by_id(room->rooms->players, id);
    if (!owner || !owner->session)
        return;
    charges_close(room);
    charges_open(room, connection_peer(owner->session->connection));
}

void charges_update(struct room *room)
{
    follow_owner(room);
    set_ai_place(room, room->ai.is_counted);
    set_orphan(room, room->ai.is_counted && room->lobby.owner.kind == OWNER_NOBODY);
}

/* NULL for an AI, for the server, and for a player who has gone. */
static struct budget *budget_of_sender(const struct room_request *request)
{
    const struct player *player = request->player;
    return player && player->session ? connection_budget(player->session->connection) : NULL;
}

bool charges_check(const struct room *room, const struct room_request *request,
                   const struct decision *decision, struct problem *problem)
{
    const struct budget *sender = budget_of_sender(request);
    bool is_stored = decision->count > 0 || !room->is_stored;
    if (!sender || !is_stored || decision_find(decision, CHANGE_ENDED) ||
        decision_find(decision, CHANGE_LEFT))
        return true;
    if (room->lobby.state == LOBBY_PLAYING)
        return budget_check_reserve(sender, COST_DISK_BYTES, problem);
    return budget_check(sender, COST_DISK_BYTES, 0, problem);
}

/* What a rematch or a closing makes obsolete is given back, since its pages are used again. */
static void add_disk(const struct commit *commit, struct budget *payer)
{
    struct room_charges *charges = &commit->room->charges;
    const struct finished_game *finished = &commit->finished;
    int64_t entry_bytes = ROW_BYTES + (int64_t)commit->changes.length;
    int64_t header_bytes = (int64_t)commit->header.length;
    int64_t game_bytes = (int64_t)(finished->summary.length + finished->record.length) +
                         (finished->id != 0 ? GAME_INDEX_BYTES : 0);
    int64_t bytes = entry_bytes + header_bytes + game_bytes;
    budget_charge(payer, COST_DISK_BYTES, bytes);
    budget_charge(payer, COST_TIME_US, bytes / BYTES_PER_US);

    if (commit->starts_afresh) {
        budget_charge(charges->payer, COST_DISK_BYTES, -charges->journal_bytes);
        charges->journal_bytes = 0;
    }
    charges->journal_bytes += entry_bytes;
    charges->header_bytes += header_bytes;
    if (commit->closes)
        budget_charge(charges->payer, COST_DISK_BYTES,
                      -charges->journal_bytes - charges->header_bytes);
}

struct budget *charges_add_commit(const struct commit *commit)
{
    struct budget *sender = budget_of_sender(commit->request);
    struct budget *payer = sender ? sender : commit->room->charges.payer;
    budget_charge(payer, COST_TIME_US, COMMIT_US);
    if (!commit->job.fault)
        add_disk(commit, payer);
    return payer;
}

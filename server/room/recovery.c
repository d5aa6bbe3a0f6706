#include "server/room/recovery.h"

#include <inttypes.h>

#include "server/lobby/journal.h"
#include "server/room/members.h"
#include "server/room/room.h"
#include "server/store/lobbies.h"

struct recovery {
    struct rooms *rooms;
    struct problem *problem;
};

static bool is_damaged(const struct recovery *recovery, int64_t lobby_id)
{
    return refuse(recovery->problem, ERROR_STORAGE, "it is damaged (lobby %" PRId64 ": %s)",
                  lobby_id, recovery->problem->text);
}

static bool read_header(void *context, int64_t lobby_id, char *text)
{
    const struct recovery *recovery = context;
    struct lobby lobby;
    if (!journal_read_header(text, lobby_id, &lobby, recovery->problem))
        return is_damaged(recovery, lobby_id);
    room_restore(recovery->rooms, &lobby);
    return true;
}

static bool read_changes(void *context, int64_t lobby_id, char *text)
{
    const struct recovery *recovery = context;
    struct room *room = room_by_id(recovery->rooms, lobby_id);
    if (!room)
        return refuse(recovery->problem, ERROR_STORAGE,
                      "it is damaged (its lobbies do not add up)");
    room->journal_entries++;
    return journal_replay(text, &room->lobby, recovery->problem) || is_damaged(recovery, lobby_id);
}

static void bring_back_holder(struct room *room, int64_t id, struct database *database)
{
    if (id == NO_PLAYER)
        return;
    /* One whose row has expired still holds the seat, which then runs out like any absentee's. */
    struct stored_player stored = {.id = id};
    players_find_by_id(database, id, &stored);
    struct player *player = player_load(room->rooms->players, &stored);
    members_enter(room, player);
    if (room->lobby.state != LOBBY_OVER)
        player_claim_name(player);
    player_release(player);
}

bool rooms_recover(struct rooms *rooms, struct database *database, struct problem *problem)
{
    schema_read_identity(database, rooms->identity);
    if (!lobbies_read(database, read_header, read_changes, &(struct recovery){rooms, problem}))
        return false;
    for (struct room *room = rooms->by_id; room; room = room->hh.next) {
        bring_back_holder(room, lobby_creator(&room->lobby), database);
        for (int seat = 1; seat <= lobby_seat_count(&room->lobby); seat++)
            bring_back_holder(room, room->lobby.seats[seat].occupant.player, database);
    }
    if (!database_finish(database, problem))
        return false;
    return rooms->identity->server_id[0] ||
           refuse(problem, ERROR_STORAGE, "it is damaged (the server's id is missing)");
}

#include "server/room/recovery.h"

#include <inttypes.h>
#include <stdio.h>

#include "server/lobby/journal.h"
#include "server/room/invitations.h"
#include "server/room/members.h"
#include "server/room/room.h"
#include "server/runtime/log.h"
#include "server/store/lobbies.h"

/* Its rows stay in the database, where the operator can read them. */
static void set_aside(struct rooms *rooms, int64_t lobby_id, const char *part, const char *cause)
{
    rooms->totals.set_aside++;
    log_error("lobby %" PRId64 " is damaged, and is set aside (%s: %s): " RECOVERY_ADVICE, lobby_id,
              part, cause);
}

static bool check_row(const struct lobby_row *row, int64_t position, struct problem *problem)
{
    return lobbies_check_row(row, position) ||
           refuse(problem, ERROR_STORAGE, "its checksum is wrong");
}

static void read_header(void *rooms, struct lobby_row *row)
{
    struct lobby lobby;
    struct problem problem;
    if (check_row(row, HEADER_POSITION, &problem) &&
        journal_read_header(row->text, row->lobby_id, &lobby, &problem))
        room_restore(rooms, &lobby);
    else
        set_aside(rooms, row->lobby_id, "its header", problem.text);
}

static void read_changes(void *rooms, struct lobby_row *row)
{
    struct room *room = room_by_id(rooms, row->lobby_id);
    struct problem problem;
    if (!room || (check_row(row, room->journal_entries++, &problem) &&
                  journal_replay(row->text, &room->lobby, &problem)))
        return;
    char part[64];
    snprintf(part, sizeof part, "entry %" PRId64 ", in game %" PRId64, room->journal_entries,
             room->lobby.game_id);
    set_aside(rooms, row->lobby_id, part, problem.text);
    room_discard(room);
}

/* One whose row has expired still has the seat, which then runs out like any absentee's. */
static struct player *load_player(const struct room *room, int64_t id, struct database *database)
{
    struct stored_player stored = {.id = id};
    players_find_by_id(database, id, &stored);
    return player_load(room->rooms->players, &stored);
}

static void bring_back_invitees(struct room *room, struct database *database)
{
    for (int seat = 1; seat <= lobby_seat_count(&room->lobby); seat++) {
        if (!room->lobby.seats[seat].is_invited)
            continue;
        struct player *player = load_player(room, room->lobby.reserved[seat], database);
        invitations_add(room, seat, player);
        player_release(player);
    }
}

static void bring_back_holder(struct room *room, int64_t id, struct database *database)
{
    if (id == NO_PLAYER)
        return;
    struct player *player = load_player(room, id, database);
    members_enter(room, player);
    if (room->lobby.state != LOBBY_OVER)
        player_claim_name(player);
    player_release(player);
}

bool rooms_recover(struct rooms *rooms, struct database *database, struct problem *problem)
{
    schema_read_identity(database, rooms->identity);
    lobbies_read(database, read_header, read_changes, rooms);
    for (struct room *room = rooms->by_id; room; room = room->hh.next) {
        bring_back_invitees(room, database);
        bring_back_holder(room, lobby_creator(&room->lobby), database);
        for (int seat = 1; seat <= lobby_seat_count(&room->lobby); seat++)
            bring_back_holder(room, room->lobby.seats[seat].occupant.player, database);
    }
    if (!database_finish(database, problem))
        return false;
    return rooms->identity->server_id[0] ||
           database_refuse_damaged("the server's id is missing", problem);
}

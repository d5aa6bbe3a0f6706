#include "server/room/state.h"

struct room *room_by_id(const struct rooms *rooms, int64_t id)
{
    struct room *room;
    HASH_FIND(hh, rooms->by_id, &id, sizeof id, room);
    return room;
}

bool room_has_creator_present(const struct room *room)
{
    const struct player *creator = player_by_id(room->rooms->players, lobby_creator(&room->lobby));
    return creator && creator->session;
}

#include "server/room/invitations.h"

#include <utlist.h>

#include "common/base/memory.h"
#include "common/sys/now.h"
#include "common/text/text.h"
#include "server/room/members.h"

enum { MOST_OPEN_TO_ONE = 100 };

/* From one player to another. */
static const struct rate UNACCEPTED = {5, 10 * MINUTE_MS};

struct invitation {
    struct room *room;
    struct player *player;
    int seat;
    int64_t sender; /* NO_PLAYER until it is sent */
    struct invitation *prev_of_player;
    struct invitation *next_of_player;
    struct invitation *next_in_room;
};

/* A sender who is not remembered takes the place of the one who has asked least. */
static struct rate_limit *limit_of(struct player *invitee, int64_t sender)
{
    struct inviter *least = invitee->inviters;
    for (int i = 0; i < REMEMBERED_INVITERS; i++) {
        struct inviter *each = &invitee->inviters[i];
        if (each->id == sender)
            return &each->unaccepted;
        if (each->unaccepted.full_again_us < least->unaccepted.full_again_us)
            least = each;
    }
    *least = (struct inviter){.id = sender};
    return &least->unaccepted;
}

bool invitations_check(struct player *invitee, const struct player *sender, struct problem *problem)
{
    const struct invitation *each;
    int count;
    DL_COUNT2(invitee->invitations, each, count, next_of_player);
    if (count >= MOST_OPEN_TO_ONE)
        return refuse(problem, ERROR_LIMIT, "%s has %d invitations to answer", invitee->name,
                      count);
    return rate_limit_has_room(limit_of(invitee, sender->id), UNACCEPTED, now_ms()) ||
           refuse(problem, ERROR_LIMIT,
                  "%s has not accepted your last %d invitations; wait a few minutes", invitee->name,
                  UNACCEPTED.count);
}

bool invitations_has(const struct room *room, const struct player *player)
{
    for (const struct invitation *each = room->invitations; each; each = each->next_in_room)
        if (each->player == player)
            return true;
    return false;
}

void invitations_add(struct room *room, int seat, struct player *player)
{
    struct lobby *lobby = &room->lobby;
    lobby->reserved[seat] = player->id;
    lobby->seats[seat].is_invited = true;
    text_copy(lobby->seats[seat].occupant.name, NAME_BYTES, player->name);

    struct invitation *invitation = memory_alloc(1, sizeof *invitation);
    *invitation = (struct invitation){room, player_retain(player), .seat = seat};
    LL_PREPEND2(room->invitations, invitation, next_in_room);
    DL_APPEND2(player->invitations, invitation, prev_of_player, next_of_player);
}

static void tell(const struct invitation *invitation)
{
    const struct lobby *lobby = &invitation->room->lobby;
    const struct player *sender =
        player_by_id(invitation->room->rooms->players, lobby_creator(lobby));
    struct session *session = invitation->player->session;
    if (!sender || session_has_muted(session, sender))
        return;
    struct invited_message invited = {sender->name,
                                      {.known = lobby->settings},
                                      members_rating(sender, &lobby->settings),
                                      sender->is_bot};
    session_send_event(session, &(struct message){MESSAGE_INVITED, lobby->id, .invited = invited});
}

static void send_first(struct invitation *invitation)
{
    invitation->sender = lobby_creator(&invitation->room->lobby);
    rate_limit_spend(limit_of(invitation->player, invitation->sender), UNACCEPTED, 1, now_ms());
    tell(invitation);
}

static void end(struct invitation *invitation)
{
    struct room *room = invitation->room;
    struct player *player = invitation->player;
    if (room->lobby.seats[invitation->seat].occupant.player == player->id)
        rate_limit_give_back(limit_of(player, invitation->sender), UNACCEPTED);
    else if (invitation->sender != NO_PLAYER && !members_find(room, player))
        members_say_goodbye(room, player);
    DL_DELETE2(player->invitations, invitation, prev_of_player, next_of_player);
    player_release(player);
    free(invitation);
}

void invitations_update(struct room *room)
{
    for (struct invitation **link = &room->invitations, *each; (each = *link);) {
        if (room->is_closing || !seat_in(lobby_seats_invited(&room->lobby), each->seat)) {
            *link = each->next_in_room;
            end(each);
            continue;
        }
        if (room->is_stored && each->sender == NO_PLAYER)
            send_first(each);
        link = &each->next_in_room;
    }
}

void invitations_repeat(const struct player *player)
{
    for (const struct invitation *each = player->invitations; each; each = each->next_of_player)
        if (each->sender != NO_PLAYER)
            tell(each);
}

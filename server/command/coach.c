/* The coach, which names the threats on a lobby's board. */
#include <inttypes.h>

#include "common/game/threats.h"
#include "server/command/analysis.h"
#include "server/command/command.h"
#include "server/command/secrets.h"
#include "server/room/members.h"

/* A coach asks on every turn, so the others are told only once in a game. */
static void tell_others(const struct room *room, struct member *member)
{
    const struct lobby *lobby = &room->lobby;
    seat_set own = lobby_seats_of(lobby, member->player->id);
    bool plays_people = own && (lobby_seats_of_kind(lobby, SEAT_HUMAN) & ~own);
    if (!plays_people || lobby->state != LOBBY_PLAYING || member->coached_game == lobby->game_id)
        return;
    member->coached_game = lobby->game_id;
    members_note(room, "ai-hint", "%s is having the threats pointed out", member->player->name);
}

static bool run_threats(const struct command_request *request)
{
    const struct room *room = request_find_visible_room(request);
    if (!room)
        return false;
    const struct game *game = &room->lobby.game;
    struct member *member = members_find(room, request->player);
    if (!member)
        return refuse(request->problem, ERROR_NOT_SEATED,
                      "you are not in lobby %" PRId64 "; JOIN or WATCH it first", request->id);
    if (room->lobby.state == LOBBY_WAITING)
        return refuse(request->problem, ERROR_NOT_PLAYING, "the game has not begun");
    if (!analysis_check_allowed(request, game))
        return false;
    tell_others(room, member);
    struct threats threats = threats_find(&game->board, NO_STONE);
    struct buffer rows = {0};
    for (int i = 0; i < threats.count; i++) {
        const struct threat *threat = &threats.items[i];
        struct threat_message told = {keyword_of((int)threat->kind), threat->color, threat->from,
                                      threat->to, threat->next};
        message_write(&rows, &(struct message){MESSAGE_THREAT, request->id, .threat = told});
    }
    session_answer(request->session, &rows);
    buffer_free(&rows);
    session_ok(request->session);
    return true;
}

const struct command COMMAND_THREATS = {
    .verb = "THREATS",
    .run = run_threats,
    .access = FOR_PLAYERS,
    .words = {WORD_ID},
    .keys = "",
    .usage = "lobby",
    .help = "Name the fours and threes on the board.",
};

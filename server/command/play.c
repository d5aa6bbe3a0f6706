/* Playing, and looking at the game. */
#include <inttypes.h>

#include "common/sys/now.h"
#include "server/command/quota.h"
#include "server/command/reply.h"
#include "server/command/secrets.h"
#include "server/lobby/drawing.h"
#include "server/lobby/summary.h"

static bool submit(const struct command_request *request, struct lobby_request lobby_request)
{
    struct room *room =
        room_find_for(&request->server->rooms, request->player, request->id, request->problem);
    if (room)
        room_submit(room, reply_when_done(request->session, lobby_request));
    return room;
}

bool command_answer_turn(const struct command_request *request)
{
    struct lobby_request lobby_request = {REQUEST_ACT, .action = request->action};
    if (!line_read_number(request->line, "turn", 0, INT64_MAX, &lobby_request.turn,
                          request->problem))
        return false;
    if (lobby_request.turn == ANY_TURN && line_value(request->line, "turn"))
        lobby_request.turn = PAST_TURN;
    return submit(request, lobby_request);
}

bool command_resign(const struct command_request *request)
{
    struct lobby_request lobby_request = {.kind = REQUEST_RESIGN};
    return line_read_int(request->line, "seat", 1, MAX_PLAYERS, &lobby_request.seat,
                         request->problem) &&
           submit(request, lobby_request);
}

bool command_ask(const struct command_request *request)
{
    const struct room *room = room_by_id(&request->server->rooms, request->id);
    if (room && request->what == PROPOSAL_REMATCH && lobby_seats_of_kind(&room->lobby, SEAT_AI) &&
        !quota_check_ai_game(request, room))
        return false;
    return submit(request, (struct lobby_request){REQUEST_ASK, .what = request->what});
}

bool command_decline(const struct command_request *request)
{
    return submit(request, (struct lobby_request){.kind = REQUEST_DECLINE});
}

static bool reply_with_text(const struct command_request *request, struct buffer *text)
{
    session_answer_text(request->session, buffer_text(text));
    session_ok(request->session);
    buffer_free(text);
    return true;
}

bool command_board(const struct command_request *request)
{
    const struct room *room = request_find_visible_room(request);
    if (!room)
        return false;
    struct buffer text = {0};
    lobby_draw(&text, &room->lobby, now_ms());
    return reply_with_text(request, &text);
}

bool command_record(const struct command_request *request)
{
    const struct room *room = request_find_visible_room(request);
    if (!room)
        return false;
    if (room->lobby.state == LOBBY_WAITING)
        return refuse(request->problem, ERROR_NOT_PLAYING, "no game has begun in lobby %" PRId64,
                      request->id);
    struct buffer text = {0};
    summary_write_record(&text, &room->lobby);
    return reply_with_text(request, &text);
}

/* Playing, and looking at the game. */
#include <inttypes.h>

#include "server/command/quota.h"
#include "server/host/now.h"
#include "server/live/orders.h"
#include "server/lobby/drawing.h"
#include "server/lobby/summary.h"

static bool submit(const struct call *call, struct request request)
{
    struct room *room = room_find_for(call->player, call->id, call->problem);
    if (room)
        orders_submit(room, call->session, request);
    return room;
}

bool command_answer_turn(const struct call *call)
{
    struct request request = {REQUEST_ACT, .action = call->action};
    if (!line_read_number(call->line, "turn", 0, INT64_MAX, &request.turn, call->problem))
        return false;
    if (request.turn == ANY_TURN && line_value(call->line, "turn"))
        request.turn = PAST_TURN;
    return submit(call, request);
}

bool command_resign(const struct call *call)
{
    struct request request = {.kind = REQUEST_RESIGN};
    return line_read_int(call->line, "seat", 1, MAX_PLAYERS, &request.seat, call->problem) &&
           submit(call, request);
}

bool command_ask(const struct call *call)
{
    const struct room *room = room_by_id(call->hub, call->id);
    if (room && call->what == PROPOSAL_REMATCH && lobby_seats_of_kind(&room->lobby, SEAT_AI) &&
        !quota_check_ai_game(call, room))
        return false;
    return submit(call, (struct request){REQUEST_ASK, .what = call->what});
}

bool command_decline(const struct call *call)
{
    return submit(call, (struct request){.kind = REQUEST_DECLINE});
}

static bool reply_with_text(const struct call *call, struct buffer *text)
{
    session_answer_text(call->session, buffer_text(text));
    session_ok(call->session);
    buffer_free(text);
    return true;
}

bool command_board(const struct call *call)
{
    const struct room *room = call_find_visible_room(call);
    if (!room)
        return false;
    struct buffer text = {0};
    lobby_draw(&text, &room->lobby, now_ms());
    return reply_with_text(call, &text);
}

bool command_record(const struct call *call)
{
    const struct room *room = call_find_visible_room(call);
    if (!room)
        return false;
    if (room->lobby.state == LOBBY_WAITING)
        return refuse(call->problem, ERROR_NOT_PLAYING, "no game has begun in lobby %" PRId64,
                      call->id);
    struct buffer text = {0};
    summary_write_record(&text, &room->lobby);
    return reply_with_text(call, &text);
}

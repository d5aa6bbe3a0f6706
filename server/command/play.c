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

static bool run_answer_turn(const struct command_request *request)
{
    struct lobby_request lobby_request = {decide_act, .action = request->action};
    if (!line_read_number(request->line, "turn", 0, INT64_MAX, &lobby_request.turn,
                          request->problem))
        return false;
    if (lobby_request.turn == ANY_TURN && line_value(request->line, "turn"))
        lobby_request.turn = PAST_TURN;
    return submit(request, lobby_request);
}

const struct command COMMAND_MOVE = {
    .verb = "MOVE",
    .run = run_answer_turn,
    .access = FOR_PLAYERS,
    .words = {WORD_ID, WORD_POINT},
    .keys = "turn",
    .usage = "lobby point|pass [turn=N]",
    .help = "Play a stone, such as h8: column h, row 8.",
};

const struct command COMMAND_CHOOSE = {
    .verb = "CHOOSE",
    .run = run_answer_turn,
    .access = FOR_PLAYERS,
    .words = {WORD_ID, WORD_OPTION},
    .keys = "turn",
    .usage = "lobby option [turn=N]",
    .help = "Make an opening's decision.",
};

const struct command COMMAND_OFFER = {
    .verb = "OFFER",
    .run = run_answer_turn,
    .access = FOR_PLAYERS,
    .words = {WORD_ID, WORD_POINTS},
    .keys = "turn",
    .usage = "lobby point,point [turn=N]",
    .help = "Offer fifth moves.",
};

static bool run_resign(const struct command_request *request)
{
    struct lobby_request lobby_request = {.kind = decide_resign};
    return line_read_int(request->line, "seat", 1, MAX_PLAYERS, &lobby_request.seat,
                         request->problem) &&
           submit(request, lobby_request);
}

const struct command COMMAND_RESIGN = {
    .verb = "RESIGN",
    .run = run_resign,
    .access = FOR_PLAYERS,
    .words = {WORD_ID},
    .keys = "seat",
    .usage = "lobby [seat=N]",
    .help = "Give up.",
};

static bool run_abort(const struct command_request *request)
{
    return submit(request, (struct lobby_request){.kind = decide_abort});
}

const struct command COMMAND_ABORT = {
    .verb = "ABORT",
    .run = run_abort,
    .access = FOR_PLAYERS,
    .words = {WORD_ID},
    .keys = "",
    .usage = "lobby",
    .help = "Call a game off, before you have played.",
};

static bool run_ask(const struct command_request *request)
{
    const struct room *room = room_by_id(&request->server->rooms, request->id);
    if (room && request->what == PROPOSAL_REMATCH && lobby_seats_of_kind(&room->lobby, SEAT_AI) &&
        !quota_check_ai_game(request, room))
        return false;
    return submit(request, (struct lobby_request){decide_ask, .what = request->what});
}

const struct command COMMAND_ASK = {
    .verb = "ASK",
    .run = run_ask,
    .access = FOR_PLAYERS,
    .words = {WORD_ID, WORD_PROPOSAL},
    .keys = "",
    .usage = "lobby draw|undo|rematch",
    .help = "Propose that, or agree to it.",
};

static bool run_decline(const struct command_request *request)
{
    return submit(request, (struct lobby_request){.kind = decide_decline});
}

const struct command COMMAND_DECLINE = {
    .verb = "DECLINE",
    .run = run_decline,
    .access = FOR_PLAYERS,
    .words = {WORD_ID},
    .keys = "",
    .usage = "lobby",
    .help = "Refuse a proposal or an invitation.",
};

static bool reply_with_text(const struct command_request *request, struct buffer *text)
{
    session_answer_text(request->session, buffer_text(text));
    session_ok(request->session);
    buffer_free(text);
    return true;
}

static bool run_board(const struct command_request *request)
{
    const struct room *room = request_find_visible_room(request);
    if (!room)
        return false;
    struct buffer text = {0};
    lobby_draw(&text, &room->lobby, now_ms());
    return reply_with_text(request, &text);
}

const struct command COMMAND_BOARD = {
    .verb = "BOARD",
    .run = run_board,
    .access = FOR_PLAYERS,
    .words = {WORD_ID},
    .keys = "code",
    .usage = "lobby [code=CODE]",
    .help = "Draw the board, and say whose turn it is.",
};

static bool run_record(const struct command_request *request)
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

const struct command COMMAND_RECORD = {
    .verb = "RECORD",
    .run = run_record,
    .access = FOR_PLAYERS,
    .words = {WORD_ID},
    .keys = "code",
    .usage = "lobby [code=CODE]",
    .help = "Show the game so far.",
};

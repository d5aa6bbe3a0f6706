/* Hints and reviews. */
#include <inttypes.h>

#include "common/game/referee.h"
#include "common/sys/now.h"
#include "server/command/command.h"
#include "server/command/secrets.h"
#include "server/room/fair_play.h"
#include "server/room/members.h"

enum { MAX_REVIEWED_MOVES = 500 };

static bool check_analysis_allowed(const struct command_request *request, const struct game *game)
{
    return fair_play_check_analysis(&request->server->rooms, request->player, game,
                                    request->problem);
}

/* A new one takes the place of the session's last. */
static bool start_analysis(const struct command_request *request, struct session_analysis *analysis,
                           enum ai_request_kind kind, const struct game *game,
                           ai_callback *callback)
{
    struct server *server = request->server;
    struct rate rate = {server->config->limits.hints_per_minute, MINUTE_MS};
    struct budget *budget = session_budget(request->session);
    if (!analysis->job && !budget_check(budget, COST_ANALYSES, 1, request->problem))
        return false;
    if (!rate_limit_take(&request->player->hints, rate, now_ms()))
        return refuse(request->problem, ERROR_LIMIT, "at most %d hints and reviews a minute",
                      rate.count);
    server_cancel_analysis(request->session, analysis);
    budget_charge(budget, COST_ANALYSES, 1);
    analysis->job =
        ai_submit(server->ai, &(struct ai_request){kind, game, .owner = request->player->id},
                  callback, request->session);
    return true;
}

static void note_finished(struct session *session, struct session_analysis *analysis)
{
    analysis->job = NULL;
    budget_charge(session_budget(session), COST_ANALYSES, -1);
}

static void on_hint(void *context, const struct ai_answer *answer)
{
    struct session *session = context;
    const struct session_analysis *hint = &session->hint;
    note_finished(session, &session->hint);
    const struct room *room = room_by_id(&server_of(session)->rooms, hint->id);
    if (!room || room->lobby.turn != hint->turn || room->lobby.state != LOBBY_PLAYING)
        return;
    struct hint_message told = {hint->turn, answer->action.at, answer->win, answer->loss};
    session_send_event(session, &(struct message){MESSAGE_HINT, hint->id, .hint = told});
}

static bool check_hint(const struct command_request *request, const struct room *room)
{
    const struct lobby *lobby = &room->lobby;
    seat_set own = lobby_seats_of(lobby, request->player->id) & lobby_seats_in_play(lobby);
    if (lobby->settings.rated)
        return refuse(request->problem, ERROR_DENIED, "there are no hints in a rated game");
    if (!check_analysis_allowed(request, &lobby->game))
        return false;
    if (!members_find(room, request->player))
        return refuse(request->problem, ERROR_NOT_SEATED,
                      "you are not in lobby %" PRId64 "; JOIN or WATCH it first", request->id);
    if (lobby->state != LOBBY_PLAYING)
        return refuse(request->problem, ERROR_NOT_PLAYING, "no game is running");
    if (own && !seat_in(own, lobby_seat_on_turn(lobby)))
        return refuse(request->problem, ERROR_NOT_YOUR_TURN, "ask when it is your turn");
    return game_turn(&lobby->game).kind == ACTION_MOVE ||
           refuse(request->problem, ERROR_ILLEGAL,
                  "hints are for moves, not for an opening's decisions");
}

static bool run_hint(const struct command_request *request)
{
    const struct room *room = request_find_visible_room(request);
    struct session_analysis *hint = &request->session->hint;
    if (!room || !check_hint(request, room) ||
        !start_analysis(request, hint, AI_HINT, &room->lobby.game, on_hint))
        return false;
    hint->id = request->id;
    hint->turn = room->lobby.turn;
    seat_set own = lobby_seats_of(&room->lobby, request->player->id);
    if (own && (lobby_seats_of_kind(&room->lobby, SEAT_HUMAN) & ~own))
        members_note(room, "ai-hint", "%s asked for a hint", request->player->name);
    session_ok(request->session);
    return true;
}

const struct command COMMAND_HINT = {
    .verb = "HINT",
    .run = run_hint,
    .access = FOR_PLAYERS,
    .words = {WORD_ID},
    .keys = "",
    .usage = "lobby",
    .help = "Ask the AI for advice.",
};

static void on_judged(void *context, const struct ai_answer *answer)
{
    struct session *session = context;
    int64_t id = session->review.id;
    if (answer->finished) {
        note_finished(session, &session->review);
        session_send_event(session,
                           &(struct message){MESSAGE_REVIEWED, id, .losing_ply = answer->ply});
        return;
    }
    struct judged_message told = {answer->ply, answer->chance_percent, answer->action.at,
                                  answer->win, answer->missed};
    session_send_event(session, &(struct message){MESSAGE_JUDGED, id, .judged = told});
}

static bool play_through(struct game *game, const struct points *moves, struct problem *problem)
{
    if (moves->count > MAX_REVIEWED_MOVES)
        return refuse(problem, ERROR_LIMIT, "a review covers at most %d moves", MAX_REVIEWED_MOVES);
    if (game->board.rules.players != 2)
        return refuse(problem, ERROR_BAD_OPTION, "only games of two players can be reviewed");
    if (moves->count == 0)
        return refuse(problem, ERROR_BAD_OPTION, "give the game to review as moves=h8,i9");
    for (int i = 0; i < moves->count; i++)
        if (!referee_play(game, action_move(moves->items[i]), problem))
            return refuse(problem, ERROR_BAD_OPTION, "move %d: %s", i + 1, problem->text);
    return true;
}

static bool run_review(const struct command_request *request)
{
    struct rules rules;
    struct points moves;
    if (!settings_read_rules(request->line, &rules, request->problem) ||
        !points_parse(line_value(request->line, "moves"), &moves, request->problem))
        return false;
    struct game game;
    struct session_analysis *review = &request->session->review;
    game_init(&game, &rules, OPENING_FREE, NULL);
    bool started = play_through(&game, &moves, request->problem) &&
                   check_analysis_allowed(request, &game) &&
                   start_analysis(request, review, AI_REVIEW, &game, on_judged);
    if (started)
        session_ok_with(request->session,
                        (struct ok_message){.review = ++review->id, .positions = moves.count + 1});
    game_free(&game);
    points_free(&moves);
    return started;
}

const struct command COMMAND_REVIEW = {
    .verb = "REVIEW",
    .run = run_review,
    .access = FOR_PLAYERS,
    .keys = RULES_KEYS " moves",
    .usage = "moves=h8,i9 [rule=RULE] [size=15] [k=5]",
    .help = "Have the AI judge a game.",
};

static bool run_cancel(const struct command_request *request)
{
    server_cancel_analysis(request->session, &request->session->review);
    session_ok(request->session);
    return true;
}

const struct command COMMAND_CANCEL = {
    .verb = "CANCEL",
    .run = run_cancel,
    .access = FOR_PLAYERS,
    .keys = "",
    .usage = "",
    .help = "Stop your review.",
};

/* The engine at a player's service: hints, reviews, analyses and the spectators' bar. */
#include "server/command/analysis.h"

#include <inttypes.h>
#include <strings.h>

#include "common/base/number.h"
#include "common/sys/now.h"
#include "server/command/secrets.h"
#include "server/room/bar.h"
#include "server/room/fair_play.h"
#include "server/room/members.h"

enum { MAX_REVIEWED_MOVES = 500, MAX_ANALYSIS_MS = MINUTE_MS };

/* A move in a puzzle takes a person a second or two, and seldom takes the AI long. */
enum { TRIES_A_HINT = 4 };

bool analysis_check_allowed(const struct command_request *request, const struct game *game)
{
    return fair_play_check_analysis(&request->server->rooms, request->player, game,
                                    request->problem);
}

bool analysis_start(const struct command_request *request, struct session_analysis *analysis,
                    struct ai_request work, ai_callback *callback)
{
    struct server *server = request->server;
    bool is_try = analysis == &request->session->attempt;
    int64_t count = (int64_t)server->config->limits.hints_per_minute * (is_try ? TRIES_A_HINT : 1);
    struct rate rate = {(int)number_clamp(count, 0, INT32_MAX), MINUTE_MS};
    struct budget *budget = session_budget(request->session);
    if (!analysis->job && !budget_check(budget, COST_ANALYSES, 1, request->problem))
        return false;
    if (!rate_limit_take(&request->player->hints, rate, now_ms()))
        return refuse(request->problem, ERROR_LIMIT, "at most %d %s a minute", rate.count,
                      is_try ? "moves in lessons and puzzles" : "hints, reviews and analyses");
    server_cancel_analysis(request->session, analysis);
    budget_charge(budget, COST_ANALYSES, 1);
    work.owner = request->player->id;
    analysis->job = ai_submit(server->ai, &work, callback, request->session);
    return true;
}

void analysis_finish(struct session *session, struct session_analysis *analysis)
{
    analysis->job = NULL;
    budget_charge(session_budget(session), COST_ANALYSES, -1);
}

static void on_hint(void *context, const struct ai_answer *answer)
{
    struct session *session = context;
    const struct session_analysis *hint = &session->hint;
    analysis_finish(session, &session->hint);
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
    if (lobby_is_competitive(lobby))
        return refuse(request->problem, ERROR_DENIED, "there are no hints in a %s",
                      lobby->settings.rated ? "rated game" : "tournament");
    if (!analysis_check_allowed(request, &lobby->game))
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
        !analysis_start(request, hint, (struct ai_request){AI_HINT, .game = &room->lobby.game},
                        on_hint))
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
        analysis_finish(session, &session->review);
        session_send_event(session,
                           &(struct message){MESSAGE_REVIEWED, id, .losing_ply = answer->ply});
        return;
    }
    struct judged_message told = {answer->ply, answer->chance_percent, answer->action.at,
                                  answer->win, answer->missed,         answer->slipped,
                                  answer->line};
    session_send_event(session, &(struct message){MESSAGE_JUDGED, id, .judged = told});
}

static bool check_size(const struct rules *rules, int moves, struct problem *problem)
{
    if (moves > MAX_REVIEWED_MOVES)
        return refuse(problem, ERROR_LIMIT, "the AI studies games of at most %d moves",
                      MAX_REVIEWED_MOVES);
    return rules->players == 2 || refuse(problem, ERROR_BAD_OPTION,
                                         "only games of two players can be reviewed or analysed");
}

bool analysis_read_game(const struct command_request *request, struct game *game)
{
    struct rules rules;
    struct setup setup;
    struct points all;
    if (!settings_read_rules(request->line, &rules, request->problem))
        return false;
    game_init(game, &rules, OPENING_FREE, NULL);
    bool is_legal = setup_read(request->line, &setup, &all, request->problem) &&
                    check_size(&rules, all.count - setup_count(&setup), request->problem) &&
                    setup_play(game, &setup, &all, request->problem);
    points_free(&all);
    return is_legal;
}

static bool run_review(const struct command_request *request)
{
    struct game game = {0};
    struct session_analysis *review = &request->session->review;
    bool started =
        analysis_read_game(request, &game) &&
        (game.ply > 0 ||
         refuse(request->problem, ERROR_BAD_OPTION, "give the game to review as moves=h8,i9")) &&
        analysis_check_allowed(request, &game) &&
        analysis_start(request, review, (struct ai_request){AI_REVIEW, .game = &game}, on_judged);
    if (started)
        session_ok_with(request->session,
                        (struct ok_message){.review = ++review->id,
                                            .positions = game.ply - game.setup_count + 1});
    game_free(&game);
    return started;
}

const struct command COMMAND_REVIEW = {
    .verb = "REVIEW",
    .run = run_review,
    .access = FOR_PLAYERS,
    .keys = RULES_KEYS " " DIAGRAM_KEYS " moves",
    .usage = "moves=h8,i9 [rule=RULE] [size=15] [k=5]",
    .help = "Have the AI judge a game.",
};

static void on_lines(void *context, const struct ai_answer *answer)
{
    struct session *session = context;
    int64_t id = session->analysis.id;
    for (int i = 0; i < answer->line_count; i++) {
        const struct ai_line *line = &answer->lines[i];
        struct line_message told = {i + 1, answer->depth, line->chance_percent, line->moves};
        session_send_event(session, &(struct message){MESSAGE_LINE, id, .line = told});
    }
    if (answer->finished) {
        analysis_finish(session, &session->analysis);
        session_send_event(session, &(struct message){MESSAGE_ANALYSED, .id = id});
    }
}

static bool run_analyse(const struct command_request *request)
{
    struct game game = {0};
    struct session_analysis *analysis = &request->session->analysis;
    struct ai_request work = {AI_ANALYSE, &game, .ms = request->server->config->ai.move_ms};
    bool started =
        analysis_read_game(request, &game) &&
        line_read_number(request->line, "ms", 1, MAX_ANALYSIS_MS, &work.ms, request->problem) &&
        ai_question_read(request->line, &game, &work.question, request->problem) &&
        analysis_check_allowed(request, &game) && analysis_start(request, analysis, work, on_lines);
    if (started)
        session_ok_with(request->session, (struct ok_message){.analysis = ++analysis->id});
    game_free(&game);
    return started;
}

const struct command COMMAND_ANALYSE = {
    .verb = "ANALYSE",
    .run = run_analyse,
    .access = FOR_PLAYERS,
    .keys = RULES_KEYS " " DIAGRAM_KEYS " moves ms " AI_QUESTION_KEYS,
    .usage = "[moves=h8,i9] [rule=RULE] [size=15] [black=h8 white=a1 turn=white] [lines=1] [ms=N]",
    .help = "Have the AI rank the moves of a position.",
};

static bool run_cancel(const struct command_request *request)
{
    const char *what = request->line->words[0];
    bool stops_review = !what || strcasecmp(what, "review") == 0;
    bool stops_analysis = !what || strcasecmp(what, "analysis") == 0;
    if (!stops_review && !stops_analysis)
        return refuse(request->problem, ERROR_SYNTAX, "CANCEL takes review, analysis or nothing");
    if (stops_review)
        server_cancel_analysis(request->session, &request->session->review);
    if (stops_analysis)
        server_cancel_analysis(request->session, &request->session->analysis);
    session_ok(request->session);
    return true;
}

const struct command COMMAND_CANCEL = {
    .verb = "CANCEL",
    .run = run_cancel,
    .access = FOR_PLAYERS,
    .words = {WORD_OPTIONAL_ANY},
    .keys = "",
    .usage = "[review|analysis]",
    .help = "Stop your review and your analysis.",
};

static bool run_bar(const struct command_request *request)
{
    struct room *room = request_find_visible_room(request);
    bool is_on = true;
    if (!room || !line_read_flag(request->line, "follow", &is_on, request->problem) ||
        !bar_follow(room, request->player, is_on, request->problem))
        return false;
    session_ok(request->session);
    return true;
}

const struct command COMMAND_BAR = {
    .verb = "BAR",
    .run = run_bar,
    .access = FOR_PLAYERS,
    .words = {WORD_ID},
    .keys = "follow",
    .usage = "lobby [follow=no]",
    .help = "Be told who is ahead in a game that you watch.",
};

#include "server/engine/bot/sitting.h"

#include <event2/event.h>
#include <inttypes.h>
#include <stdlib.h>
#include <utlist.h>

#include "client/present/describe.h"
#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/game/referee.h"
#include "common/protocol/action_codec.h"
#include "common/sys/now.h"
#include "server/engine/bot/terms.h"
#include "server/runtime/log.h"

enum {
    MAX_FAILURES = 3, /* of the program, in one turn */
    LAG_MS = 500,     /* kept back from the clock, since the server is far away */
    RETRY_MS = SECOND_MS,
    IDLE_MS = 10 * MINUTE_MS,
};

enum progress { UNASKED, THINKING, DECIDED, SENT };

/* A turn, or a proposal. */
struct question {
    enum progress progress;
    struct ai_job *job; /* THINKING */
};

struct sitting {
    struct sittings *sittings;
    struct lobby *lobby;
    struct game game; /* the lobby again, as the referee and the AI need it */
    struct event *idle;
    bool has_played; /* as opposed to having found the game over */

    struct question turn;
    int64_t turn_number;
    int failures;
    struct action action;

    struct question proposal;
    bool agrees;

    struct sitting *prev;
    struct sitting *next;
};

static void act(struct sitting *sitting);

static void drop_question(struct question *question)
{
    ai_cancel(question->job);
    *question = (struct question){UNASKED, NULL};
}

static void stop_playing(struct sitting *sitting)
{
    drop_question(&sitting->turn);
    drop_question(&sitting->proposal);
    ai_forget_game(sitting->sittings->pool, sitting->lobby->id);
}

static void end_sitting(struct sitting *sitting)
{
    stop_playing(sitting);
    DL_DELETE(sitting->sittings->all, sitting);
    event_free(sitting->idle);
    game_free(&sitting->game);
    lobby_delete(sitting->lobby);
    free(sitting);
}

/* A refusal that may pass is tried again. Any other means that the game has moved on. */
static void on_reply(void *context, struct reply *reply, const struct problem *failure)
{
    (void)reply;
    struct sittings *sittings = context;
    if (failure && (failure->code == ERROR_STORAGE || failure->code == ERROR_LIMIT))
        timer_start(sittings->retry, RETRY_MS);
}

static bool send_command(struct sitting *sitting, const char *verb, const char *rest)
{
    return net_request(sitting->sittings->net, (struct completion){on_reply, sitting->sittings},
                       &(struct problem){0}, "%s %" PRId64 " %s", verb, sitting->lobby->id, rest);
}

static void on_idle(evutil_socket_t fd, short what, void *context)
{
    (void)fd;
    (void)what;
    struct sitting *sitting = context;
    if (sitting->lobby->state == LOBBY_PLAYING)
        log_info("lobby %" PRId64 ": leaving, since nobody moves", sitting->lobby->id);
    send_command(sitting, "LEAVE", "");
    end_sitting(sitting);
}

static struct ai_job *submit(struct sitting *sitting, enum ai_request_kind kind,
                             ai_callback *callback)
{
    const struct lobby *lobby = sitting->lobby;
    struct ai_request request = {
        .kind = kind,
        .game = &sitting->game,
        .player = sitting->sittings->player,
        .seat = lobby_my_seat(lobby),
        .game_id = lobby->id,
        .owner = lobby->id,
    };
    request.player.seed += (uint64_t)lobby->game;
    if (lobby->has_clocks) {
        int64_t left_ms = lobby_clock_ms(lobby, request.seat, now_ms());
        request.left_ms = number_clamp(left_ms - LAG_MS, 1, INT64_MAX);
        request.increment_ms = lobby->settings.clock.increment_ms;
    }
    return ai_submit(sitting->sittings->pool, &request, callback, sitting);
}

/* The pool starts a program again when it is asked again. */
static void on_action(void *context, const struct ai_answer *answer)
{
    struct sitting *sitting = context;
    sitting->turn = (struct question){answer->failure ? UNASKED : DECIDED, NULL};
    sitting->action = answer->action;
    if (answer->failure) {
        sitting->failures++;
        log_error("lobby %" PRId64 ": the %s", sitting->lobby->id, answer->failure);
    }
    act(sitting);
}

static bool check_playable(const struct sitting *sitting, struct problem *problem)
{
    const struct lobby *lobby = sitting->lobby;
    const struct game *game = &sitting->game;
    if (!terms_can_play(&lobby->settings, &lobby->unknown_settings,
                        sitting->sittings->player.engine[0], problem))
        return false;
    if (sitting->failures >= MAX_FAILURES)
        return refuse(problem, ERROR_ILLEGAL, "my program has failed %d times", MAX_FAILURES);
    return (game->board.rules.players > 0 && !game_is_over(game) && game->ply == lobby->ply &&
            game_turn(game).seat == lobby->due.seat && game_turn(game).kind == lobby->due.kind) ||
           refuse(problem, ERROR_ILLEGAL, "I cannot follow this game");
}

/* The game is called off if the server still allows that, and else resigned. */
static bool give_up(struct sitting *sitting, const struct problem *why)
{
    struct buffer text = {0};
    buffer_printf(&text, ":Sorry, %s.", why->text);
    bool is_sent = send_command(sitting, "SAY", text.bytes) && send_command(sitting, "ABORT", "") &&
                   send_command(sitting, "RESIGN", "");
    if (is_sent)
        log_error("lobby %" PRId64 ": giving up: %s", sitting->lobby->id, why->text);
    buffer_free(&text);
    return is_sent;
}

static bool send_action(struct sitting *sitting)
{
    struct buffer rest = {0};
    action_write_word(&rest, &sitting->action);
    buffer_printf(&rest, " turn=%" PRId64, sitting->turn_number);
    bool is_sent = send_command(sitting, ANSWER_NAMES[turn_answer(&sitting->game)], rest.bytes);
    buffer_free(&rest);
    return is_sent;
}

static void answer_turn(struct sitting *sitting)
{
    struct question *turn = &sitting->turn;
    struct problem problem;
    if (turn->progress == THINKING || turn->progress == SENT)
        return;
    if (!check_playable(sitting, &problem))
        turn->progress = give_up(sitting, &problem) ? SENT : DECIDED;
    else if (turn->progress == UNASKED)
        *turn = (struct question){THINKING, submit(sitting, AI_PLAY, on_action)};
    else if (send_action(sitting))
        turn->progress = SENT;
}

static void on_draw(void *context, const struct ai_answer *answer)
{
    struct sitting *sitting = context;
    sitting->proposal = (struct question){DECIDED, NULL};
    sitting->agrees = answer->takes_draw;
    act(sitting);
}

static void consider_proposal(struct sitting *sitting)
{
    const struct lobby *lobby = sitting->lobby;
    int what = lobby->proposal.index;
    if (what == PROPOSAL_DRAW && sitting->game.board.rules.players > 0 &&
        !game_is_over(&sitting->game)) {
        sitting->proposal = (struct question){THINKING, submit(sitting, AI_DRAW, on_draw)};
        return;
    }
    bool has_room = sittings_count_games(sitting->sittings) < sitting->sittings->most_games;
    sitting->proposal.progress = DECIDED;
    sitting->agrees =
        (what == PROPOSAL_UNDO && !lobby->settings.rated) || (what == PROPOSAL_REMATCH && has_room);
}

static void answer_proposal(struct sitting *sitting)
{
    if (sitting->proposal.progress == UNASKED)
        consider_proposal(sitting);
    if (sitting->proposal.progress == DECIDED &&
        (sitting->agrees ? send_command(sitting, "ASK", sitting->lobby->proposal.text)
                         : send_command(sitting, "DECLINE", "")))
        sitting->proposal.progress = SENT;
}

/* Does whatever the lobby now calls for, and nothing twice. */
static void act(struct sitting *sitting)
{
    if (lobby_is_my_turn(sitting->lobby))
        answer_turn(sitting);
    if (lobby_asks_me(sitting->lobby))
        answer_proposal(sitting);
    else
        drop_question(&sitting->proposal);
}

static void start_game(struct sitting *sitting)
{
    const struct lobby *lobby = sitting->lobby;
    game_free(&sitting->game);
    sitting->game = (struct game){0};
    if (terms_can_play(&lobby->settings, &lobby->unknown_settings, false, &(struct problem){0}))
        lobby_start_game(lobby, lobby->settings.opening, &sitting->game);
}

/* An action that the referee refuses leaves the game behind, which check_playable finds. */
static void follow_action(struct game *game, const struct message *event)
{
    struct action action;
    struct problem ignored;
    bool is_picked_fifth = event->kind == MESSAGE_MOVE && event->move.ply == game->ply;
    if (game->board.rules.players > 0 && !is_picked_fifth &&
        action_decode(event, &action, &ignored))
        referee_play(game, action, &ignored);
}

static void log_game(const struct lobby *lobby)
{
    struct buffer text = {0};
    if (lobby->state == LOBBY_OVER) {
        describe_outcome(&text, lobby);
    } else {
        describe_settings(&text, &lobby->settings, &lobby->unknown_settings);
        buffer_add(&text, ": ");
        describe_players(&text, lobby);
    }
    log_info("lobby %" PRId64 ": %s", lobby->id, text.bytes);
    buffer_free(&text);
}

static void take_turn(struct sitting *sitting, const struct turn_message *told)
{
    const struct lobby *lobby = sitting->lobby;
    if (!sitting->has_played)
        log_game(lobby);
    sitting->has_played = true;
    if (told->number == sitting->turn_number) /* told again, as when a clock stops */
        return;
    drop_question(&sitting->turn);
    sitting->turn_number = told->number;
    sitting->failures = 0;
    if (lobby->has_clocks || lobby_is_my_turn(lobby))
        evtimer_del(sitting->idle);
    else
        timer_start(sitting->idle, IDLE_MS);
}

static void take_event(struct sitting *sitting, const struct message *event)
{
    struct game *game = &sitting->game;
    switch (event->kind) {
    case MESSAGE_START:
        start_game(sitting);
        break;
    case MESSAGE_MOVE:
        if (sitting->lobby->ply == setup_count(&sitting->lobby->settings.setup))
            start_game(sitting);
        else if (sitting->lobby->ply > setup_count(&sitting->lobby->settings.setup))
            follow_action(game, event);
        break;
    case MESSAGE_CHOSE:
    case MESSAGE_OFFERED:
        follow_action(game, event);
        break;
    case MESSAGE_UNDO:
        while (game->ply > event->undone_to_ply)
            game_rewind(game, game->action_count - 1);
        break;
    case MESSAGE_TURN:
        take_turn(sitting, &event->turn);
        break;
    case MESSAGE_SEAT: /* If it stayed behind, anyone could sit down without an invitation. */
        if (sitting->lobby->seats[event->seat].kind == SEAT_EMPTY && sitting->lobby->game != 0)
            timer_start(sitting->idle, 0);
        break;
    case MESSAGE_ASKED:
        drop_question(&sitting->proposal);
        break;
    case MESSAGE_END:
        if (sitting->has_played)
            log_game(sitting->lobby);
        sitting->has_played = false;
        stop_playing(sitting);
        timer_start(sitting->idle, IDLE_MS);
        break;
    default:
        break;
    }
    act(sitting);
}

static void begin_sitting(struct sittings *sittings, int64_t id, int seat)
{
    struct sitting *sitting = memory_alloc(1, sizeof *sitting);
    sitting->sittings = sittings;
    sitting->lobby = lobby_new(id);
    sitting->lobby->my_seats = seat_bit(seat);
    sitting->idle = evtimer_new(sittings->base, on_idle, sitting);
    timer_start(sitting->idle, IDLE_MS);
    DL_APPEND(sittings->all, sitting);
}

struct sitting *sittings_find(const struct sittings *sittings, int64_t lobby)
{
    struct sitting *sitting = sittings->all;
    while (sitting && sitting->lobby->id != lobby)
        sitting = sitting->next;
    return sitting;
}

void sittings_take_event(struct sittings *sittings, const struct message *event)
{
    if (MESSAGE_FORMATS[event->kind].subject != SUBJECT_LOBBY)
        return;
    struct sitting *sitting = sittings_find(sittings, event->id);
    if (sitting && (event->kind == MESSAGE_ENTER || event->kind == MESSAGE_GONE))
        end_sitting(sitting);
    else if (sitting && lobby_take_event(sitting->lobby, event, now_ms()))
        take_event(sitting, event);
    if (event->kind == MESSAGE_ENTER && event->own_seats.count == 1)
        begin_sitting(sittings, event->id, (int)event->own_seats.items[0]);
}

void sittings_catch_up(struct sittings *sittings)
{
    struct sitting *sitting;
    DL_FOREACH (sittings->all, sitting) {
        if (sitting->turn.progress == SENT)
            sitting->turn.progress = DECIDED;
        if (sitting->proposal.progress == SENT)
            sitting->proposal.progress = DECIDED;
        act(sitting);
    }
}

static void on_retry(evutil_socket_t fd, short what, void *sittings)
{
    (void)fd;
    (void)what;
    sittings_catch_up(sittings);
}

int sittings_count_games(const struct sittings *sittings)
{
    int count = 0;
    const struct sitting *sitting;
    DL_FOREACH (sittings->all, sitting)
        count += sitting->lobby->state != LOBBY_OVER;
    return count;
}

void sittings_init(struct sittings *sittings)
{
    sittings->retry = evtimer_new(sittings->base, on_retry, sittings);
}

void sittings_forget(struct sittings *sittings)
{
    struct sitting *sitting;
    struct sitting *next;
    DL_FOREACH_SAFE (sittings->all, sitting, next)
        end_sitting(sitting);
}

void sittings_free(struct sittings *sittings)
{
    sittings_forget(sittings);
    event_free(sittings->retry);
}

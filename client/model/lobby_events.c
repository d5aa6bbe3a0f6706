#include <stdlib.h>
#include <string.h>

#include "client/model/lobby.h"
#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/base/words.h"
#include "common/protocol/action_codec.h"
#include "common/text/text.h"

enum { NAMED_PLY = 3 };

static const int64_t MAX_CLOCK_MS = INT64_C(1) << 40;

/* A copy; empty unless every point is on the board. */
static struct points copy_if_on_board(const struct lobby *lobby, const struct points *points)
{
    struct points copy = {0};
    for (int i = 0; i < points->count; i++)
        if (!rules_contain(&lobby->settings.rules, points->items[i]))
            return copy;
    for (int i = 0; i < points->count; i++)
        points_add(&copy, points->items[i]);
    return copy;
}

static struct zone zone_if_on_board(const struct lobby *lobby, struct zone zone)
{
    const struct rules *rules = &lobby->settings.rules;
    bool is_on_board = rules_contain(rules, zone.low) && rules_contain(rules, zone.high);
    return zone.is_set && is_on_board ? zone : (struct zone){0};
}

static void take_clocks(struct lobby *lobby, const struct numbers *clocks_ms, int64_t now_ms)
{
    lobby->clocks_told_ms = now_ms;
    lobby->has_clocks |= clocks_ms->count > 0;
    for (int i = 0; i < clocks_ms->count; i++)
        lobby->clocks_ms[i + 1] = number_clamp(clocks_ms->items[i], 0, MAX_CLOCK_MS);
}

static bool take_lobby(struct lobby *lobby, const struct lobby_message *told)
{
    lobby->settings = told->settings.known;
    if (*told->turn && lobby->settings.rules.players == MIN_PLAYERS)
        lobby->settings.setup = (struct setup){
            {[BLACK] = told->stones[BLACK].count, [WHITE] = told->stones[WHITE].count},
            strcmp(told->turn, SETUP_COLOR_NAMES[WHITE]) == 0 ? WHITE : BLACK};
    lobby->tournament = told->tournament;
    lobby->round = told->round;
    lobby->unknown_settings = told->settings.unknown;
    lobby->state = keyword_is_known(&told->state) ? told->state.index : LOBBY_WAITING;
    keyword_keep_unknown(lobby->unknown_state, &told->state);
    text_copy(lobby->code, sizeof lobby->code, told->code);
    lobby_clear_game(lobby);
    return true;
}

static bool take_seat(struct lobby *lobby, int number, const struct seat_message *told)
{
    struct seat *seat = &lobby->seats[number];
    *seat = (struct seat){.kind = keyword_is_known(&told->kind) ? told->kind.index : SEAT_HUMAN,
                          .rating = told->rating,
                          .skill = told->skill,
                          .is_bot = told->is_bot,
                          .away = told->away,
                          .out = told->out};
    keyword_keep_unknown(seat->unknown_kind, &told->kind);
    text_copy(seat->name, sizeof seat->name, told->name);
    text_copy(seat->invited, sizeof seat->invited, told->invited);
    text_copy(seat->score, sizeof seat->score, told->score);
    if (symbol_check(told->symbol, &(struct problem){0}))
        text_copy(seat->symbol, sizeof seat->symbol, told->symbol);
    if (seat->kind == SEAT_EMPTY)
        lobby->proposers = 0;
    return true;
}

static bool take_watchers(struct lobby *lobby, const struct watchers_message *told)
{
    lobby->watchers = told->count;
    text_copy(lobby->watcher_names, sizeof lobby->watcher_names, told->names);
    return true;
}

static bool take_colors(struct lobby *lobby, const struct start_message *told)
{
    return colors_decode(&told->colors, lobby->settings.rules.players, lobby->seat_of_color);
}

static bool take_start(struct lobby *lobby, const struct start_message *told)
{
    lobby_clear_game(lobby);
    take_colors(lobby, told);
    memcpy(lobby->starters, lobby->seats, sizeof lobby->seats);
    lobby->state = LOBBY_PLAYING;
    lobby->unknown_state[0] = '\0';
    lobby->game = told->game;
    return true;
}

static void take_options(struct lobby *lobby, const char *options)
{
    struct due *due = &lobby->due;
    struct points fifths = {0};
    struct buffer unknown = {0};
    char *copy = memory_copy_text(options);
    char *rest = copy;
    for (const char *option; (option = strsep(&rest, ",")) && *option;) {
        struct action action;
        if (!action_parse_word(option, ANSWER_CHOOSE, &action, &(struct problem){0}) ||
            action.kind != due->kind)
            line_add_item(&unknown, option);
        else if (action.kind == ACTION_SWAP)
            due->choices |= 1U << action.choice;
        else if (action.kind == ACTION_COUNT)
            due->count = (int)number_clamp(action.count, 1, MAX_OFFERS);
        else
            points_add(&fifths, action.at);
    }
    due->fifths = copy_if_on_board(lobby, &fifths);
    text_copy(due->unknown_options, sizeof due->unknown_options, unknown.bytes);
    points_free(&fifths);
    buffer_free(&unknown);
    free(copy);
}

/* A kind of turn that we lack becomes a choice, so that no stone is played into it. */
static void take_kind(struct due *due, const struct turn_message *told)
{
    if (turn_decode_kind(told, &due->kind))
        return;
    struct buffer words = {0};
    buffer_printf(&words, "%s%s%s", told->answer.text, *told->topic.text ? " " : "",
                  told->topic.text);
    text_copy(due->unknown_kind, sizeof due->unknown_kind, words.bytes);
    due->kind = ACTION_SWAP;
    buffer_free(&words);
}

static bool take_turn(struct lobby *lobby, int seat, const struct turn_message *told,
                      int64_t now_ms)
{
    if (lobby->state != LOBBY_PLAYING)
        return false;
    if (told->number != lobby->due.number)
        lobby->proposers = 0;
    lobby_clear_due(lobby);
    lobby->due = (struct due){
        .number = told->number,
        .seat = seat,
        .inside = zone_if_on_board(lobby, told->inside),
        .outside = zone_if_on_board(lobby, told->outside),
        .fouls = copy_if_on_board(lobby, &told->fouls),
        .count = told->count,
        .ticking = told->clocks_ms.count > 0 && !told->is_paused,
        .is_paused = told->is_paused,
        .is_stalled = told->is_stalled,
    };
    take_kind(&lobby->due, told);
    take_options(lobby, told->options);
    take_clocks(lobby, &told->clocks_ms, now_ms);
    return true;
}

static bool take_move(struct lobby *lobby, int seat, const struct move_message *told)
{
    if (told->color > lobby->settings.rules.players || lobby->state != LOBBY_PLAYING ||
        told->ply != lobby->ply + 1 ||
        !lobby_add_move(lobby, (struct move){told->at, told->color, seat}))
        return false;
    lobby_clear_due(lobby);
    if (lobby->ply == NAMED_PLY)
        text_copy(lobby->opening_name, sizeof lobby->opening_name, told->opening_name);
    return true;
}

/* What was decided shows in the events that follow. */
static bool take_decision(struct lobby *lobby)
{
    lobby_clear_due(lobby);
    return true;
}

static bool take_undo(struct lobby *lobby, int ply)
{
    if (ply > lobby->ply)
        return false;
    while (lobby->ply > ply) {
        struct point at = lobby->moves[--lobby->ply].at;
        if (!point_is_pass(at))
            board_set(&lobby->board, at, NO_STONE);
    }
    if (ply < NAMED_PLY)
        lobby->opening_name[0] = '\0';
    lobby_clear_due(lobby);
    return true;
}

static bool take_asked(struct lobby *lobby, int seat, const struct keyword *what)
{
    if (strcmp(lobby->proposal.text, what->text) != 0)
        lobby->proposers = 0;
    lobby->proposal = *what;
    lobby->proposers |= seat_bit(seat);
    return true;
}

static bool take_declined(struct lobby *lobby, const char *invitee)
{
    text_copy(lobby->declined_by, sizeof lobby->declined_by, invitee);
    lobby->proposers = 0;
    return true;
}

static bool take_end(struct lobby *lobby, const struct end_message *told, int64_t now_ms)
{
    if (told->winner.index > lobby->settings.rules.players && lobby_can_be_drawn(lobby))
        return false;
    outcome_decode(told, &lobby->outcome);
    keyword_keep_unknown(lobby->unknown_outcome.winner, &told->winner);
    keyword_keep_unknown(lobby->unknown_outcome.reason, &told->reason);
    keyword_keep_unknown(lobby->unknown_outcome.foul, &told->foul);
    lobby_clear_due(lobby);
    lobby->state = LOBBY_OVER;
    lobby->unknown_state[0] = '\0';
    lobby->proposers = 0;
    take_clocks(lobby, &told->clocks_ms, now_ms);
    return true;
}

static bool take_hint(struct lobby *lobby, const struct hint_message *told)
{
    if (lobby->due.seat == NO_SEAT || told->turn != lobby->due.number)
        return false;
    struct point at = told->at;
    bool wins = told->win.count > 0;
    bool loses = told->loss.count > 1 && lobby->settings.rules.players == MIN_PLAYERS;
    struct points hint = copy_if_on_board(lobby, wins    ? &told->win
                                                 : loses ? &told->loss
                                                         : &(struct points){&at, 1});
    if (hint.count == 0)
        return false;
    points_free(&lobby->hint);
    lobby->hint = hint;
    lobby->hint_outlook = wins ? HINT_WINS : loses ? HINT_LOSES : HINT_OPEN;
    return true;
}

bool lobby_take_event(struct lobby *lobby, const struct message *event, int64_t now_ms)
{
    if (event->seat > lobby->settings.rules.players)
        return false;
    switch (event->kind) {
    case MESSAGE_LOBBY:
        return take_lobby(lobby, &event->lobby);
    case MESSAGE_SEAT:
        return take_seat(lobby, event->seat, &event->occupant);
    case MESSAGE_WATCHERS:
        return take_watchers(lobby, &event->watchers);
    case MESSAGE_START:
        return take_start(lobby, &event->start);
    case MESSAGE_TURN:
        return take_turn(lobby, event->seat, &event->turn, now_ms);
    case MESSAGE_MOVE:
        return lobby_can_be_drawn(lobby) && take_move(lobby, event->seat, &event->move);
    case MESSAGE_CHOSE:
    case MESSAGE_OFFERED:
        return take_decision(lobby);
    case MESSAGE_COLORS:
        return take_colors(lobby, &event->start);
    case MESSAGE_UNDO:
        return take_undo(lobby, event->undone_to_ply);
    case MESSAGE_ASKED:
        return take_asked(lobby, event->seat, &event->proposal);
    case MESSAGE_DECLINED:
        return take_declined(lobby, event->invitee);
    case MESSAGE_END:
        return take_end(lobby, &event->end, now_ms);
    case MESSAGE_HINT:
        return take_hint(lobby, &event->hint);
    case MESSAGE_BAR:
        lobby->bar.is_known = true;
        lobby->bar.chance = event->bar.chance_percent;
        return true;
    case MESSAGE_SAID:
    case MESSAGE_RATED:
        return true;
    default:
        return false;
    }
}

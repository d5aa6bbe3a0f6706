#include <limits.h>
#include <stdlib.h>

#include "client/model/fields.h"
#include "client/model/lobby.h"
#include "common/base/memory.h"
#include "common/base/words.h"
#include "common/protocol/plays.h"

enum { NAMED_PLY = 3 };

static const int64_t MAX_CLOCK_MS = INT64_C(1) << 40;
static const char *const SEAT_KIND_NAMES[SEAT_KIND_COUNT] = {"empty", "human", "ai"};

static int read_seat(const struct lobby *lobby, const struct line *event)
{
    return (int)field_number(event, "seat", lobby->settings.rules.players);
}

/* Empty unless every point is on the board. */
static struct points read_points(const struct lobby *lobby, const char *text)
{
    struct points points;
    struct problem ignored;
    points_parse(text, &points, &ignored);
    for (int i = 0; i < points.count; i++)
        if (!rules_contain(&lobby->settings.rules, points.items[i]))
            points_free(&points);
    return points;
}

static struct zone read_zone(const struct lobby *lobby, const char *text)
{
    const struct rules *rules = &lobby->settings.rules;
    struct zone zone = {0};
    const char *rest = point_scan(text, &zone.low);
    zone.is_set = rest && *rest == '-' && point_parse(rest + 1, &zone.high) &&
                  rules_contain(rules, zone.low) && rules_contain(rules, zone.high);
    return zone.is_set ? zone : (struct zone){0};
}

static void read_clocks(struct lobby *lobby, const char *text, int64_t now_ms)
{
    lobby->clocks_told_ms = now_ms;
    for (int seat = 1; text && seat <= lobby->settings.rules.players; seat++) {
        lobby->clocks_ms[seat] = number_clamp(strtoll(text, NULL, 10), 0, MAX_CLOCK_MS);
        const char *comma = strchr(text, ',');
        text = comma ? comma + 1 : NULL;
    }
}

static bool take_lobby(struct lobby *lobby, const struct line *event)
{
    int state = words_find(LOBBY_STATE_NAMES, LOBBY_STATE_COUNT, line_value(event, "state"));
    struct settings settings;
    struct problem ignored;
    if (state < 0 || !settings_read(event, &settings, &ignored))
        return false;
    settings_free(&lobby->settings);
    lobby->settings = settings;
    lobby->state = (enum lobby_state)state;
    field_copy(event, "code", lobby->code, sizeof lobby->code);
    lobby_clear_game(lobby);
    return true;
}

static bool take_seat(struct lobby *lobby, const struct line *event)
{
    int number = read_seat(lobby, event);
    int kind = words_find(SEAT_KIND_NAMES, SEAT_KIND_COUNT, line_value(event, "kind"));
    if (number == NO_SEAT || kind < 0)
        return false;
    struct seat *seat = &lobby->seats[number];
    *seat = (struct seat){.kind = (enum seat_kind)kind,
                          .away = field_is(event, "away", "yes"),
                          .out = field_is(event, "out", "yes")};
    field_copy(event, "name", seat->name, sizeof seat->name);
    field_copy(event, "score", seat->score, sizeof seat->score);
    struct problem ignored;
    if (symbol_check(field_text(event, "symbol"), &ignored))
        field_copy(event, "symbol", seat->symbol, sizeof seat->symbol);
    if (kind == SEAT_EMPTY)
        lobby->proposers = 0;
    return true;
}

static bool take_watchers(struct lobby *lobby, const struct line *event)
{
    lobby->watchers = (int)field_number(event, "count", INT_MAX);
    field_copy(event, "names", lobby->watcher_names, sizeof lobby->watcher_names);
    return true;
}

static bool read_colors(const struct lobby *lobby, const struct line *event, int *seats)
{
    struct problem ignored;
    for (int color = 0; color <= MAX_PLAYERS; color++)
        seats[color] = color;
    return plays_parse_colors(line_value(event, "colors"), lobby->settings.rules.players, seats,
                              &ignored);
}

static bool take_colors(struct lobby *lobby, const struct line *event)
{
    int seats[MAX_PLAYERS + 1];
    if (!read_colors(lobby, event, seats))
        return false;
    memcpy(lobby->seat_of_color, seats, sizeof seats);
    return true;
}

static bool take_start(struct lobby *lobby, const struct line *event)
{
    int seats[MAX_PLAYERS + 1];
    if (!read_colors(lobby, event, seats))
        return false;
    lobby_clear_game(lobby);
    memcpy(lobby->seat_of_color, seats, sizeof seats);
    lobby->state = LOBBY_PLAYING;
    lobby->game = field_number(event, "game", INT64_MAX);
    return true;
}

static void read_options(struct due *due, const char *options)
{
    char *copy = memory_copy_text(options);
    char *rest = copy;
    for (const char *option; (option = strsep(&rest, ","));) {
        int choice = words_find(CHOICE_NAMES, CHOICE_COUNT, option);
        if (choice >= 0)
            due->choices |= 1U << choice;
        number_parse_int(option, 1, MAX_OFFERS, &due->count);
    }
    free(copy);
}

static int read_turn_kind(const struct line *event)
{
    static const struct {
        const char *verb;
        const char *about;
    } KINDS[] = {
        [ACTION_MOVE] = {"move", ""},         [ACTION_SWAP] = {"choose", "swap"},
        [ACTION_COUNT] = {"choose", "count"}, [ACTION_OFFER] = {"offer", ""},
        [ACTION_PICK] = {"choose", "fifth"},
    };
    for (int kind = 0; kind < COUNT_OF(KINDS); kind++)
        if (field_is(event, "do", KINDS[kind].verb) && field_is(event, "about", KINDS[kind].about))
            return kind;
    return -1;
}

static bool take_turn(struct lobby *lobby, const struct line *event)
{
    int seat = read_seat(lobby, event);
    int kind = read_turn_kind(event);
    int64_t number = field_number(event, "turn", INT64_MAX);
    if (seat == NO_SEAT || kind < 0 || lobby->state != LOBBY_PLAYING)
        return false;
    if (number != lobby->due.number)
        lobby->proposers = 0;
    lobby_clear_due(lobby);
    lobby->due = (struct due){
        .number = number,
        .seat = seat,
        .kind = (enum action_kind)kind,
        .inside = read_zone(lobby, field_text(event, "inside")),
        .outside = read_zone(lobby, field_text(event, "outside")),
        .fouls = read_points(lobby, line_value(event, "fouls")),
        .count = (int)field_number(event, "count", MAX_OFFERS),
        .ticking = line_value(event, "clocks") && !field_is(event, "ticking", "no"),
    };
    if (kind == ACTION_PICK)
        lobby->due.fifths = read_points(lobby, line_value(event, "options"));
    else
        read_options(&lobby->due, field_text(event, "options"));
    return true;
}

static bool take_move(struct lobby *lobby, const struct line *event)
{
    struct move move = {.seat = read_seat(lobby, event),
                        .color = (int)field_number(event, "color", lobby->settings.rules.players)};
    if (move.seat == NO_SEAT || move.color == NO_STONE || lobby->state != LOBBY_PLAYING ||
        field_number(event, "ply", INT_MAX) != lobby->ply + 1 ||
        !point_parse(line_value(event, "at"), &move.at) || !lobby_add_move(lobby, move))
        return false;
    lobby_clear_due(lobby);
    if (lobby->ply == NAMED_PLY)
        field_copy(event, "named", lobby->opening_name, sizeof lobby->opening_name);
    return true;
}

/* What was decided shows in the events that follow. */
static bool take_decision(struct lobby *lobby, const struct line *event)
{
    if (read_seat(lobby, event) == NO_SEAT)
        return false;
    lobby_clear_due(lobby);
    return true;
}

static bool take_undo(struct lobby *lobby, const struct line *event)
{
    int ply;
    if (!number_parse_int(line_value(event, "ply"), 0, lobby->ply, &ply))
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

static bool take_asked(struct lobby *lobby, const struct line *event)
{
    int seat = read_seat(lobby, event);
    int what = words_find(PROPOSAL_NAMES, PROPOSAL_COUNT, line_value(event, "what"));
    if (seat == NO_SEAT || what < 0)
        return false;
    if (lobby->proposal != (enum proposal)what)
        lobby->proposers = 0;
    lobby->proposal = (enum proposal)what;
    lobby->proposers |= 1U << seat;
    return true;
}

static bool take_declined(struct lobby *lobby, const struct line *event)
{
    if (read_seat(lobby, event) == NO_SEAT)
        return false;
    lobby->proposers = 0;
    return true;
}

static bool take_end(struct lobby *lobby, const struct line *event)
{
    struct outcome outcome;
    struct problem ignored;
    if (!plays_read_outcome(event, &outcome, &ignored) ||
        outcome.winner > lobby->settings.rules.players)
        return false;
    if (outcome.line.length > MAX_SIDE)
        outcome.line = (struct run){0};
    lobby_clear_due(lobby);
    lobby->outcome = outcome;
    lobby->state = LOBBY_OVER;
    lobby->proposers = 0;
    return true;
}

static bool take_hint(struct lobby *lobby, const struct line *event)
{
    if (lobby->due.seat == NO_SEAT || field_number(event, "turn", INT64_MAX) != lobby->due.number)
        return false;
    const char *win = line_value(event, "win");
    struct points hint = read_points(lobby, win ? win : line_value(event, "at"));
    if (hint.count == 0)
        return false;
    points_free(&lobby->hint);
    lobby->hint = hint;
    lobby->hint_wins = win != NULL;
    return true;
}

bool lobby_take_event(struct lobby *lobby, const struct line *event, int64_t now_ms)
{
    static const struct {
        const char *verb;
        bool (*take)(struct lobby *lobby, const struct line *event);
        bool tells_clocks;
    } EVENTS[] = {
        {"MOVE", take_move, false},
        {"TURN", take_turn, true},
        {"LOBBY", take_lobby, false},
        {"SEAT", take_seat, false},
        {"WATCHERS", take_watchers, false},
        {"START", take_start, false},
        {"CHOSE", take_decision, false},
        {"OFFERED", take_decision, false},
        {"COLORS", take_colors, false},
        {"UNDO", take_undo, false},
        {"ASKED", take_asked, false},
        {"DECLINED", take_declined, false},
        {"END", take_end, true},
        {"HINT", take_hint, false},
    };
    for (int i = 0; i < COUNT_OF(EVENTS); i++) {
        if (!line_is(event, EVENTS[i].verb))
            continue;
        bool taken = EVENTS[i].take(lobby, event);
        if (taken && EVENTS[i].tells_clocks)
            read_clocks(lobby, line_value(event, "clocks"), now_ms);
        return taken;
    }
    return false;
}

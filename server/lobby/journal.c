#include "server/lobby/journal.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "common/base/words.h"
#include "common/protocol/action_codec.h"
#include "common/protocol/protocol.h"
#include "server/lobby/apply.h"

/* An action goes under its own verb, as on the wire. */
static const char *const VERBS[CHANGE_KIND_COUNT] = {
    [CHANGE_SEATED] = "SEATED",   [CHANGE_LEFT] = "LEFT",         [CHANGE_STARTED] = "STARTED",
    [CHANGE_CLOCKED] = "CLOCKED", [CHANGE_DROPPED] = "DROPPED",   [CHANGE_ASKED] = "ASKED",
    [CHANGE_UNDONE] = "UNDONE",   [CHANGE_DECLINED] = "DECLINED", [CHANGE_ENDED] = "ENDED",
};

void journal_write_header(struct buffer *out, const struct lobby *lobby)
{
    const struct settings *settings = &lobby->settings;
    buffer_printf(out, "OPENED %s=%" PRId64 " code=%s",
                  lobby->owner.kind == OWNER_SERVER ? "server" : "creator", lobby->owner.id,
                  lobby->code);
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++)
        if (lobby->reserved[seat] != NO_PLAYER)
            buffer_printf(out, " reserved%d=%" PRId64, seat, lobby->reserved[seat]);
    settings_write_stored(out, settings);
    if (settings->first != NO_SEAT)
        buffer_printf(out, " first=%d", settings->first);
    /* Not under `moves`, or reading them would put them to the referee again. */
    buffer_add(out, " made=");
    points_write(out, settings->moves.items, settings->moves.count);
}

static void write_occupant(struct buffer *out, const struct occupant *occupant)
{
    const struct ai_player *ai = &occupant->ai;
    buffer_printf(out, " name=%s symbol=%s", occupant->name, occupant->symbol);
    if (occupant->kind == SEAT_HUMAN)
        buffer_printf(out, " player=%" PRId64, occupant->player);
    else
        buffer_printf(out, " level=%d exact=%d seed=%" PRId64 " engine=%s", ai->level, ai->exact,
                      (int64_t)ai->seed, ai->engine);
}

static void write_start(struct buffer *out, const struct start *start)
{
    int players = 0;
    while (players < MAX_PLAYERS && start->seats[players + 1] != NO_SEAT)
        players++;
    buffer_printf(out, " game=%" PRId64 " at=%" PRId64 " colors=", start->game_id,
                  start->unix_seconds);
    struct numbers colors = colors_encode(start->seats, players);
    numbers_write(out, &colors);
}

static void write_action(struct buffer *out, struct action action)
{
    struct buffer word = {0};
    struct message message = action_encode(&action, &word);
    buffer_add(out, MESSAGE_FORMATS[message.kind].verb);
    message_write_keys(out, &message);
    buffer_add(out, "\n");
    buffer_free(&word);
}

static void write_outcome(struct buffer *out, const struct outcome *outcome)
{
    struct message message = outcome_encode(outcome);
    message_write_keys(out, &message);
    message_free(&message);
}

static void write_details(struct buffer *out, const struct change *change)
{
    switch (change->kind) {
    case CHANGE_SEATED:
        write_occupant(out, &change->occupant);
        break;
    case CHANGE_LEFT:
        buffer_printf(out, " player=%" PRId64, change->player);
        break;
    case CHANGE_STARTED:
        write_start(out, &change->start);
        break;
    case CHANGE_CLOCKED:
        buffer_printf(out, " left=%" PRId64, change->left_ms);
        break;
    case CHANGE_ASKED:
    case CHANGE_DECLINED:
        buffer_printf(out, " what=%s", PROPOSAL_NAMES[change->what]);
        break;
    case CHANGE_UNDONE:
        buffer_printf(out, " kept=%d", change->actions_kept);
        break;
    case CHANGE_ENDED:
        write_outcome(out, &change->outcome);
        break;
    default:
        break;
    }
}

static void write_change(struct buffer *out, const struct change *change)
{
    if (change->kind == CHANGE_PLAYED) {
        write_action(out, change->action);
        return;
    }
    buffer_add(out, VERBS[change->kind]);
    if (change->seat != NO_SEAT)
        buffer_printf(out, " seat=%d", change->seat);
    write_details(out, change);
    buffer_add(out, "\n");
}

static void write_carried(struct buffer *out, const struct lobby *lobby)
{
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++) {
        const struct occupant *occupant = &lobby->seats[seat].occupant;
        if (occupant->kind != SEAT_EMPTY)
            write_change(out, &(struct change){CHANGE_SEATED, seat, .occupant = *occupant});
    }
    buffer_printf(out, "CARRIED creator=%" PRId64 " turn=%" PRId64 " games=%d",
                  lobby_creator(lobby), lobby->turn, lobby->games_together);
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++)
        buffer_printf(out, " halves%d=%d", seat, lobby->seats[seat].half_points);
    buffer_add(out, "\n");
}

bool journal_write_decision(struct buffer *out, const struct lobby *lobby,
                            const struct decision *decision)
{
    bool starts_afresh = lobby->state == LOBBY_OVER && decision_find(decision, CHANGE_STARTED);
    if (starts_afresh)
        write_carried(out, lobby);
    for (int i = 0; i < decision->count; i++)
        write_change(out, &decision->changes[i]);
    return starts_afresh;
}

static bool read_text(const struct line *line, const char *key, char *text, size_t size,
                      struct problem *problem)
{
    const char *value = line_value(line, key);
    return (value && (size_t)snprintf(text, size, "%s", value) < size) ||
           refuse(problem, ERROR_STORAGE, "its %s is missing or too long", key);
}

static bool check_on_board(const struct rules *rules, struct point at, struct problem *problem)
{
    return point_is_pass(at) || rules_contain(rules, at) ||
           refuse(problem, ERROR_STORAGE, "%s is off its board", point_name(at).text);
}

static bool read_owner(const struct line *line, struct owner *owner, struct problem *problem)
{
    bool is_server = line_value(line, "server");
    *owner = (struct owner){.kind = is_server ? OWNER_SERVER : OWNER_PLAYER};
    return line_read_number(line, is_server ? "server" : "creator", 1, INT64_MAX, &owner->id,
                            problem);
}

static bool read_reserved(const struct line *line, int64_t *reserved, struct problem *problem)
{
    for (int seat = 1; seat <= MAX_PLAYERS; seat++) {
        char key[32];
        snprintf(key, sizeof key, "reserved%d", seat);
        if (!line_read_number(line, key, 1, INT64_MAX, &reserved[seat], problem))
            return false;
    }
    return true;
}

bool journal_read_header(char *text, int64_t id, struct lobby *lobby, struct problem *problem)
{
    struct line line;
    struct settings settings;
    struct owner owner;
    int64_t reserved[MAX_PLAYERS + 1] = {0};
    char code[CODE_LENGTH + 1];
    if (!line_parse(&line, text, strlen(text), problem) || !read_owner(&line, &owner, problem) ||
        !read_reserved(&line, reserved, problem) ||
        !read_text(&line, "code", code, sizeof code, problem) ||
        !settings_read(&line, &settings, problem))
        return false;
    settings_free(&settings);
    bool sound = points_parse(line_value(&line, "made"), &settings.moves, problem);
    for (int i = 0; sound && i < settings.moves.count; i++)
        sound = check_on_board(&settings.rules, settings.moves.items[i], problem);
    if (!sound) {
        settings_free(&settings);
        return false;
    }
    lobby_init(lobby, id, owner, code, settings);
    memcpy(lobby->reserved, reserved, sizeof reserved);
    return true;
}

static bool read_occupant(const struct line *line, struct occupant *occupant,
                          struct problem *problem)
{
    struct ai_player *ai = &occupant->ai;
    int64_t seed = 0;
    occupant->kind = line_value(line, "player") ? SEAT_HUMAN : SEAT_AI;
    if (!read_text(line, "name", occupant->name, NAME_BYTES, problem) ||
        !read_text(line, "symbol", occupant->symbol, SYMBOL_BYTES, problem))
        return false;
    if (occupant->kind == SEAT_HUMAN)
        return line_read_number(line, "player", 1, INT64_MAX, &occupant->player, problem);
    ai->level = DEFAULT_LEVEL;
    bool sound = line_read_int(line, "level", MIN_LEVEL, MAX_LEVEL, &ai->level, problem) &&
                 line_read_int(line, "exact", 0, MAX_EXACT, &ai->exact, problem) &&
                 line_read_number(line, "seed", INT64_MIN, INT64_MAX, &seed, problem) &&
                 read_text(line, "engine", ai->engine, sizeof ai->engine, problem);
    ai->seed = (uint64_t)seed;
    return sound;
}

static bool read_start(const struct line *line, int players, struct start *start,
                       struct problem *problem)
{
    return line_read_number(line, "game", 1, INT64_MAX, &start->game_id, problem) &&
           line_read_number(line, "at", 0, INT64_MAX, &start->unix_seconds, problem) &&
           colors_parse(line_value(line, "colors"), players, start->seats, problem);
}

static bool read_action(const struct line *line, const struct rules *rules, struct action *action,
                        struct problem *problem)
{
    struct message message;
    if (!message_read_keys(line, line->verb, &message))
        return refuse(problem, ERROR_STORAGE, "it has a %s that cannot be read", line->verb);
    bool is_action = action_decode(&message, action, problem);
    message_free(&message);
    if (!is_action || !check_on_board(rules, action->at, problem))
        return false;
    for (int i = 0; i < MAX_OFFERS; i++)
        if (!check_on_board(rules, action->offers[i], problem))
            return false;
    return action->color <= rules->players ||
           refuse(problem, ERROR_STORAGE, "it has no colour %d", action->color);
}

static bool read_outcome(const struct line *line, struct outcome *outcome, struct problem *problem)
{
    struct message message;
    message_read_keys(line, MESSAGE_FORMATS[MESSAGE_END].verb, &message);
    bool is_known = outcome_decode(&message.end, outcome);
    message_free(&message);
    return is_known ||
           refuse(problem, ERROR_STORAGE, "the end of a game needs a winner and a reason");
}

static bool read_details(const struct line *line, const struct lobby *lobby, struct change *change,
                         struct problem *problem)
{
    int what = PROPOSAL_DRAW;
    switch (change->kind) {
    case CHANGE_SEATED:
        return read_occupant(line, &change->occupant, problem);
    case CHANGE_LEFT:
        return line_read_number(line, "player", 1, INT64_MAX, &change->player, problem);
    case CHANGE_STARTED:
        return read_start(line, lobby_seat_count(lobby), &change->start, problem);
    case CHANGE_CLOCKED:
        return line_read_number(line, "left", 0, INT64_MAX / 2, &change->left_ms, problem);
    case CHANGE_PLAYED:
        return read_action(line, &lobby->settings.rules, &change->action, problem);
    case CHANGE_ASKED:
    case CHANGE_DECLINED:
        if (!line_read_keyword(line, "what", PROPOSAL_NAMES, PROPOSAL_COUNT, &what, problem))
            return false;
        change->what = (enum proposal)what;
        return true;
    case CHANGE_UNDONE:
        return line_read_int(line, "kept", 0, lobby->game.action_count, &change->actions_kept,
                             problem);
    case CHANGE_ENDED:
        return read_outcome(line, &change->outcome, problem);
    default:
        return true;
    }
}

static bool replay_change(const struct line *line, struct lobby *lobby, struct problem *problem)
{
    struct decision decision = {.count = 1};
    struct change *change = &decision.changes[0];
    int kind = words_find(VERBS, CHANGE_KIND_COUNT, line->verb);
    change->kind = kind < 0 ? CHANGE_PLAYED : (enum change_kind)kind;
    if (!line_read_int(line, "seat", 1, lobby_seat_count(lobby), &change->seat, problem) ||
        !read_details(line, lobby, change, problem))
        return false;
    lobby_apply(lobby, &decision, NULL);
    return true;
}

static bool replay_carried(const struct line *line, struct lobby *lobby, struct problem *problem)
{
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++) {
        char key[32];
        snprintf(key, sizeof key, "halves%d", seat);
        if (!line_read_int(line, key, 0, INT_MAX / 2, &lobby->seats[seat].half_points, problem))
            return false;
    }
    int64_t creator = lobby_creator(lobby);
    if (!line_read_number(line, "creator", NO_PLAYER, INT64_MAX, &creator, problem))
        return false;
    lobby_pass_to(lobby, creator);
    return line_read_number(line, "turn", 0, INT64_MAX / 2, &lobby->turn, problem) &&
           line_read_int(line, "games", 0, INT_MAX / 2, &lobby->games_together, problem);
}

static bool replay_line(char *text, struct lobby *lobby, struct problem *problem)
{
    struct line line;
    if (!line_parse(&line, text, strlen(text), problem))
        return false;
    return line_is(&line, "CARRIED") ? replay_carried(&line, lobby, problem)
                                     : replay_change(&line, lobby, problem);
}

bool journal_replay(char *text, struct lobby *lobby, struct problem *problem)
{
    for (char *line; (line = strsep(&text, "\n")) && *line;)
        if (!replay_line(line, lobby, problem))
            return false;
    return true;
}

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "common/base/words.h"
#include "common/protocol/action_codec.h"
#include "common/protocol/protocol.h"
#include "server/lobby/apply.h"
#include "server/lobby/clock.h"
#include "server/lobby/journal.h"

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
                            problem) &&
           line_read_int(line, "round", 0, INT_MAX, &owner->round, problem) &&
           line_read_int(line, "opener", 0, INT_MAX, &owner->opener, problem);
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

static bool read_setup(const struct line *line, struct settings *settings, struct problem *problem)
{
    struct setup *setup = &settings->setup;
    int points = settings->moves.count;
    return line_read_int(line, "blacks", 0, points, &setup->counts[BLACK], problem) &&
           line_read_int(line, "whites", 0, points - setup->counts[BLACK], &setup->counts[WHITE],
                         problem) &&
           line_read_int(line, "next", BLACK, WHITE, &setup->turn, problem);
}

bool journal_read_header(char *text, int64_t id, struct lobby *lobby, struct problem *problem)
{
    struct line line;
    struct settings settings;
    struct owner owner;
    int64_t reserved[MAX_PLAYERS + 1] = {0};
    char code[CODE_LENGTH + 1];
    bool are_invited = false;
    bool welcomes_bots = false;
    if (!line_parse(&line, text, strlen(text), problem) || !read_owner(&line, &owner, problem) ||
        !read_reserved(&line, reserved, problem) ||
        !read_text(&line, "code", code, sizeof code, problem) ||
        !line_read_flag(&line, "invited", &are_invited, problem) ||
        !line_read_flag(&line, "bots", &welcomes_bots, problem) ||
        !settings_read(&line, &settings, problem))
        return false;
    settings_free(&settings);
    bool sound = points_parse(line_value(&line, "made"), &settings.moves, problem) &&
                 read_setup(&line, &settings, problem);
    for (int i = 0; sound && i < settings.moves.count; i++)
        sound = check_on_board(&settings.rules, settings.moves.items[i], problem);
    if (!sound) {
        settings_free(&settings);
        return false;
    }
    lobby_init(lobby, id, owner, code, settings);
    memcpy(lobby->reserved, reserved, sizeof reserved);
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++)
        lobby->seats[seat].is_invited = are_invited && reserved[seat] != NO_PLAYER;
    if (line_value(&line, "bots"))
        lobby->bots = welcomes_bots ? BOTS_WELCOME : BOTS_REFUSED;
    return true;
}

bool journal_read_occupant(const struct line *line, struct occupant *occupant,
                           struct problem *problem)
{
    struct ai_player *ai = &occupant->ai;
    int64_t seed = 0;
    occupant->kind = line_value(line, "player") ? SEAT_HUMAN : SEAT_AI;
    if (!read_text(line, "name", occupant->name, NAME_BYTES, problem) ||
        !read_text(line, "symbol", occupant->symbol, SYMBOL_BYTES, problem))
        return false;
    if (occupant->kind == SEAT_HUMAN)
        return line_read_number(line, "player", NO_PLAYER, INT64_MAX, &occupant->player, problem) &&
               line_read_flag(line, "bot", &occupant->is_bot, problem);
    ai->level = DEFAULT_LEVEL;
    bool sound = line_read_int(line, "level", MIN_LEVEL, MAX_LEVEL, &ai->level, problem) &&
                 line_read_int(line, "skill", MIN_SKILL, MAX_SKILL, &ai->skill, problem) &&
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
        return journal_read_occupant(line, &change->occupant, problem);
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
        numbers_parse(line_value(line, "clocks"), 0, INT64_MAX / 2, &change->undo.clocks_ms);
        return line_read_int(line, "kept", 0, lobby->game.action_count, &change->undo.actions_kept,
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
    int kind = words_find(JOURNAL_VERBS, CHANGE_KIND_COUNT, line->verb);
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
    int acted = 0;
    if (!line_read_int(line, "acted", 0, INT_MAX, &acted, problem) ||
        !line_read_number(line, "creator", NO_PLAYER, INT64_MAX, &creator, problem))
        return false;
    lobby_pass_to(lobby, creator);
    lobby->acted = (seat_set)acted;
    return line_read_number(line, "turn", 0, INT64_MAX / 2, &lobby->turn, problem) &&
           line_read_int(line, "games", 0, INT_MAX / 2, &lobby->games_together, problem);
}

static bool replay_held(const struct line *line, struct lobby *lobby, struct problem *problem)
{
    int number = NO_SEAT;
    struct seat seat = {0};
    if (!line_read_int(line, "seat", 1, lobby_seat_count(lobby), &number, problem) ||
        !line_read_number(line, "left", 0, INT64_MAX / 2, &seat.left_ms, problem) ||
        !line_read_flag(line, "invited", &seat.is_invited, problem) ||
        !line_read_flag(line, "out", &seat.out, problem) ||
        !line_read_int(line, "proposals", 0, INT_MAX / 2, &seat.proposals, problem) ||
        (line_value(line, "name") && !journal_read_occupant(line, &seat.occupant, problem)))
        return false;
    lobby->seats[number] = seat;
    return true;
}

static bool replay_timed(const struct line *line, struct lobby *lobby, struct problem *problem)
{
    int seat = NO_SEAT;
    int index = 0;
    int gained_ms = 0;
    if (!line_read_int(line, "seat", 1, lobby_seat_count(lobby), &seat, problem) ||
        !line_read_int(line, "action", 0, lobby->game.action_count, &index, problem) ||
        !line_read_int(line, "gained", INT_MIN, INT_MAX, &gained_ms, problem))
        return false;
    clock_note_action(lobby, index, seat, gained_ms);
    return true;
}

static bool replay_line(char *text, struct lobby *lobby, struct problem *problem)
{
    struct line line;
    if (!line_parse(&line, text, strlen(text), problem))
        return false;
    if (line_is(&line, "HELD"))
        return replay_held(&line, lobby, problem);
    if (line_is(&line, "TIMED"))
        return replay_timed(&line, lobby, problem);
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

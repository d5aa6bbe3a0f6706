#include "common/protocol/message.h"

#include <limits.h>
#include <string.h>
#include <strings.h>

#include "common/base/memory.h"
#include "common/game/action.h"
#include "common/game/exercise.h"
#include "common/game/threats.h"

#define KEY(key, member, ...)                                                                      \
    {                                                                                              \
        key, VALUE_TYPE_OF(((struct message *)0)->member), offsetof(struct message, member),       \
            .presence = __VA_ARGS__                                                                \
    }
#define AMONG(list) .names = (list), .name_count = COUNT_OF(list)

#define ID KEY(NULL, id, KEY_NEEDED, .min = 1)
#define SEAT KEY("seat", seat, KEY_NEEDED, .min = 1, .max = MAX_PLAYERS)

enum { FULL_PERCENT = 100 };

static const char *const YES_UNLESS_SET[] = {"yes", "no"};
static const char *const NONE_IF_EMPTY[] = {"none"};

// clang-format off
const struct message_format MESSAGE_FORMATS[MESSAGE_KIND_COUNT] = {
    [MESSAGE_OK] = {"OK", SUBJECT_NONE, {
        KEY("name", ok.name, KEY_IF_SET),
        KEY("token", ok.token, KEY_IF_SET),
        KEY("account", ok.is_account, KEY_IF_SET),
        KEY("lobby", ok.lobby, KEY_IF_SET),
        KEY("seat", ok.seat, KEY_IF_SET, .max = MAX_PLAYERS),
        KEY("code", ok.code, KEY_IF_SET),
        KEY("review", ok.review, KEY_IF_SET),
        KEY("positions", ok.positions, KEY_IF_SET),
        KEY("analysis", ok.analysis, KEY_IF_SET),
        KEY("move", ok.missed_move, KEY_IF_SET),
        KEY("found", ok.found, KEY_IF_SET),
        KEY("address", ok.address, KEY_IF_SET),
        KEY("next", ok.next, KEY_IF_SET),
        KEY("tournament", ok.tournament, KEY_IF_SET),
        KEY("state", ok.state, KEY_IF_SET),
        KEY("round", ok.round, KEY_IF_SET),
        KEY("online", ok.online, KEY_IF_SET)}},
    [MESSAGE_ERR] = {"ERR", SUBJECT_NONE, {
        KEY(NULL, error, KEY_ALWAYS, AMONG(ERROR_NAMES))}, .has_text = true},
    [MESSAGE_WELCOME] = {"WELCOME", SUBJECT_NONE, {
        KEY(NULL, server.product, KEY_ALWAYS),
        KEY("protocol", server.protocol, KEY_ALWAYS),
        KEY("server", server.id, KEY_ALWAYS)}},
    [MESSAGE_HERE] = {"HERE", SUBJECT_NONE, {
        KEY(NULL, server.product, KEY_ALWAYS),
        KEY("port", server.port, KEY_NEEDED, .min = 1, .max = UINT16_MAX),
        KEY("server", server.id, KEY_ALWAYS),
        KEY("name", server.name, KEY_ALWAYS)}},
    [MESSAGE_BYE] = {"BYE", SUBJECT_NONE, {
        KEY("reason", bye_reason, KEY_ALWAYS, AMONG(BYE_REASON_NAMES)),
        KEY("hosted", is_hosted, KEY_IF_SET)}},
    [MESSAGE_NOTICE] = {"NOTICE", SUBJECT_NONE, .has_text = true},
    [MESSAGE_TEXT] = {"TEXT", SUBJECT_REPLY, .has_text = true},
    [MESSAGE_TOLD] = {"TOLD", SUBJECT_NONE, {
        KEY("name", speaker, KEY_ALWAYS),
        KEY("tournament", about_tournament, KEY_IF_SET)}, .has_text = true},

    [MESSAGE_LISTED] = {"LISTED", SUBJECT_LOBBY, {ID,
        KEY("state", lobby.state, KEY_ALWAYS, AMONG(LOBBY_STATE_NAMES)),
        KEY("rule", lobby.settings, KEY_ALWAYS),
        KEY("names", lobby.names, KEY_IF_SET),
        KEY("watchers", lobby.watchers, KEY_ALWAYS),
        KEY("ply", lobby.ply, KEY_ALWAYS),
        KEY("ratings", lobby.ratings, KEY_IF_SET),
        KEY("bots", lobby.bots, KEY_IF_SET),
        KEY("invited", lobby.invited, KEY_IF_SET),
        KEY("away", lobby.is_deserted, KEY_IF_SET)}},
    [MESSAGE_GONE] = {"GONE", SUBJECT_LOBBY, {ID}},
    [MESSAGE_ENTER] = {"ENTER", SUBJECT_LOBBY, {ID,
        KEY("seats", own_seats, KEY_ALWAYS, .min = 1, .max = MAX_PLAYERS, AMONG(NONE_IF_EMPTY))}},
    [MESSAGE_LOBBY] = {"LOBBY", SUBJECT_LOBBY, {ID,
        KEY("state", lobby.state, KEY_ALWAYS, AMONG(LOBBY_STATE_NAMES)),
        KEY("rule", lobby.settings, KEY_ALWAYS),
        KEY("code", lobby.code, KEY_IF_SET),
        KEY("tournament", lobby.tournament, KEY_IF_SET),
        KEY("round", lobby.round, KEY_IF_SET),
        KEY("black", lobby.stones[BLACK], KEY_IF_SET),
        KEY("white", lobby.stones[WHITE], KEY_IF_SET),
        KEY("turn", lobby.turn, KEY_IF_SET),
        KEY("moves", lobby.moves, KEY_IF_SET)}},
    [MESSAGE_SEAT] = {"SEAT", SUBJECT_LOBBY, {ID, SEAT,
        KEY("kind", occupant.kind, KEY_ALWAYS, AMONG(SEAT_KIND_NAMES)),
        KEY("name", occupant.name, KEY_IF_SET),
        KEY("symbol", occupant.symbol, KEY_IF_SET),
        KEY("level", occupant.level, KEY_IF_SET),
        KEY("skill", occupant.skill, KEY_IF_SET),
        KEY("engine", occupant.engine, KEY_IF_SET),
        KEY("away", occupant.away, KEY_IF_SET),
        KEY("out", occupant.out, KEY_IF_SET),
        KEY("score", occupant.score, KEY_IF_SET),
        KEY("rating", occupant.rating, KEY_IF_SET),
        KEY("bot", occupant.is_bot, KEY_IF_SET),
        KEY("invited", occupant.invited, KEY_IF_SET)}},
    [MESSAGE_WATCHERS] = {"WATCHERS", SUBJECT_LOBBY, {ID,
        KEY("count", watchers.count, KEY_ALWAYS),
        KEY("names", watchers.names, KEY_IF_SET)}},
    [MESSAGE_SAID] = {"SAID", SUBJECT_LOBBY, {ID,
        KEY("name", speaker, KEY_ALWAYS)}, .has_text = true},
    [MESSAGE_INVITED] = {"INVITED", SUBJECT_LOBBY, {ID,
        KEY("from", invited.from, KEY_ALWAYS),
        KEY("rule", invited.settings, KEY_ALWAYS),
        KEY("rating", invited.rating, KEY_IF_SET),
        KEY("bot", invited.is_bot, KEY_IF_SET)}},

    [MESSAGE_START] = {"START", SUBJECT_LOBBY, {ID,
        KEY("game", start.game, KEY_ALWAYS),
        KEY("colors", start.colors, KEY_ALWAYS, .min = 1, .max = MAX_PLAYERS)}},
    [MESSAGE_TURN] = {"TURN", SUBJECT_LOBBY, {ID,
        KEY("turn", turn.number, KEY_ALWAYS),
        KEY("ply", turn.ply, KEY_ALWAYS),
        SEAT,
        KEY("do", turn.answer, KEY_ALWAYS, AMONG(ANSWER_NAMES)),
        KEY("inside", turn.inside, KEY_IF_SET),
        KEY("outside", turn.outside, KEY_IF_SET),
        KEY("fouls", turn.fouls, KEY_IF_SET),
        KEY("about", turn.topic, KEY_IF_SET, AMONG(TOPIC_NAMES)),
        KEY("options", turn.options, KEY_IF_SET),
        KEY("count", turn.count, KEY_IF_SET, .max = MAX_OFFERS),
        KEY("clocks", turn.clocks_ms, KEY_IF_SET),
        KEY("ticking", turn.is_paused, KEY_IF_SET, AMONG(YES_UNLESS_SET)),
        KEY("stalled", turn.is_stalled, KEY_IF_SET)}},
    [MESSAGE_MOVE] = {"MOVE", SUBJECT_LOBBY, {ID,
        KEY("ply", move.ply, KEY_IF_SET),
        SEAT,
        KEY("color", move.color, KEY_NEEDED, .min = 1, .max = MAX_PLAYERS),
        KEY("at", move.at, KEY_NEEDED),
        KEY("named", move.opening_name, KEY_IF_SET)}},
    [MESSAGE_CHOSE] = {"CHOSE", SUBJECT_LOBBY, {ID, SEAT,
        KEY("about", chose.topic, KEY_ALWAYS, AMONG(TOPIC_NAMES)),
        KEY("option", chose.option, KEY_ALWAYS)}},
    [MESSAGE_OFFERED] = {"OFFERED", SUBJECT_LOBBY, {ID, SEAT,
        KEY("points", offers, KEY_NEEDED)}},
    [MESSAGE_COLORS] = {"COLORS", SUBJECT_LOBBY, {ID,
        KEY("colors", start.colors, KEY_NEEDED, .min = 1, .max = MAX_PLAYERS)}},
    [MESSAGE_UNDO] = {"UNDO", SUBJECT_LOBBY, {ID,
        KEY("ply", undone_to_ply, KEY_NEEDED)}},
    [MESSAGE_ASKED] = {"ASKED", SUBJECT_LOBBY, {ID, SEAT,
        KEY("what", proposal, KEY_ALWAYS, AMONG(PROPOSAL_NAMES))}},
    [MESSAGE_DECLINED] = {"DECLINED", SUBJECT_LOBBY, {ID, SEAT,
        KEY("what", proposal, KEY_ALWAYS, AMONG(PROPOSAL_NAMES)),
        KEY("name", invitee, KEY_IF_SET)}},
    [MESSAGE_END] = {"END", SUBJECT_LOBBY, {ID,
        KEY("winner", end.winner, KEY_ALWAYS, AMONG(WINNER_NAMES)),
        KEY("reason", end.reason, KEY_ALWAYS, AMONG(END_REASON_NAMES)),
        KEY("line", end.line, KEY_IF_SET),
        KEY("foul", end.foul, KEY_IF_SET, AMONG(FOUL_NAMES)),
        KEY("clocks", end.clocks_ms, KEY_IF_SET)}},
    [MESSAGE_RATED] = {"RATED", SUBJECT_LOBBY, {ID, SEAT,
        KEY("rating", rated.rating, KEY_ALWAYS, .min = INT_MIN),
        KEY("change", rated.change, KEY_ALWAYS, .min = INT_MIN)}},
    [MESSAGE_HINT] = {"HINT", SUBJECT_LOBBY, {ID,
        KEY("turn", hint.turn, KEY_ALWAYS),
        KEY("at", hint.at, KEY_NEEDED),
        KEY("win", hint.win, KEY_IF_SET),
        KEY("loss", hint.loss, KEY_IF_SET)}},
    [MESSAGE_BAR] = {"BAR", SUBJECT_LOBBY, {ID,
        KEY("turn", bar.turn, KEY_ALWAYS),
        KEY("ply", bar.ply, KEY_ALWAYS),
        KEY("chance", bar.chance_percent, KEY_NEEDED, .max = FULL_PERCENT)}},

    [MESSAGE_JUDGED] = {"JUDGED", SUBJECT_REVIEW, {ID,
        KEY("ply", judged.ply, KEY_NEEDED),
        KEY("chance", judged.chance_percent, KEY_ALWAYS, .max = FULL_PERCENT),
        KEY("at", judged.best, KEY_IF_SET),
        KEY("win", judged.win, KEY_IF_SET),
        KEY("missed", judged.missed, KEY_IF_SET),
        KEY("slip", judged.slipped, KEY_IF_SET),
        KEY("line", judged.line, KEY_IF_SET)}},
    [MESSAGE_REVIEWED] = {"REVIEWED", SUBJECT_REVIEW, {ID,
        KEY("lost", losing_ply, KEY_IF_SET)}},
    [MESSAGE_LINE] = {"LINE", SUBJECT_ANALYSIS, {ID,
        KEY("rank", line.rank, KEY_NEEDED, .min = 1, .max = MAX_OFFERS),
        KEY("depth", line.depth, KEY_ALWAYS),
        KEY("chance", line.chance_percent, KEY_NEEDED, .max = FULL_PERCENT),
        KEY("moves", line.moves, KEY_NEEDED)}},
    [MESSAGE_ANALYSED] = {"ANALYSED", SUBJECT_ANALYSIS, {ID}},

    [MESSAGE_TOURNAMENT] = {"TOURNAMENT", SUBJECT_NONE, {ID,
        KEY("state", tournament.state, KEY_ALWAYS, AMONG(LOBBY_STATE_NAMES)),
        KEY("system", tournament.system, KEY_ALWAYS, AMONG(SYSTEM_NAMES)),
        KEY("round", tournament.round, KEY_ALWAYS),
        KEY("rounds", tournament.rounds, KEY_ALWAYS),
        KEY("entrants", tournament.entrants, KEY_ALWAYS),
        KEY("running", tournament.running, KEY_IF_SET),
        KEY("wait", tournament.wait_ms, KEY_IF_SET),
        KEY("rule", tournament.settings, KEY_ALWAYS),
        KEY("organiser", tournament.organiser, KEY_IF_SET),
        KEY("code", tournament.code, KEY_IF_SET),
        KEY("entered", tournament.is_entered, KEY_IF_SET)}, .has_text = true},
    [MESSAGE_STANDING] = {"STANDING", SUBJECT_REPLY, {ID,
        KEY("rank", standing.rank, KEY_ALWAYS),
        KEY("name", standing.name, KEY_NEEDED),
        KEY("points", standing.points, KEY_ALWAYS),
        KEY("buchholz", standing.buchholz, KEY_ALWAYS),
        KEY("berger", standing.berger, KEY_ALWAYS),
        KEY("results", standing.results, KEY_IF_SET),
        KEY("rating", standing.rating, KEY_IF_SET),
        KEY("bot", standing.is_bot, KEY_IF_SET),
        KEY("withdrawn", standing.is_withdrawn, KEY_IF_SET),
        KEY("lobby", standing.lobby, KEY_IF_SET)}},
    [MESSAGE_PAIRED] = {"PAIRED", SUBJECT_REPLY, {ID,
        KEY("round", paired.round, KEY_ALWAYS),
        KEY("names", paired.names, KEY_NEEDED),
        KEY("results", paired.results, KEY_NEEDED),
        KEY("was", paired.was, KEY_IF_SET),
        KEY("game", paired.game, KEY_IF_SET),
        KEY("lobby", paired.lobby, KEY_IF_SET)}},

    [MESSAGE_THREAT] = {"THREAT", SUBJECT_REPLY, {ID,
        KEY("kind", threat.kind, KEY_ALWAYS, AMONG(THREAT_KIND_NAMES)),
        KEY("color", threat.color, KEY_NEEDED, .min = 1, .max = MAX_PLAYERS),
        KEY("from", threat.from, KEY_NEEDED),
        KEY("to", threat.to, KEY_NEEDED),
        KEY("at", threat.next, KEY_NEEDED)}},
    [MESSAGE_ONLINE] = {"ONLINE", SUBJECT_REPLY, {
        KEY("name", online.name, KEY_ALWAYS),
        KEY("account", online.is_account, KEY_ALWAYS),
        KEY("playing", online.is_playing, KEY_ALWAYS),
        KEY("rating", online.rating, KEY_IF_SET),
        KEY("bot", online.is_bot, KEY_IF_SET)}},
    [MESSAGE_RANKED] = {"RANKED", SUBJECT_REPLY, {
        KEY("rank", rating.rank, KEY_ALWAYS),
        KEY("name", rating.name, KEY_ALWAYS),
        KEY("rating", rating.rating, KEY_ALWAYS, .min = INT_MIN),
        KEY("rd", rating.deviation, KEY_ALWAYS),
        KEY("games", rating.games, KEY_ALWAYS)}},
    [MESSAGE_RATING] = {"RATING", SUBJECT_REPLY, {
        KEY("rule", rating.rule, KEY_ALWAYS),
        KEY("rating", rating.rating, KEY_ALWAYS, .min = INT_MIN),
        KEY("rd", rating.deviation, KEY_ALWAYS),
        KEY("games", rating.games, KEY_ALWAYS)}},
    [MESSAGE_PLAYED] = {"PLAYED", SUBJECT_REPLY, {ID,
        KEY("ended", played.ended_unix_seconds, KEY_IF_SET),
        KEY("rule", played.settings, KEY_ALWAYS),
        KEY("names", played.names, KEY_ALWAYS),
        KEY("winner", played.winner, KEY_ALWAYS, AMONG(WINNER_NAMES)),
        KEY("reason", played.reason, KEY_ALWAYS, AMONG(END_REASON_NAMES)),
        KEY("plies", played.plies, KEY_ALWAYS)}},
    [MESSAGE_BANNED] = {"BANNED", SUBJECT_REPLY, {
        KEY("name", banned.name, KEY_ALWAYS),
        KEY("what", banned.what, KEY_ALWAYS),
        KEY("address", banned.address, KEY_IF_SET),
        KEY("minutes", banned.minutes, KEY_IF_SET)}, .has_text = true},
    [MESSAGE_VOIDED] = {"VOIDED", SUBJECT_REPLY, {ID,
        KEY("name", rated.name, KEY_ALWAYS),
        KEY("rating", rated.rating, KEY_ALWAYS, .min = INT_MIN),
        KEY("change", rated.change, KEY_ALWAYS, .min = INT_MIN)}},
    [MESSAGE_EXERCISE] = {"EXERCISE", SUBJECT_REPLY, {
        KEY("number", exercise.number, KEY_NEEDED, .min = 1),
        KEY("of", exercise.count, KEY_ALWAYS),
        KEY("goal", exercise.goal, KEY_ALWAYS, AMONG(GOAL_NAMES)),
        KEY("kind", exercise.kind, KEY_ALWAYS, AMONG(PUZZLE_KIND_NAMES)),
        KEY("plies", exercise.plies, KEY_IF_SET),
        KEY("grade", exercise.grade, KEY_IF_SET, .max = MAX_GRADE)}, .has_text = true},
    [MESSAGE_TRIED] = {"TRIED", SUBJECT_REPLY, {
        KEY("result", tried.result, KEY_ALWAYS, AMONG(ATTEMPT_RESULT_NAMES)),
        KEY("line", tried.line, KEY_IF_SET)}},
};
// clang-format on

static void write_values(struct buffer *out, const struct message *message, bool with_word)
{
    for (const struct message_key *key = MESSAGE_FORMATS[message->kind].keys; key->type; key++) {
        const void *value = (const char *)message + key->offset;
        if ((key->name || with_word) && (key->presence != KEY_IF_SET || key->type->is_set(value)))
            key->type->write(out, key, value);
    }
}

void message_write(struct buffer *out, const struct message *message)
{
    buffer_add(out, MESSAGE_FORMATS[message->kind].verb);
    write_values(out, message, true);
    if (MESSAGE_FORMATS[message->kind].has_text) {
        buffer_add(out, " :");
        buffer_add(out, message->text);
    }
    buffer_add(out, "\n");
}

void message_write_keys(struct buffer *out, const struct message *message)
{
    write_values(out, message, false);
}

static int find_kind(const char *verb)
{
    for (int kind = 0; kind < MESSAGE_KIND_COUNT; kind++)
        if (strcasecmp(verb, MESSAGE_FORMATS[kind].verb) == 0)
            return kind;
    return -1;
}

static bool read_values(const struct line *line, const char *verb, bool with_word,
                        struct message *message)
{
    /* An initialiser would zero only the union's first member. */
    memset(message, 0, sizeof *message);
    int kind = find_kind(verb);
    if (kind < 0)
        return false;
    message->kind = (enum message_kind)kind;
    if (MESSAGE_FORMATS[kind].has_text)
        message->text = line->text ? line->text : "";
    for (const struct message_key *key = MESSAGE_FORMATS[kind].keys; key->type; key++) {
        if ((key->name || with_word) &&
            !key->type->read(line, key, (char *)message + key->offset) &&
            key->presence == KEY_NEEDED) {
            message_free(message);
            return false;
        }
    }
    return true;
}

bool message_parse(char *bytes, size_t length, struct message *message)
{
    /* Of a line with more keys than we have room for, the first ones still count. */
    struct line line;
    line_parse(&line, bytes, length, &(struct problem){0});
    return read_values(&line, line.verb, true, message);
}

bool message_read_keys(const struct line *line, const char *verb, struct message *message)
{
    return read_values(line, verb, false, message);
}

void message_free(struct message *message)
{
    for (const struct message_key *key = MESSAGE_FORMATS[message->kind].keys; key->type; key++)
        if (key->type == &POINTS_VALUE)
            points_free((struct points *)((char *)message + key->offset));
}

#include "common/protocol/plays.h"

#include <limits.h>
#include <string.h>
#include <strings.h>

#include "common/base/number.h"
#include "common/base/words.h"
#include "common/game/referee.h"

static const char *const TOPICS[] = {
    [ACTION_SWAP] = "swap",
    [ACTION_COUNT] = "count",
    [ACTION_PICK] = "fifth",
};

bool plays_parse_option(const char *option, struct action *action, struct problem *problem)
{
    int choice = words_find(CHOICE_NAMES, CHOICE_COUNT, option);
    int count;
    struct point at;
    if (choice >= 0)
        *action = (struct action){.kind = ACTION_SWAP, .choice = (enum choice)choice};
    else if (number_parse_int(option, INT_MIN, INT_MAX, &count))
        *action = (struct action){.kind = ACTION_COUNT, .count = count};
    else if (point_parse(option, &at))
        *action = (struct action){.kind = ACTION_PICK, .at = at};
    else
        return refuse(problem, ERROR_SYNTAX,
                      "an option is keep, swap, extend, offer, a number or a point, not \"%s\"",
                      option ? option : "");
    return true;
}

bool plays_parse_offers(const char *points, struct action *action, struct problem *problem)
{
    struct points offers;
    if (!points_parse(points, &offers, problem))
        return false;
    *action = (struct action){.kind = ACTION_OFFER, .count = offers.count};
    for (int i = 0; i < offers.count && i < MAX_OFFERS; i++)
        action->offers[i] = offers.items[i];
    points_free(&offers);
    return true;
}

const char *plays_verb(enum action_kind kind)
{
    return kind == ACTION_MOVE ? "MOVE" : kind == ACTION_OFFER ? "OFFERED" : "CHOSE";
}

void plays_write_action(struct buffer *out, const struct action *action)
{
    if (action->kind == ACTION_MOVE) {
        buffer_printf(out, " seat=%d color=%d at=%s", action->seat, action->color,
                      point_name(action->at).text);
    } else if (action->kind == ACTION_OFFER) {
        buffer_printf(out, " seat=%d points=", action->seat);
        points_write(out, action->offers, action->count);
    } else {
        buffer_printf(out, " seat=%d about=%s option=", action->seat, TOPICS[action->kind]);
        if (action->kind == ACTION_COUNT)
            buffer_printf(out, "%d", action->count);
        else if (action->kind == ACTION_SWAP)
            buffer_add(out, CHOICE_NAMES[action->choice]);
        else
            buffer_add(out, point_name(action->at).text);
    }
}

static bool read_answer(const struct line *line, struct action *action, struct problem *problem)
{
    if (line_is(line, plays_verb(ACTION_OFFER)))
        return plays_parse_offers(line_value(line, "points"), action, problem);
    if (!line_is(line, plays_verb(ACTION_MOVE)))
        return plays_parse_option(line_value(line, "option"), action, problem);
    *action = (struct action){.kind = ACTION_MOVE};
    return point_parse(line_value(line, "at"), &action->at) ||
           refuse(problem, ERROR_SYNTAX, "the move has no point");
}

bool plays_read_action(const struct line *line, struct action *action, struct problem *problem)
{
    if (!read_answer(line, action, problem))
        return false;
    if (action->kind == ACTION_PICK)
        action->color = BLACK;
    if (action->count < 0 || action->count > MAX_OFFERS)
        return refuse(problem, ERROR_SYNTAX, "there are at most %d offers", MAX_OFFERS);
    if (!number_parse_int(line_value(line, "seat"), 1, MAX_PLAYERS, &action->seat))
        return refuse(problem, ERROR_SYNTAX, "the action has no seat");
    return action->kind != ACTION_MOVE ||
           number_parse_int(line_value(line, "color"), 1, MAX_PLAYERS, &action->color) ||
           refuse(problem, ERROR_SYNTAX, "the move has no colour");
}

static void write_zone(struct buffer *out, const char *key, const struct rules *rules, int side)
{
    static const struct point DIAGONAL = {1, 1};
    if (side > 0)
        buffer_printf(out, " %s=%s-%s", key,
                      point_name(point_step(rules_center(rules), DIAGONAL, -(side / 2))).text,
                      point_name(point_step(rules_center(rules), DIAGONAL, side / 2)).text);
}

static void write_fouls(struct buffer *out, const struct board *board, int color)
{
    if (board->rules.rule != RULE_RENJU || color != BLACK)
        return;
    const char *separator = " fouls=";
    for (int x = 0; x < board->rules.width; x++) {
        for (int y = 0; y < board->rules.height; y++) {
            struct point at = point_at(x, y);
            if (board_get(board, at) != NO_STONE || renju_foul(board, at) == FOUL_NONE)
                continue;
            buffer_printf(out, "%s%s", separator, point_name(at).text);
            separator = ",";
        }
    }
}

static void write_options(struct buffer *out, const struct game *game, const struct turn *turn)
{
    if (turn->kind == ACTION_PICK)
        points_write(out, game->offers, game->offer_count);
    for (int count = 1; turn->kind == ACTION_COUNT && count <= turn->count; count++)
        buffer_printf(out, "%s%d", count > 1 ? "," : "", count);
    for (int choice = 0; choice < CHOICE_COUNT; choice++)
        if (turn->choices >> choice & 1)
            buffer_printf(out, "%s%s", choice > 0 ? "," : "", CHOICE_NAMES[choice]);
}

void plays_write_turn(struct buffer *out, const struct game *game)
{
    struct turn turn = game_turn(game);
    buffer_printf(out, " ply=%d seat=%d do=", game->ply, turn.seat);
    if (turn.kind == ACTION_MOVE) {
        buffer_add(out, "move");
        write_zone(out, "inside", &game->board.rules, turn.inside);
        write_zone(out, "outside", &game->board.rules, turn.outside);
        write_fouls(out, &game->board, turn.color);
    } else if (turn.kind == ACTION_OFFER) {
        buffer_printf(out, "offer count=%d", turn.count);
    } else {
        buffer_printf(out, "choose about=%s options=", TOPICS[turn.kind]);
        write_options(out, game, &turn);
    }
}

void plays_write_outcome(struct buffer *out, const struct outcome *outcome)
{
    if (outcome->winner == NO_SEAT)
        buffer_add(out, " winner=none");
    else
        buffer_printf(out, " winner=%d", outcome->winner);
    buffer_printf(out, " reason=%s", END_REASON_NAMES[outcome->reason]);
    if (outcome->line.length > 0) {
        buffer_add(out, " line=");
        points_write_run(out, outcome->line);
    }
    if (outcome->foul != FOUL_NONE)
        buffer_printf(out, " foul=%s", FOUL_NAMES[outcome->foul]);
}

static bool read_run(const char *text, struct run *run, struct problem *problem)
{
    struct points line;
    if (!points_parse(text, &line, problem))
        return false;
    if (line.count >= 2)
        *run =
            (struct run){line.items[0], point_step(line.items[1], line.items[0], -1), line.count};
    points_free(&line);
    return true;
}

bool plays_read_outcome(const struct line *line, struct outcome *outcome, struct problem *problem)
{
    *outcome = (struct outcome){0};
    const char *winner = line_value(line, "winner");
    int reason = words_find(END_REASON_NAMES, END_REASON_COUNT, line_value(line, "reason"));
    int foul = words_find(FOUL_NAMES, FOUL_COUNT, line_value(line, "foul"));
    if (!winner || reason <= END_NONE)
        return refuse(problem, ERROR_SYNTAX, "the end of a game needs a winner and a reason");
    outcome->reason = (enum end_reason)reason;
    outcome->foul = foul > FOUL_NONE ? (enum foul)foul : FOUL_NONE;
    return (strcasecmp(winner, "none") == 0 ||
            line_read_int(line, "winner", 1, MAX_PLAYERS, &outcome->winner, problem)) &&
           read_run(line_value(line, "line"), &outcome->line, problem);
}

void plays_write_colors(struct buffer *out, const int *seats, int players)
{
    for (int color = 1; color <= players; color++)
        buffer_printf(out, "%s%d", color > 1 ? "," : "", seats[color]);
}

bool plays_parse_colors(const char *text, int players, int *seats, struct problem *problem)
{
    unsigned seen = 0;
    for (int color = 1; color <= players; color++, text += 2) {
        int seat = text ? text[0] - '0' : NO_SEAT;
        if (seat < 1 || seat > players || (seen >> seat & 1) ||
            text[1] != (color < players ? ',' : '\0'))
            return refuse(problem, ERROR_SYNTAX, "colors lists each of the %d seats once", players);
        seen |= 1U << seat;
        seats[color] = seat;
    }
    return true;
}

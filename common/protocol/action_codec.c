#include "common/protocol/action_codec.h"

#include <limits.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/base/words.h"
#include "common/game/referee.h"
#include "common/protocol/seat_set.h"

static const struct {
    enum answer answer;
    enum topic topic;
} KINDS[] = {
    [ACTION_MOVE] = {ANSWER_MOVE, TOPIC_NONE},
    [ACTION_SWAP] = {ANSWER_CHOOSE, TOPIC_SWAP},
    [ACTION_COUNT] = {ANSWER_CHOOSE, TOPIC_COUNT_OF_OFFERS},
    [ACTION_OFFER] = {ANSWER_OFFER, TOPIC_NONE},
    [ACTION_PICK] = {ANSWER_CHOOSE, TOPIC_FIFTH},
};

void action_write_word(struct buffer *out, const struct action *action)
{
    if (action->kind == ACTION_OFFER)
        points_write(out, action->offers, action->count);
    else if (action->kind == ACTION_COUNT)
        buffer_printf(out, "%d", action->count);
    else if (action->kind == ACTION_SWAP)
        buffer_add(out, CHOICE_NAMES[action->choice]);
    else
        buffer_add(out, point_name(action->at).text);
}

static bool parse_move(const char *word, struct action *action, struct problem *problem)
{
    *action = action_move(point_pass());
    return point_parse(word, &action->at) ||
           refuse(problem, ERROR_SYNTAX, "a point is a column and a row, like h8, not \"%s\"",
                  word);
}

static bool parse_option(const char *word, struct action *action, struct problem *problem)
{
    int choice = words_find(CHOICE_NAMES, CHOICE_COUNT, word);
    int count;
    struct point at;
    if (choice >= 0)
        *action = (struct action){.kind = ACTION_SWAP, .choice = (enum choice)choice};
    else if (number_parse_int(word, INT_MIN, INT_MAX, &count))
        *action = (struct action){.kind = ACTION_COUNT, .count = count};
    else if (point_parse(word, &at))
        *action = (struct action){.kind = ACTION_PICK, .at = at};
    else
        return refuse(problem, ERROR_SYNTAX,
                      "an option is keep, swap, extend, offer, a number or a point, not \"%s\"",
                      word);
    return true;
}

static struct action offer_of(const struct points *offers)
{
    struct action action = {.kind = ACTION_OFFER, .count = offers->count};
    for (int i = 0; i < offers->count && i < MAX_OFFERS; i++)
        action.offers[i] = offers->items[i];
    return action;
}

static bool parse_offers(const char *word, struct action *action, struct problem *problem)
{
    struct points offers;
    if (!points_parse(word, &offers, problem))
        return false;
    *action = offer_of(&offers);
    points_free(&offers);
    return true;
}

bool action_parse_word(const char *word, enum answer answer, struct action *action,
                       struct problem *problem)
{
    if (!word)
        return refuse(problem, ERROR_SYNTAX, "the action is missing");
    if (answer == ANSWER_MOVE)
        return parse_move(word, action, problem);
    if (answer == ANSWER_OFFER)
        return parse_offers(word, action, problem);
    return parse_option(word, action, problem);
}

struct message action_encode(struct action *action, struct buffer *word)
{
    if (action->kind == ACTION_MOVE)
        return (struct message){MESSAGE_MOVE, .seat = action->seat,
                                .move = {.color = action->color, .at = action->at}};
    if (action->kind == ACTION_OFFER)
        return (struct message){MESSAGE_OFFERED, .seat = action->seat,
                                .offers = {action->offers, action->count}};
    action_write_word(word, action);
    return (struct message){MESSAGE_CHOSE, .seat = action->seat,
                            .chose = {keyword_of(KINDS[action->kind].topic), word->bytes}};
}

bool action_decode(const struct message *message, struct action *action, struct problem *problem)
{
    if (message->kind == MESSAGE_MOVE)
        *action = (struct action){ACTION_MOVE, .color = message->move.color, message->move.at};
    else if (message->kind == MESSAGE_OFFERED)
        *action = offer_of(&message->offers);
    else if (message->kind != MESSAGE_CHOSE)
        return refuse(problem, ERROR_SYNTAX, "it is no action");
    else if (!parse_option(message->chose.option, action, problem))
        return false;
    action->seat = message->seat;
    if (action->kind == ACTION_PICK)
        action->color = BLACK;
    return (action->count >= 0 && action->count <= MAX_OFFERS) ||
           refuse(problem, ERROR_SYNTAX, "there are at most %d offers", MAX_OFFERS);
}

static struct zone central_square(const struct rules *rules, int side)
{
    static const struct point DIAGONAL = {1, 1};
    return (struct zone){side > 0, point_step(rules_center(rules), DIAGONAL, -(side / 2)),
                         point_step(rules_center(rules), DIAGONAL, side / 2)};
}

static struct points find_fouls(const struct board *board, int color)
{
    struct points fouls = {0};
    if (!rule_has_fouls(board->rules.rule, color))
        return fouls;
    for (int x = 0; x < board->rules.width; x++) {
        for (int y = 0; y < board->rules.height; y++) {
            struct point at = point_at(x, y);
            if (board_get(board, at) == NO_STONE && renju_foul(board, at) != FOUL_NONE)
                points_add(&fouls, at);
        }
    }
    return fouls;
}

enum answer turn_answer(const struct game *game)
{
    return KINDS[game_turn(game).kind].answer;
}

void turn_write_options(struct buffer *out, const struct game *game)
{
    struct turn turn = game_turn(game);
    if (turn.kind == ACTION_PICK)
        points_write(out, game->offers, game->offer_count);
    for (int count = 1; turn.kind == ACTION_COUNT && count <= turn.count; count++)
        buffer_printf(out, "%s%d", count > 1 ? "," : "", count);
    for (int choice = 0; choice < CHOICE_COUNT; choice++)
        if (turn.choices >> choice & 1)
            line_add_item(out, CHOICE_NAMES[choice]);
}

struct message turn_encode(const struct game *game, struct buffer *options)
{
    struct turn turn = game_turn(game);
    struct turn_message encoded = {.ply = game->ply,
                                   .answer = keyword_of(KINDS[turn.kind].answer),
                                   .topic = keyword_of(KINDS[turn.kind].topic)};
    if (turn.kind == ACTION_MOVE) {
        encoded.inside = central_square(&game->board.rules, turn.inside);
        encoded.outside = central_square(&game->board.rules, turn.outside);
        encoded.fouls = find_fouls(&game->board, turn.color);
    } else if (turn.kind == ACTION_OFFER) {
        encoded.count = turn.count;
    } else {
        turn_write_options(options, game);
        encoded.options = options->bytes;
    }
    return (struct message){MESSAGE_TURN, .seat = turn.seat, .turn = encoded};
}

bool turn_decode_kind(const struct turn_message *turn, enum action_kind *kind)
{
    for (int i = 0; i < COUNT_OF(KINDS); i++) {
        if ((int)KINDS[i].answer == turn->answer.index &&
            (int)KINDS[i].topic == turn->topic.index) {
            *kind = (enum action_kind)i;
            return true;
        }
    }
    return false;
}

struct message outcome_encode(const struct outcome *outcome)
{
    struct end_message end = {.winner = keyword_of(outcome->winner),
                              .reason = keyword_of(outcome->reason),
                              .foul = keyword_of(outcome->foul)};
    for (int i = 0; i < outcome->line.length; i++)
        points_add(&end.line, point_step(outcome->line.start, outcome->line.direction, i));
    return (struct message){MESSAGE_END, .end = end};
}

static int index_or_none(const struct keyword *keyword)
{
    return keyword_is_known(keyword) ? keyword->index : 0;
}

bool outcome_decode(const struct end_message *end, struct outcome *outcome)
{
    const struct point *line = end->line.items;
    *outcome = (struct outcome){.reason = (enum end_reason)index_or_none(&end->reason),
                                .winner = index_or_none(&end->winner),
                                .foul = (enum foul)index_or_none(&end->foul)};
    if (end->line.count >= 2 && end->line.count <= MAX_SIDE)
        outcome->line = (struct run){line[0], point_step(line[1], line[0], -1), end->line.count};
    return outcome->reason != END_NONE && keyword_is_known(&end->winner) &&
           keyword_is_known(&end->foul);
}

struct numbers colors_encode(const int *seats, int players)
{
    struct numbers colors = {.count = players};
    for (int color = 1; color <= players; color++)
        colors.items[color - 1] = seats[color];
    return colors;
}

bool colors_decode(const struct numbers *colors, int players, int *seats)
{
    seat_set listed = 0;
    for (int i = 0; i < colors->count; i++)
        listed |= seat_bit((int)colors->items[i]);
    if (colors->count != players || listed != seats_up_to(players))
        return false;
    for (int color = 1; color <= players; color++)
        seats[color] = (int)colors->items[color - 1];
    return true;
}

bool colors_parse(const char *text, int players, int *seats, struct problem *problem)
{
    struct numbers colors;
    return (numbers_parse(text, 1, players, &colors) && colors_decode(&colors, players, seats)) ||
           refuse(problem, ERROR_SYNTAX, "colors lists each of the %d seats once", players);
}

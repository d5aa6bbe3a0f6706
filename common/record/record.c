#include "common/record/record.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/base/memory.h"
#include "common/game/referee.h"
#include "common/record/notation.h"
#include "common/text/text.h"

void record_free(struct record *record)
{
    game_free(&record->game);
    for (int i = 0; i < record->comment_count; i++)
        buffer_free(&record->comments[i].text);
    free(record->comments);
    record->comments = NULL;
    record->comment_count = 0;
}

static void set_name(struct record_player *player, const char *name)
{
    struct buffer clean = {0};
    notation_add_words(&clean, name, strlen(name));
    const char *text = buffer_text(&clean);
    size_t length = strnlen(text, RECORD_NAME_BYTES - 1);
    while (length > 0 && (text_fault(text, length) || text[length - 1] == ' '))
        length--;
    memcpy(player->name, text, length);
    player->name[length] = '\0';
    buffer_free(&clean);
}

void record_set_player(struct record *record, int seat, const char *name, const char *symbol)
{
    struct record_player *player = &record->players[seat];
    struct problem ignored;
    if (name)
        set_name(player, name);
    if (symbol && symbol_check(symbol, &ignored))
        memcpy(player->symbol, symbol, strlen(symbol) + 1);
}

void record_set_date(struct record *record, int64_t unix_seconds)
{
    time_t moment = (time_t)unix_seconds;
    struct tm day;
    if (!gmtime_r(&moment, &day) || !strftime(record->date, sizeof record->date, "%F", &day))
        record->date[0] = '\0';
}

const char *record_color_name(int color)
{
    return COLOR_WORDS[color];
}

const char *record_result_name(const struct record *record)
{
    const struct outcome *outcome = &record->game.outcome;
    if (!game_is_over(&record->game) && !record->claimed)
        return "open";
    if (outcome->winner != NO_SEAT)
        return record_color_name(game_color_of(&record->game, outcome->winner));
    return outcome->reason == END_ABORTED || outcome->reason == END_ABANDONED ? "none" : "draw";
}

static bool refuse_order(const struct record *record, struct problem *problem)
{
    if (record->setup_count > 0)
        return refuse(problem, ERROR_ILLEGAL,
                      "the diagram cannot be reached by taking turns, black first");
    return refuse(problem, ERROR_ILLEGAL, "the moves are not in turn: %s",
                  record->setup_turn ? "black does not move first" : "a player drops out");
}

static bool is_quiet(const struct board *board, struct point at, int color)
{
    return !board_line_through(board, at, color, NULL) &&
           referee_foul(board, at, color) == FOUL_NONE;
}

/* Puts off each stone that would end the game, as one of a double-three does until it is blocked.
 * The last may make the line that the diagram shows. */
static bool order_diagram(const struct rules *rules, struct point *stones, int count)
{
    struct board board;
    board_init(&board, rules);
    for (int i = 0; i < count; i++) {
        int color = BLACK + i % 2;
        int next = i;
        while (next < count && !is_quiet(&board, stones[next], color))
            next += 2;
        if (next >= count)
            return i == count - 1 && board_line_through(&board, stones[i], color, NULL);
        struct point stone = stones[next];
        stones[next] = stones[i];
        stones[i] = stone;
        board_set(&board, stone, color);
    }
    return true;
}

bool record_moves(const struct record *record, int plies, struct points *moves,
                  struct problem *problem)
{
    const struct game *game = &record->game;
    int players = game->board.rules.players;
    *moves = (struct points){0};
    if (plies > game->ply)
        return refuse(problem, ERROR_BAD_OPTION, "the game has only %d moves", game->ply);
    if (plies < 0)
        plies = game->ply;
    if (record->setup_turn && plies == record->setup_count &&
        record->setup_turn != plies % players + 1)
        return refuse_order(record, problem);

    moves->items = memory_alloc((size_t)plies, sizeof *moves->items);
    for (const struct past_action *action = game->actions; moves->count < plies; action++) {
        if (!past_action_is_move(action))
            continue;
        if (action->color != moves->count % players + 1)
            break;
        moves->items[moves->count++] = action->at;
    }
    int unordered = plies < record->setup_count ? plies : record->setup_count;
    if (moves->count == plies && order_diagram(&game->board.rules, moves->items, unordered))
        return true;
    points_free(moves);
    return refuse_order(record, problem);
}

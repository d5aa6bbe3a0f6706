#include "client/model/table.h"

#include <stdlib.h>

#include "common/base/memory.h"

enum { MAX_PLIES = 2 * MAX_POINTS + 2, MOVES_A_BLOCK = 256 };

const char *const TABLE_STATE_NAMES[TABLE_STATE_COUNT] = {"waiting", "playing", "over"};
const char *const PROPOSAL_NAMES[PROPOSAL_COUNT] = {"draw", "undo", "rematch"};

struct table *table_new(int64_t id)
{
    struct table *table = memory_alloc(1, sizeof *table);
    table->id = id;
    table->settings.rules = rules_usual(RULE_FREESTYLE, DEFAULT_SIDE, DEFAULT_SIDE);
    table_clear_game(table);
    return table;
}

void table_free(struct table *table)
{
    if (!table)
        return;
    table_clear_due(table);
    settings_free(&table->settings);
    free(table->moves);
    free(table);
}

void table_clear_due(struct table *table)
{
    points_free(&table->due.fouls);
    points_free(&table->due.fifths);
    points_free(&table->hint);
    table->due = (struct due){0};
    table->hint_wins = false;
}

void table_clear_game(struct table *table)
{
    table_clear_due(table);
    board_init(&table->board, &table->settings.rules);
    table->ply = 0;
    table->opening_name[0] = '\0';
    table->proposers = 0;
    table->outcome = (struct outcome){0};
    for (int seat = 1; seat <= MAX_PLAYERS; seat++) {
        table->seat_of_color[seat] = seat;
        table->clocks_ms[seat] = table->settings.clock.base_ms;
    }
}

bool table_add_move(struct table *table, struct move move)
{
    bool is_pass = point_is_pass(move.at);
    if (table->ply == MAX_PLIES || (!is_pass && board_get(&table->board, move.at) != NO_STONE))
        return false;
    if (table->ply % MOVES_A_BLOCK == 0)
        table->moves =
            memory_resize(table->moves, (size_t)table->ply + MOVES_A_BLOCK, sizeof *table->moves);
    table->moves[table->ply++] = move;
    if (!is_pass)
        board_set(&table->board, move.at, move.color);
    return true;
}

int table_my_seat(const struct table *table)
{
    for (int seat = 1; seat <= MAX_PLAYERS; seat++)
        if (table->my_seats == 1U << seat)
            return seat;
    return NO_SEAT;
}

int table_color_of(const struct table *table, int seat)
{
    for (int color = 1; color <= MAX_PLAYERS; color++)
        if (table->seat_of_color[color] == seat)
            return color;
    return NO_STONE;
}

int table_count_others(const struct table *table, enum seat_kind kind)
{
    int count = 0;
    for (int seat = 1; seat <= table->settings.rules.players; seat++)
        count += !table_is_mine(table, seat) && table->seats[seat].kind == kind;
    return count;
}

bool table_is_untouched(const struct table *table)
{
    for (int i = 0; i < table->ply; i++)
        if (table_is_mine(table, table->moves[i].seat))
            return false;
    return table->state == TABLE_PLAYING && table_count_others(table, SEAT_HUMAN) == 0;
}

bool table_asks_me(const struct table *table)
{
    for (int seat = 1; table->proposers && seat <= table->settings.rules.players; seat++) {
        bool has_a_say = table->state != TABLE_PLAYING || !table->seats[seat].out;
        if (table_is_mine(table, seat) && has_a_say && !(table->proposers >> seat & 1))
            return true;
    }
    return false;
}

int64_t table_clock_ms(const struct table *table, int seat, int64_t now_ms)
{
    int64_t left_ms = table->clocks_ms[seat];
    if (seat == table->due.seat && table->due.ticking)
        left_ms -= now_ms - table->clocks_told_ms;
    return left_ms > 0 ? left_ms : 0;
}

static bool zone_contains(const struct zone *zone, struct point at)
{
    return at.x >= zone->low.x && at.x <= zone->high.x && at.y >= zone->low.y &&
           at.y <= zone->high.y;
}

bool due_allows(const struct due *due, struct point at)
{
    return (!due->inside.is_set || zone_contains(&due->inside, at)) &&
           (!due->outside.is_set || !zone_contains(&due->outside, at));
}

bool points_contain(const struct points *points, struct point at)
{
    for (int i = 0; i < points->count; i++)
        if (point_equal(points->items[i], at))
            return true;
    return false;
}

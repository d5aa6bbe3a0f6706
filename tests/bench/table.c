#include "tests/bench/table.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "tests/bench/usage.h"

enum { OPENING_MOVES = 4, BLOCK_STONES = 4 };

const struct setup USUAL_SETUP = {"freestyle", 15, 0};

/* Rows fill with XXOO and OOXX in turn, which never puts three in a line. */
struct point_name table_point(const struct table *table, int ply)
{
    int stone = ply - 1;
    int block = stone / BLOCK_STONES;
    int blocks_in_row = table->setup.side / BLOCK_STONES;
    int y = block / blocks_in_row;
    int pair = (stone + y) % 2;
    int x = block % blocks_in_row * BLOCK_STONES + 2 * pair + stone / 2 % 2;
    return point_name(point_at(x, y));
}

struct client *table_mover(const struct table *table)
{
    return table->ply % 2 ? table->host : table->guest;
}

struct client *table_opponent(const struct table *table)
{
    return table->ply % 2 ? table->guest : table->host;
}

void table_expect_move(const struct table *table, struct client *client)
{
    client_expect(client, 1, "MOVE %d ply=%d ", table->lobby, table->ply);
}

struct tables tables_seat(struct stage *stage, int count)
{
    struct tables tables = {stage, memory_alloc((size_t)count, sizeof *tables.items), count};
    struct client **players = stage_admit(stage, 2 * count);
    for (int i = 0; i < count; i++)
        tables.items[i] = (struct table){.host = players[i], .guest = players[count + i]};
    free(players);
    return tables;
}

void tables_free(struct tables *tables)
{
    free(tables->items);
}

static void wait_for_players(const struct table *table)
{
    client_wait(table->host);
    client_wait(table->guest);
}

static void do_at_each(const struct tables *tables, void (*request)(const struct table *table))
{
    for (int i = 0; i < tables->count; i++)
        request(&tables->items[i]);
    for (int i = 0; i < tables->count; i++)
        wait_for_players(&tables->items[i]);
}

void tables_open(struct tables *tables, struct setup setup)
{
    for (int i = 0; i < tables->count; i++) {
        struct table *table = &tables->items[i];
        table->setup = setup;
        table->serial = ++tables->stage->last_serial;
        table->ply = setup.stones;
    }
    do_at_each(tables, tables->stage->dialect->open);
    for (int i = 0; i < tables->count; i++)
        tables->items[i].lobby = number_of(tables->items[i].host->line.bytes, "lobby");
}

void tables_join(struct tables *tables)
{
    do_at_each(tables, tables->stage->dialect->join);
}

void tables_move(struct tables *tables, int moves_each)
{
    for (int move = 0; move < moves_each; move++) {
        for (int i = 0; i < tables->count; i++)
            tables->items[i].ply++;
        do_at_each(tables, tables->stage->dialect->move);
    }
}

void tables_leave(struct tables *tables)
{
    do_at_each(tables, tables->stage->dialect->leave);
}

struct tables tables_start(struct stage *stage, int count)
{
    struct tables tables = tables_seat(stage, count);
    tables_open(&tables, USUAL_SETUP);
    tables_join(&tables);
    tables_move(&tables, OPENING_MOVES);
    return tables;
}

static void time_last_move(struct table *table, struct samples *delays_ms)
{
    if (table->sent_ns == 0)
        return;
    wait_for_players(table);
    int64_t host_ns = table->host->heard_ns;
    int64_t guest_ns = table->guest->heard_ns;
    int64_t delay_ns = (host_ns > guest_ns ? host_ns : guest_ns) - table->sent_ns;
    samples_add(delays_ms, (double)delay_ns / MS_NS);
    table->sent_ns = 0;
}

struct samples tables_play_paced(struct tables *tables, int moves_per_second, int moves)
{
    struct samples delays_ms = {0};
    int64_t start_ns = usage_wall_ns();
    for (int i = 0; i < moves; i++) {
        struct table *table = &tables->items[i % tables->count];
        crowd_read_until(table->host->crowd, start_ns + (int64_t)i * SECOND_NS / moves_per_second);
        time_last_move(table, &delays_ms);
        table->ply++;
        table->sent_ns = usage_wall_ns();
        tables->stage->dialect->move(table);
    }
    for (int i = 0; i < tables->count; i++)
        time_last_move(&tables->items[i], &delays_ms);
    return delays_ms;
}

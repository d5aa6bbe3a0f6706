#include "tests/bench/pair.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "tests/bench/usage.h"

enum { OPENING_MOVES = 4, BLOCK_STONES = 4 };

const struct setup USUAL_SETUP = {"freestyle", 15, 0};
const struct setup FULL_SETUP = {"freestyle", 100, 9990};

/* Rows fill with XXOO and OOXX in turn, which never puts three in a line. */
struct point_name pair_point(const struct pair *pair, int ply)
{
    int stone = ply - 1;
    int block = stone / BLOCK_STONES;
    int blocks_in_row = pair->setup.side / BLOCK_STONES;
    int y = block / blocks_in_row;
    int half = (stone + y) % 2;
    int x = block % blocks_in_row * BLOCK_STONES + 2 * half + stone / 2 % 2;
    return point_name(point_at(x, y));
}

void pair_write_moves(struct buffer *out, const struct pair *pair)
{
    for (int ply = 1; ply <= pair->setup.stones; ply++)
        buffer_printf(out, "%s%s", ply > 1 ? "," : "", pair_point(pair, ply).text);
}

struct bench_client *pair_mover(const struct pair *pair)
{
    return pair->ply % 2 ? pair->black : pair->white;
}

struct bench_client *pair_opponent(const struct pair *pair)
{
    return pair->ply % 2 ? pair->white : pair->black;
}

void pair_expect_move(const struct pair *pair, struct bench_client *client)
{
    bench_client_expect(client, 1, "MOVE %d ply=%d ", pair->lobby, pair->ply);
}

struct pairs pairs_seat(struct testbed *testbed, int count)
{
    struct pairs pairs = {testbed, memory_alloc((size_t)count, sizeof *pairs.items), count};
    struct bench_client **players = testbed_admit(testbed, 2 * count);
    for (int i = 0; i < count; i++)
        pairs.items[i] = (struct pair){.black = players[i], .white = players[count + i]};
    free(players);
    return pairs;
}

void pairs_free(struct pairs *pairs)
{
    free(pairs->items);
}

static void wait_for_players(const struct pair *pair)
{
    bench_client_wait(pair->black);
    bench_client_wait(pair->white);
}

static void do_at_each(const struct pairs *pairs, void (*request)(const struct pair *pair))
{
    for (int i = 0; i < pairs->count; i++)
        request(&pairs->items[i]);
    for (int i = 0; i < pairs->count; i++)
        wait_for_players(&pairs->items[i]);
}

void pairs_open(struct pairs *pairs, struct setup setup)
{
    for (int i = 0; i < pairs->count; i++) {
        struct pair *pair = &pairs->items[i];
        pair->setup = setup;
        pair->serial = ++pairs->testbed->last_serial;
        pair->ply = setup.stones;
    }
    do_at_each(pairs, pairs->testbed->backend->open);
    for (int i = 0; i < pairs->count; i++)
        pairs->items[i].lobby = number_of(pairs->items[i].black->line.bytes, "lobby");
}

void pairs_join(struct pairs *pairs)
{
    do_at_each(pairs, pairs->testbed->backend->join);
}

void pairs_move(struct pairs *pairs, int moves_each)
{
    for (int move = 0; move < moves_each; move++) {
        for (int i = 0; i < pairs->count; i++)
            pairs->items[i].ply++;
        do_at_each(pairs, pairs->testbed->backend->move);
    }
}

void pairs_leave(struct pairs *pairs)
{
    do_at_each(pairs, pairs->testbed->backend->leave);
}

struct pairs pairs_start(struct testbed *testbed, int count)
{
    struct pairs pairs = pairs_seat(testbed, count);
    pairs_open(&pairs, USUAL_SETUP);
    pairs_join(&pairs);
    pairs_move(&pairs, OPENING_MOVES);
    return pairs;
}

static void time_last_move(struct pair *pair, struct samples *delays_ms)
{
    if (pair->sent_ns == 0)
        return;
    wait_for_players(pair);
    int64_t black_ns = pair->black->heard_ns;
    int64_t white_ns = pair->white->heard_ns;
    int64_t delay_ns = (black_ns > white_ns ? black_ns : white_ns) - pair->sent_ns;
    samples_add(delays_ms, (double)delay_ns / MS_NS);
    pair->sent_ns = 0;
}

struct samples pairs_play_paced(struct pairs *pairs, int moves_per_second, int moves)
{
    struct samples delays_ms = {0};
    int64_t start_ns = usage_wall_ns();
    for (int i = 0; i < moves; i++) {
        struct pair *pair = &pairs->items[i % pairs->count];
        client_set_read_until(pair->black->set,
                              start_ns + (int64_t)i * SECOND_NS / moves_per_second);
        time_last_move(pair, &delays_ms);
        pair->ply++;
        pair->sent_ns = usage_wall_ns();
        pairs->testbed->backend->move(pair);
    }
    for (int i = 0; i < pairs->count; i++)
        time_last_move(&pairs->items[i], &delays_ms);
    return delays_ms;
}

#include "server/engine/five/shape.h"

#include <string.h>

/* A half is what one side sees from the middle of a window outwards, up to the first block: a
 * bit for each point, set for its own stones, under a leading 1 that marks the length. In caro,
 * where an enemy stone is worse than the edge, HALF_CAPPED is added for one. */
enum { HALF_CAPPED = 1 << (SHAPE_REACH + 1), FIVE = 5 };

struct halves {
    int before;
    int after;
};

/* One side's part of a table, while it is filled. */
struct builder {
    bool exactly_five;
    bool caps_spoil;
    bool has_fouls;
    uint8_t *shapes;
    uint16_t *stoppers;
};

static int half_length(int half)
{
    return 31 - __builtin_clz((unsigned)(half % HALF_CAPPED));
}

static int half_run(int half)
{
    int stones = half % HALF_CAPPED - (1 << half_length(half));
    return __builtin_ctz(~(unsigned)stones);
}

static bool half_run_is_capped(int half)
{
    return half >= HALF_CAPPED && half_run(half) == half_length(half);
}

static int half_cut(int half, int length, bool capped)
{
    return (half % (1 << length)) + (1 << length) + (capped ? HALF_CAPPED : 0);
}

/* `spots` has the nearest point lowest. */
static int half_from_spots(int spots, int side, bool caps_spoil)
{
    int half = 1 << SHAPE_REACH;
    for (int i = 0; i < SHAPE_REACH; i++) {
        int spot = (spots >> SPOT_BITS * i) & SPOT_WALL;
        if (spot == SPOT_BLACK + side)
            half |= 1 << i;
        else if (spot != SPOT_EMPTY)
            return half_cut(half, i, caps_spoil && spot != SPOT_WALL);
    }
    return half;
}

int shape_reverse_spots(int spots)
{
    int reversed = 0;
    for (int i = 0; i < SHAPE_REACH; i++)
        reversed = reversed << SPOT_BITS | ((spots >> SPOT_BITS * i) & SPOT_WALL);
    return reversed;
}

/* A bit for each empty point that is not behind a block. */
static unsigned empty_points(struct halves line)
{
    unsigned points = 0;
    for (int i = 0; i < half_length(line.before); i++)
        points |= (unsigned)(~line.before >> i & 1) << (SHAPE_REACH - 1 - i);
    for (int i = 0; i < half_length(line.after); i++)
        points |= (unsigned)(~line.after >> i & 1) << (SHAPE_REACH + 1 + i);
    return points;
}

static struct halves with_stone(struct halves line, int point)
{
    if (point < SHAPE_REACH)
        line.before |= 1 << (SHAPE_REACH - 1 - point);
    else
        line.after |= 1 << (point - SHAPE_REACH - 1);
    return line;
}

static struct halves with_enemy(const struct builder *builder, struct halves line, int point)
{
    if (point < SHAPE_REACH)
        line.before = half_cut(line.before, SHAPE_REACH - 1 - point, builder->caps_spoil);
    else
        line.after = half_cut(line.after, point - SHAPE_REACH - 1, builder->caps_spoil);
    return line;
}

static int index_of(struct halves line)
{
    return line.before * HALF_KINDS + line.after;
}

static int run_length(struct halves line)
{
    return half_run(line.before) + 1 + half_run(line.after);
}

static bool wins(const struct builder *builder, struct halves line)
{
    if (run_length(line) == FIVE)
        return !half_run_is_capped(line.before) || !half_run_is_capped(line.after);
    return run_length(line) > FIVE && !builder->exactly_five;
}

static bool threatens_five(const struct builder *builder, struct halves line)
{
    for (unsigned points = empty_points(line); points; points &= points - 1) {
        if (wins(builder, with_stone(line, __builtin_ctz(points))))
            return true;
    }
    return false;
}

static enum shape kind_of_four(const struct builder *builder, struct halves line)
{
    for (unsigned points = empty_points(line); points; points &= points - 1) {
        if (!threatens_five(builder, with_enemy(builder, line, __builtin_ctz(points))))
            return SHAPE_FOUR;
    }
    return builder->has_fouls && run_length(line) != FIVE - 1 ? SHAPE_DOUBLE_FOUR : SHAPE_OPEN_FOUR;
}

/* `ways` counts the stones that make each shape. */
static enum shape kind_below_four(const int ways[SHAPE_COUNT])
{
    if (ways[SHAPE_OPEN_FOUR])
        return ways[SHAPE_OPEN_FOUR] > 1 ? SHAPE_WIDE_OPEN_THREE : SHAPE_OPEN_THREE;
    if (ways[SHAPE_FOUR])
        return ways[SHAPE_FOUR] > 2 ? SHAPE_WIDE_THREE : SHAPE_THREE;
    int open_threes = ways[SHAPE_OPEN_THREE] + ways[SHAPE_WIDE_OPEN_THREE];
    if (open_threes > 3)
        return SHAPE_WIDEST_OPEN_TWO;
    if (open_threes)
        return open_threes > 2 ? SHAPE_WIDE_OPEN_TWO : SHAPE_OPEN_TWO;
    if (ways[SHAPE_THREE] || ways[SHAPE_WIDE_THREE])
        return SHAPE_TWO;
    if (ways[SHAPE_OPEN_TWO] || ways[SHAPE_WIDE_OPEN_TWO] || ways[SHAPE_WIDEST_OPEN_TWO])
        return SHAPE_OPEN_ONE;
    return ways[SHAPE_TWO] ? SHAPE_ONE : SHAPE_DEAD;
}

/* Needs the shapes of the lines with one stone more. */
static enum shape classify(const struct builder *builder, struct halves line)
{
    if (wins(builder, line))
        return SHAPE_FIVE;
    if (run_length(line) > FIVE)
        return SHAPE_OVERLINE;
    int ways[SHAPE_COUNT] = {0};
    for (unsigned points = empty_points(line); points; points &= points - 1)
        ways[builder->shapes[index_of(with_stone(line, __builtin_ctz(points)))]]++;
    return ways[SHAPE_FIVE] ? kind_of_four(builder, line) : kind_below_four(ways);
}

static uint16_t find_stoppers(const struct builder *builder, struct halves line)
{
    int shape = builder->shapes[index_of(line)];
    if (shape < SHAPE_FOUR)
        return 0;
    unsigned stoppers = 0;
    for (unsigned points = empty_points(line); points; points &= points - 1) {
        int point = __builtin_ctz(points);
        if (builder->shapes[index_of(with_enemy(builder, line, point))] < shape)
            stoppers |= 1U << point;
    }
    return (uint16_t)stoppers;
}

/* A stone more makes a higher half, so counting down meets each line after those it grows into. */
static void fill_side(const struct builder *builder)
{
    int highest = builder->caps_spoil ? HALF_KINDS - 1 : HALF_CAPPED - 1;
    for (int before = highest; before > 0; before--) {
        for (int after = highest; after > 0; after--) {
            struct halves line = {before, after};
            if (before != HALF_CAPPED && after != HALF_CAPPED)
                builder->shapes[index_of(line)] = (uint8_t)classify(builder, line);
        }
    }
    for (int before = highest; before > 0; before--) {
        for (int after = highest; after > 0; after--) {
            struct halves line = {before, after};
            builder->stoppers[index_of(line)] = find_stoppers(builder, line);
        }
    }
}

void shape_table_init(struct shape_table *table, enum rule rule)
{
    memset(table, 0, sizeof *table);
    table->rule = rule;
    for (int side = 0; side < SIDE_COUNT; side++) {
        struct builder builder = {
            .exactly_five = rule_needs_exactly_k(rule, BLACK + side),
            .caps_spoil = RULE_TRAITS[rule].both_ends_block,
            .has_fouls = rule_has_fouls(rule, BLACK + side),
            .shapes = table->shapes[side],
            .stoppers = table->stoppers[side],
        };
        fill_side(&builder);
        for (int spots = 0; spots < HALF_WINDOWS; spots++) {
            uint32_t half = (uint32_t)half_from_spots(spots, side, builder.caps_spoil);
            table->after[spots] |= half << 16 * side;
            table->before[shape_reverse_spots(spots)] |= half * HALF_KINDS << 16 * side;
        }
    }
}

static int half_view(int half)
{
    return half_cut(half, half_length(half) < VIEW_REACH ? half_length(half) : VIEW_REACH, false) -
           1;
}

uint16_t shape_view(const struct shape_table *table, uint64_t window, int side)
{
    int index = (uint16_t)(shape_indices(table, window) >> 16 * side);
    int before = half_view(index / HALF_KINDS);
    int after = half_view(index % HALF_KINDS);
    int higher = before > after ? before : after;
    return (uint16_t)(higher * (higher + 1) / 2 + before + after - higher);
}

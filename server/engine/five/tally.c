#include "server/engine/five/tally.h"

enum { GRADES = 7 };

/* No two choices of four of these have the same sum. */
static const uint16_t GRADE_CODES[GRADES] = {0, 1, 5, 21, 55, 153, 368};

static const uint8_t GRADES_BY_SHAPE[SHAPE_COUNT] = {
    [SHAPE_TWO] = 1,           [SHAPE_OPEN_TWO] = 2,
    [SHAPE_WIDE_OPEN_TWO] = 3, [SHAPE_WIDEST_OPEN_TWO] = 3,
    [SHAPE_THREE] = 4,         [SHAPE_WIDE_THREE] = 4,
    [SHAPE_OPEN_THREE] = 5,    [SHAPE_WIDE_OPEN_THREE] = 5,
    [SHAPE_FOUR] = 6,          [SHAPE_OPEN_FOUR] = 6,
    [SHAPE_DOUBLE_FOUR] = 6,   [SHAPE_FIVE] = 6,
};

/* Each is more than the shapes below it can add up to, but two fours equal an open one. */
enum { FORCE_OF_THREE = 1, FORCE_OF_FOUR = 5, FORCE_OF_OPEN_FOUR = 10, FORCE_OF_FIVE = 41 };

static int force_of(enum shape shape)
{
    if (shape == SHAPE_FIVE)
        return FORCE_OF_FIVE;
    if (shape >= SHAPE_FOUR)
        return shape == SHAPE_FOUR ? FORCE_OF_FOUR : FORCE_OF_OPEN_FOUR;
    return shape >= SHAPE_OPEN_THREE ? FORCE_OF_THREE : 0;
}

static enum threat threat_of(int force)
{
    if (force >= FORCE_OF_OPEN_FOUR)
        return force >= FORCE_OF_FIVE ? THREAT_FIVE : THREAT_OPEN_FOUR;
    if (force >= FORCE_OF_FOUR)
        return force > FORCE_OF_FOUR ? THREAT_FOUR_THREE : THREAT_FOUR;
    if (force >= FORCE_OF_THREE)
        return force > FORCE_OF_THREE ? THREAT_DOUBLE_THREE : THREAT_THREE;
    return THREAT_NONE;
}

static uint64_t tally_of(enum shape shape, int side)
{
    uint64_t force = (uint64_t)force_of(shape);
    uint64_t code = GRADE_CODES[GRADES_BY_SHAPE[shape]];
    uint64_t interest = shape >= SHAPE_THREE ? 2 : shape >= SHAPE_OPEN_TWO;
    return force << TALLY_FORCE_BITS * side | code << (TALLY_CODE_SHIFT + TALLY_CODE_BITS * side) |
           interest << TALLY_INTEREST_SHIFT;
}

static void number_combinations(struct tally_table *table)
{
    const uint16_t *codes = GRADE_CODES;
    uint8_t count = 0;
    for (int a = 0; a < GRADES; a++) {
        for (int b = 0; b <= a; b++) {
            for (int c = 0; c <= b; c++) {
                for (int d = 0; d <= c; d++)
                    table->combinations[codes[a] + codes[b] + codes[c] + codes[d]] = count++;
            }
        }
    }
}

void tally_table_init(struct tally_table *table)
{
    for (uint32_t pair = 0; pair < SHAPE_PAIRS; pair++)
        table->by_pair[pair] = tally_of(shape_along(pair, 0, SIDE_BLACK), SIDE_BLACK) +
                               tally_of(shape_along(pair, 0, SIDE_WHITE), SIDE_WHITE);
    for (int force = 0; force <= UINT8_MAX; force++)
        table->threats[force] = (uint8_t)threat_of(force);
    number_combinations(table);
}

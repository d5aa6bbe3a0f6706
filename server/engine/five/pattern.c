#include "server/engine/five/pattern.h"

#include <string.h>

enum { SLOTS = 2 * MAX_PATTERNS };

/* Fills `before` and `after`, gives a half window for each way that it can look, and returns their
 * number. */
static int find_halves(struct pattern_table *table, const struct shape_table *shapes,
                       int examples[HALF_PATTERNS])
{
    int count = 0;
    for (int spots = 0; spots < HALF_WINDOWS; spots++) {
        int half = 0;
        while (half < count && shapes->after[examples[half]] != shapes->after[spots])
            half++;
        if (half == count)
            examples[count++] = spots;
        table->after[spots] = (uint16_t)half;
        table->before[shape_reverse_spots(spots)] = (uint16_t)(half * HALF_PATTERNS);
    }
    return count;
}

/* The straight pattern of the window, which is added if it is new. `slots` is a hash table of the
 * patterns so far, each plus one. */
static int number_of(struct pattern_table *table, const struct shape_table *shapes, uint64_t window,
                     uint16_t slots[SLOTS])
{
    uint8_t pair = (uint8_t)shape_pair(shapes, window);
    const uint16_t views[SIDE_COUNT] = {shape_view(shapes, window, SIDE_BLACK),
                                        shape_view(shapes, window, SIDE_WHITE)};
    int slot = (views[SIDE_BLACK] * 1237 + views[SIDE_WHITE] * 29) % SLOTS;
    for (; slots[slot]; slot = (slot + 1) % SLOTS) {
        int known = slots[slot] - 1;
        if (table->pairs[known] == pair && memcmp(table->views[known], views, sizeof views) == 0)
            return known;
    }
    int straight = table->count;
    slots[slot] = (uint16_t)(straight + 1);
    for (; table->count < straight + 2; table->count++) {
        table->pairs[table->count] = pair;
        memcpy(table->views[table->count], views, sizeof views);
    }
    return straight;
}

void pattern_table_init(struct pattern_table *table, const struct shape_table *shapes)
{
    int examples[HALF_PATTERNS];
    int halves = find_halves(table, shapes, examples);
    uint16_t slots[SLOTS] = {0};
    table->count = 0;
    for (int before = 0; before < halves; before++) {
        uint64_t spots_before = (uint64_t)shape_reverse_spots(examples[before]);
        for (int after = 0; after < halves; after++) {
            uint64_t window = spots_before | (uint64_t)examples[after] << AFTER_SHIFT;
            table->numbers[before * HALF_PATTERNS + after] =
                (uint16_t)number_of(table, shapes, window, slots);
        }
    }
}

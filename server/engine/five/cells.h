/* Inside the engine a point is a cell: a number that runs row by row, with a gap between rows so
 * that the difference of two nearby cells tells how they lie. */
#pragma once

#include "common/game/rules.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    NO_CELL = 0,
    ROW_GAP = 4,
    MAX_CELLS = (MAX_SIDE + ROW_GAP) * MAX_SIDE,
    WORD_CELLS = 64,
    MAX_CELL_WORDS = MAX_CELLS / WORD_CELLS + 1,
    CELL_LIST_MAX = 256,
};

struct cell_set {
    uint64_t words[MAX_CELL_WORDS];
};

/* Holds a whole 15x15 board. What does not fit is dropped, and noted. */
struct cell_list {
    int count;
    bool overflowed;
    uint16_t cells[CELL_LIST_MAX];
};

static inline int cell_word(int cell)
{
    return (int)((unsigned)cell / WORD_CELLS);
}

static inline uint64_t cell_bit(int cell)
{
    return UINT64_C(1) << (unsigned)cell % WORD_CELLS;
}

/* The lowest cell among the bits of that word of a set. */
static inline int cell_lowest(int word, uint64_t bits)
{
    return word * WORD_CELLS + __builtin_ctzll(bits);
}

static inline void cell_set_add(struct cell_set *set, int cell)
{
    set->words[cell_word(cell)] |= cell_bit(cell);
}

static inline void cell_list_clear(struct cell_list *list)
{
    list->count = 0;
    list->overflowed = false;
}

static inline void cell_list_add(struct cell_list *list, int cell)
{
    if (list->count == CELL_LIST_MAX)
        list->overflowed = true;
    else
        list->cells[list->count++] = (uint16_t)cell;
}

static inline bool cell_list_has(const struct cell_list *list, int cell)
{
    for (int i = 0; i < list->count; i++) {
        if (list->cells[i] == cell)
            return true;
    }
    return false;
}

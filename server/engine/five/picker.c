#include "server/engine/five/picker.h"

#include <stdlib.h>
#include <string.h>

enum { CELL_BITS = 16, SCORE_OFFSET = 1 << 14, MAX_SCORE = 2 * SCORE_OFFSET - 1 };

static int highest_first(const void *a, const void *b)
{
    return *(const int32_t *)b - *(const int32_t *)a;
}

void picker_fill(struct picker *picker, const uint16_t *cells, int32_t *scores, int count)
{
    for (int i = 0; i < count; i++) {
        int32_t score = scores[i] + SCORE_OFFSET;
        score = score < 0 ? 0 : score;
        score = score > MAX_SCORE ? MAX_SCORE : score;
        scores[i] = score << CELL_BITS | cells[i];
    }
    if (count > CELL_LIST_MAX) {
        qsort(scores, (size_t)count, sizeof scores[0], highest_first);
        count = CELL_LIST_MAX;
    }
    memcpy(picker->entries, scores, (size_t)count * sizeof scores[0]);
    picker->count = count;
    picker->top_score = 0;
}

struct pick picker_next(struct picker *picker)
{
    if (picker->count == 0)
        return (struct pick){NO_CELL, 0};
    int32_t best = 0;
    for (int i = 0; i < picker->count; i++)
        best = picker->entries[i] > best ? picker->entries[i] : best;
    int at = 0;
    while (picker->entries[at] != best)
        at++;
    picker->entries[at] = picker->entries[--picker->count];

    int score = best >> CELL_BITS;
    if (score > picker->top_score)
        picker->top_score = score;
    return (struct pick){best & UINT16_MAX, picker->top_score - score};
}

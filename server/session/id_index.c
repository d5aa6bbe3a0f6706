#include "server/session/id_index.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

int id_index_after(const struct id_index *index, int64_t id)
{
    int low = 0;
    for (int high = index->count; low < high;) {
        int middle = low + (high - low) / 2;
        if (index->entries[middle].id <= id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool id_index_has(const struct id_index *index, int64_t id)
{
    int after = id_index_after(index, id);
    return after > 0 && index->entries[after - 1].id == id;
}

static void shift_tail(struct id_index *index, int from, int by)
{
    memmove(index->entries + from + by, index->entries + from,
            (size_t)(index->count - from) * sizeof *index->entries);
    index->count += by;
}

void id_index_add(struct id_index *index, int64_t id, void *item)
{
    if (index->count == index->capacity) {
        index->capacity = 2 * index->capacity + 1;
        index->entries =
            memory_resize(index->entries, (size_t)index->capacity, sizeof *index->entries);
    }
    int at = id_index_after(index, id);
    shift_tail(index, at, 1);
    index->entries[at] = (struct id_index_entry){id, item};
}

void id_index_remove(struct id_index *index, int64_t id)
{
    shift_tail(index, id_index_after(index, id), -1);
}

void id_index_free(struct id_index *index)
{
    free(index->entries);
    *index = (struct id_index){0};
}

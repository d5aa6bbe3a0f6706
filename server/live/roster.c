#include "server/live/roster.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

int roster_after(const struct roster *roster, int64_t id)
{
    int low = 0;
    for (int high = roster->count; low < high;) {
        int middle = low + (high - low) / 2;
        if (roster->entries[middle].id <= id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void shift_tail(struct roster *roster, int from, int by)
{
    memmove(roster->entries + from + by, roster->entries + from,
            (size_t)(roster->count - from) * sizeof *roster->entries);
    roster->count += by;
}

void roster_add(struct roster *roster, int64_t id, void *item)
{
    if (roster->count == roster->capacity) {
        roster->capacity = 2 * roster->capacity + 1;
        roster->entries =
            memory_resize(roster->entries, (size_t)roster->capacity, sizeof *roster->entries);
    }
    int index = roster_after(roster, id);
    shift_tail(roster, index, 1);
    roster->entries[index] = (struct roster_entry){id, item};
}

void roster_remove(struct roster *roster, int64_t id)
{
    shift_tail(roster, roster_after(roster, id), -1);
}

void roster_free(struct roster *roster)
{
    free(roster->entries);
    *roster = (struct roster){0};
}

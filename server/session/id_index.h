/* Things in order of id, to be read a page at a time from any id, even one that has gone. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A zeroed index is empty. */
struct id_index {
    struct id_index_entry {
        int64_t id;
        void *item;
    } * entries;
    int count;
    int capacity;
};

/* The id must be absent for the first, and present for the second. */
void id_index_add(struct id_index *index, int64_t id, void *item);
void id_index_remove(struct id_index *index, int64_t id);

bool id_index_has(const struct id_index *index, int64_t id);

/* The position of the first entry with a greater id. */
int id_index_after(const struct id_index *index, int64_t id);

void id_index_free(struct id_index *index);

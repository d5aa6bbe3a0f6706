/* Things in order of id, to be read a page at a time from any id, even one that has gone. */
#pragma once

#include <stdint.h>

/* A zeroed roster is empty. */
struct roster {
    struct roster_entry {
        int64_t id;
        void *item;
    } * entries;
    int count;
    int capacity;
};

/* The id must be absent for the first, and present for the second. */
void roster_add(struct roster *roster, int64_t id, void *item);
void roster_remove(struct roster *roster, int64_t id);

/* The index of the first entry with a greater id. */
int roster_after(const struct roster *roster, int64_t id);

void roster_free(struct roster *roster);

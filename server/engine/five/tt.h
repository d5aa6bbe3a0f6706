/* The transposition table: what is known of positions met before, in a fixed amount of memory.
 * When it is full, old and cheap knowledge goes first. Threads may find and store at once. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TT_MAX_PRIORITY = 255, TT_BUCKET_ENTRIES = 4 };

struct search_result {
    int16_t value;
    int16_t score;
    uint16_t depth_and_doubt;
    uint16_t bound_and_move;
};

struct vcf_result {
    uint16_t move; /* NO_CELL if there is no win */
    uint16_t fours;
};

struct proof_numbers {
    uint32_t to_win;
    uint32_t to_lose;
};

/* Users of one table keep their keys apart. */
union tt_data {
    struct search_result search;
    struct vcf_result vcf;
    struct proof_numbers proof;
    uint64_t bits;
};

/* The tag holds part of the key, mixed with the data. So an entry that two threads have each
 * written half of matches no key, and no lock is needed. */
struct tt_entry {
    _Atomic uint64_t tag;
    _Atomic uint64_t data;
};

struct tt_bucket {
    struct tt_entry entries[TT_BUCKET_ENTRIES];
};

struct tt {
    void *block;
    struct tt_bucket *buckets;
    size_t bucket_count; /* a power of two */
    uint16_t age;
    uint16_t oldest_age; /* older entries count as empty */
    bool has_huge_pages;
};

void tt_init(struct tt *tt, size_t bytes);
void tt_free(struct tt *tt);

/* Moves the table to huge pages, once, if that takes only a small part of `ms`. */
void tt_speed_up(struct tt *tt, int64_t ms);

/* Starts a search that may use what earlier ones stored, but need not keep it. */
void tt_new_search(struct tt *tt);

/* From here on the table acts as a new one. Only one call in 65,535 touches the memory. */
void tt_clear(struct tt *tt);

/* Whether the search in hand is the first since the table was new. */
static inline bool tt_is_fresh(const struct tt *tt)
{
    return tt->age - tt->oldest_age <= 1;
}

/* False if unknown, and then *data has no meaning. */
bool tt_probe(const struct tt *tt, uint64_t key, union tt_data *data);

void tt_store(struct tt *tt, uint64_t key, int priority, union tt_data data);

static inline void tt_prefetch(const struct tt *tt, uint64_t key)
{
    __builtin_prefetch(&tt->buckets[key & (tt->bucket_count - 1)]);
}

/* For a result that took so many nodes to find. */
static inline int tt_priority_of_nodes(uint64_t nodes)
{
    return 64 - __builtin_clzll(nodes + 1);
}

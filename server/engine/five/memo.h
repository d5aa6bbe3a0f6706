/* The transposition table: what is known of positions met before, in a fixed amount of memory.
 * When it is full, old and cheap knowledge goes first. Threads may find and store at once. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MEMO_MAX_WORTH = 255, MEMO_BUCKET_ENTRIES = 4 };

enum bound { BOUND_UPPER = 1, BOUND_LOWER = 2, BOUND_EXACT = BOUND_UPPER | BOUND_LOWER };

struct search_note {
    int16_t score;
    int16_t depth;
    uint16_t move;
    uint8_t bound;
};

struct fours_note {
    uint16_t move; /* NO_CELL if there is no win */
    uint16_t fours;
};

struct proof_note {
    uint32_t to_win;
    uint32_t to_lose;
};

/* Users of one table keep their keys apart. */
union note {
    struct search_note search;
    struct fours_note fours;
    struct proof_note proof;
    uint64_t bits;
};

/* The label holds part of the key, mixed with the note. So an entry that two threads have each
 * written half of matches no key, and no lock is needed. */
struct memo_entry {
    _Atomic uint64_t label;
    _Atomic uint64_t note;
};

struct memo_bucket {
    struct memo_entry entries[MEMO_BUCKET_ENTRIES];
};

struct memo {
    void *block;
    struct memo_bucket *buckets;
    size_t bucket_count; /* a power of two */
    uint16_t age;
    uint16_t oldest_age; /* older entries count as empty */
};

void memo_init(struct memo *memo, size_t bytes);
void memo_free(struct memo *memo);

/* Starts a search that may use what earlier ones stored, but need not keep it. */
void memo_age(struct memo *memo);

/* From here on the table acts exactly as a new one. It clears the memory only once in 65,535 ages.
 */
void memo_forget(struct memo *memo);

/* False if unknown, and then *note has no meaning. */
bool memo_find(const struct memo *memo, uint64_t key, union note *note);

void memo_store(struct memo *memo, uint64_t key, int worth, union note note);

static inline void memo_prefetch(const struct memo *memo, uint64_t key)
{
    __builtin_prefetch(&memo->buckets[key & (memo->bucket_count - 1)]);
}

/* For a result that took so many nodes to find. */
static inline int memo_worth_of_nodes(uint64_t nodes)
{
    return 64 - __builtin_clzll(nodes + 1);
}

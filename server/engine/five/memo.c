#include "server/engine/five/memo.h"

#include "common/base/memory.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE_BYTES = 64, WORTH_OF_AN_AGE = 16 };

/* Huge pages would be a little quicker, but touching a new one can stall a search for 3 ms. */
void memo_init(struct memo *memo, size_t bytes)
{
    size_t count = 1;
    while (count <= bytes / sizeof(struct memo_bucket) / 2)
        count *= 2;
    size_t used_bytes = count * sizeof(struct memo_bucket);
    char *block = memory_alloc(1, used_bytes + CACHE_LINE_BYTES);
    void *buckets = block + (CACHE_LINE_BYTES - (uintptr_t)block % CACHE_LINE_BYTES);
    *memo = (struct memo){block, buckets, count, .age = 1, .oldest_age = 1};
}

void memo_free(struct memo *memo)
{
    free(memo->block);
}

void memo_age(struct memo *memo)
{
    if (memo->age < UINT16_MAX) {
        memo->age++;
        return;
    }
    memset(memo->buckets, 0, memo->bucket_count * sizeof memo->buckets[0]);
    memo->age = 1;
    memo->oldest_age = 1;
}

void memo_forget(struct memo *memo)
{
    memo_age(memo);
    memo->oldest_age = memo->age;
}

static struct memo_entry *entries_of(const struct memo *memo, uint64_t key)
{
    return memo->buckets[key & (memo->bucket_count - 1)].entries;
}

static bool holds(const struct memo *memo, const struct memo_entry *entry, uint64_t key)
{
    return entry->key_high == (uint32_t)(key >> 32) && entry->key_middle == (uint8_t)(key >> 24) &&
           entry->age >= memo->oldest_age;
}

const union note *memo_find(const struct memo *memo, uint64_t key)
{
    const struct memo_entry *entries = entries_of(memo, key);
    for (int i = 0; i < MEMO_BUCKET_ENTRIES; i++) {
        if (holds(memo, &entries[i], key))
            return &entries[i].note;
    }
    return NULL;
}

static int reason_to_keep(const struct memo *memo, const struct memo_entry *entry)
{
    if (entry->age < memo->oldest_age)
        return INT_MIN;
    return entry->worth - WORTH_OF_AN_AGE * (memo->age - entry->age);
}

static struct memo_entry *place_for(const struct memo *memo, uint64_t key)
{
    struct memo_entry *entries = entries_of(memo, key);
    struct memo_entry *weakest = entries;
    for (int i = 0; i < MEMO_BUCKET_ENTRIES; i++) {
        if (holds(memo, &entries[i], key))
            return &entries[i];
        if (reason_to_keep(memo, &entries[i]) < reason_to_keep(memo, weakest))
            weakest = &entries[i];
    }
    return weakest;
}

void memo_store(struct memo *memo, uint64_t key, int worth, union note note)
{
    *place_for(memo, key) = (struct memo_entry){
        .key_high = (uint32_t)(key >> 32),
        .key_middle = (uint8_t)(key >> 24),
        .age = memo->age,
        .worth = (uint8_t)(worth < MEMO_MAX_WORTH ? worth : MEMO_MAX_WORTH),
        .note = note,
    };
}

#include "server/engine/five/memo.h"

#include "server/engine/five/aligned.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { WORTH_OF_AN_AGE = 16 };

/* A label, from its lowest bit: the worth, the age (0 if never used), and the check. */
enum { AGE_SHIFT = 8, CHECK_SHIFT = 24 };

/* Huge pages would be a little quicker, but touching a new one can stall a search for 3 ms. */
void memo_init(struct memo *memo, size_t bytes)
{
    size_t count = 1;
    while (count <= bytes / sizeof(struct memo_bucket) / 2)
        count *= 2;
    void *block;
    void *buckets = aligned_new(count * sizeof(struct memo_bucket), &block);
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

static uint64_t load(const _Atomic uint64_t *word)
{
    return atomic_load_explicit(word, memory_order_relaxed);
}

/* Only the bits from CHECK_SHIFT up count. */
static uint64_t check_of(uint64_t key, union note note)
{
    return key ^ note.bits ^ note.bits << 32;
}

static int age_of(uint64_t label)
{
    return (uint16_t)(label >> AGE_SHIFT);
}

static bool holds(const struct memo *memo, const struct memo_entry *entry, uint64_t key,
                  union note *note)
{
    uint64_t label = load(&entry->label);
    note->bits = load(&entry->note);
    return (label ^ check_of(key, *note)) >> CHECK_SHIFT == 0 && age_of(label) >= memo->oldest_age;
}

bool memo_find(const struct memo *memo, uint64_t key, union note *note)
{
    const struct memo_entry *entries = entries_of(memo, key);
    for (int i = 0; i < MEMO_BUCKET_ENTRIES; i++) {
        if (holds(memo, &entries[i], key, note))
            return true;
    }
    return false;
}

static int reason_to_keep(const struct memo *memo, const struct memo_entry *entry)
{
    uint64_t label = load(&entry->label);
    if (age_of(label) < memo->oldest_age)
        return INT_MIN;
    return (uint8_t)label - WORTH_OF_AN_AGE * (memo->age - age_of(label));
}

static struct memo_entry *place_for(const struct memo *memo, uint64_t key)
{
    struct memo_entry *entries = entries_of(memo, key);
    struct memo_entry *weakest = entries;
    for (int i = 0; i < MEMO_BUCKET_ENTRIES; i++) {
        union note old;
        if (holds(memo, &entries[i], key, &old))
            return &entries[i];
        if (reason_to_keep(memo, &entries[i]) < reason_to_keep(memo, weakest))
            weakest = &entries[i];
    }
    return weakest;
}

void memo_store(struct memo *memo, uint64_t key, int worth, union note note)
{
    uint64_t label = check_of(key, note) >> CHECK_SHIFT << CHECK_SHIFT;
    label |= (uint64_t)memo->age << AGE_SHIFT;
    label |= (uint8_t)(worth < MEMO_MAX_WORTH ? worth : MEMO_MAX_WORTH);
    struct memo_entry *entry = place_for(memo, key);
    atomic_store_explicit(&entry->label, label, memory_order_relaxed);
    atomic_store_explicit(&entry->note, note.bits, memory_order_relaxed);
}

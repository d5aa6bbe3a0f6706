#include "server/engine/five/tt.h"

#include "server/engine/five/aligned.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    PRIORITY_PER_AGE = 16,
    BUCKETS_PER_HUGE_PAGE = HUGE_PAGE_BYTES / sizeof(struct tt_bucket),
    MS_PER_HUGE_PAGE = 25,
};

/* A tag, from its lowest bit: the priority, the age (0 if never used), and the check. */
enum { AGE_SHIFT = 8, CHECK_SHIFT = 24 };

void tt_init(struct tt *tt, size_t bytes)
{
    size_t count = 1;
    while (count <= bytes / sizeof(struct tt_bucket) / 2)
        count *= 2;
    void *block;
    void *buckets = aligned_new(count * sizeof(struct tt_bucket), &block);
    *tt = (struct tt){block, buckets, count, .age = 1, .oldest_age = 1};
}

void tt_free(struct tt *tt)
{
    free(tt->block);
}

/* Huge pages make scattered reads quicker, but the first use of each can take 6 ms. So that this
 * cannot happen at the end of a search, they are all used here. */
void tt_speed_up(struct tt *tt, int64_t ms)
{
    size_t pages = tt->bucket_count / BUCKETS_PER_HUGE_PAGE;
    if (tt->has_huge_pages || ms <= (int64_t)pages * MS_PER_HUGE_PAGE)
        return;
    tt->has_huge_pages = true;
#ifdef MADV_HUGEPAGE
    madvise(tt->buckets, pages * HUGE_PAGE_BYTES, MADV_HUGEPAGE);
#endif
    for (size_t page = 0; page < pages; page++)
        atomic_fetch_or(&tt->buckets[page * BUCKETS_PER_HUGE_PAGE].entries[0].tag, 0);
}

void tt_new_search(struct tt *tt)
{
    if (tt->age < UINT16_MAX) {
        tt->age++;
        return;
    }
    memset(tt->buckets, 0, tt->bucket_count * sizeof tt->buckets[0]);
    tt->age = 1;
    tt->oldest_age = 1;
}

void tt_clear(struct tt *tt)
{
    tt_new_search(tt);
    tt->oldest_age = tt->age;
}

static struct tt_entry *entries_of(const struct tt *tt, uint64_t key)
{
    return tt->buckets[key & (tt->bucket_count - 1)].entries;
}

static uint64_t load(const _Atomic uint64_t *word)
{
    return atomic_load_explicit(word, memory_order_relaxed);
}

/* Only the bits from CHECK_SHIFT up count. */
static uint64_t check_of(uint64_t key, union tt_data data)
{
    return key ^ data.bits ^ data.bits << 32;
}

static int age_of(uint64_t tag)
{
    return (uint16_t)(tag >> AGE_SHIFT);
}

static bool holds(const struct tt *tt, const struct tt_entry *entry, uint64_t key,
                  union tt_data *data)
{
    uint64_t tag = load(&entry->tag);
    data->bits = load(&entry->data);
    return (tag ^ check_of(key, *data)) >> CHECK_SHIFT == 0 && age_of(tag) >= tt->oldest_age;
}

bool tt_probe(const struct tt *tt, uint64_t key, union tt_data *data)
{
    const struct tt_entry *entries = entries_of(tt, key);
    for (int i = 0; i < TT_BUCKET_ENTRIES; i++) {
        if (holds(tt, &entries[i], key, data))
            return true;
    }
    return false;
}

static int reason_to_keep(const struct tt *tt, const struct tt_entry *entry)
{
    uint64_t tag = load(&entry->tag);
    if (age_of(tag) < tt->oldest_age)
        return INT_MIN;
    return (uint8_t)tag - PRIORITY_PER_AGE * (tt->age - age_of(tag));
}

static struct tt_entry *place_for(const struct tt *tt, uint64_t key)
{
    struct tt_entry *entries = entries_of(tt, key);
    struct tt_entry *weakest = entries;
    for (int i = 0; i < TT_BUCKET_ENTRIES; i++) {
        union tt_data old;
        if (holds(tt, &entries[i], key, &old))
            return &entries[i];
        if (reason_to_keep(tt, &entries[i]) < reason_to_keep(tt, weakest))
            weakest = &entries[i];
    }
    return weakest;
}

void tt_store(struct tt *tt, uint64_t key, int priority, union tt_data data)
{
    uint64_t tag = check_of(key, data) >> CHECK_SHIFT << CHECK_SHIFT;
    tag |= (uint64_t)tt->age << AGE_SHIFT;
    tag |= (uint8_t)(priority < TT_MAX_PRIORITY ? priority : TT_MAX_PRIORITY);
    struct tt_entry *entry = place_for(tt, key);
    atomic_store_explicit(&entry->tag, tag, memory_order_relaxed);
    atomic_store_explicit(&entry->data, data.bits, memory_order_relaxed);
}

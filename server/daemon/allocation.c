#include "server/daemon/allocation.h"

#include <event2/event.h>
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "common/base/memory.h"

static void *allocate(size_t bytes)
{
    return memory_resize(NULL, bytes, 1);
}

static void *reallocate(void *block, size_t bytes)
{
    return memory_resize(block, bytes, 1);
}

void allocation_set_up(void)
{
    /* So that libevent too says when memory has run out, and returns no NULL. */
    event_set_mem_functions(allocate, reallocate, free);
#ifdef __GLIBC__
    /* Or each thread would reserve 64 MB, which counts against `ulimit -v`. */
    mallopt(M_ARENA_MAX, 2);
#endif
}

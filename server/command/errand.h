/* A command that needs the database, and whose session waits for it. */
#pragma once

#include "server/command/command.h"

/* The first member of a struct from memory_alloc, which holds copies of what `run` needs. */
struct errand {
    struct store_job job;
    struct session *session;
    bool (*run)(struct errand *errand, struct database *database); /* on the store's thread */
    void (*finish)(
        struct errand *errand); /* replies, if `run` agreed and the session is still there */
    bool agreed;
    struct problem problem; /* why `run` did not agree */
    struct buffer lines;    /* for whatever `run` has to say */
};

enum errand_kind { ERRAND_READS, ERRAND_WRITES };

/* The session gets its reply in any case, and then the errand is freed. */
void errand_start(struct errand *errand, struct session *session, enum errand_kind kind);

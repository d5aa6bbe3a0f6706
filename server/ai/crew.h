/* The thinking threads, and the hand-over of jobs between them and the event loop. Each kind of
 * work has threads of its own, so that none waits behind another. All calls are the loop's. */
#pragma once

#include "server/ai/job.h"

enum work {
    WORK_QUICK, /* what needs no search, and moves whose clocks could not wait any longer */
    WORK_DEEP,
    WORK_OUTSIDE, /* waiting for outside programs */
    WORK_COUNT
};

struct crew;

/* The numbers are those of struct ai_options. Threads are started as they are needed. */
struct crew *crew_new(int threads, int table_mb);

/* How many deep jobs can run at once. */
int crew_width(const struct crew *crew);

/* Stops the threads, and frees every job that it still has. */
void crew_free(struct crew *crew);

/* Readable whenever crew_take_answered() may have a job. */
int crew_fd(const struct crew *crew);

void crew_add(struct crew *crew, enum work work, struct ai_job *job);

/* False if it is running: it has then been told to stop, and will come back as answered. */
bool crew_withdraw(struct crew *crew, struct ai_job *job);

/* NULL when there are no more. */
struct ai_job *crew_take_answered(struct crew *crew);

/* Keeps the deep threads fair and the clocks safe. Call it again soon for as long as it is true. */
bool crew_supervise(struct crew *crew, int64_t round_ms);

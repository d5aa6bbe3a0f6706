#include "server/runtime/job_thread.h"

#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>
#include <utlist.h>

#include "common/base/memory.h"
#include "common/sys/now.h"
#include "common/sys/thread.h"
#include "server/runtime/log.h"

/* With fewer in flight, the next batch may be theirs alone, and waiting would gain nothing. */
enum { BUSY_JOBS = 3 };

struct job_thread {
    struct job_thread_options options;
    pthread_t id;
    struct completion_queue *finished;
    int64_t submitted_count; /* the loop's own */

    pthread_mutex_t lock; /* for the rest */
    pthread_cond_t has_work;
    struct job *waiting;
    int waiting_count;
    bool stopping;
};

/* NULL when the thread is to stop. */
static struct job *take_jobs(struct job_thread *thread)
{
    pthread_mutex_lock(&thread->lock);
    while (!thread->waiting && !thread->stopping)
        pthread_cond_wait(&thread->has_work, &thread->lock);
    struct job *jobs = thread->waiting;
    if (jobs && thread->options.batch_us == 0) {
        DL_DELETE(thread->waiting, jobs);
        jobs->prev = jobs;
        jobs->next = NULL;
        thread->waiting_count--;
    } else {
        thread->waiting = NULL;
        thread->waiting_count = 0;
    }
    pthread_mutex_unlock(&thread->lock);
    return jobs;
}

static int count_waiting(struct job_thread *thread)
{
    pthread_mutex_lock(&thread->lock);
    int count = thread->waiting_count;
    pthread_mutex_unlock(&thread->lock);
    return count;
}

/* Returns how many jobs were in flight: these, and those that have come since. */
static int hand_back(struct job_thread *thread, struct job *jobs)
{
    int count;
    const struct job *job;
    DL_COUNT(jobs, job, count);
    count += count_waiting(thread);
    completion_queue_add(thread->finished, jobs);
    return count;
}

static void sleep_until(int64_t until_us)
{
    int64_t left_us = until_us - now_us();
    if (left_us > 0)
        usleep((useconds_t)left_us);
}

static void *work(void *argument)
{
    struct job_thread *thread = argument;
    for (struct job *jobs; (jobs = take_jobs(thread));) {
        int64_t next_batch_us = now_us() + thread->options.batch_us;
        thread->options.work(thread->options.context, jobs);
        if (hand_back(thread, jobs) >= BUSY_JOBS)
            sleep_until(next_batch_us);
    }
    return NULL;
}

struct job_thread *job_thread_start(struct event_base *base, struct job_thread_options options)
{
    struct job_thread *thread = memory_alloc(1, sizeof *thread);
    thread->options = options;
    thread->finished = completion_queue_new(base);
    pthread_mutex_init(&thread->lock, NULL);
    pthread_cond_init(&thread->has_work, NULL);
    if (!thread_start(&thread->id, work, thread)) {
        log_error("cannot start a thread: the system allows no more");
        abort();
    }
    return thread;
}

void job_thread_submit(struct job_thread *thread, struct job *job)
{
    thread->submitted_count++;
    pthread_mutex_lock(&thread->lock);
    DL_APPEND(thread->waiting, job);
    thread->waiting_count++;
    pthread_mutex_unlock(&thread->lock);
    pthread_cond_signal(&thread->has_work);
}

int job_thread_backlog(const struct job_thread *thread)
{
    return (int)(thread->submitted_count - completion_queue_count_done(thread->finished));
}

void job_thread_drain(struct job_thread *thread)
{
    while (job_thread_backlog(thread) > 0)
        completion_queue_wait(thread->finished);
}

void job_thread_stop(struct job_thread *thread)
{
    job_thread_drain(thread);
    pthread_mutex_lock(&thread->lock);
    thread->stopping = true;
    pthread_cond_signal(&thread->has_work);
    pthread_mutex_unlock(&thread->lock);
    pthread_join(thread->id, NULL);

    completion_queue_free(thread->finished);
    pthread_cond_destroy(&thread->has_work);
    pthread_mutex_destroy(&thread->lock);
    free(thread);
}

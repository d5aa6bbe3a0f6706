#include "server/ai/thread_pool.h"

#include <stdlib.h>
#include <utlist.h>

#include "common/base/memory.h"
#include "common/sys/now.h"
#include "common/sys/thread.h"
#include "server/ai/fair_queue.h"

enum {
    EXTERNAL_THREADS = 32,
    MOST_HELPERS = 7,
    BYTES_PER_MB = 1024 * 1024,
    QUICK_TABLE_MB = 1,
};

/* Added to the event loop's niceness. Outside programs inherit theirs. */
static const int NICENESS[WORK_COUNT] = {[WORK_QUICK] = 2, [WORK_DEEP] = 10, [WORK_EXTERNAL] = 10};

struct thread_group {
    struct thread_pool *pool;
    struct fair_queue queue;
    int niceness;
    size_t table_bytes;
    pthread_cond_t has_work;
    pthread_t *threads;
    int thread_count;
};

struct thread_pool {
    pthread_mutex_t lock;
    struct thread_group groups[WORK_COUNT];
    struct completion_queue *answered;
    void (*on_answered)(struct job *job);
    bool is_closing;
};

static struct ai_job *await_job(struct thread_group *group)
{
    struct thread_pool *pool = group->pool;
    struct ai_job *job = NULL;
    pthread_mutex_lock(&pool->lock);
    while (!pool->is_closing && !(job = fair_queue_start_next(&group->queue, now_ms())))
        pthread_cond_wait(&group->has_work, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    return job;
}

static void hand_back(struct thread_pool *pool, struct ai_job *job)
{
    pthread_mutex_lock(&pool->lock);
    fair_queue_remove(job);
    job->state = JOB_ANSWERED;
    pthread_mutex_unlock(&pool->lock);

    struct job *answered = NULL;
    job->job.done = pool->on_answered;
    DL_APPEND(answered, &job->job);
    completion_queue_add(pool->answered, answered);
}

static void *work(void *argument)
{
    struct thread_group *group = argument;
    thread_lower_priority(group->niceness);
    struct search search = {.table_bytes = group->table_bytes};
    for (struct ai_job *job; (job = await_job(group));) {
        search.helpers = job->helpers;
        ai_job_run(job, &search);
        hand_back(group->pool, job);
    }
    search_free(&search);
    return NULL;
}

static void wake_threads(struct thread_group *group)
{
    int jobs = group->queue.waiting_count + group->queue.running_count;
    while (group->thread_count < jobs && group->thread_count < group->queue.width &&
           thread_start(&group->threads[group->thread_count], work, group))
        group->thread_count++;
    if (jobs > 0 && group->thread_count == 0)
        memory_exhausted();
    if (group->queue.waiting_count > 0)
        pthread_cond_broadcast(&group->has_work);
}

struct thread_pool *thread_pool_new(struct event_base *base, int threads, int table_mb,
                                    void (*on_answered)(struct job *job))
{
    if (threads == 0)
        threads = thread_count_cores();
    struct thread_pool *pool = memory_alloc(1, sizeof *pool);
    pthread_mutex_init(&pool->lock, NULL);
    pool->answered = completion_queue_new(base);
    pool->on_answered = on_answered;
    for (int i = 0; i < WORK_COUNT; i++) {
        struct thread_group *group = &pool->groups[i];
        group->pool = pool;
        group->queue.width = i == WORK_EXTERNAL ? EXTERNAL_THREADS : threads;
        group->queue.most_helpers = i == WORK_DEEP ? MOST_HELPERS : 0;
        group->niceness = NICENESS[i];
        group->table_bytes = (size_t)(i == WORK_DEEP ? table_mb : QUICK_TABLE_MB) * BYTES_PER_MB;
        group->threads = memory_alloc((size_t)group->queue.width, sizeof *group->threads);
        pthread_cond_init(&group->has_work, NULL);
    }
    return pool;
}

static void stop_all(struct thread_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->is_closing = true;
    for (int i = 0; i < WORK_COUNT; i++) {
        struct ai_job *job;
        DL_FOREACH (pool->groups[i].queue.running, job)
            atomic_store(&job->stop, true);
        pthread_cond_broadcast(&pool->groups[i].has_work);
    }
    pthread_mutex_unlock(&pool->lock);
}

static void join_group(struct thread_group *group)
{
    for (int i = 0; i < group->thread_count; i++)
        pthread_join(group->threads[i], NULL);
    for (struct ai_job *job; (job = fair_queue_start_next(&group->queue, 0));) {
        fair_queue_remove(job);
        ai_job_free(job);
    }
    pthread_cond_destroy(&group->has_work);
    free(group->threads);
}

void thread_pool_free(struct thread_pool *pool)
{
    stop_all(pool);
    for (int i = 0; i < WORK_COUNT; i++)
        join_group(&pool->groups[i]);
    struct job *answered = completion_queue_free(pool->answered);
    struct job *job, *next;
    DL_FOREACH_SAFE (answered, job, next)
        ai_job_free((struct ai_job *)job);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

int thread_pool_width(const struct thread_pool *pool)
{
    return pool->groups[WORK_DEEP].queue.width;
}

void thread_pool_add(struct thread_pool *pool, enum work work, struct ai_job *job)
{
    pthread_mutex_lock(&pool->lock);
    fair_queue_add(&pool->groups[work].queue, job);
    wake_threads(&pool->groups[work]);
    pthread_mutex_unlock(&pool->lock);
}

bool thread_pool_withdraw(struct thread_pool *pool, struct ai_job *job)
{
    pthread_mutex_lock(&pool->lock);
    bool is_waiting = job->state == JOB_WAITING;
    if (is_waiting)
        fair_queue_remove(job);
    else
        atomic_store(&job->stop, true);
    pthread_mutex_unlock(&pool->lock);
    return is_waiting;
}

bool thread_pool_supervise(struct thread_pool *pool, int64_t round_ms)
{
    struct fair_queue *deep = &pool->groups[WORK_DEEP].queue;
    int64_t now = now_ms();
    pthread_mutex_lock(&pool->lock);
    fair_queue_pass_on_overdue(deep, &pool->groups[WORK_QUICK].queue, now);
    wake_threads(&pool->groups[WORK_QUICK]);
    fair_queue_hurry(deep, round_ms, now);
    bool is_crowded = deep->waiting_count > 0;
    pthread_mutex_unlock(&pool->lock);
    return is_crowded;
}

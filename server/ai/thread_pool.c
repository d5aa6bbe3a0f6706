#include "server/ai/thread_pool.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>
#include <utlist.h>

#include "common/base/memory.h"
#include "server/ai/fair_queue.h"

enum {
    EXTERNAL_THREADS = 32,
    MOST_HELPERS = 7,
    BYTES_PER_MB = 1024 * 1024,
    QUICK_TABLE_MB = 1,
    STACK_BYTES = 16 * BYTES_PER_MB,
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
    struct ai_job *answered;
    int wakeup_fd;
    bool is_closing;
};

static struct ai_job *await_job(struct thread_group *group)
{
    struct thread_pool *pool = group->pool;
    struct ai_job *job = NULL;
    pthread_mutex_lock(&pool->lock);
    while (!pool->is_closing && !(job = fair_queue_start_next(&group->queue, limits_now_ms())))
        pthread_cond_wait(&group->has_work, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    return job;
}

static void hand_back(struct thread_pool *pool, struct ai_job *job)
{
    pthread_mutex_lock(&pool->lock);
    fair_queue_remove(job);
    job->state = JOB_ANSWERED;
    DL_APPEND(pool->answered, job);
    eventfd_write(pool->wakeup_fd, 1);
    pthread_mutex_unlock(&pool->lock);
}

static void *work(void *argument)
{
    struct thread_group *group = argument;
    /* On Linux, niceness belongs to the thread. */
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + group->niceness);
    struct search search = {.table_bytes = group->table_bytes};
    for (struct ai_job *job; (job = await_job(group));) {
        search.helpers = job->helpers;
        ai_job_run(job, &search);
        hand_back(group->pool, job);
    }
    search_free(&search);
    return NULL;
}

/* These threads take no signals: those are the loop's, and SIGPIPE is nobody's. */
static bool start_thread(struct thread_group *group)
{
    sigset_t all;
    sigset_t usual;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &usual);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    bool started =
        pthread_create(&group->threads[group->thread_count], &attributes, work, group) == 0;
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    group->thread_count += started;
    return started;
}

static void wake_threads(struct thread_group *group)
{
    int jobs = group->queue.waiting_count + group->queue.running_count;
    while (group->thread_count < jobs && group->thread_count < group->queue.width &&
           start_thread(group))
        continue;
    /* As with memory: a restart is the safest recovery. */
    if (jobs > 0 && group->thread_count == 0)
        abort();
    if (group->queue.waiting_count > 0)
        pthread_cond_broadcast(&group->has_work);
}

static int count_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

struct thread_pool *thread_pool_new(int threads, int table_mb)
{
    if (threads == 0)
        threads = count_cores();
    struct thread_pool *pool = memory_alloc(1, sizeof *pool);
    pthread_mutex_init(&pool->lock, NULL);
    pool->wakeup_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (pool->wakeup_fd < 0)
        abort();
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
    for (struct ai_job *job; (job = thread_pool_take_answered(pool));)
        ai_job_free(job);
    close(pool->wakeup_fd);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

int thread_pool_width(const struct thread_pool *pool)
{
    return pool->groups[WORK_DEEP].queue.width;
}

int thread_pool_fd(const struct thread_pool *pool)
{
    return pool->wakeup_fd;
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
    enum ai_job_state state = job->state;
    if (state == JOB_WAITING)
        fair_queue_remove(job);
    else if (state == JOB_ANSWERED)
        DL_DELETE(pool->answered, job);
    else
        atomic_store(&job->stop, true);
    pthread_mutex_unlock(&pool->lock);
    return state != JOB_RUNNING;
}

struct ai_job *thread_pool_take_answered(struct thread_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    struct ai_job *job = pool->answered;
    eventfd_t count;
    if (job)
        DL_DELETE(pool->answered, job);
    else
        eventfd_read(pool->wakeup_fd, &count);
    pthread_mutex_unlock(&pool->lock);
    return job;
}

bool thread_pool_supervise(struct thread_pool *pool, int64_t round_ms)
{
    struct fair_queue *deep = &pool->groups[WORK_DEEP].queue;
    int64_t now_ms = limits_now_ms();
    pthread_mutex_lock(&pool->lock);
    fair_queue_pass_on_overdue(deep, &pool->groups[WORK_QUICK].queue, now_ms);
    wake_threads(&pool->groups[WORK_QUICK]);
    fair_queue_hurry(deep, round_ms, now_ms);
    bool is_crowded = deep->waiting_count > 0;
    pthread_mutex_unlock(&pool->lock);
    return is_crowded;
}

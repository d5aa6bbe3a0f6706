#include "server/ai/crew.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>
#include <utlist.h>

#include "common/base/memory.h"
#include "server/ai/lane.h"

enum {
    OUTSIDE_THREADS = 32,
    MOST_HELPERS = 7,
    BYTES_PER_MB = 1024 * 1024,
    QUICK_TABLE_MB = 1,
    STACK_BYTES = 16 * BYTES_PER_MB,
};

/* Added to the event loop's niceness. Outside programs inherit theirs. */
static const int NICENESS[WORK_COUNT] = {[WORK_QUICK] = 2, [WORK_DEEP] = 10, [WORK_OUTSIDE] = 10};

struct team {
    struct crew *crew;
    struct lane lane;
    int niceness;
    size_t table_bytes;
    pthread_cond_t has_work;
    pthread_t *threads;
    int thread_count;
};

struct crew {
    pthread_mutex_t lock;
    struct team teams[WORK_COUNT];
    struct ai_job *answered;
    int bell;
    bool is_closing;
};

static struct ai_job *await_job(struct team *team)
{
    struct crew *crew = team->crew;
    struct ai_job *job = NULL;
    pthread_mutex_lock(&crew->lock);
    while (!crew->is_closing && !(job = lane_start_next(&team->lane, limits_now_ms())))
        pthread_cond_wait(&team->has_work, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
    return job;
}

static void hand_back(struct crew *crew, struct ai_job *job)
{
    pthread_mutex_lock(&crew->lock);
    lane_remove(job);
    job->state = JOB_ANSWERED;
    DL_APPEND(crew->answered, job);
    eventfd_write(crew->bell, 1);
    pthread_mutex_unlock(&crew->lock);
}

static void *work(void *argument)
{
    struct team *team = argument;
    /* On Linux, niceness belongs to the thread. */
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + team->niceness);
    struct search search = {.table_bytes = team->table_bytes};
    for (struct ai_job *job; (job = await_job(team));) {
        search.helpers = job->helpers;
        job_run(job, &search);
        hand_back(team->crew, job);
    }
    search_free(&search);
    return NULL;
}

/* These threads take no signals: those are the loop's, and SIGPIPE is nobody's. */
static bool hire(struct team *team)
{
    sigset_t all;
    sigset_t usual;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &usual);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    bool hired = pthread_create(&team->threads[team->thread_count], &attributes, work, team) == 0;
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    team->thread_count += hired;
    return hired;
}

static void call_threads(struct team *team)
{
    int jobs = team->lane.waiting_count + team->lane.running_count;
    while (team->thread_count < jobs && team->thread_count < team->lane.width && hire(team))
        continue;
    /* As with memory: a restart is the safest recovery. */
    if (jobs > 0 && team->thread_count == 0)
        abort();
    if (team->lane.waiting_count > 0)
        pthread_cond_broadcast(&team->has_work);
}

static int count_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

struct crew *crew_new(int threads, int table_mb)
{
    if (threads == 0)
        threads = count_cores();
    struct crew *crew = memory_alloc(1, sizeof *crew);
    pthread_mutex_init(&crew->lock, NULL);
    crew->bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (crew->bell < 0)
        abort();
    for (int i = 0; i < WORK_COUNT; i++) {
        struct team *team = &crew->teams[i];
        team->crew = crew;
        team->lane.width = i == WORK_OUTSIDE ? OUTSIDE_THREADS : threads;
        team->lane.most_helpers = i == WORK_DEEP ? MOST_HELPERS : 0;
        team->niceness = NICENESS[i];
        team->table_bytes = (size_t)(i == WORK_DEEP ? table_mb : QUICK_TABLE_MB) * BYTES_PER_MB;
        team->threads = memory_alloc((size_t)team->lane.width, sizeof *team->threads);
        pthread_cond_init(&team->has_work, NULL);
    }
    return crew;
}

static void call_off(struct crew *crew)
{
    pthread_mutex_lock(&crew->lock);
    crew->is_closing = true;
    for (int i = 0; i < WORK_COUNT; i++) {
        struct ai_job *job;
        DL_FOREACH (crew->teams[i].lane.running, job)
            atomic_store(&job->stop, true);
        pthread_cond_broadcast(&crew->teams[i].has_work);
    }
    pthread_mutex_unlock(&crew->lock);
}

static void disband(struct team *team)
{
    for (int i = 0; i < team->thread_count; i++)
        pthread_join(team->threads[i], NULL);
    for (struct ai_job *job; (job = lane_start_next(&team->lane, 0));) {
        lane_remove(job);
        job_free(job);
    }
    pthread_cond_destroy(&team->has_work);
    free(team->threads);
}

void crew_free(struct crew *crew)
{
    call_off(crew);
    for (int i = 0; i < WORK_COUNT; i++)
        disband(&crew->teams[i]);
    for (struct ai_job *job; (job = crew_take_answered(crew));)
        job_free(job);
    close(crew->bell);
    pthread_mutex_destroy(&crew->lock);
    free(crew);
}

int crew_width(const struct crew *crew)
{
    return crew->teams[WORK_DEEP].lane.width;
}

int crew_fd(const struct crew *crew)
{
    return crew->bell;
}

void crew_add(struct crew *crew, enum work work, struct ai_job *job)
{
    pthread_mutex_lock(&crew->lock);
    lane_add(&crew->teams[work].lane, job);
    call_threads(&crew->teams[work]);
    pthread_mutex_unlock(&crew->lock);
}

bool crew_withdraw(struct crew *crew, struct ai_job *job)
{
    pthread_mutex_lock(&crew->lock);
    enum job_state state = job->state;
    if (state == JOB_WAITING)
        lane_remove(job);
    else if (state == JOB_ANSWERED)
        DL_DELETE(crew->answered, job);
    else
        atomic_store(&job->stop, true);
    pthread_mutex_unlock(&crew->lock);
    return state != JOB_RUNNING;
}

struct ai_job *crew_take_answered(struct crew *crew)
{
    pthread_mutex_lock(&crew->lock);
    struct ai_job *job = crew->answered;
    eventfd_t rings;
    if (job)
        DL_DELETE(crew->answered, job);
    else
        eventfd_read(crew->bell, &rings);
    pthread_mutex_unlock(&crew->lock);
    return job;
}

bool crew_supervise(struct crew *crew, int64_t round_ms)
{
    struct lane *deep = &crew->teams[WORK_DEEP].lane;
    int64_t now_ms = limits_now_ms();
    pthread_mutex_lock(&crew->lock);
    lane_pass_on_overdue(deep, &crew->teams[WORK_QUICK].lane, now_ms);
    call_threads(&crew->teams[WORK_QUICK]);
    lane_hurry(deep, round_ms, now_ms);
    bool is_crowded = deep->waiting_count > 0;
    pthread_mutex_unlock(&crew->lock);
    return is_crowded;
}

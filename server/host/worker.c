#include "server/host/worker.h"

#include <event2/event.h>
#include <poll.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>
#include <utlist.h>

#include "common/base/memory.h"
#include "server/host/log.h"
#include "server/host/now.h"

/* A batch goes on gathering for as long as each such wait brings it a crowd of new tasks. */
enum { GATHER_MS = 2, CROWD_TASKS = 3 };

struct worker {
    struct worker_options options;
    pthread_t thread;
    int bell; /* an eventfd, rung when tasks are finished */
    struct event *bell_rang;
    int backlog; /* the loop's own */

    pthread_mutex_t lock; /* for the rest */
    pthread_cond_t has_work;
    struct task *waiting;
    int waiting_count;
    struct task *finished;
    bool stopping;
};

/* NULL when the worker is to stop. */
static struct task *take_tasks(struct worker *worker)
{
    pthread_mutex_lock(&worker->lock);
    while (!worker->waiting && !worker->stopping)
        pthread_cond_wait(&worker->has_work, &worker->lock);
    struct task *tasks = worker->waiting;
    if (tasks && worker->options.batch_ms == 0) {
        DL_DELETE(worker->waiting, tasks);
        tasks->prev = tasks;
        tasks->next = NULL;
        worker->waiting_count--;
    } else {
        worker->waiting = NULL;
        worker->waiting_count = 0;
    }
    pthread_mutex_unlock(&worker->lock);
    return tasks;
}

/* Returns how many tasks were in flight: these, and those that have come since. */
static int hand_back(struct worker *worker, struct task *tasks)
{
    int count;
    const struct task *task;
    DL_COUNT(tasks, task, count);
    pthread_mutex_lock(&worker->lock);
    count += worker->waiting_count;
    DL_CONCAT(worker->finished, tasks);
    pthread_mutex_unlock(&worker->lock);
    eventfd_write(worker->bell, 1);
    return count;
}

static int count_waiting(struct worker *worker)
{
    pthread_mutex_lock(&worker->lock);
    int count = worker->waiting_count;
    pthread_mutex_unlock(&worker->lock);
    return count;
}

/* Ends early when tasks stop coming, as they do once every sender is waiting for an answer. */
static void gather(struct worker *worker, int64_t until_ms)
{
    while (now_ms() + GATHER_MS <= until_ms) {
        int before = count_waiting(worker);
        poll(NULL, 0, GATHER_MS);
        if (count_waiting(worker) - before < CROWD_TASKS)
            return;
    }
}

static void *work(void *argument)
{
    struct worker *worker = argument;
    for (struct task *tasks; (tasks = take_tasks(worker));) {
        int64_t next_batch_ms = now_ms() + worker->options.batch_ms;
        worker->options.work(worker->options.context, tasks);
        if (hand_back(worker, tasks) >= CROWD_TASKS)
            gather(worker, next_batch_ms);
    }
    return NULL;
}

static void collect(evutil_socket_t bell, short what, void *argument)
{
    (void)what;
    struct worker *worker = argument;
    eventfd_read(bell, &(eventfd_t){0});
    pthread_mutex_lock(&worker->lock);
    struct task *tasks = worker->finished;
    worker->finished = NULL;
    pthread_mutex_unlock(&worker->lock);

    struct task *task, *next;
    DL_FOREACH_SAFE (tasks, task, next) {
        worker->backlog--;
        task->done(task);
    }
}

struct worker *worker_start(struct event_base *base, struct worker_options options)
{
    struct worker *worker = memory_alloc(1, sizeof *worker);
    worker->options = options;
    worker->bell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    worker->bell_rang = event_new(base, worker->bell, EV_READ | EV_PERSIST, collect, worker);
    pthread_mutex_init(&worker->lock, NULL);
    pthread_cond_init(&worker->has_work, NULL);
    if (worker->bell < 0 || event_add(worker->bell_rang, NULL) != 0 ||
        pthread_create(&worker->thread, NULL, work, worker) != 0) {
        log_error("cannot start a worker: the system allows no more descriptors or threads");
        abort();
    }
    return worker;
}

void worker_submit(struct worker *worker, struct task *task)
{
    worker->backlog++;
    pthread_mutex_lock(&worker->lock);
    DL_APPEND(worker->waiting, task);
    worker->waiting_count++;
    pthread_mutex_unlock(&worker->lock);
    pthread_cond_signal(&worker->has_work);
}

int worker_backlog(const struct worker *worker)
{
    return worker->backlog;
}

void worker_drain(struct worker *worker)
{
    while (worker->backlog > 0) {
        poll(&(struct pollfd){.fd = worker->bell, .events = POLLIN}, 1, -1);
        collect(worker->bell, EV_READ, worker);
    }
}

void worker_stop(struct worker *worker)
{
    worker_drain(worker);
    pthread_mutex_lock(&worker->lock);
    worker->stopping = true;
    pthread_cond_signal(&worker->has_work);
    pthread_mutex_unlock(&worker->lock);
    pthread_join(worker->thread, NULL);

    event_free(worker->bell_rang);
    close(worker->bell);
    pthread_cond_destroy(&worker->has_work);
    pthread_mutex_destroy(&worker->lock);
    free(worker);
}

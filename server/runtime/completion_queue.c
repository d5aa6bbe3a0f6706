#include "server/runtime/completion_queue.h"

#include <event2/event.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <utlist.h>

#include "common/base/memory.h"
#include "common/sys/now.h"
#include "common/sys/wakeup.h"
#include "server/runtime/log.h"

struct completion_queue {
    struct wakeup wakeup;
    struct event *woken;
    int64_t done_count; /* the loop's own */

    pthread_mutex_t lock; /* for the rest */
    struct job *finished;
};

static void deliver(struct completion_queue *queue)
{
    wakeup_clear(&queue->wakeup);
    pthread_mutex_lock(&queue->lock);
    struct job *jobs = queue->finished;
    queue->finished = NULL;
    pthread_mutex_unlock(&queue->lock);

    struct job *job, *next;
    DL_FOREACH_SAFE (jobs, job, next) {
        queue->done_count++;
        job->done(job);
    }
}

static void on_woken(evutil_socket_t fd, short what, void *queue)
{
    (void)fd;
    (void)what;
    deliver(queue);
}

struct completion_queue *completion_queue_new(struct event_base *base)
{
    struct completion_queue *queue = memory_alloc(1, sizeof *queue);
    pthread_mutex_init(&queue->lock, NULL);
    if (wakeup_open(&queue->wakeup))
        queue->woken = event_new(base, queue->wakeup.fd, EV_READ | EV_PERSIST, on_woken, queue);
    if (!queue->woken || event_add(queue->woken, NULL) != 0) {
        log_error("cannot start a thread: the system allows no more descriptors");
        abort();
    }
    return queue;
}

struct job *completion_queue_free(struct completion_queue *queue)
{
    struct job *jobs = queue->finished;
    event_free(queue->woken);
    wakeup_close(&queue->wakeup);
    pthread_mutex_destroy(&queue->lock);
    free(queue);
    return jobs;
}

void completion_queue_add(struct completion_queue *queue, struct job *jobs)
{
    pthread_mutex_lock(&queue->lock);
    DL_CONCAT(queue->finished, jobs);
    pthread_mutex_unlock(&queue->lock);
    wakeup_send(&queue->wakeup);
}

void completion_queue_wait(struct completion_queue *queue)
{
    poll(&(struct pollfd){.fd = queue->wakeup.fd, .events = POLLIN}, 1, WAIT_FOREVER);
    deliver(queue);
}

int64_t completion_queue_count_done(const struct completion_queue *queue)
{
    return queue->done_count;
}

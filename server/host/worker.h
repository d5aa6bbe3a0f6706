/* A thread that does slow tasks in order, and hands them back to the event loop. */
#pragma once

struct event_base;

/* The first member of whatever describes the work. The worker has it from submit until done. */
struct task {
    void (*done)(struct task *task); /* on the loop's thread */
    struct task *next;
    struct task *prev;
};

struct worker_options {
    void (*work)(void *context, struct task *tasks); /* on the worker's thread; a list */
    void *context;
    /* 0 to take tasks one by one. Otherwise all that wait are taken together, and while they come
     * in crowds, batches start up to this far apart. One or two at a time are never kept back. */
    int batch_ms;
};

struct worker;

struct worker *worker_start(struct event_base *base, struct worker_options options);
void worker_submit(struct worker *worker, struct task *task);

/* Tasks submitted and not yet done. */
int worker_backlog(const struct worker *worker);

/* Waits for every task, and for those that their `done` submits. */
void worker_drain(struct worker *worker);

/* Drains first. */
void worker_stop(struct worker *worker);

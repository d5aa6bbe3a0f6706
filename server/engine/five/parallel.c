#include "server/engine/five/parallel.h"

#include "common/sys/thread.h"
#include "server/engine/five/aligned.h"
#include "server/engine/five/tuning.h"

#include <stdlib.h>

enum helper_state { HELPER_IDLE, HELPER_SEARCHING, HELPER_ENDING };

/* While it is searching, all but the state is its own. */
struct helper {
    struct pvs pvs;
    const struct board *board;
    struct pvs_request request;
    struct five_analysis result;
    enum helper_state state;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    pthread_t thread;
    void *block;
};

static void set_state(struct helper *helper, enum helper_state state)
{
    pthread_mutex_lock(&helper->lock);
    helper->state = state;
    pthread_cond_broadcast(&helper->changed);
    pthread_mutex_unlock(&helper->lock);
}

/* Returns the state that follows. */
static enum helper_state wait_while(struct helper *helper, enum helper_state state)
{
    pthread_mutex_lock(&helper->lock);
    while (helper->state == state)
        pthread_cond_wait(&helper->changed, &helper->lock);
    state = helper->state;
    pthread_mutex_unlock(&helper->lock);
    return state;
}

static void *help(void *argument)
{
    struct helper *helper = argument;
    while (wait_while(helper, HELPER_IDLE) == HELPER_SEARCHING) {
        grid_load(&helper->pvs.grid, helper->board);
        pvs_choose(&helper->pvs, &helper->request, &helper->result);
        set_state(helper, HELPER_IDLE);
    }
    return NULL;
}

static void free_helper(struct helper *helper)
{
    pthread_cond_destroy(&helper->changed);
    pthread_mutex_destroy(&helper->lock);
    free(helper->block);
}

/* False if the system has no thread to give. */
static bool add_helper(struct helpers *helpers)
{
    void *block;
    struct helper *helper = aligned_new(sizeof *helper, &block);
    helper->block = block;
    pthread_mutex_init(&helper->lock, NULL);
    pthread_cond_init(&helper->changed, NULL);
    if (!thread_start(&helper->thread, help, helper)) {
        free_helper(helper);
        return false;
    }
    helpers->items =
        memory_resize(helpers->items, (size_t)helpers->count + 1, sizeof(struct helper *));
    helpers->items[helpers->count++] = helper;
    return true;
}

/* Each has a lead of its own, of less than a ply, so that no two search quite the same tree. */
static struct pvs_request request_for(const struct pvs_request *first, int number, int count)
{
    struct pvs_request request = *first;
    request.nodes = 0;
    request.report = NULL;
    request.lead = PLY * (number + 1) / (count + 1);
    return request;
}

static bool knows_better(const struct five_analysis *one, const struct five_analysis *other)
{
    int score = one->variations[0].score;
    int other_score = other->variations[0].score;
    if (score >= FIVE_SCORE_PROVEN || other_score >= FIVE_SCORE_PROVEN)
        return score > other_score;
    return one->depth > other->depth;
}

static void take_result(struct helper *helper, struct five_analysis *result)
{
    wait_while(helper, HELPER_SEARCHING);
    uint64_t nodes = result->nodes + helper->result.nodes;
    if (helper->result.count >= result->count && knows_better(&helper->result, result))
        *result = helper->result;
    result->nodes = nodes;
}

void parallel_choose(struct helpers *helpers, int wanted, struct pvs *pvs,
                     const struct board *board, const struct pvs_request *request,
                     struct five_analysis *result)
{
    atomic_bool is_over = false;
    int count = 0;
    for (; count < wanted && (count < helpers->count || add_helper(helpers)); count++) {
        struct helper *helper = helpers->items[count];
        helper->pvs.nnue = pvs->nnue;
        helper->pvs.tt = pvs->tt;
        helper->pvs.root_side = pvs->root_side;
        helper->pvs.limits = limits_start(0, 0, &is_over);
        helper->board = board;
        helper->request = request_for(request, count, wanted);
        set_state(helper, HELPER_SEARCHING);
    }
    pvs_choose(pvs, request, result);
    atomic_store(&is_over, true);
    for (int i = 0; i < count; i++)
        take_result(helpers->items[i], result);
}

void parallel_end(struct helpers *helpers)
{
    for (int i = 0; i < helpers->count; i++) {
        set_state(helpers->items[i], HELPER_ENDING);
        pthread_join(helpers->items[i]->thread, NULL);
        free_helper(helpers->items[i]);
    }
    free(helpers->items);
}

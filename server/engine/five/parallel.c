#include "server/engine/five/parallel.h"

#include "common/sys/thread.h"
#include "server/engine/five/aligned.h"

#include <stdlib.h>

struct job {
    const struct board *board;
    const struct nnue *nnue;
    struct tt *tt;
    int side;
    atomic_bool is_over;
};

struct helper {
    struct pvs pvs;
    struct five_choice choice;
    struct job *job;
    pthread_t thread;
    struct helper *next;
    void *block;
};

static void *help(void *argument)
{
    struct helper *helper = argument;
    struct job *job = helper->job;
    struct pvs *pvs = &helper->pvs;
    pvs->nnue = job->nnue;
    pvs->tt = job->tt;
    pvs->root_side = job->side;
    pvs->limits = limits_start(0, 0, &job->is_over);
    grid_clear(&pvs->grid, &job->board->rules);
    nnue_load(pvs->nnue, &pvs->grid, job->board, &pvs->frames[0].accumulator);
    pvs_choose(pvs, &(struct pvs_request){0}, &helper->choice);
    return NULL;
}

/* Returns the list with one more helper, or as it was if the system has no thread to give. */
static struct helper *start_helper(struct job *job, struct helper *others)
{
    void *block;
    struct helper *helper = aligned_new(sizeof *helper, &block);
    helper->job = job;
    helper->next = others;
    helper->block = block;
    if (thread_start(&helper->thread, help, helper))
        return helper;
    free(block);
    return others;
}

static bool knows_better(const struct five_choice *one, const struct five_choice *other)
{
    if (one->score >= FIVE_SCORE_PROVEN || other->score >= FIVE_SCORE_PROVEN)
        return one->score > other->score;
    return one->depth > other->depth;
}

/* Takes the helper's choice if that is better. Returns the next helper. */
static struct helper *join_helper(struct helper *helper, struct five_choice *choice)
{
    pthread_join(helper->thread, NULL);
    uint64_t nodes = choice->nodes + helper->choice.nodes;
    if (knows_better(&helper->choice, choice))
        *choice = helper->choice;
    choice->nodes = nodes;
    struct helper *next = helper->next;
    free(helper->block);
    return next;
}

void parallel_choose(struct pvs *pvs, const struct board *board, const struct pvs_request *request,
                     int helper_count, struct five_choice *choice)
{
    struct job job = {board, pvs->nnue, pvs->tt, pvs->root_side, false};
    struct helper *helpers = NULL;
    for (int i = 0; i < helper_count; i++)
        helpers = start_helper(&job, helpers);
    pvs_choose(pvs, request, choice);
    atomic_store(&job.is_over, true);
    while (helpers)
        helpers = join_helper(helpers, choice);
}

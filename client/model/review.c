#include "client/model/review.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/number.h"

void review_init(struct review *review, int64_t id, int first, int positions)
{
    review_free(review);
    review->id = id;
    review->first = review->judged = first;
    review->count = first + (int)number_clamp(positions, 1, MAX_REVIEWED_POSITIONS);
    review->positions = memory_alloc((size_t)review->count, sizeof *review->positions);
}

void review_free(struct review *review)
{
    for (int ply = 0; ply < review->count; ply++) {
        points_free(&review->positions[ply].win);
        points_free(&review->positions[ply].line);
    }
    free(review->positions);
    *review = (struct review){0};
}

static bool take_judged(struct review *review, const struct judged_message *told)
{
    if (told->ply >= review->count - review->first)
        return false;
    struct judgement *judgement = &review->positions[review->first + told->ply];
    if (judgement->is_known)
        return false;
    *judgement = (struct judgement){.is_known = true,
                                    .chance = told->chance_percent,
                                    .has_best = !point_is_pass(told->best),
                                    .best = told->best,
                                    .missed = told->missed,
                                    .slipped = told->slipped};
    for (int i = 0; i < told->win.count; i++)
        points_add(&judgement->win, told->win.items[i]);
    for (int i = 0; i < told->line.count; i++)
        points_add(&judgement->line, told->line.items[i]);
    if (judgement->has_best && told->line.count == 0)
        points_add(&judgement->line, told->best);
    review->judged++;
    return true;
}

bool review_apply(struct review *review, const struct message *event)
{
    if (!review_is_running(review) || event->id != review->id)
        return false;
    if (event->kind == MESSAGE_JUDGED)
        return take_judged(review, &event->judged);
    if (event->kind != MESSAGE_REVIEWED)
        return false;
    bool has_loss = event->losing_ply > 0 && event->losing_ply < review->count - review->first;
    review->lost = has_loss ? review->first + event->losing_ply : 0;
    review->is_complete = true;
    return true;
}

const struct judgement *review_at(const struct review *review, int ply)
{
    bool is_known = ply >= 0 && ply < review->count && review->positions[ply].is_known;
    return is_known ? &review->positions[ply] : NULL;
}

bool review_is_mistake(const struct review *review, int ply)
{
    const struct judgement *here = review_at(review, ply);
    const struct judgement *next = review_at(review, ply + 1);
    bool went_unpunished = here && next && next->missed && next->chance != here->chance;
    return here && (review->lost == ply + 1 || here->missed || here->slipped || went_unpunished);
}

const struct points *review_punishment(const struct review *review, int ply)
{
    const struct judgement *next = review_at(review, ply + 1);
    if (!next || !review_is_mistake(review, ply))
        return NULL;
    if (next->win.count > 0)
        return &next->win;
    bool is_punished = review_at(review, ply)->slipped && next->line.count > 0;
    return is_punished ? &next->line : NULL;
}

#include "client/model/review.h"

#include <stdlib.h>

#include "client/model/fields.h"
#include "common/base/memory.h"

void review_begin(struct review *review, int64_t id, int positions)
{
    review_free(review);
    review->id = id;
    review->count = (int)number_clamp(positions, 1, MAX_REVIEWED_POSITIONS);
    review->positions = memory_alloc((size_t)review->count, sizeof *review->positions);
}

void review_free(struct review *review)
{
    for (int ply = 0; ply < review->count; ply++)
        points_free(&review->positions[ply].win);
    free(review->positions);
    *review = (struct review){0};
}

static bool take_judged(struct review *review, const struct line *event)
{
    int ply;
    if (!number_parse_int(line_value(event, "ply"), 0, review->count - 1, &ply) ||
        review->positions[ply].is_known)
        return false;
    struct judgement *judgement = &review->positions[ply];
    struct problem ignored;
    judgement->is_known = true;
    judgement->chance = (int)field_number(event, "chance", FULL_CHANCE);
    judgement->has_best = point_parse(line_value(event, "at"), &judgement->best);
    judgement->missed = field_is(event, "missed", "yes");
    points_parse(line_value(event, "win"), &judgement->win, &ignored);
    review->judged++;
    return true;
}

bool review_apply(struct review *review, const struct line *event)
{
    if (!review_is_running(review) || field_id(event) != review->id)
        return false;
    if (line_is(event, "JUDGED"))
        return take_judged(review, event);
    if (!line_is(event, "REVIEWED"))
        return false;
    review->lost = (int)field_number(event, "lost", review->count - 1);
    review->is_complete = true;
    return true;
}

const struct judgement *review_at(const struct review *review, int ply)
{
    bool is_known = ply >= 0 && ply < review->count && review->positions[ply].is_known;
    return is_known ? &review->positions[ply] : NULL;
}

#include "client/model/analysis.h"

#include "common/base/memory.h"

static void drop_lines(struct analysis_lines *analysis)
{
    while (analysis->count > 0)
        points_free(&analysis->items[--analysis->count].moves);
}

void analysis_free(struct analysis_lines *analysis)
{
    drop_lines(analysis);
    buffer_free(&analysis->request);
    *analysis = (struct analysis_lines){0};
}

bool analysis_apply(struct analysis_lines *analysis, const struct message *event)
{
    const struct line_message *told = &event->line;
    if (event->id != analysis->id)
        return false;
    if (event->kind == MESSAGE_ANALYSED) {
        analysis->is_complete = true;
        return true;
    }
    if (told->moves.count == 0 || (told->rank != 1 && told->rank != analysis->count + 1))
        return false;
    if (told->rank == 1)
        drop_lines(analysis);
    struct point *moves = memory_copy(told->moves.items, (size_t)told->moves.count, sizeof *moves);
    analysis->items[analysis->count++] =
        (struct ranked_moves){told->chance_percent, {moves, told->moves.count}};
    analysis->depth = told->depth;
    return true;
}

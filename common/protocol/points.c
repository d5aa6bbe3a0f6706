#include "common/protocol/points.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

bool points_parse(const char *text, struct points *points, struct problem *problem)
{
    *points = (struct points){0};
    if (!text || !*text)
        return true;
    size_t count = 1;
    for (const char *comma = text; (comma = strchr(comma, ',')); comma++)
        count++;
    points->items = memory_alloc(count, sizeof *points->items);
    for (; (size_t)points->count < count; points->count++) {
        size_t length = strcspn(text, ",");
        if (point_scan(text, &points->items[points->count]) != text + length) {
            points_free(points);
            return refuse(problem, ERROR_SYNTAX, "a point looks like h8, not \"%.*s\"", (int)length,
                          text);
        }
        text += length + 1;
    }
    return true;
}

void points_add(struct points *points, struct point point)
{
    points->items = memory_resize(points->items, (size_t)points->count + 1, sizeof point);
    points->items[points->count++] = point;
}

void points_free(struct points *points)
{
    free(points->items);
    *points = (struct points){0};
}

void points_write(struct buffer *out, const struct point *points, int count)
{
    for (int i = 0; i < count; i++) {
        buffer_add(out, i > 0 ? "," : "");
        buffer_add(out, point_name(points[i]).text);
    }
}

/* Points, and their names: "a1" is the bottom left, and columns run a..z, aa..cv. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* From 0; y counts from the bottom. */
struct point {
    int16_t x;
    int16_t y;
};

/* Returned by value, so that `point_name(at).text` can stand in an argument list. */
struct point_name {
    char text[12];
};

enum { DIRECTION_COUNT = 4, SYMMETRY_COUNT = 8 };

/* One step along a row, a column and each diagonal. */
extern const struct point DIRECTIONS[DIRECTION_COUNT];

static inline struct point point_at(int x, int y)
{
    return (struct point){(int16_t)x, (int16_t)y};
}

static inline struct point point_pass(void)
{
    return point_at(-1, -1);
}

static inline bool point_equal(struct point a, struct point b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool point_is_pass(struct point point)
{
    return point_equal(point, point_pass());
}

static inline struct point point_step(struct point from, struct point direction, int steps)
{
    return point_at(from.x + direction.x * steps, from.y + direction.y * steps);
}

/* In a king's moves. */
int point_distance(struct point a, struct point b);

/* One of the square's rotations and reflections about (0, 0). Symmetry 0 changes nothing. */
struct point point_transform(struct point point, int symmetry);

/* "h8", or "pass". */
struct point_name point_name(struct point point);
struct point_name point_column_name(int x);

/* Reads a point or "pass" in either case. It may lie off any board, as "z0" and "zz999" do. */
bool point_parse(const char *text, struct point *point);

/* As point_parse, for a point at the start of text. Returns what follows it, or NULL. */
const char *point_scan(const char *text, struct point *point);

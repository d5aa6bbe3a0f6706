#include "server/engine/generic/verdict.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/game/rules.h"

enum { FIVE = 5, SHORTEST_STONE_BYTES = sizeof "[0,0,0]" - 1 };

struct spot {
    int64_t x;
    int64_t y;
};

struct stone {
    struct spot at; /* first, so that compare_spots() takes either */
    int color;
};

/* One more stone at `at` leaves only `other` to fill. For a four, the two are the same. */
struct chance {
    struct spot at;
    struct spot other;
};

struct chances {
    struct chance *items;
    size_t count;
};

struct field {
    struct stone *stones; /* sorted */
    size_t count;
};

static int compare_spots(const void *first, const void *second)
{
    const struct spot *a = first;
    const struct spot *b = second;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

static bool take(const char **cursor, char wanted)
{
    *cursor += strspn(*cursor, " \t");
    bool found = **cursor == wanted;
    *cursor += found && wanted;
    return found;
}

static bool take_number(const char **cursor, int64_t *number)
{
    char *end;
    *number = strtoll(*cursor, &end, 10);
    bool found = end != *cursor;
    *cursor = end;
    return found;
}

static bool is_coordinate(int64_t number)
{
    return number >= -VERDICT_MAX_COORDINATE && number <= VERDICT_MAX_COORDINATE;
}

static bool take_stone(const char **cursor, struct field *field, struct problem *problem)
{
    size_t number = field->count + 1;
    struct spot at;
    int64_t color;
    if (!take(cursor, '[') || !take_number(cursor, &at.x) || !take(cursor, ',') ||
        !take_number(cursor, &at.y) || !take(cursor, ',') || !take_number(cursor, &color) ||
        !take(cursor, ']'))
        return refuse(problem, ERROR_SYNTAX, "stone %zu is not of the form [x,y,colour]", number);
    if (!is_coordinate(at.x) || !is_coordinate(at.y))
        return refuse(problem, ERROR_LIMIT, "stone %zu: a coordinate is from -%d to %d", number,
                      VERDICT_MAX_COORDINATE, VERDICT_MAX_COORDINATE);
    if (color != 0 && color != 1)
        return refuse(problem, ERROR_SYNTAX, "stone %zu: the colour is 0 or 1", number);
    if (number > VERDICT_MAX_STONES)
        return refuse(problem, ERROR_LIMIT, "there are more than %d stones", VERDICT_MAX_STONES);
    field->stones[field->count++] = (struct stone){at, color == 0 ? BLACK : WHITE};
    return true;
}

static bool read_field(const char *text, struct field *field, struct problem *problem)
{
    if (!take(&text, '['))
        return refuse(problem, ERROR_SYNTAX, "a list of stones looks like [[0,0,1],[1,1,0]]");
    while (!take(&text, ']')) {
        if (field->count > 0 && !take(&text, ','))
            return refuse(problem, ERROR_SYNTAX, "expected , or ] after stone %zu", field->count);
        if (!take_stone(&text, field, problem))
            return false;
    }
    if (!take(&text, '\0'))
        return refuse(problem, ERROR_SYNTAX, "there is more after the list's closing ]");

    qsort(field->stones, field->count, sizeof *field->stones, compare_spots);
    for (size_t i = 1; i < field->count; i++)
        if (compare_spots(&field->stones[i - 1], &field->stones[i]) == 0)
            return refuse(problem, ERROR_OCCUPIED, "there are two stones at %d,%d",
                          (int)field->stones[i].at.x, (int)field->stones[i].at.y);
    return true;
}

/* The empty ones of five points in a row; more than five if the other colour has one. */
static int find_gaps(const struct field *field, const struct stone *stone, struct point direction,
                     int first, struct spot gaps[FIVE])
{
    int count = 0;
    for (int i = first; i < first + FIVE; i++) {
        struct spot at = {stone->at.x + i * direction.x, stone->at.y + i * direction.y};
        const struct stone *there =
            bsearch(&at, field->stones, field->count, sizeof *there, compare_spots);
        if (there && there->color != stone->color)
            return FIVE + 1;
        if (!there)
            gaps[count++] = at;
    }
    return count;
}

static void add_chance(struct chances *chances, struct spot at, struct spot other)
{
    if ((chances->count & (chances->count - 1)) == 0)
        chances->items = memory_resize(chances->items, 2 * chances->count, sizeof *chances->items);
    chances->items[chances->count++] = (struct chance){at, other};
}

/* Every row of five in which the colour lacks just so many stones, 0 to 2, in order of `at`. */
static struct chances find_chances(const struct field *field, int color, int lacking)
{
    struct chances chances = {memory_alloc(1, sizeof *chances.items), 0};
    for (size_t i = 0; i < field->count * DIRECTION_COUNT; i++) {
        const struct stone *stone = &field->stones[i / DIRECTION_COUNT];
        for (int first = -lacking; first <= 0 && stone->color == color; first++) {
            struct spot gaps[FIVE] = {{0}};
            if (find_gaps(field, stone, DIRECTIONS[i % DIRECTION_COUNT], first, gaps) != lacking)
                continue;
            add_chance(&chances, gaps[0], gaps[lacking == 2]);
            add_chance(&chances, gaps[lacking == 2], gaps[0]);
        }
    }
    qsort(chances.items, chances.count, sizeof *chances.items, compare_spots);
    return chances;
}

static bool has_chance(const struct field *field, int color, int lacking)
{
    struct chances chances = find_chances(field, color, lacking);
    free(chances.items);
    return chances.count > 0;
}

/* Whether one black stone, at `only` unless that is NULL, makes two different winning points. */
static bool black_can_fork(const struct field *field, const struct spot *only)
{
    struct chances threes = find_chances(field, BLACK, 2);
    bool found = false;
    for (size_t i = 1; i < threes.count && !found; i++) {
        const struct chance *a = &threes.items[i - 1];
        const struct chance *b = &threes.items[i];
        found = compare_spots(&a->at, &b->at) == 0 && compare_spots(&a->other, &b->other) != 0 &&
                (!only || compare_spots(only, &a->at) == 0);
    }
    free(threes.items);
    return found;
}

static int find_winner(const struct field *field)
{
    if (has_chance(field, BLACK, 1))
        return BLACK;
    struct chances fours = find_chances(field, WHITE, 1);
    int winner = WHITE;
    if (fours.count == 0 || compare_spots(&fours.items[0], &fours.items[fours.count - 1]) == 0)
        winner = black_can_fork(field, fours.count ? &fours.items[0].at : NULL) ? BLACK : NO_STONE;
    free(fours.items);
    return winner;
}

bool verdict_judge(const char *text, int *winner, struct problem *problem)
{
    struct field field = {memory_alloc(strlen(text) / SHORTEST_STONE_BYTES, sizeof *field.stones),
                          0};
    bool is_good = read_field(text, &field, problem);
    for (int color = BLACK; is_good && color <= WHITE; color++)
        if (has_chance(&field, color, 0))
            is_good = refuse(problem, ERROR_NOT_PLAYING, "%s already has five in a row",
                             color == BLACK ? "black" : "white");
    if (is_good)
        *winner = find_winner(&field);
    free(field.stones);
    return is_good;
}

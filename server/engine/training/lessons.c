#include "server/engine/training/lessons.h"

#include "common/base/memory.h"
#include "server/engine/five/candidates.h"
#include "server/engine/five/five.h"
#include "server/engine/five/threat.h"
#include "server/engine/training/transcript.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { GAMES_PER_HELD_OUT = 20, FIRST_CAPACITY = 1024 };

/* How much of a position's chance comes from the next one's, the rest being its own search's. */
static const float HINDSIGHT = 0.7F;

struct replay {
    struct grid grids[RULE_COUNT]; /* one each, as a change of rule means new tables */
    struct grid *grid;
    uint32_t blank_shapes[MAX_CELLS];
    uint16_t moves[MAX_CELLS];
    float chances[TRANSCRIPT_MAX_MOVES];
};

static void add_point(struct lessons *lessons, struct lesson_point point)
{
    if (lessons->point_count == lessons->point_capacity) {
        lessons->point_capacity = 2 * lessons->point_capacity + FIRST_CAPACITY;
        lessons->points = memory_resize(lessons->points, lessons->point_capacity, sizeof point);
    }
    lessons->points[lessons->point_count++] = point;
}

static void add_lesson(struct lessons *lessons, struct lesson lesson)
{
    if (lessons->count == lessons->capacity) {
        lessons->capacity = 2 * lessons->capacity + FIRST_CAPACITY;
        lessons->items = memory_resize(lessons->items, lessons->capacity, sizeof lesson);
    }
    lessons->items[lessons->count++] = lesson;
}

/* The order of the directions makes no difference to the network. */
static uint32_t sort_directions(uint32_t shapes)
{
    uint8_t pairs[DIRECTION_COUNT];
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        uint8_t pair = (uint8_t)(shapes >> 8 * i);
        int at = i;
        for (; at > 0 && pairs[at - 1] > pair; at--)
            pairs[at] = pairs[at - 1];
        pairs[at] = pair;
    }
    memcpy(&shapes, pairs, sizeof shapes);
    return shapes;
}

/* Counts the point with others of its kind, among those from `first` on. */
static void count_point(struct lessons *lessons, size_t first, uint32_t shapes, int16_t count)
{
    shapes = sort_directions(shapes);
    for (size_t i = first; i < lessons->point_count; i++) {
        if (lessons->points[i].shapes == shapes) {
            lessons->points[i].count = (int16_t)(lessons->points[i].count + count);
            return;
        }
    }
    add_point(lessons, (struct lesson_point){.shapes = shapes, .count = count});
}

static struct lesson_point describe_move(const struct grid *grid, int cell)
{
    struct lesson_point point = {.shapes = sort_directions(grid->shapes[cell])};
    struct point at = grid_point(grid, cell);
    for (int ago = 0; ago < RECENT_MOVES && ago < grid->ply; ago++) {
        struct point recent = grid_point(grid, grid->moves[grid->ply - 1 - ago].cell);
        point.near[ago] = (uint8_t)weights_near_kind(at.x - recent.x, at.y - recent.y);
    }
    return point;
}

static void add_position(struct lessons *lessons, struct replay *replay, int best_cell)
{
    struct grid *grid = replay->grid;
    struct lesson lesson = {
        .first_point = lessons->point_count,
        .best_move = LESSON_NO_MOVE,
        .rule = grid->rules.rule,
        .side = grid->ply % SIDE_COUNT,
        .chance = replay->chances[grid->ply],
    };
    if (best_cell != NO_CELL)
        lesson.move_count = candidates_at_root(grid, lesson.side, replay->moves);
    for (int i = 0; i < lesson.move_count; i++) {
        add_point(lessons, describe_move(grid, replay->moves[i]));
        if (replay->moves[i] == best_cell)
            lesson.best_move = i;
    }
    for (int cell = 1; cell < grid->cell_limit; cell++) {
        if (grid->shapes[cell] == replay->blank_shapes[cell])
            continue;
        count_point(lessons, lesson.first_point, replay->blank_shapes[cell], -1);
        if (grid_is_empty(grid, cell))
            count_point(lessons, lesson.first_point, grid->shapes[cell], 1);
    }
    lesson.point_count = (int)(lessons->point_count - lesson.first_point);
    add_lesson(lessons, lesson);
}

/* Works back from the result. Nothing after a random move tells of the position before it. */
static void find_chances(const struct transcript *game, float *chances)
{
    int last_mover = BLACK + (game->length + 1) % 2;
    float later = game->winner == NO_STONE ? 0.5F : (float)(game->winner == last_mover);
    bool is_known = true;
    for (int i = game->length - 1; i >= 0; i--) {
        struct transcript_move move = game->moves[i];
        float own = (float)(1 / (1 + exp(-(double)move.score / SCORE_PER_LOGIT)));
        bool is_mixed = is_known && abs(move.score) < FIVE_SCORE_PROVEN;
        chances[i] = is_mixed ? own + HINDSIGHT * (later - own) : own;
        later = 1 - chances[i];
        is_known = move.was_searched;
    }
}

/* The search never asks the network about a four, or about a win that the shapes show. */
static bool is_calm(struct grid *grid, int side)
{
    int cell;
    return !grid_has(grid, side ^ 1, THREAT_FIVE) && !threat_quick_win(grid, side, &cell);
}

static void add_game(struct lessons *lessons, struct replay *replay, const struct transcript *game)
{
    struct grid *grid = &replay->grids[game->rules.rule];
    replay->grid = grid;
    grid_clear(grid, &game->rules);
    memcpy(replay->blank_shapes, grid->shapes, sizeof grid->shapes);
    find_chances(game, replay->chances);
    for (int i = 0; i < game->length; i++) {
        struct transcript_move move = game->moves[i];
        int cell = grid_cell(grid, move.at);
        bool is_lost = move.score <= -FIVE_SCORE_PROVEN; /* then no move is the right one */
        if (move.was_searched && is_calm(grid, i % SIDE_COUNT))
            add_position(lessons, replay, is_lost ? NO_CELL : cell);
        grid_play(grid, cell, i % SIDE_COUNT);
    }
}

bool lessons_read(const char *path, struct lessons *taught, struct lessons *held_out,
                  struct problem *problem)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return refuse(problem, ERROR_STORAGE, "cannot read %s: %s", path, strerror(errno));
    struct replay *replay = memory_alloc(1, sizeof *replay);
    char *line = NULL;
    size_t capacity = 0;
    bool is_read = true;
    for (int number = 1; is_read && getline(&line, &capacity, file) > 0; number++) {
        struct transcript game;
        struct problem cause;
        if (line[strspn(line, " \t\r\n")] == '\0')
            continue;
        if (transcript_parse(line, &game, &cause))
            add_game(number % GAMES_PER_HELD_OUT ? taught : held_out, replay, &game);
        else
            is_read = refuse(problem, cause.code, "%s:%d: %s", path, number, cause.text);
    }
    if (ferror(file))
        is_read = refuse(problem, ERROR_STORAGE, "cannot read %s: %s", path, strerror(errno));
    free(line);
    free(replay);
    fclose(file);
    return is_read;
}

void lessons_free(struct lessons *lessons)
{
    free(lessons->items);
    free(lessons->points);
}

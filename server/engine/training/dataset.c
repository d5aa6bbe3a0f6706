#include "server/engine/training/dataset.h"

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
    struct patterns blanks[MAX_CELLS]; /* on the empty board */
    struct patterns kinds[MAX_CELLS];  /* the different ones among those */
    int kind_count;
    uint16_t kind_of[MAX_CELLS];
    int16_t losses[MAX_CELLS]; /* of each kind, in the position in hand */
    bool is_move[MAX_CELLS];
    uint16_t moves[MAX_CELLS];
    float chances[TRANSCRIPT_MAX_MOVES];
};

static void add_point(struct dataset *dataset, struct sample_point point)
{
    if (dataset->point_count == dataset->point_capacity) {
        dataset->point_capacity = 2 * dataset->point_capacity + FIRST_CAPACITY;
        dataset->points = memory_resize(dataset->points, dataset->point_capacity, sizeof point);
    }
    dataset->points[dataset->point_count++] = point;
}

static void add_sample(struct dataset *dataset, struct sample sample)
{
    if (dataset->count == dataset->capacity) {
        dataset->capacity = 2 * dataset->capacity + FIRST_CAPACITY;
        dataset->items = memory_resize(dataset->items, dataset->capacity, sizeof sample);
    }
    dataset->items[dataset->count++] = sample;
}

static bool are_equal(struct patterns a, struct patterns b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

/* The order of the directions makes no difference to the network. */
static struct patterns sort_directions(struct patterns patterns)
{
    for (int i = 1; i < DIRECTION_COUNT; i++) {
        uint16_t pattern = patterns.along[i];
        int at = i;
        for (; at > 0 && patterns.along[at - 1] > pattern; at--)
            patterns.along[at] = patterns.along[at - 1];
        patterns.along[at] = pattern;
    }
    return patterns;
}

static void note_blanks(struct replay *replay)
{
    const struct grid *grid = replay->grid;
    int kinds = 0;
    for (int cell = 1; cell < grid->cell_limit; cell++) {
        if (!grid_is_empty(grid, cell))
            continue;
        replay->blanks[cell] = grid->patterns[cell];
        replay->kinds[kinds] = sort_directions(grid->patterns[cell]);
        int kind = 0;
        while (!are_equal(replay->kinds[kind], replay->kinds[kinds]))
            kind++;
        replay->kind_of[cell] = (uint16_t)kind;
        kinds += kind == kinds;
    }
    replay->kind_count = kinds;
}

/* Adds the points that differ from the empty board's, but for the moves, and takes off the blanks.
 */
static void add_differences(struct dataset *dataset, struct replay *replay)
{
    const struct grid *grid = replay->grid;
    for (int cell = 1; cell < grid->cell_limit; cell++) {
        bool is_empty = grid_is_empty(grid, cell);
        bool is_blank = is_empty && are_equal(grid->patterns[cell], replay->blanks[cell]);
        if (grid->spots[cell] == SPOT_WALL || (is_blank && !replay->is_move[cell]))
            continue;
        replay->losses[replay->kind_of[cell]]++;
        if (is_empty && !replay->is_move[cell])
            add_point(dataset, (struct sample_point){grid->patterns[cell], .count = 1});
        replay->is_move[cell] = false;
    }
    for (int kind = 0; kind < replay->kind_count; kind++) {
        if (replay->losses[kind])
            add_point(dataset, (struct sample_point){replay->kinds[kind],
                                                     .count = (int16_t)-replay->losses[kind]});
        replay->losses[kind] = 0;
    }
}

static struct sample_point describe_move(const struct grid *grid, int cell)
{
    struct sample_point point = {grid->patterns[cell], .count = 1};
    struct point at = grid_point(grid, cell);
    for (int ago = 0; ago < RECENT_MOVES && ago < grid->ply; ago++) {
        struct point recent = grid_point(grid, grid->moves[grid->ply - 1 - ago].cell);
        point.near[ago] = (uint8_t)weights_near_kind(at.x - recent.x, at.y - recent.y);
    }
    return point;
}

static void add_position(struct dataset *dataset, struct replay *replay, int best_cell)
{
    struct grid *grid = replay->grid;
    struct sample sample = {
        .first_point = dataset->point_count,
        .best_move = SAMPLE_NO_MOVE,
        .rule = grid->rules.rule,
        .side = grid->ply % SIDE_COUNT,
        .chance = replay->chances[grid->ply],
    };
    if (best_cell != NO_CELL)
        sample.move_count = candidates_at_root(grid, sample.side, replay->moves);
    for (int i = 0; i < sample.move_count; i++) {
        add_point(dataset, describe_move(grid, replay->moves[i]));
        replay->is_move[replay->moves[i]] = true;
        if (replay->moves[i] == best_cell)
            sample.best_move = i;
    }
    add_differences(dataset, replay);
    sample.point_count = (int)(dataset->point_count - sample.first_point);
    add_sample(dataset, sample);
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

static void add_game(struct dataset *dataset, struct replay *replay, const struct transcript *game)
{
    struct grid *grid = &replay->grids[game->rules.rule];
    replay->grid = grid;
    grid_clear(grid, &game->rules);
    note_blanks(replay);
    find_chances(game, replay->chances);
    for (int i = 0; i < game->length; i++) {
        struct transcript_move move = game->moves[i];
        int cell = grid_cell(grid, move.at);
        bool is_lost = move.score <= -FIVE_SCORE_PROVEN; /* then no move is the right one */
        if (move.was_searched && is_calm(grid, i % SIDE_COUNT))
            add_position(dataset, replay, is_lost ? NO_CELL : cell);
        grid_play(grid, cell, i % SIDE_COUNT);
    }
}

bool dataset_read(const char *path, struct dataset *training, struct dataset *held_out,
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
            add_game(number % GAMES_PER_HELD_OUT ? training : held_out, replay, &game);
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

void dataset_free(struct dataset *dataset)
{
    free(dataset->items);
    free(dataset->points);
}

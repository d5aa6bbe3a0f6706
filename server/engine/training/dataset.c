#include "server/engine/training/dataset.h"

#include "common/base/memory.h"
#include "server/engine/five/candidates.h"
#include "server/engine/five/threat.h"

#include <math.h>
#include <stdlib.h>

/* How much of a position's chance comes from the next one's, the rest being its own search's. */
static const float HINDSIGHT = 0.5F;

/* A move that scores so much less than the best gets 1/e of that one's share of the policy. */
static const float TEMPERATURE = 20;

struct dataset *dataset_new(void)
{
    return memory_alloc(1, sizeof(struct dataset));
}

void dataset_free(struct dataset *dataset)
{
    free(dataset->samples);
    free(dataset->points);
    free(dataset);
}

static void make_room(struct dataset *dataset)
{
    if (dataset->count == dataset->capacity) {
        dataset->capacity = 2 * dataset->capacity + 1;
        dataset->samples =
            memory_resize(dataset->samples, dataset->capacity, sizeof(struct sample));
    }
    if (dataset->point_count + MAX_POINTS > dataset->point_capacity) {
        dataset->point_capacity = 2 * dataset->point_capacity + MAX_POINTS;
        dataset->points =
            memory_resize(dataset->points, dataset->point_capacity, sizeof(struct sample_point));
    }
}

static struct cell_set set_of(const uint16_t *cells, int count)
{
    struct cell_set set = {{0}};
    for (int i = 0; i < count; i++)
        cell_set_add(&set, cells[i]);
    return set;
}

/* Adds the cells that are in the first set, and in the second or not. Returns the count so far. */
static int add_points(struct sample_point *points, int count, const struct grid *grid,
                      const struct cell_set *set, const struct cell_set *other, bool in_other)
{
    struct point recent[RECENT_MOVES];
    for (int ago = 0; ago < RECENT_MOVES && ago < grid->ply; ago++)
        recent[ago] = grid_point(grid, grid->moves[grid->ply - 1 - ago].cell);
    for (int word = 0; word <= cell_word(grid->cell_limit); word++) {
        uint64_t bits = set->words[word] & (in_other ? other->words[word] : ~other->words[word]);
        for (; bits; bits &= bits - 1, count++) {
            int cell = cell_lowest(word, bits);
            struct point at = grid_point(grid, cell);
            points[count] = (struct sample_point){.cell = (uint16_t)cell,
                                                  .is_sharp = grid_is_sharp(grid, cell)};
            weights_rows_of(grid, cell, points[count].rows);
            for (int ago = 0; ago < RECENT_MOVES && ago < grid->ply; ago++)
                points[count].near[ago] =
                    (uint8_t)weights_near_kind(at.x - recent[ago].x, at.y - recent[ago].y);
        }
    }
    return count;
}

static void add_targets(struct sample *sample, const struct sample_point *points,
                        const struct grid *grid, const struct played_options *options)
{
    int best_score = options->items[0].score;
    float total = 0;
    for (int i = 0; i < options->count && best_score > -FIVE_SCORE_PROVEN; i++) {
        int cell = grid_cell(grid, options->items[i].move);
        int point = sample->first_move;
        while (point < sample->point_count && points[point].cell != cell)
            point++;
        if (point == sample->point_count || options->items[i].score > best_score)
            continue;
        float share = expf((float)(options->items[i].score - best_score) / TEMPERATURE);
        sample->targets[sample->target_count++] = (struct sample_target){point, share};
        total += share;
    }
    for (int i = 0; i < sample->target_count; i++)
        sample->targets[i].share /= total;
}

static void add_sample(struct dataset *dataset, struct grid *grid,
                       const struct played_options *options, float chance)
{
    make_room(dataset);
    struct sample *sample = &dataset->samples[dataset->count++];
    *sample = (struct sample){dataset->point_count, .rule = grid->rules.rule,
                              .side = grid->ply % SIDE_COUNT, .chance = chance};
    sample->tension = threat_tension(grid, sample->side);
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        sample->steps[direction] = grid->steps[direction];

    uint16_t cells[MAX_CELLS];
    struct cell_set moves = set_of(cells, candidates_at_root(grid, sample->side, cells));
    struct cell_set relevant = set_of(cells, candidates_relevant(grid, cells));
    struct sample_point *points = dataset->points + sample->first_point;
    sample->first_move = add_points(points, 0, grid, &relevant, &moves, false);
    sample->relevant_count = add_points(points, sample->first_move, grid, &relevant, &moves, true);
    sample->point_count =
        add_points(points, sample->relevant_count, grid, &moves, &relevant, false);
    dataset->point_count += (size_t)sample->point_count;
    add_targets(sample, points, grid, options);
}

/* Works back from the result. Nothing after a random move tells of the position before it. */
static void find_chances(const struct played_game *game, float *chances)
{
    int last_mover = BLACK + (game->length + 1) % 2;
    float later = game->winner == NO_STONE ? 0.5F : (float)(game->winner == last_mover);
    bool is_known = true;
    for (int i = game->length - 1; i >= 0; i--) {
        const struct played_move *move = &game->moves[i];
        if (move->options.count > 0) {
            struct played_option best = move->options.items[0];
            float own = 1 / (1 + expf(-(float)best.score / SCORE_PER_LOGIT));
            bool is_mixed =
                is_known && point_equal(move->at, best.move) && abs(best.score) < FIVE_SCORE_PROVEN;
            chances[i] = is_mixed ? own + HINDSIGHT * (later - own) : own;
            later = 1 - chances[i];
        }
        is_known = move->options.count > 0;
    }
}

/* The search never asks the network about a four, or about a win that the shapes show. */
static bool needs_network(struct grid *grid, int side)
{
    int cell;
    return !grid_has(grid, side ^ 1, THREAT_FIVE) && !threat_quick_win(grid, side, &cell);
}

void dataset_add_game(struct dataset *dataset, const struct played_game *game)
{
    struct grid *grid = &dataset->grids[game->rules.rule];
    grid_clear(grid, &game->rules);
    float chances[PLAYED_MAX_MOVES] = {0};
    find_chances(game, chances);
    for (int i = 0; i < game->length; i++) {
        const struct played_move *move = &game->moves[i];
        if (move->options.count > 0 && needs_network(grid, i % SIDE_COUNT))
            add_sample(dataset, grid, &move->options, chances[i]);
        grid_play(grid, grid_cell(grid, move->at), i % SIDE_COUNT);
    }
}

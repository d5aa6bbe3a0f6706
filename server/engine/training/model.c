/* The model's weights: where they start, how samples reach them, and how they move. */
#include "server/engine/five/aligned.h"
#include "server/engine/training/model_pass.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float MEAN_DECAY = 0.9F;
static const float VARIANCE_DECAY = 0.998F;
static const float EPSILON = 1e-3F;
static const float NEGLIGIBLE = 1e-12F; /* counts as 0, since denormal numbers are slow */
static const float WEIGHT_DECAY = 0.02F;
static const float RARE_DECAY = 0.05F;  /* a part that is seldom met should add little */
static const float SPECIAL_RATE = 0.4F; /* of the rate, for the parts that only some heads have */
static const float VALUE_MAX = (float)WEIGHT_MAX / WEIGHT_ONE;

struct model *model_new(void)
{
    void *block;
    struct model *model = aligned_new(sizeof *model, &block);
    model->block = block;
    struct shape_table shapes;
    for (enum rule rule = 0; rule < RULE_COUNT; rule++) {
        shape_table_init(&shapes, rule);
        pattern_table_init(&model->tables[rule], &shapes);
    }
    return model;
}

void model_free(struct model *model)
{
    free(model->block);
}

static void scatter(struct model *model, struct random *random, int first, int count, float size)
{
    for (int i = first; i < first + count; i++)
        model->values.items[i] = size * (float)(random_below(random, 2001) - 1000) / 1000;
}

void model_randomise(struct model *model, struct random *random)
{
    for (int part = PARTS_OWN; part < PARTS_OWN_ROLE; part++) {
        scatter(model, random, part * ROW_LANES, ROW_LANES, 0.25F);
        scatter(model, random, part * ROW_LANES + ROW_GATES, FEATURES, 0.075F);
    }
    scatter(model, random, WEIGHTS_HEADS + HEAD_HIDDEN, INPUTS * UNITS, 0.15F);
    scatter(model, random, WEIGHTS_HEADS + HEAD_DEEP, UNITS * UNITS, 0.2F);
    scatter(model, random, WEIGHTS_HEADS + HEAD_SCORE, 2 * UNITS, 0.1F);
    scatter(model, random, WEIGHTS_HEADS + HEAD_QUERY, HEAD_WEIGHTS - HEAD_QUERY, 0.1F);
}

void model_import(struct model *model, const struct weights *weights)
{
    for (int i = 0; i < WEIGHT_COUNT; i++)
        model->values.items[i] = (float)weights->values[i] / WEIGHT_ONE;
}

void model_export(const struct model *model, struct weights *weights)
{
    for (int i = 0; i < WEIGHT_COUNT; i++)
        weights->values[i] = (int16_t)lroundf(model->values.items[i] * WEIGHT_ONE);
}

static inline void sum_parts(const struct model *model, struct parts parts, int vectors,
                             floats *restrict values, floats *restrict gradients)
{
    for (int v = 0; v < vectors; v++)
        values[v] = gradients[v] = (floats){0};
    for (int part = 0; part < parts.count; part++) {
        const floats *from = &model->values.vectors[parts.starts[part] / FLOATS];
        for (int v = 0; v < vectors; v++)
            values[v] += from[v];
    }
}

static inline void blame_parts(struct model *model, struct parts parts, int vectors,
                               const floats *restrict gradients)
{
    for (int part = 0; part < parts.count; part++) {
        floats *to = &model->gradients.vectors[parts.starts[part] / FLOATS];
        for (int v = 0; v < vectors; v++)
            to[v] += gradients[v];
    }
}

static void sum_row(struct model *model, const struct sample *sample, int row)
{
    sum_parts(model,
              weights_row_parts(&model->tables[sample->rule], row, sample->rule, sample->side),
              ROW_VECTORS, model->rows[row].values, model->rows[row].gradients);
    model->is_summed[row] = true;
    model->summed[model->summed_count++] = (uint16_t)row;
}

/* Hands each row's gradients to its parts, and forgets the sums. */
static void release_rows(struct model *model, enum rule rule, int side)
{
    while (model->summed_count > 0) {
        int row = model->summed[--model->summed_count];
        blame_parts(model, weights_row_parts(&model->tables[rule], row, rule, side), ROW_VECTORS,
                    model->rows[row].gradients);
        model->is_summed[row] = false;
    }
}

static void run_sample(struct model *model, const struct dataset *dataset,
                       const struct sample *sample, bool learns, struct loss *loss)
{
    struct pass *pass = &model->pass;
    pass->sample = sample;
    pass->sources = dataset->points + sample->first_point;
    for (int i = 0; i < sample->point_count; i++) {
        for (int slot = 0; slot < POINT_ROWS; slot++) {
            int row = pass->sources[i].rows[slot];
            if (!model->is_summed[row])
                sum_row(model, sample, row);
            pass->points[i].rows[slot] = &model->rows[row];
        }
    }
    pass_send_messages(pass);
    pass_find_features(pass);
    pass_run_layers(model, learns, loss);
    if (learns)
        pass_blame_points(pass);
    pass_clear_messages(pass);
}

struct batch {
    const struct dataset *dataset;
    size_t first;
    size_t end;
    bool learns;
};

/* Runs the samples that share one head. */
static void run_kind(struct model *model, struct batch batch, enum rule rule, int side, int tension,
                     struct loss *loss)
{
    struct parts parts = weights_head_parts(tension, rule, side);
    bool is_summed = false;
    for (size_t i = batch.first; i < batch.end; i++) {
        const struct sample *sample = &batch.dataset->samples[i];
        if (sample->rule != rule || sample->side != side || sample->tension != tension)
            continue;
        if (!is_summed)
            sum_parts(model, parts, HEAD_VECTORS, model->head.values, model->head.gradients);
        is_summed = true;
        run_sample(model, batch.dataset, sample, batch.learns, loss);
    }
    if (is_summed)
        blame_parts(model, parts, HEAD_VECTORS, model->head.gradients);
}

/* Samples of one rule and side share their rows, so they go together. */
static void run_batch(struct model *model, struct batch batch, struct loss *loss)
{
    for (enum rule rule = 0; rule < RULE_COUNT; rule++) {
        for (int side = 0; side < SIDE_COUNT; side++) {
            for (int tension = 0; tension < TENSION_COUNT; tension++)
                run_kind(model, batch, rule, side, tension, loss);
            release_rows(model, rule, side);
        }
    }
}

void model_test(struct model *model, const struct dataset *dataset, struct loss *loss)
{
    run_batch(model, (struct batch){dataset, 0, dataset->count, .learns = false}, loss);
}

void model_train(struct model *model, const struct dataset *dataset, size_t first, size_t end,
                 struct loss *loss)
{
    run_batch(model, (struct batch){dataset, first, end, .learns = true}, loss);
}

static float unless_negligible(float value)
{
    return fabsf(value) > NEGLIGIBLE ? value : 0;
}

static void step_range(struct model *model, int first, int end, float rate, float decay)
{
    float mean_scale = 1 / (1 - powf(MEAN_DECAY, (float)model->steps));
    float variance_scale = 1 / (1 - powf(VARIANCE_DECAY, (float)model->steps));
    for (int i = first; i < end; i++) {
        float gradient = model->gradients.items[i];
        float mean = gradient + MEAN_DECAY * (model->means.items[i] - gradient);
        float square = gradient * gradient;
        float variance = square + VARIANCE_DECAY * (model->variances.items[i] - square);
        float pull = mean * mean_scale / (sqrtf(variance * variance_scale) + EPSILON);
        float value = model->values.items[i] - rate * (pull + decay * model->values.items[i]);
        value = fabsf(value) < VALUE_MAX ? value : copysignf(VALUE_MAX, value);
        model->values.items[i] = unless_negligible(value);
        model->means.items[i] = unless_negligible(mean);
        model->variances.items[i] = unless_negligible(variance);
        model->gradients.items[i] = 0;
    }
}

void model_step(struct model *model, float rate)
{
    model->steps++;
    step_range(model, 0, PARTS_OWN_VIEW * ROW_LANES, rate, WEIGHT_DECAY);
    step_range(model, PARTS_OWN_VIEW * ROW_LANES, WEIGHTS_HEADS, rate, RARE_DECAY);
    step_range(model, WEIGHTS_HEADS, WEIGHTS_HEADS + HEAD_WEIGHTS, rate, WEIGHT_DECAY);
    step_range(model, WEIGHTS_HEADS + HEAD_WEIGHTS, WEIGHTS_NEAR, rate * SPECIAL_RATE, RARE_DECAY);
    step_range(model, WEIGHTS_NEAR, WEIGHT_COUNT, rate, WEIGHT_DECAY);
}

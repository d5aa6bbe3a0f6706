/* The model's weights: where they start, and how they move. */
#include "server/engine/training/model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float MEAN_DECAY = 0.9F;
static const float VARIANCE_DECAY = 0.998F;
static const float EPSILON = 1e-3F;
static const float WEIGHT_DECAY = 0.02F;
static const float VIEW_DECAY = 0.2F; /* a rare view should add little to what its shape says */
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

static void add_lanes(float *restrict sum, const float *restrict values)
{
    for (int lane = 0; lane < LANES; lane++)
        sum[lane] += values[lane];
}

void model_sum_row(struct model *model, enum rule rule, int pattern)
{
    struct model_row *row = &model->rows[rule][pattern];
    memset(row, 0, sizeof *row);
    for (int side = 0; side < SIDE_COUNT; side++) {
        int parts[ROW_PARTS];
        weights_row_parts(&model->tables[rule], pattern, rule, side, parts);
        for (int part = 0; part < ROW_PARTS; part++)
            add_lanes(row->values + side * LANES, model->values + parts[part]);
    }
    model->is_summed[rule][pattern] = true;
    model->summed[model->summed_count++] = (struct model_row_name){rule, pattern};
}

/* Hands each row's gradients to its parts, and forgets the sums. */
static void dissolve_rows(struct model *model)
{
    while (model->summed_count > 0) {
        struct model_row_name name = model->summed[--model->summed_count];
        const struct model_row *row = &model->rows[name.rule][name.pattern];
        for (int side = 0; side < SIDE_COUNT; side++) {
            int parts[ROW_PARTS];
            weights_row_parts(&model->tables[name.rule], name.pattern, name.rule, side, parts);
            for (int part = 0; part < ROW_PARTS; part++)
                add_lanes(model->gradients + parts[part], row->gradients + side * LANES);
        }
        model->is_summed[name.rule][name.pattern] = false;
    }
}

static void scatter(struct model *model, struct random *random, int first, int end, float size)
{
    for (int i = first; i < end; i++)
        model->values[i] = size * (float)(random_below(random, 2001) - 1000) / 1000;
}

void model_randomise(struct model *model, struct random *random)
{
    scatter(model, random, WEIGHTS_OWN, WEIGHTS_ROLE, 0.25F);
    scatter(model, random, WEIGHTS_HIDDEN, WEIGHTS_HIDDEN_BIAS, 0.15F);
    scatter(model, random, WEIGHTS_DEEP, WEIGHTS_DEEP_BIAS, 0.2F);
    scatter(model, random, WEIGHTS_SCORE, WEIGHTS_NEAR, 0.1F);
    dissolve_rows(model);
}

void model_import(struct model *model, const struct weights *weights)
{
    for (int i = 0; i < WEIGHT_COUNT; i++)
        model->values[i] = (float)weights->values[i] / WEIGHT_ONE;
    dissolve_rows(model);
}

void model_export(const struct model *model, struct weights *weights)
{
    for (int i = 0; i < WEIGHT_COUNT; i++)
        weights->values[i] = (int16_t)lroundf(model->values[i] * WEIGHT_ONE);
}

void model_step(struct model *model, float rate)
{
    dissolve_rows(model);
    model->steps++;
    float mean_scale = 1 / (1 - powf(MEAN_DECAY, (float)model->steps));
    float variance_scale = 1 / (1 - powf(VARIANCE_DECAY, (float)model->steps));
    for (int i = 0; i < WEIGHT_COUNT; i++) {
        float gradient = model->gradients[i];
        float mean = gradient + MEAN_DECAY * (model->means[i] - gradient);
        model->means[i] = fabsf(mean) > EPSILON * EPSILON ? mean : 0; /* denormals are slow */
        model->variances[i] += (1 - VARIANCE_DECAY) * (gradient * gradient - model->variances[i]);
        float pull = mean * mean_scale / (sqrtf(model->variances[i] * variance_scale) + EPSILON);
        float decay = i >= WEIGHTS_OWN_VIEW && i < WEIGHTS_HIDDEN ? VIEW_DECAY : WEIGHT_DECAY;
        float value = model->values[i] - rate * (pull + decay * model->values[i]);
        model->values[i] = fabsf(value) < VALUE_MAX ? value : copysignf(VALUE_MAX, value);
    }
    memset(model->gradients, 0, sizeof model->gradients);
}

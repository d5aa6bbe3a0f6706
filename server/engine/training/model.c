/* The model's weights: where they start, and how they move. */
#include "server/engine/training/model.h"

#include <math.h>
#include <string.h>

static const float MEAN_DECAY = 0.9F;
static const float VARIANCE_DECAY = 0.998F;
static const float EPSILON = 1e-4F;
static const float WEIGHT_DECAY = 0.01F;
static const float VALUE_MAX = (float)WEIGHT_MAX / WEIGHT_ONE;

static void sum_rows(struct model *model)
{
    memset(model->rows, 0, sizeof model->rows);
    for (int row = 0; row < RULE_COUNT * SHAPE_PAIRS * SIDE_COUNT; row++) {
        enum rule rule = (enum rule)(row / (SHAPE_PAIRS * SIDE_COUNT));
        int pair = row / SIDE_COUNT % SHAPE_PAIRS;
        int side = row % SIDE_COUNT;
        int parts[ROW_PARTS];
        weights_row_parts(weights_role(rule, side), side, pair, parts);
        float *sum = model->rows[rule][pair] + side * LANES;
        for (int part = 0; part < ROW_PARTS; part++) {
            for (int lane = 0; lane < LANES; lane++)
                sum[lane] += model->values[parts[part] + lane];
        }
    }
}

static void share_row_gradients(struct model *model)
{
    for (int row = 0; row < RULE_COUNT * SHAPE_PAIRS * SIDE_COUNT; row++) {
        enum rule rule = (enum rule)(row / (SHAPE_PAIRS * SIDE_COUNT));
        int pair = row / SIDE_COUNT % SHAPE_PAIRS;
        int side = row % SIDE_COUNT;
        int parts[ROW_PARTS];
        weights_row_parts(weights_role(rule, side), side, pair, parts);
        const float *gradient = model->row_gradients[rule][pair] + side * LANES;
        for (int part = 0; part < ROW_PARTS; part++) {
            for (int lane = 0; lane < LANES; lane++)
                model->gradients[parts[part] + lane] += gradient[lane];
        }
    }
    memset(model->row_gradients, 0, sizeof model->row_gradients);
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
    scatter(model, random, WEIGHTS_SCORE, WEIGHTS_NEAR, 0.1F);
    sum_rows(model);
}

void model_import(struct model *model, const struct weights *weights)
{
    for (int i = 0; i < WEIGHT_COUNT; i++)
        model->values[i] = (float)weights->values[i] / WEIGHT_ONE;
    sum_rows(model);
}

void model_export(const struct model *model, struct weights *weights)
{
    for (int i = 0; i < WEIGHT_COUNT; i++)
        weights->values[i] = (int16_t)lroundf(model->values[i] * WEIGHT_ONE);
}

void model_step(struct model *model, float rate)
{
    share_row_gradients(model);
    model->steps++;
    float mean_scale = 1 / (1 - powf(MEAN_DECAY, (float)model->steps));
    float variance_scale = 1 / (1 - powf(VARIANCE_DECAY, (float)model->steps));
    for (int i = 0; i < WEIGHT_COUNT; i++) {
        float gradient = model->gradients[i];
        float mean = gradient + MEAN_DECAY * (model->means[i] - gradient);
        model->means[i] = fabsf(mean) > EPSILON * EPSILON ? mean : 0; /* denormals are slow */
        model->variances[i] += (1 - VARIANCE_DECAY) * (gradient * gradient - model->variances[i]);
        float pull = mean * mean_scale / (sqrtf(model->variances[i] * variance_scale) + EPSILON);
        float value = model->values[i] - rate * (pull + WEIGHT_DECAY * model->values[i]);
        model->values[i] = fabsf(value) < VALUE_MAX ? value : copysignf(VALUE_MAX, value);
    }
    memset(model->gradients, 0, sizeof model->gradients);
    sum_rows(model);
}

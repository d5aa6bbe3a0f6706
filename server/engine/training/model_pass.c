/* One sample through the model: forwards to its answers, and backwards to the gradients. */
#include "server/engine/training/model.h"

#include <math.h>
#include <string.h>

/* The share of the move's loss in the gradients, beside the score's. */
static const float MOVE_IMPORTANCE = 0.1F;

enum { PARTIAL_SUMS = 8 };

/* Where a layer's weights start, and its size. */
struct layer {
    int links;
    int bias;
    int inputs;
    int outputs;
};

static const struct layer DEEP = {WEIGHTS_DEEP, WEIGHTS_DEEP_BIAS, UNITS, UNITS};
static const struct layer QUERY = {WEIGHTS_QUERY, WEIGHTS_QUERY_BIAS, UNITS, LANES};

struct pass {
    struct model *model;
    const struct sample *sample;
    const struct sample_point *points;
    float inputs[ACCUMULATOR_LANES]; /* the mover's accumulator first */
    float hidden[UNITS];
    float deep[UNITS];
    float query[LANES];
    float logit;
    float score_error;
};

/* Summed in a fixed order that a compiler can put into vectors. */
static inline float dot(const float *a, const float *b, int count)
{
    float sums[PARTIAL_SUMS] = {0};
    for (int lane = 0; lane < count; lane += PARTIAL_SUMS) {
        for (int i = 0; i < PARTIAL_SUMS; i++)
            sums[i] += a[lane + i] * b[lane + i];
    }
    return ((sums[0] + sums[4]) + (sums[2] + sums[6])) +
           ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}

static inline void add_scaled(float *restrict sum, const float *restrict values, float scale,
                              int count)
{
    for (int lane = 0; lane < count; lane++)
        sum[lane] += scale * values[lane];
}

static float slope_at(float unit)
{
    return unit > 0 ? 1 : 1.0F / LEAK_DIVISOR;
}

/* Where an input lies among black's lanes and then white's, and the other way round. */
static int accumulator_lane(const struct pass *pass, int input)
{
    return (input + pass->sample->side * LANES) % ACCUMULATOR_LANES;
}

static struct model_row *row_of(const struct pass *pass, int pattern)
{
    return model_row(pass->model, pass->sample->rule, pattern);
}

static void find_features(const struct pass *pass, struct patterns patterns,
                          float *restrict features)
{
    const float *a = row_of(pass, patterns.along[0])->values;
    const float *b = row_of(pass, patterns.along[1])->values;
    const float *c = row_of(pass, patterns.along[2])->values;
    const float *d = row_of(pass, patterns.along[3])->values;
    for (int lane = 0; lane < ACCUMULATOR_LANES; lane++) {
        float sum = (a[lane] + b[lane]) + (c[lane] + d[lane]);
        features[lane] = sum > 0 ? sum : 0;
    }
}

static void fill_accumulators(struct pass *pass)
{
    struct model *model = pass->model;
    float accumulators[ACCUMULATOR_LANES] = {0};
    for (int i = 0; i < pass->sample->point_count; i++) {
        find_features(pass, pass->points[i].patterns, model->features[i]);
        for (int lane = 0; lane < ACCUMULATOR_LANES; lane++)
            accumulators[lane] += (float)pass->points[i].count * model->features[i][lane];
    }
    for (int input = 0; input < ACCUMULATOR_LANES; input++)
        pass->inputs[input] = accumulators[accumulator_lane(pass, input)] / ACCUMULATOR_DIVISOR;
}

static inline struct layer hidden_layer(const struct pass *pass)
{
    int role = (int)weights_role(pass->sample->rule, pass->sample->side);
    return (struct layer){WEIGHTS_HIDDEN, WEIGHTS_HIDDEN_BIAS + role * UNITS, ACCUMULATOR_LANES,
                          UNITS};
}

static inline void run_layer(const struct model *model, struct layer layer, const float *inputs,
                             float *restrict outputs)
{
    memcpy(outputs, model->values + layer.bias, (size_t)layer.outputs * sizeof outputs[0]);
    for (int i = 0; i < layer.inputs; i++)
        add_scaled(outputs, model->values + layer.links + i * layer.outputs, inputs[i],
                   layer.outputs);
}

/* Damps what is negative in a layer, and returns its share of the score. */
static float activate(const struct model *model, float *units)
{
    for (int unit = 0; unit < UNITS; unit++)
        units[unit] *= slope_at(units[unit]);
    return dot(units, model->values + WEIGHTS_SCORE, UNITS);
}

static void run_layers(struct pass *pass)
{
    run_layer(pass->model, hidden_layer(pass), pass->inputs, pass->hidden);
    pass->logit = activate(pass->model, pass->hidden);
    run_layer(pass->model, DEEP, pass->hidden, pass->deep);
    pass->logit += activate(pass->model, pass->deep);
    run_layer(pass->model, QUERY, pass->hidden, pass->query);
}

static void judge_score(struct pass *pass, struct loss *loss)
{
    float logit = pass->logit;
    float target = pass->sample->chance;
    pass->score_error = 1 / (1 + expf(-logit)) - target;
    loss->score += log1pf(expf(-fabsf(logit))) + (logit > 0 ? logit : 0) - target * logit;
    loss->positions++;
}

static int move_count(const struct pass *pass)
{
    return pass->sample->best_move == SAMPLE_NO_MOVE ? 0 : pass->sample->move_count;
}

static void judge_moves(struct pass *pass, struct loss *loss)
{
    struct model *model = pass->model;
    float *errors = model->move_errors;
    float top = -INFINITY;
    for (int i = 0; i < move_count(pass); i++) {
        errors[i] = dot(pass->query, model->features[i] + pass->sample->side * LANES, LANES);
        for (int ago = 0; ago < RECENT_MOVES; ago++)
            errors[i] += model->values[WEIGHTS_NEAR + ago * NEAR_KINDS + pass->points[i].near[ago]];
        top = errors[i] > top ? errors[i] : top;
    }
    float best_shortfall = top - errors[pass->sample->best_move];
    float total = 0;
    for (int i = 0; i < move_count(pass); i++) {
        errors[i] = expf(errors[i] - top);
        total += errors[i];
    }
    for (int i = 0; i < move_count(pass); i++)
        errors[i] = MOVE_IMPORTANCE * (errors[i] / total - (float)(i == pass->sample->best_move));
    loss->move += logf(total) + best_shortfall;
    loss->choices++;
}

static struct pass go_forwards(struct model *model, const struct dataset *dataset, size_t index,
                               struct loss *loss)
{
    const struct sample *sample = &dataset->items[index];
    struct pass pass = {.model = model, .sample = sample};
    pass.points = dataset->points + sample->first_point;
    fill_accumulators(&pass);
    run_layers(&pass);
    judge_score(&pass, loss);
    if (move_count(&pass))
        judge_moves(&pass, loss);
    return pass;
}

static void blame_moves(const struct pass *pass, float *query_errors)
{
    struct model *model = pass->model;
    for (int i = 0; i < move_count(pass); i++) {
        float error = model->move_errors[i];
        add_scaled(query_errors, model->features[i] + pass->sample->side * LANES, error, LANES);
        for (int ago = 0; ago < RECENT_MOVES; ago++) {
            int kind = pass->points[i].near[ago];
            model->gradients[WEIGHTS_NEAR + ago * NEAR_KINDS + kind] += kind ? error : 0;
        }
    }
}

/* Adds to the layer's gradients, and to the errors of its inputs. */
static inline void blame_layer(struct model *model, struct layer layer, const float *inputs,
                               const float *errors, float *input_errors)
{
    add_scaled(model->gradients + layer.bias, errors, 1, layer.outputs);
    for (int i = 0; i < layer.inputs; i++) {
        int first = layer.links + i * layer.outputs;
        add_scaled(model->gradients + first, errors, inputs[i], layer.outputs);
        input_errors[i] += dot(errors, model->values + first, layer.outputs);
    }
}

/* The way back through fire(). */
static void blame_units(const struct pass *pass, const float *units, float *errors)
{
    add_scaled(pass->model->gradients + WEIGHTS_SCORE, units, pass->score_error, UNITS);
    add_scaled(errors, pass->model->values + WEIGHTS_SCORE, pass->score_error, UNITS);
    for (int unit = 0; unit < UNITS; unit++)
        errors[unit] *= slope_at(units[unit]);
}

static void blame_layers(const struct pass *pass, const float *query_errors,
                         float *accumulator_errors)
{
    float deep_errors[UNITS] = {0};
    float hidden_errors[UNITS] = {0};
    float input_errors[ACCUMULATOR_LANES] = {0};
    blame_layer(pass->model, QUERY, pass->hidden, query_errors, hidden_errors);
    blame_units(pass, pass->deep, deep_errors);
    blame_layer(pass->model, DEEP, pass->hidden, deep_errors, hidden_errors);
    blame_units(pass, pass->hidden, hidden_errors);
    blame_layer(pass->model, hidden_layer(pass), pass->inputs, hidden_errors, input_errors);
    for (int input = 0; input < ACCUMULATOR_LANES; input++)
        accumulator_errors[accumulator_lane(pass, input)] =
            input_errors[input] / ACCUMULATOR_DIVISOR;
}

static void blame_point(const struct pass *pass, int index, const float *accumulator_errors)
{
    struct model *model = pass->model;
    struct sample_point point = pass->points[index];
    float errors[ACCUMULATOR_LANES];
    for (int lane = 0; lane < ACCUMULATOR_LANES; lane++)
        errors[lane] = (float)point.count * accumulator_errors[lane];
    if (index < move_count(pass))
        add_scaled(errors + pass->sample->side * LANES, pass->query, model->move_errors[index],
                   LANES);
    for (int lane = 0; lane < ACCUMULATOR_LANES; lane++)
        errors[lane] = model->features[index][lane] > 0 ? errors[lane] : 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        add_scaled(row_of(pass, point.patterns.along[direction])->gradients, errors, 1,
                   ACCUMULATOR_LANES);
}

float model_test(struct model *model, const struct dataset *dataset, size_t index,
                 struct loss *loss)
{
    return go_forwards(model, dataset, index, loss).logit * SCORE_PER_LOGIT;
}

void model_train(struct model *model, const struct dataset *dataset, size_t index,
                 struct loss *loss)
{
    struct pass pass = go_forwards(model, dataset, index, loss);
    float query_errors[LANES] = {0};
    float accumulator_errors[ACCUMULATOR_LANES];
    blame_moves(&pass, query_errors);
    blame_layers(&pass, query_errors, accumulator_errors);
    for (int i = 0; i < pass.sample->point_count; i++)
        blame_point(&pass, i, accumulator_errors);
}

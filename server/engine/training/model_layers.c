#include "server/engine/training/model_pass.h"

#include <math.h>
#include <string.h>

/* The share of the policy's loss in the gradients, beside the score's. */
static const float POLICY_IMPORTANCE = 0.2F;

static const float LEAK = 1.0F / LEAK_DIVISOR;

enum { UNIT_VECTORS = UNITS / FLOATS };

/* Where a layer's weights start, and its size. */
struct layer {
    int weights;
    int bias;
    int inputs;
    int outputs;
};

static const struct layer DEEP = {WEIGHTS_DEEP, WEIGHTS_DEEP_BIAS, UNITS, UNITS};
static const struct layer QUERY = {WEIGHTS_QUERY, WEIGHTS_QUERY_BIAS, UNITS, FEATURES};

static inline struct layer hidden_layer(const struct sample *sample)
{
    int role = (int)weights_role(sample->rule, sample->side);
    return (struct layer){WEIGHTS_HIDDEN, WEIGHTS_HIDDEN_BIAS + role * UNITS, INPUTS, UNITS};
}

static inline floats *vectors_at(union model_table *table, int index)
{
    return &table->vectors[index / FLOATS];
}

/* Inlined, so that its loops have known lengths and the sums stay in registers. */
__attribute__((always_inline)) static inline void
run_layer(struct model *model, struct layer layer, const floats *inputs, floats *restrict outputs)
{
    const floats *weights = vectors_at(&model->values, layer.weights);
    for (int v = 0; v < layer.outputs / FLOATS; v++)
        outputs[v] = vectors_at(&model->values, layer.bias)[v];
    for (int i = 0; i < layer.inputs; i++) {
        for (int v = 0; v < layer.outputs / FLOATS; v++)
            outputs[v] += ((const float *)inputs)[i] * *weights++;
    }
}

/* Adds to the layer's gradients, and to the errors of its inputs. */
__attribute__((always_inline)) static inline void
blame_layer(struct model *model, struct layer layer, const floats *inputs,
            const floats *restrict errors, floats *input_errors)
{
    int vectors = layer.outputs / FLOATS;
    const floats *weights = vectors_at(&model->values, layer.weights);
    floats *gradients = vectors_at(&model->gradients, layer.weights);
    for (int v = 0; v < vectors; v++)
        vectors_at(&model->gradients, layer.bias)[v] += errors[v];
    for (int i = 0; i < layer.inputs; i++) {
        for (int v = 0; v < vectors; v++)
            gradients[i * vectors + v] += ((const float *)inputs)[i] * errors[v];
        ((float *)input_errors)[i] += floats_dot(errors, weights + i * vectors, vectors);
    }
}

/* Damps what is negative in a layer, and returns its share of the score. */
static float activate(struct model *model, int score_weights, floats *units)
{
    for (int v = 0; v < UNIT_VECTORS; v++)
        units[v] = floats_max(units[v], units[v] * LEAK);
    return floats_dot(units, vectors_at(&model->values, score_weights), UNIT_VECTORS);
}

/* The way back through activate(). */
static void blame_units(struct model *model, int score_weights, float logit_error,
                        const floats *units, floats *errors)
{
    for (int v = 0; v < UNIT_VECTORS; v++) {
        vectors_at(&model->gradients, score_weights)[v] += logit_error * units[v];
        floats error = errors[v] + logit_error * vectors_at(&model->values, score_weights)[v];
        errors[v] = floats_choose(units[v] > 0, error, error * LEAK);
    }
}

/* Returns the logit's error. */
static float add_score_loss(float logit, float target, struct loss *loss)
{
    loss->score += log1pf(expf(-fabsf(logit))) + (logit > 0 ? logit : 0) - target * logit;
    loss->positions++;
    return 1 / (1 + expf(-logit)) - target;
}

static int near_weight(const struct pass *pass, int point, int ago)
{
    return WEIGHTS_NEAR + ago * NEAR_KINDS + pass->sources[point].near[ago];
}

static void add_policy_loss(struct model *model, struct loss *loss)
{
    struct pass *pass = &model->pass;
    const struct sample *sample = pass->sample;
    float *values = pass->policy_errors; /* logits at first */
    float top = -INFINITY;
    for (int i = sample->first_move; i < sample->point_count; i++) {
        values[i] = floats_dot(pass->query, pass->points[i].features, FEATURE_VECTORS);
        for (int ago = 0; ago < RECENT_MOVES; ago++)
            values[i] += model->values.items[near_weight(pass, i, ago)];
        top = values[i] > top ? values[i] : top;
    }
    for (int i = 0; i < sample->target_count; i++)
        loss->move += sample->targets[i].share * (top - values[sample->targets[i].point]);
    float total = 0;
    for (int i = sample->first_move; i < sample->point_count; i++) {
        values[i] = expf(values[i] - top);
        total += values[i];
    }
    loss->move += logf(total);
    loss->choices++;
    for (int i = sample->first_move; i < sample->point_count; i++)
        values[i] *= POLICY_IMPORTANCE / total;
    for (int i = 0; i < sample->target_count; i++)
        values[sample->targets[i].point] -= POLICY_IMPORTANCE * sample->targets[i].share;
}

static void blame_policy(struct model *model, const floats *hidden, floats *hidden_errors)
{
    const struct pass *pass = &model->pass;
    floats query_errors[FEATURE_VECTORS] = {0};
    for (int i = pass->sample->first_move; i < pass->sample->point_count; i++) {
        float error = pass->policy_errors[i];
        for (int v = 0; v < FEATURE_VECTORS; v++)
            query_errors[v] += error * pass->points[i].features[v];
        for (int ago = 0; ago < RECENT_MOVES; ago++) {
            if (pass->sources[i].near[ago])
                model->gradients.items[near_weight(pass, i, ago)] += error;
        }
    }
    blame_layer(model, QUERY, hidden, query_errors, hidden_errors);
}

void pass_run_layers(struct model *model, bool learns, struct loss *loss)
{
    struct pass *pass = &model->pass;
    floats hidden[UNIT_VECTORS];
    floats deep[UNIT_VECTORS];
    run_layer(model, hidden_layer(pass->sample), pass->inputs, hidden);
    float logit = activate(model, WEIGHTS_SCORE, hidden);
    run_layer(model, DEEP, hidden, deep);
    logit += activate(model, WEIGHTS_SCORE + UNITS, deep);
    run_layer(model, QUERY, hidden, pass->query);

    float logit_error = add_score_loss(logit, pass->sample->chance, loss);
    memset(pass->policy_errors, 0, (size_t)pass->sample->point_count * sizeof(float));
    if (pass->sample->target_count > 0)
        add_policy_loss(model, loss);
    if (!learns)
        return;

    floats hidden_errors[UNIT_VECTORS] = {0};
    floats deep_errors[UNIT_VECTORS] = {0};
    memset(pass->input_errors, 0, sizeof pass->input_errors);
    blame_policy(model, hidden, hidden_errors);
    blame_units(model, WEIGHTS_SCORE + UNITS, logit_error, deep, deep_errors);
    blame_layer(model, DEEP, hidden, deep_errors, hidden_errors);
    blame_units(model, WEIGHTS_SCORE, logit_error, hidden, hidden_errors);
    blame_layer(model, hidden_layer(pass->sample), pass->inputs, hidden_errors, pass->input_errors);
}

#include "server/engine/training/model_pass.h"

#include <math.h>
#include <string.h>

/* The shares of the other losses in the gradients, beside the score's. */
static const float POLICY_IMPORTANCE = 0.2F;
static const float DOUBT_IMPORTANCE = 0.1F;

/* In logits. Beyond the first a game is decided, so a difference there is no cause for doubt. */
static const float DECIDED = 4;
static const float LEAST_DOUBT = 0.2F;

static const float LEAK = 1.0F / LEAK_DIVISOR;

enum { UNIT_VECTORS = UNITS / FLOATS };

/* Where a layer's weights start, and its size. */
struct layer {
    int weights;
    int bias;
    int inputs;
    int outputs;
};

static const struct layer HIDDEN = {HEAD_HIDDEN, HEAD_HIDDEN_BIAS, INPUTS, UNITS};
static const struct layer DEEP = {HEAD_DEEP, HEAD_DEEP_BIAS, UNITS, UNITS};
static const struct layer QUERY = {HEAD_QUERY, HEAD_QUERY_BIAS, UNITS, FEATURES};

static inline floats *vectors_at(floats *table, int index)
{
    return &table[index / FLOATS];
}

/* Inlined, so that its loops have known lengths and the sums stay in registers. */
__attribute__((always_inline)) static inline void
run_layer(struct model *model, struct layer layer, const floats *inputs, floats *restrict outputs)
{
    const floats *weights = vectors_at(model->head.values, layer.weights);
    for (int v = 0; v < layer.outputs / FLOATS; v++)
        outputs[v] = vectors_at(model->head.values, layer.bias)[v];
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
    const floats *weights = vectors_at(model->head.values, layer.weights);
    floats *gradients = vectors_at(model->head.gradients, layer.weights);
    for (int v = 0; v < vectors; v++)
        vectors_at(model->head.gradients, layer.bias)[v] += errors[v];
    for (int i = 0; i < layer.inputs; i++) {
        for (int v = 0; v < vectors; v++)
            gradients[i * vectors + v] += ((const float *)inputs)[i] * errors[v];
        ((float *)input_errors)[i] += floats_dot(errors, weights + i * vectors, vectors);
    }
}

/* Damps what is negative in a layer. */
static void activate(floats *units)
{
    for (int v = 0; v < UNIT_VECTORS; v++)
        units[v] = floats_max(units[v], units[v] * LEAK);
}

static void blame_activation(const floats *units, floats *errors)
{
    for (int v = 0; v < UNIT_VECTORS; v++)
        errors[v] = floats_choose(units[v] > 0, errors[v], errors[v] * LEAK);
}

/* An output reads the units of both layers. */
static float run_output(struct model *model, int weights, const floats *units)
{
    return floats_dot(units, vectors_at(model->head.values, weights), 2 * UNIT_VECTORS);
}

static void blame_output(struct model *model, int weights, float error, const floats *units,
                         floats *unit_errors)
{
    for (int v = 0; v < 2 * UNIT_VECTORS; v++) {
        vectors_at(model->head.gradients, weights)[v] += error * units[v];
        unit_errors[v] += error * vectors_at(model->head.values, weights)[v];
    }
}

static float undecided(float logit)
{
    return fmaxf(-DECIDED, fminf(logit, DECIDED));
}

/* What the doubt should have been, in logits. */
static float surprise(float logit, float chance)
{
    return fabsf(undecided(logf(chance) - logf(1 - chance)) - undecided(logit));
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
    floats units[2 * UNIT_VECTORS];
    floats *hidden = units;
    floats *deep = units + UNIT_VECTORS;
    run_layer(model, HIDDEN, pass->inputs, hidden);
    activate(hidden);
    run_layer(model, DEEP, hidden, deep);
    activate(deep);
    run_layer(model, QUERY, hidden, pass->query);
    float logit = run_output(model, HEAD_SCORE, units);
    float doubt = exp2f(run_output(model, HEAD_DOUBT, units)) * USUAL_DOUBT / SCORE_PER_LOGIT;
    doubt = fminf(doubt, 2 * DECIDED);

    /* Where the network can only guess, its errors are mostly noise, so they count for less. */
    float logit_error = add_score_loss(logit, pass->sample->chance, loss) / (LEAST_DOUBT + doubt);
    float doubt_error = DOUBT_IMPORTANCE * (doubt - surprise(logit, pass->sample->chance));
    memset(pass->policy_errors, 0, (size_t)pass->sample->point_count * sizeof(float));
    if (pass->sample->target_count > 0)
        add_policy_loss(model, loss);
    if (!learns)
        return;

    floats errors[2 * UNIT_VECTORS] = {0};
    memset(pass->input_errors, 0, sizeof pass->input_errors);
    blame_policy(model, hidden, errors);
    blame_output(model, HEAD_SCORE, logit_error, units, errors);
    blame_output(model, HEAD_DOUBT, doubt_error, units, errors);
    blame_activation(deep, errors + UNIT_VECTORS);
    blame_layer(model, DEEP, hidden, errors + UNIT_VECTORS, errors);
    blame_activation(hidden, errors);
    blame_layer(model, HIDDEN, pass->inputs, errors, pass->input_errors);
}

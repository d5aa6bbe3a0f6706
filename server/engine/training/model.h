/* The network of weights.h in floating point, with its gradients and the Adam rule to follow them.
 */
#pragma once

#include "common/base/random.h"
#include "server/engine/five/aligned.h"
#include "server/engine/five/cells.h"
#include "server/engine/training/dataset.h"

/* Cross-entropies in nats, summed over samples. */
struct loss {
    double score;
    double move;
    size_t positions;
    size_t choices;
};

/* The sum of a pattern's parts, black's lanes first. */
struct model_row {
    float values[ACCUMULATOR_LANES];
    float gradients[ACCUMULATOR_LANES];
};

struct model_row_name {
    enum rule rule;
    int pattern;
};

struct model {
    float values[WEIGHT_COUNT];
    _Alignas(CACHE_LINE_BYTES) float gradients[WEIGHT_COUNT];
    float means[WEIGHT_COUNT];
    float variances[WEIGHT_COUNT];
    int steps;
    /* Few patterns are met between two steps, so a row is summed only when it is asked for. */
    struct pattern_table tables[RULE_COUNT];
    bool is_summed[RULE_COUNT][MAX_PATTERNS];
    struct model_row_name summed[RULE_COUNT * MAX_PATTERNS];
    int summed_count;
    _Alignas(CACHE_LINE_BYTES) struct model_row rows[RULE_COUNT][MAX_PATTERNS];
    /* Of the sample in hand. */
    float features[2 * MAX_CELLS][ACCUMULATOR_LANES];
    float move_errors[MAX_CELLS];
    void *block;
};

/* With every weight 0. */
struct model *model_new(void);
void model_free(struct model *model);

void model_sum_row(struct model *model, enum rule rule, int pattern);

/* Good until the weights change. */
static inline struct model_row *model_row(struct model *model, enum rule rule, int pattern)
{
    if (!model->is_summed[rule][pattern])
        model_sum_row(model, rule, pattern);
    return &model->rows[rule][pattern];
}

void model_randomise(struct model *model, struct random *random);
void model_import(struct model *model, const struct weights *weights);
void model_export(const struct model *model, struct weights *weights);

/* Adds the sample's loss, and returns the score that the model gives its position. */
float model_test(struct model *model, const struct dataset *dataset, size_t index,
                 struct loss *loss);

/* The same, and adds to the gradients. */
void model_train(struct model *model, const struct dataset *dataset, size_t index,
                 struct loss *loss);

/* Moves the weights against the gradients, and clears those. */
void model_step(struct model *model, float rate);

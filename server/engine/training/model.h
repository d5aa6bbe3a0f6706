/* The network of weights.h in floating point, with its gradients and the Adam rule to follow them.
 */
#pragma once

#include "common/base/random.h"
#include "server/engine/five/cells.h"
#include "server/engine/training/lessons.h"

/* Cross-entropies in nats, summed over lessons. */
struct loss {
    double score;
    double move;
    size_t positions;
    size_t choices;
};

/* Large. It must start zeroed. */
struct model {
    float values[WEIGHT_COUNT];
    float gradients[WEIGHT_COUNT];
    float means[WEIGHT_COUNT];
    float variances[WEIGHT_COUNT];
    int steps;
    /* The sums of the rows' parts, black's lanes first. */
    float rows[RULE_COUNT][SHAPE_PAIRS][POOL_LANES];
    float row_gradients[RULE_COUNT][SHAPE_PAIRS][POOL_LANES];
    /* Of the lesson in hand. */
    float features[2 * MAX_CELLS][POOL_LANES];
    float move_errors[MAX_CELLS];
};

void model_randomise(struct model *model, struct random *random);
void model_import(struct model *model, const struct weights *weights);
void model_export(const struct model *model, struct weights *weights);

/* Adds the lesson's loss, and returns the score that the model gives its position. */
float model_test(struct model *model, const struct lessons *lessons, size_t index,
                 struct loss *loss);

/* The same, and adds to the gradients. */
void model_study(struct model *model, const struct lessons *lessons, size_t index,
                 struct loss *loss);

/* Moves the weights against the gradients, and clears those. */
void model_step(struct model *model, float rate);

/* The network of weights.h in floating point, with its gradients and Adam's rule to follow them. */
#pragma once

#include "common/base/random.h"
#include "server/engine/training/dataset.h"

/* Cross-entropies in nats, summed over samples. */
struct loss {
    double score;
    double move;
    size_t positions;
    size_t choices;
};

struct model;

/* With every weight 0. */
struct model *model_new(void);
void model_free(struct model *model);

void model_randomise(struct model *model, struct random *random);
void model_import(struct model *model, const struct weights *weights);
void model_export(const struct model *model, struct weights *weights);

/* Adds the loss of every sample. */
void model_test(struct model *model, const struct dataset *dataset, struct loss *loss);

/* Adds the loss of the samples from `first` to before `end`, and their gradients. */
void model_train(struct model *model, const struct dataset *dataset, size_t first, size_t end,
                 struct loss *loss);

/* Moves the weights against the gradients, and clears those. */
void model_step(struct model *model, float rate);

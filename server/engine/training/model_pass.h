/* The inside of a model, and one sample's way through it: forwards to the answers, and backwards to
 * the gradients. An error is the gradient of the loss by a value on the way. */
#pragma once

#include "server/engine/training/floats.h"
#include "server/engine/training/model.h"

enum {
    FEATURE_VECTORS = FEATURES / FLOATS,
    MESSAGE_VECTORS = MESSAGES / FLOATS,
    ROW_VECTORS = ROW_LANES / FLOATS,
    INPUT_VECTORS = INPUTS / FLOATS,
    HEAD_VECTORS = HEAD_WEIGHTS / FLOATS,
    WEIGHT_VECTORS = WEIGHT_COUNT / FLOATS,
    MESSAGE_MARGIN = MESSAGE_REACH * (MAX_SIDE + ROW_GAP + 1),
    MESSAGE_CELLS = MAX_CELLS + 2 * MESSAGE_MARGIN,
};

/* One number for each weight. */
union model_table {
    floats vectors[WEIGHT_VECTORS];
    float items[WEIGHT_COUNT];
};

/* The sum of its parts. */
struct model_row {
    floats values[ROW_VECTORS];
    floats gradients[ROW_VECTORS];
};

/* The sum of its parts. */
struct model_head {
    floats values[HEAD_VECTORS];
    floats gradients[HEAD_VECTORS];
};

struct pass_point {
    struct model_row *rows[POINT_ROWS];
    floats heard[DIRECTION_COUNT][MESSAGE_VECTORS];
    floats features[FEATURE_VECTORS];
};

/* The sample in hand. */
struct pass {
    const struct sample *sample;
    const struct sample_point *sources;
    struct pass_point points[MAX_POINTS];
    floats messages[MESSAGE_CELLS][MESSAGE_VECTORS]; /* 0 unless the cell is relevant */
    floats message_errors[MESSAGE_CELLS][MESSAGE_VECTORS];
    floats inputs[INPUT_VECTORS];
    floats input_errors[INPUT_VECTORS];
    floats query[FEATURE_VECTORS];
    float policy_errors[MAX_POINTS]; /* 0 for a point that is no move */
};

struct model {
    union model_table values;
    union model_table gradients;
    union model_table means;
    union model_table variances;
    int steps;
    struct pattern_table tables[RULE_COUNT];
    /* For one rule and side at a time. Few rows are met, so only those are summed. */
    struct model_row rows[ROW_COUNT];
    bool is_summed[ROW_COUNT];
    uint16_t summed[ROW_COUNT];
    int summed_count;
    struct model_head head; /* for one tension at a time, too */
    struct pass pass;
    void *block;
};

/* model_points.c: from the rows to the features and the inputs, and back. */
void pass_send_messages(struct pass *pass);
void pass_find_features(struct pass *pass);
void pass_blame_points(struct pass *pass);
void pass_clear_messages(struct pass *pass);

/* model_layers.c: from the inputs to the loss and, if it is to learn, back. */
void pass_run_layers(struct model *model, bool learns, struct loss *loss);

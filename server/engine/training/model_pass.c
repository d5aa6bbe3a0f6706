/* One lesson through the model: forwards to its answers, and backwards to the gradients. */
#include "server/engine/training/model.h"

#include <math.h>
#include <string.h>

/* The share of the move's loss in the gradients, beside the score's. */
static const float MOVE_IMPORTANCE = 0.15F;

enum { PARTIAL_SUMS = 8 };

struct pass {
    struct model *model;
    const struct lesson *lesson;
    const struct lesson_point *points;
    int role;
    float inputs[POOL_LANES]; /* the mover's pool first */
    float hidden[LANES];
    float query[LANES];
    float logit;
    float score_error;
};

/* Summed in a fixed order that a compiler can put into vectors. */
static float dot(const float *a, const float *b)
{
    float sums[PARTIAL_SUMS] = {0};
    for (int lane = 0; lane < LANES; lane += PARTIAL_SUMS) {
        for (int i = 0; i < PARTIAL_SUMS; i++)
            sums[i] += a[lane + i] * b[lane + i];
    }
    return ((sums[0] + sums[4]) + (sums[2] + sums[6])) +
           ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}

static void add_scaled(float *restrict sum, const float *restrict values, float scale)
{
    for (int lane = 0; lane < LANES; lane++)
        sum[lane] += scale * values[lane];
}

static float slope_at(float hidden)
{
    return hidden > 0 ? 1 : 1.0F / LEAK_DIVISOR;
}

/* Where an input lies among black's lanes and then white's, and the other way round. */
static int pool_lane(const struct pass *pass, int input)
{
    return (input + pass->lesson->side * LANES) % POOL_LANES;
}

static void find_features(float (*rows)[POOL_LANES], uint32_t shapes, float *restrict features)
{
    const float *a = rows[(uint8_t)shapes];
    const float *b = rows[(uint8_t)(shapes >> 8)];
    const float *c = rows[(uint8_t)(shapes >> 16)];
    const float *d = rows[(uint8_t)(shapes >> 24)];
    for (int lane = 0; lane < POOL_LANES; lane++) {
        float sum = (a[lane] + b[lane]) + (c[lane] + d[lane]);
        features[lane] = sum > 0 ? sum : 0;
    }
}

static void fill_pools(struct pass *pass)
{
    struct model *model = pass->model;
    float pools[POOL_LANES] = {0};
    for (int i = 0; i < pass->lesson->point_count; i++) {
        find_features(model->rows[pass->lesson->rule], pass->points[i].shapes, model->features[i]);
        for (int lane = 0; lane < POOL_LANES; lane++)
            pools[lane] += (float)pass->points[i].count * model->features[i][lane];
    }
    for (int input = 0; input < POOL_LANES; input++)
        pass->inputs[input] = pools[pool_lane(pass, input)] / POOL_DIVISOR;
}

static void run_layers(struct pass *pass)
{
    const float *values = pass->model->values;
    memcpy(pass->hidden, values + WEIGHTS_HIDDEN_BIAS + pass->role * LANES, sizeof pass->hidden);
    for (int input = 0; input < POOL_LANES; input++)
        add_scaled(pass->hidden, values + WEIGHTS_HIDDEN + input * LANES, pass->inputs[input]);
    memcpy(pass->query, values + WEIGHTS_QUERY_BIAS, sizeof pass->query);
    for (int lane = 0; lane < LANES; lane++) {
        pass->hidden[lane] *= slope_at(pass->hidden[lane]);
        add_scaled(pass->query, values + WEIGHTS_QUERY + lane * LANES, pass->hidden[lane]);
    }
    pass->logit = dot(pass->hidden, values + WEIGHTS_SCORE);
}

static void judge_score(struct pass *pass, struct loss *loss)
{
    float logit = pass->logit;
    float target = pass->lesson->chance;
    pass->score_error = 1 / (1 + expf(-logit)) - target;
    loss->score += log1pf(expf(-fabsf(logit))) + (logit > 0 ? logit : 0) - target * logit;
    loss->positions++;
}

static int move_count(const struct pass *pass)
{
    return pass->lesson->best_move == LESSON_NO_MOVE ? 0 : pass->lesson->move_count;
}

static void judge_moves(struct pass *pass, struct loss *loss)
{
    struct model *model = pass->model;
    float *errors = model->move_errors;
    float top = -INFINITY;
    for (int i = 0; i < move_count(pass); i++) {
        errors[i] = dot(pass->query, model->features[i] + pass->lesson->side * LANES);
        for (int ago = 0; ago < RECENT_MOVES; ago++)
            errors[i] += model->values[WEIGHTS_NEAR + ago * NEAR_KINDS + pass->points[i].near[ago]];
        top = errors[i] > top ? errors[i] : top;
    }
    float best_shortfall = top - errors[pass->lesson->best_move];
    float total = 0;
    for (int i = 0; i < move_count(pass); i++) {
        errors[i] = expf(errors[i] - top);
        total += errors[i];
    }
    for (int i = 0; i < move_count(pass); i++)
        errors[i] = MOVE_IMPORTANCE * (errors[i] / total - (float)(i == pass->lesson->best_move));
    loss->move += logf(total) + best_shortfall;
    loss->choices++;
}

static struct pass go_forwards(struct model *model, const struct lessons *lessons, size_t index,
                               struct loss *loss)
{
    const struct lesson *lesson = &lessons->items[index];
    struct pass pass = {.model = model, .lesson = lesson};
    pass.points = lessons->points + lesson->first_point;
    pass.role = (int)weights_role(lesson->rule, lesson->side);
    fill_pools(&pass);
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
        add_scaled(query_errors, model->features[i] + pass->lesson->side * LANES, error);
        for (int ago = 0; ago < RECENT_MOVES; ago++) {
            int kind = pass->points[i].near[ago];
            model->gradients[WEIGHTS_NEAR + ago * NEAR_KINDS + kind] += kind ? error : 0;
        }
    }
}

static void blame_layers(const struct pass *pass, const float *query_errors, float *pool_errors)
{
    const float *values = pass->model->values;
    float *gradients = pass->model->gradients;
    add_scaled(gradients + WEIGHTS_SCORE, pass->hidden, pass->score_error);
    add_scaled(gradients + WEIGHTS_QUERY_BIAS, query_errors, 1);
    float hidden_errors[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        add_scaled(gradients + WEIGHTS_QUERY + lane * LANES, query_errors, pass->hidden[lane]);
        hidden_errors[lane] = pass->score_error * values[WEIGHTS_SCORE + lane] +
                              dot(query_errors, values + WEIGHTS_QUERY + lane * LANES);
        hidden_errors[lane] *= slope_at(pass->hidden[lane]);
    }
    add_scaled(gradients + WEIGHTS_HIDDEN_BIAS + pass->role * LANES, hidden_errors, 1);
    for (int input = 0; input < POOL_LANES; input++) {
        int first = WEIGHTS_HIDDEN + input * LANES;
        add_scaled(gradients + first, hidden_errors, pass->inputs[input]);
        pool_errors[pool_lane(pass, input)] = dot(hidden_errors, values + first) / POOL_DIVISOR;
    }
}

static void blame_point(const struct pass *pass, int index, const float *pool_errors)
{
    struct model *model = pass->model;
    struct lesson_point point = pass->points[index];
    float errors[POOL_LANES];
    for (int lane = 0; lane < POOL_LANES; lane++)
        errors[lane] = (float)point.count * pool_errors[lane];
    if (index < move_count(pass))
        add_scaled(errors + pass->lesson->side * LANES, pass->query, model->move_errors[index]);
    for (int lane = 0; lane < POOL_LANES; lane++)
        errors[lane] = model->features[index][lane] > 0 ? errors[lane] : 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        uint8_t pair = (uint8_t)(point.shapes >> 8 * direction);
        for (int lane = 0; lane < POOL_LANES; lane++)
            model->row_gradients[pass->lesson->rule][pair][lane] += errors[lane];
    }
}

float model_test(struct model *model, const struct lessons *lessons, size_t index,
                 struct loss *loss)
{
    return go_forwards(model, lessons, index, loss).logit * SCORE_PER_LOGIT;
}

void model_study(struct model *model, const struct lessons *lessons, size_t index,
                 struct loss *loss)
{
    struct pass pass = go_forwards(model, lessons, index, loss);
    float query_errors[LANES] = {0};
    float pool_errors[POOL_LANES];
    blame_moves(&pass, query_errors);
    blame_layers(&pass, query_errors, pool_errors);
    for (int i = 0; i < pass.lesson->point_count; i++)
        blame_point(&pass, i, pool_errors);
}

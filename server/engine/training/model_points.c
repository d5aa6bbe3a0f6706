#include "server/engine/training/model_pass.h"

#include <string.h>

/* In vectors. */
enum {
    GATES_AT = ROW_GATES / FLOATS,
    MESSAGES_AT = ROW_MESSAGES / FLOATS,
    MESSAGE_SUMS_AT = INPUT_MESSAGES / FLOATS,
    PEAKS_AT = INPUT_PEAKS / FLOATS,
};

static const float SUM_SCALE = 1.0F / SUM_DIVISOR;
static const float PEAK_SCALE = 1.0F / PEAK_DIVISOR;

static int place_of(const struct pass *pass, int point)
{
    return MESSAGE_MARGIN + pass->sources[point].cell;
}

static bool needs_features(const struct pass *pass, int point)
{
    return pass->sources[point].is_sharp ||
           (point >= pass->sample->first_move && pass->sample->target_count > 0);
}

void pass_send_messages(struct pass *pass)
{
    const floats most = (floats){0} + (float)MESSAGE_MAX;
    for (int v = 0; v < MESSAGE_VECTORS; v++) {
        floats total = {0};
        for (int i = 0; i < pass->sample->relevant_count; i++) {
            floats sum = {0};
            for (int row = 0; row < POINT_ROWS; row++)
                sum += pass->points[i].rows[row]->values[MESSAGES_AT + v];
            sum = floats_choose(sum < most, floats_where(sum > 0, sum), most);
            pass->messages[place_of(pass, i)][v] = sum;
            pass->message_errors[place_of(pass, i)][v] = (floats){0};
            total += sum;
        }
        pass->inputs[MESSAGE_SUMS_AT + v] = total * SUM_SCALE;
    }
}

static void add_line(struct pass *pass, int i, int direction, floats features[FEATURE_VECTORS])
{
    struct pass_point *point = &pass->points[i];
    int place = place_of(pass, i);
    int step = pass->sample->steps[direction];
    for (int v = 0; v < MESSAGE_VECTORS; v++) {
        floats heard = {0};
        for (int distance = 1; distance <= MESSAGE_REACH; distance++)
            heard += pass->messages[place - distance * step][v] +
                     pass->messages[place + distance * step][v];
        point->heard[direction][v] = heard;
    }
    const floats *row = point->rows[direction]->values;
    for (int v = 0; v < FEATURE_VECTORS; v++)
        features[v] += row[GATES_AT + v] * point->heard[direction][v % MESSAGE_VECTORS];
}

void pass_find_features(struct pass *pass)
{
    floats totals[FEATURE_VECTORS] = {0};
    floats peaks[FEATURE_VECTORS] = {0};
    for (int i = 0; i < pass->sample->point_count; i++) {
        if (!needs_features(pass, i))
            continue;
        floats features[FEATURE_VECTORS] = {0};
        for (int row = 0; row < POINT_ROWS; row++) {
            for (int v = 0; v < FEATURE_VECTORS; v++)
                features[v] += pass->points[i].rows[row]->values[v];
        }
        for (int direction = 0; direction < DIRECTION_COUNT; direction++)
            add_line(pass, i, direction, features);
        for (int v = 0; v < FEATURE_VECTORS; v++) {
            floats feature = floats_where(features[v] > 0, features[v]);
            pass->points[i].features[v] = feature;
            if (pass->sources[i].is_sharp) {
                totals[v] += feature;
                peaks[v] = floats_max(peaks[v], feature);
            }
        }
    }
    for (int v = 0; v < FEATURE_VECTORS; v++) {
        pass->inputs[v] = totals[v] * SUM_SCALE;
        pass->inputs[PEAKS_AT + v] = peaks[v] * PEAK_SCALE;
    }
}

static floats feature_error(const struct pass *pass, int i, int v)
{
    floats feature = pass->points[i].features[v];
    floats error = pass->policy_errors[i] * pass->query[v];
    if (pass->sources[i].is_sharp) {
        floats_mask is_peak = feature * PEAK_SCALE == pass->inputs[PEAKS_AT + v];
        error += pass->input_errors[v] * SUM_SCALE +
                 floats_where(is_peak, pass->input_errors[PEAKS_AT + v] * PEAK_SCALE);
    }
    return floats_where(feature > 0, error);
}

static void blame_line(struct pass *pass, int i, int direction,
                       const floats errors[FEATURE_VECTORS])
{
    const struct pass_point *point = &pass->points[i];
    struct model_row *row = point->rows[direction];
    int place = place_of(pass, i);
    int step = pass->sample->steps[direction];
    for (int message = 0; message < MESSAGE_VECTORS; message++) {
        floats heard = point->heard[direction][message];
        floats heard_error = {0};
        for (int v = message; v < FEATURE_VECTORS; v += MESSAGE_VECTORS) {
            row->gradients[GATES_AT + v] += errors[v] * heard;
            heard_error += errors[v] * row->values[GATES_AT + v];
        }
        for (int distance = 1; distance <= MESSAGE_REACH; distance++) {
            pass->message_errors[place - distance * step][message] += heard_error;
            pass->message_errors[place + distance * step][message] += heard_error;
        }
    }
}

static void blame_message(struct pass *pass, int i)
{
    for (int v = 0; v < MESSAGE_VECTORS; v++) {
        floats message = pass->messages[place_of(pass, i)][v];
        floats error = pass->message_errors[place_of(pass, i)][v] +
                       pass->input_errors[MESSAGE_SUMS_AT + v] * SUM_SCALE;
        error = floats_where((message > 0) & (message < (float)MESSAGE_MAX), error);
        for (int row = 0; row < POINT_ROWS; row++)
            pass->points[i].rows[row]->gradients[MESSAGES_AT + v] += error;
    }
}

void pass_blame_points(struct pass *pass)
{
    for (int i = 0; i < pass->sample->point_count; i++) {
        if (!needs_features(pass, i))
            continue;
        floats errors[FEATURE_VECTORS];
        for (int v = 0; v < FEATURE_VECTORS; v++)
            errors[v] = feature_error(pass, i, v);
        for (int row = 0; row < POINT_ROWS; row++) {
            floats *gradients = pass->points[i].rows[row]->gradients;
            for (int v = 0; v < FEATURE_VECTORS; v++)
                gradients[v] += errors[v];
        }
        for (int direction = 0; direction < DIRECTION_COUNT; direction++)
            blame_line(pass, i, direction, errors);
    }
    for (int i = 0; i < pass->sample->relevant_count; i++)
        blame_message(pass, i);
}

void pass_clear_messages(struct pass *pass)
{
    for (int i = 0; i < pass->sample->relevant_count; i++)
        memset(pass->messages[place_of(pass, i)], 0, sizeof pass->messages[0]);
}

#include "server/engine/five/weights.h"

#include <stdlib.h>
#include <string.h>

#define MAGIC "FLNNUE"

enum { MAGIC_BYTES = sizeof MAGIC - 1 };

static const uint8_t BUILT_IN[] = {
#include "server/engine/five/weights_nnue.inc"
};

_Static_assert(sizeof BUILT_IN == WEIGHTS_FILE_BYTES, "weights.nnue is for another network");

static int16_t read_number(const uint8_t *bytes)
{
    return (int16_t)(bytes[1] << 8 | bytes[0]);
}

static void write_number(int16_t number, uint8_t *bytes)
{
    bytes[0] = (uint8_t)number;
    bytes[1] = (uint8_t)((uint16_t)number >> 8);
}

static void read_values(const uint8_t *file, struct weights *weights)
{
    for (int i = 0; i < WEIGHT_COUNT; i++)
        weights->values[i] = read_number(file + WEIGHTS_HEADER_BYTES + 2 * i);
}

bool weights_decode(const uint8_t *bytes, size_t length, struct weights *weights,
                    struct problem *problem)
{
    if (length < WEIGHTS_HEADER_BYTES || memcmp(bytes, MAGIC, MAGIC_BYTES) != 0)
        return refuse(problem, ERROR_SYNTAX, "this is not a file of weights that this train wrote");
    int version = read_number(bytes + MAGIC_BYTES);
    if (version != WEIGHTS_VERSION)
        return refuse(problem, ERROR_SYNTAX, "the weights are of version %d, but must be of %d",
                      version, WEIGHTS_VERSION);
    if (length != WEIGHTS_FILE_BYTES)
        return refuse(problem, ERROR_SYNTAX, "the file is damaged: it should have %d bytes",
                      WEIGHTS_FILE_BYTES);
    read_values(bytes, weights);
    for (int i = 0; i < WEIGHT_COUNT; i++) {
        if (abs(weights->values[i]) > WEIGHT_MAX)
            return refuse(problem, ERROR_SYNTAX, "weight %d is not from -%d to %d", i + 1,
                          WEIGHT_MAX, WEIGHT_MAX);
    }
    return true;
}

void weights_encode(const struct weights *weights, uint8_t bytes[WEIGHTS_FILE_BYTES])
{
    memcpy(bytes, MAGIC, MAGIC_BYTES);
    write_number(WEIGHTS_VERSION, bytes + MAGIC_BYTES);
    for (int i = 0; i < WEIGHT_COUNT; i++)
        write_number(weights->values[i], bytes + WEIGHTS_HEADER_BYTES + 2 * i);
}

void weights_load_built_in(struct weights *weights)
{
    read_values(BUILT_IN, weights);
}

static enum role role_of(enum rule rule, int side)
{
    if (RULE_TRAITS[rule].black_has_fouls)
        return side == SIDE_BLACK ? ROLE_WITH_FOULS : ROLE_AGAINST_FOULS;
    bool is_exact = rule_needs_exactly_k(rule, BLACK + side);
    if (RULE_TRAITS[rule].both_ends_block)
        return is_exact ? ROLE_EXACT_AND_BLOCKABLE : ROLE_BLOCKABLE;
    return is_exact ? ROLE_EXACT : ROLE_PLAIN;
}

static struct parts pattern_parts(const struct pattern_table *table, int pattern, int role,
                                  int side)
{
    int own = (int)shape_along(table->pairs[pattern], 0, side);
    int enemy = (int)shape_along(table->pairs[pattern], 0, side ^ 1);
    int slant = pattern_is_diagonal(pattern);
    return (struct parts){7,
                          {
                              PARTS_PAIR + own * SHAPE_COUNT + enemy,
                              PARTS_OWN + slant * SHAPE_COUNT + own,
                              PARTS_ENEMY + slant * SHAPE_COUNT + enemy,
                              PARTS_OWN_ROLE + role * SHAPE_COUNT + own,
                              PARTS_ENEMY_ROLE + role * SHAPE_COUNT + enemy,
                              PARTS_OWN_VIEW + table->views[pattern][side],
                              PARTS_ENEMY_VIEW + table->views[pattern][side ^ 1],
                          }};
}

static struct parts combination_parts(int index, enum rule rule, int side)
{
    int owner = index / COMBINATION_COUNT;
    int number = (owner != side) * COMBINATION_COUNT + index % COMBINATION_COUNT;
    bool has_fouls = rule_has_fouls(rule, BLACK + owner);
    return (struct parts){1 + has_fouls, {PARTS_COMBINATION + number, PARTS_WITH_FOULS + number}};
}

struct parts weights_row_parts(const struct pattern_table *table, int row, enum rule rule, int side)
{
    int role = (int)role_of(rule, side);
    struct parts parts = row < ROWS_COMBINATION
                             ? pattern_parts(table, row, role, side)
                             : combination_parts(row - ROWS_COMBINATION, rule, side);
    for (int i = 0; i < parts.count; i++)
        parts.starts[i] *= ROW_LANES;
    return parts;
}

struct parts weights_head_parts(int tension, enum rule rule, int side)
{
    struct parts parts = {4,
                          {0, HEADS_ROLE + (int)role_of(rule, side),
                           HEADS_DANGER + tension / MEANS_COUNT,
                           HEADS_MEANS + tension % MEANS_COUNT}};
    for (int i = 0; i < parts.count; i++)
        parts.starts[i] = WEIGHTS_HEADS + parts.starts[i] * HEAD_WEIGHTS;
    return parts;
}

int weights_near_kind(int dx, int dy)
{
    int longer = abs(dx) > abs(dy) ? abs(dx) : abs(dy);
    int shorter = abs(dx) + abs(dy) - longer;
    return longer <= NEAR_REACH ? longer * (NEAR_REACH + 1) + shorter : 0;
}

#include "server/engine/five/weights.h"

#include <stdlib.h>

const struct weights WEIGHTS_BUILT_IN = {{
#include "server/engine/five/weights.inc"
}};

enum role weights_role(enum rule rule, int side)
{
    const struct rule_traits *traits = &RULE_TRAITS[rule];
    if (traits->black_has_fouls)
        return side == SIDE_BLACK ? ROLE_RENJU_BLACK : ROLE_RENJU_WHITE;
    if (traits->both_ends_block)
        return ROLE_CARO;
    return rule_needs_exactly_k(rule, BLACK + side) ? ROLE_STANDARD : ROLE_FREESTYLE;
}

void weights_row_parts(const struct pattern_table *table, int pattern, enum rule rule, int side,
                       int parts[ROW_PARTS])
{
    int own = (int)shape_along(table->pairs[pattern], 0, side);
    int enemy = (int)shape_along(table->pairs[pattern], 0, side ^ 1);
    int slant = pattern_is_diagonal(pattern);
    parts[0] = WEIGHTS_PAIR + (own * SHAPE_COUNT + enemy) * LANES;
    parts[1] = WEIGHTS_OWN + (slant * SHAPE_COUNT + own) * LANES;
    parts[2] = WEIGHTS_ENEMY + (slant * SHAPE_COUNT + enemy) * LANES;
    parts[3] = WEIGHTS_ROLE + ((int)weights_role(rule, side) * SHAPE_COUNT + own) * LANES;
    parts[4] = WEIGHTS_OWN_VIEW + table->views[pattern][side] * LANES;
    parts[5] = WEIGHTS_ENEMY_VIEW + table->views[pattern][side ^ 1] * LANES;
}

int weights_near_kind(int dx, int dy)
{
    int longer = abs(dx) > abs(dy) ? abs(dx) : abs(dy);
    int shorter = abs(dx) + abs(dy) - longer;
    return longer <= NEAR_REACH ? longer * (NEAR_REACH + 1) + shorter : 0;
}

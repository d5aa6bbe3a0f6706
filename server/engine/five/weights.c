#include "server/engine/five/weights.h"

#include <stdlib.h>

const struct weights WEIGHTS_BUILT_IN = {{
#include "server/engine/five/weights.inc"
}};

enum role weights_role(enum rule rule, int side)
{
    static const enum role ROLES[RULE_COUNT][SIDE_COUNT] = {
        [RULE_FREESTYLE] = {ROLE_FREESTYLE, ROLE_FREESTYLE},
        [RULE_STANDARD] = {ROLE_STANDARD, ROLE_STANDARD},
        [RULE_RENJU] = {ROLE_RENJU_BLACK, ROLE_RENJU_WHITE},
        [RULE_CARO] = {ROLE_CARO, ROLE_CARO},
    };
    return ROLES[rule][side];
}

void weights_row_parts(enum role role, int side, int pair, int parts[ROW_PARTS])
{
    int own = (int)shape_along((uint32_t)pair, 0, side);
    int enemy = (int)shape_along((uint32_t)pair, 0, side ^ 1);
    parts[0] = WEIGHTS_PAIR + (own * SHAPE_COUNT + enemy) * LANES;
    parts[1] = WEIGHTS_OWN + own * LANES;
    parts[2] = WEIGHTS_ENEMY + enemy * LANES;
    parts[3] = WEIGHTS_ROLE + ((int)role * SHAPE_COUNT + own) * LANES;
}

int weights_near_kind(int dx, int dy)
{
    int longer = abs(dx) > abs(dy) ? abs(dx) : abs(dy);
    int shorter = abs(dx) + abs(dy) - longer;
    return longer <= NEAR_REACH ? longer * (NEAR_REACH + 1) + shorter : 0;
}

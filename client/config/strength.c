#include "client/config/strength.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/config/profile.h"
#include "common/base/number.h"

enum { FIRST_SKILL = 2, FIRST_STRIDE = 4 };

static const char *const SUITS[MAX_SKILL + 1] = {
    [1] = "for a small child",
    [2] = "for a first game",
    [3] = "if you know the aim",
    [4] = "if you spot most fours",
    [5] = "if you spot some threes",
    [6] = "if you spot most threes",
    [7] = "if you rarely miss a three",
    [8] = "if you make double threes",
    [9] = "for a careful casual player",
    [10] = "if you look for four-threes",
    [11] = "if you plan two moves ahead",
    [12] = "if you see short runs of fours",
    [13] = "for the best in the family",
    [14] = "for a keen player",
    [15] = "for a club's newcomer",
    [16] = "if you read long runs of fours",
    [17] = "for a club player",
    [18] = "if you read wins by threes",
    [19] = "for a strong club player",
    [20] = "for a tournament player",
    [21] = "for a tournament winner",
    [22] = "for an expert",
    [23] = "for a master",
    [24] = "for a champion",
    [25] = "at full strength",
};

struct strength strength_get(void)
{
    struct profile_value value = profile_get("strength");
    char *stride = strchr(value.text, ' ');
    if (stride)
        *stride++ = '\0';
    struct strength strength = {FIRST_SKILL, 0};
    if (number_parse_int(value.text, MIN_SKILL, MAX_SKILL, &strength.skill) && stride)
        number_parse_int(stride, -FIRST_STRIDE, FIRST_STRIDE, &strength.stride);
    return strength;
}

void strength_set(struct strength strength)
{
    struct profile_value value;
    snprintf(value.text, sizeof value.text, "%d %d", strength.skill, strength.stride);
    profile_set("strength", value.text);
}

struct strength strength_after(struct strength strength, bool has_won)
{
    int size = strength.stride ? abs(strength.stride) : FIRST_STRIDE;
    if (strength.stride && (strength.stride > 0) != has_won)
        size = (size + 1) / 2;
    int stride = has_won ? size : -size;
    return (struct strength){(int)number_clamp(strength.skill + stride, MIN_SKILL, MAX_SKILL),
                             stride};
}

const char *strength_describe(int skill)
{
    return skill >= MIN_SKILL && skill <= MAX_SKILL ? SUITS[skill] : "";
}

#include "common/game/rules.h"

static int longer_side(const struct rules *rules)
{
    return rules->width > rules->height ? rules->width : rules->height;
}

struct rules rules_usual(enum rule rule, int width, int height)
{
    struct rules rules = {rule, width, height, DEFAULT_K, MIN_PLAYERS};
    if (longer_side(&rules) < DEFAULT_K)
        rules.k = longer_side(&rules);
    return rules;
}

static bool is_side(int side)
{
    return side >= MIN_SIDE && side <= MAX_SIDE;
}

bool rules_check(const struct rules *rules, struct problem *problem)
{
    if (!is_side(rules->width) || !is_side(rules->height))
        return refuse(problem, ERROR_BAD_OPTION, "each side of the board is %d to %d, not %dx%d",
                      MIN_SIDE, MAX_SIDE, rules->width, rules->height);
    if (rules->k < MIN_K || rules->k > longer_side(rules))
        return refuse(problem, ERROR_BAD_OPTION, "k is from %d to the board's longer side, %d",
                      MIN_K, longer_side(rules));
    if (rules->players < MIN_PLAYERS || rules->players > MAX_PLAYERS)
        return refuse(problem, ERROR_BAD_OPTION, "a game has %d to %d players", MIN_PLAYERS,
                      MAX_PLAYERS);
    if (!RULE_TRAITS[rules->rule].needs_five_and_two_players)
        return true;
    if (rules->players != 2)
        return refuse(problem, ERROR_BAD_OPTION, "%s is for two players, not %d",
                      RULE_NAMES[rules->rule], rules->players);
    if (rules->k != DEFAULT_K)
        return refuse(problem, ERROR_BAD_OPTION,
                      "%s is five in a row: it needs k=5 and a board at least 5 long",
                      RULE_NAMES[rules->rule]);
    return true;
}

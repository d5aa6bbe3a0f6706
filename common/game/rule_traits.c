#include "common/game/rule_traits.h"

const char *const RULE_NAMES[RULE_COUNT] = {"freestyle", "standard", "renju", "caro", "caro5"};

const struct rule_traits RULE_TRAITS[RULE_COUNT] = {
    {
        .title = "Gomoku",
        .meaning = "A line of five or more wins.",
        .announced_as = RULE_FREESTYLE,
        .gomocup_number = 0,
        .record_name = "Freestyle",
    },
    {
        .title = "Standard Gomoku",
        .meaning = "Exactly five wins; six does not.",
        .exactness = EXACT_FOR_ALL,
        .announced_as = RULE_STANDARD,
        .gomocup_number = 1,
        .record_name = "Standard",
    },
    {
        .title = "Renju",
        .meaning = "Black may not make two threes, two fours or six at once.",
        .exactness = EXACT_FOR_BLACK,
        .black_has_fouls = true,
        .allows_passes = true,
        .needs_five_and_two_players = true,
        .opens_at_center = true,
        .announced_as = RULE_RENJU,
        .gomocup_number = 4,
        .record_name = "Renju",
    },
    {
        .title = "Caro",
        .meaning = "A five that is blocked at both ends does not win.",
        .both_ends_block = true,
        .needs_five_and_two_players = true,
        .announced_as = RULE_CARO,
        .gomocup_number = 8,
        .record_name = "Caro",
    },
    {
        .title = "Exact Caro",
        .meaning = "Exactly five wins, unless it is blocked at both ends.",
        .exactness = EXACT_FOR_ALL,
        .both_ends_block = true,
        .needs_five_and_two_players = true,
        .announced_as = RULE_CARO,
        .gomocup_number = 9,
        .record_name = "Caro5",
    },
};

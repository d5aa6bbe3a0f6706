#include "common/game/named_openings.h"

#include "common/base/memory.h"

enum { NAMED_PLIES = 3 };

/* Moves 2 and 3, seen from move 1 at the centre: the direct openings, then the indirect. */
static const struct {
    const char *name;
    struct point second;
    struct point third;
} NAMED[] = {
    {"Kansei", {0, 1}, {0, 2}},     {"Keigetsu", {0, 1}, {1, 2}},  {"Sosei", {0, 1}, {2, 2}},
    {"Kagetsu", {0, 1}, {1, 1}},    {"Zangetsu", {0, 1}, {2, 1}},  {"Ugetsu", {0, 1}, {1, 0}},
    {"Kinsei", {0, 1}, {2, 0}},     {"Shogetsu", {0, 1}, {0, -1}}, {"Kyugetsu", {0, 1}, {1, -1}},
    {"Shingetsu", {0, 1}, {2, -1}}, {"Zuisei", {0, 1}, {0, -2}},   {"Sangetsu", {0, 1}, {1, -2}},
    {"Yusei", {0, 1}, {2, -2}},     {"Chosei", {1, 1}, {2, 2}},    {"Kyogetsu", {1, 1}, {2, 1}},
    {"Kosei", {1, 1}, {2, 0}},      {"Suigetsu", {1, 1}, {2, -1}}, {"Ryusei", {1, 1}, {2, -2}},
    {"Ungetsu", {1, 1}, {1, 0}},    {"Hogetsu", {1, 1}, {1, -1}},  {"Rangetsu", {1, 1}, {1, -2}},
    {"Gingetsu", {1, 1}, {0, -1}},  {"Myojo", {1, 1}, {0, -2}},    {"Shagetsu", {1, 1}, {-1, -1}},
    {"Meigetsu", {1, 1}, {-1, -2}}, {"Suisei", {1, 1}, {-2, -2}},
};

static const char *opening_name_of(struct point second, struct point third)
{
    for (int symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++)
        for (int i = 0; i < COUNT_OF(NAMED); i++)
            if (point_equal(point_transform(second, symmetry), NAMED[i].second) &&
                point_equal(point_transform(third, symmetry), NAMED[i].third))
                return NAMED[i].name;
    return NULL;
}

const char *named_opening(const struct game *game)
{
    const struct rules *rules = &game->board.rules;
    if (rules->players != 2 || rules->k != DEFAULT_K || game->ply < NAMED_PLIES)
        return NULL;
    struct point moves[NAMED_PLIES];
    for (int i = 0, ply = 0; ply < NAMED_PLIES; i++)
        if (past_action_is_move(&game->actions[i]))
            moves[ply++] = point_step(game->actions[i].at, rules_center(rules), -1);
    return point_equal(moves[0], point_at(0, 0)) ? opening_name_of(moves[1], moves[2]) : NULL;
}

#include "common/game/offers.h"

/* A symmetry of the stones keeps their centre of mass. That lies between the points, so the
 * arithmetic is done on a grid finer by the number of stones. */
struct middle {
    struct point sum;
    int stones;
};

static struct middle middle_of(const struct game *game)
{
    struct middle middle = {{0, 0}, 0};
    for (int i = 0; i < game->action_count; i++) {
        if (!past_action_is_move(&game->actions[i]))
            continue;
        middle.sum = point_step(middle.sum, game->actions[i].at, 1);
        middle.stones++;
    }
    return middle;
}

static struct point seen_from(struct middle middle, struct point point)
{
    return point_at(point.x * middle.stones - middle.sum.x, point.y * middle.stones - middle.sum.y);
}

static bool maps(struct middle middle, int symmetry, struct point from, struct point to)
{
    return point_equal(point_transform(seen_from(middle, from), symmetry), seen_from(middle, to));
}

static bool has_image(const struct game *game, struct middle middle, int symmetry,
                      const struct past_action *stone)
{
    for (int i = 0; i < game->action_count; i++) {
        const struct past_action *other = &game->actions[i];
        if (past_action_is_move(other) && other->color == stone->color &&
            maps(middle, symmetry, stone->at, other->at))
            return true;
    }
    return false;
}

static bool keeps_the_stones(const struct game *game, struct middle middle, int symmetry)
{
    for (int i = 0; i < game->action_count; i++)
        if (past_action_is_move(&game->actions[i]) &&
            !has_image(game, middle, symmetry, &game->actions[i]))
            return false;
    return true;
}

bool offers_are_symmetric(const struct game *game, struct point a, struct point b)
{
    struct middle middle = middle_of(game);
    for (int symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++)
        if (maps(middle, symmetry, a, b) && keeps_the_stones(game, middle, symmetry))
            return true;
    return false;
}

#include "server/engine/opening_book.h"

#include <string.h>

#include "common/base/memory.h"

enum { BOOK_SIDE = 15 };

/* Made by training/make_book.sh. */
static const struct entry {
    const char *rule;
    const char *opening;
    const char *moves;
} BOOK[] = {
#include "server/engine/opening_book.inc"
};

static bool is_for(const struct entry *entry, const struct game *game)
{
    const struct rules *rules = &game->board.rules;
    enum opening opening = game->opening == OPENING_SWAP2 ? OPENING_SWAP : game->opening;
    return rules->width == BOOK_SIDE && rules->height == BOOK_SIDE && rules->k == DEFAULT_K &&
           strcmp(entry->rule, RULE_NAMES[rules->rule]) == 0 &&
           strcmp(entry->opening, OPENING_NAMES[opening]) == 0;
}

/* Sets *at to the entry's first stone that is not yet played, if the game has all before it. */
static bool follow(const struct entry *entry, int symmetry, const struct game *game,
                   struct point *at)
{
    struct point center = rules_center(&game->board.rules);
    const char *rest = entry->moves;
    for (int i = 0; (rest = point_scan(rest, at)); i++) {
        *at = point_step(center, point_transform(point_step(*at, center, -1), symmetry), 1);
        if (i == game->action_count)
            return true;
        if (!point_equal(*at, game->actions[i].at))
            return false;
    }
    return false;
}

bool opening_book_move(const struct game *game, struct random *random, struct point *move)
{
    int count = 0;
    for (int i = 0; i < COUNT_OF(BOOK); i++) {
        for (int symmetry = 0; symmetry < SYMMETRY_COUNT && is_for(&BOOK[i], game); symmetry++) {
            struct point at;
            if (follow(&BOOK[i], symmetry, game, &at) && random_below(random, ++count) == 0)
                *move = at;
        }
    }
    return count > 0;
}

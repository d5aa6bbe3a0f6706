#include "tests/unit/engine/novice.h"

#include "common/game/threats.h"

enum { MISSED_FOURS_IN_TEN = 1, MISSED_THREES_IN_TEN = 4, TIE_BREAKS = 1000 };

static int longest_run(const struct board *board, struct point at, int color)
{
    int longest = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        int length = board_run(board, at, DIRECTIONS[i], color).length;
        longest = length > longest ? length : longest;
    }
    return longest;
}

/* With no stone of its own to build on, it plays beside the rival's. */
static struct point build(const struct board *board, int color, int rival, struct random *random)
{
    struct point choice = rules_center(&board->rules);
    int best = 0;
    for (int i = 0; board->stones > 0 && i < board->rules.width * board->rules.height; i++) {
        struct point at = point_at(i % board->rules.width, i / board->rules.width);
        if (board_get(board, at) != NO_STONE)
            continue;
        int worth = 2 * longest_run(board, at, color) + (longest_run(board, at, rival) > 1);
        worth = worth * TIE_BREAKS + random_below(random, TIE_BREAKS);
        if (worth > best) {
            best = worth;
            choice = at;
        }
    }
    return choice;
}

struct point novice_move(const struct board *board, int color, struct random *random)
{
    int rival = color == BLACK ? WHITE : BLACK;
    struct threats own = threats_find(board, color);
    struct threats other = threats_find(board, rival);
    bool faces_four = other.count > 0 && threat_is_four(&other.items[0]);
    int misses = faces_four ? MISSED_FOURS_IN_TEN : MISSED_THREES_IN_TEN;
    bool sees = other.count > 0 && random_below(random, 10) >= misses;
    if (own.count > 0 && (threat_is_four(&own.items[0]) || !(sees && faces_four)))
        return own.items[0].next;
    return sees ? other.items[0].next : build(board, color, rival, random);
}

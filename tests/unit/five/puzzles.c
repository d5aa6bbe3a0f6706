#include "tests/unit/five/puzzles.h"

#include "common/base/number.h"
#include "common/base/words.h"

#include <string.h>

enum { ID, RULE, SIZE, BLACK_STONES, WHITE_STONES, TO_MOVE, KIND, ANSWER, COLUMNS };

static bool parse(struct puzzle *puzzle)
{
    char *rest = puzzle->line;
    char *cells[COLUMNS];
    for (int i = 0; i < COLUMNS; i++)
        cells[i] = strsep(&rest, "\t");
    int rule = words_find(RULE_NAMES, RULE_COUNT, cells[RULE]);
    int side;
    if (!cells[ANSWER] || rule < 0 || !number_parse_int(cells[SIZE], DEFAULT_K, MAX_SIDE, &side))
        return false;
    puzzle->id = cells[ID];
    puzzle->kind = cells[KIND];
    puzzle->answer = cells[ANSWER];
    puzzle->board =
        boards_from_stones((enum rule)rule, side, cells[BLACK_STONES], cells[WHITE_STONES]);
    puzzle->color = strcmp(cells[TO_MOVE], "black") == 0 ? BLACK : WHITE;
    return true;
}

bool puzzle_read(FILE *file, struct puzzle *puzzle)
{
    while (fgets(puzzle->line, sizeof puzzle->line, file)) {
        if (parse(puzzle))
            return true;
    }
    return false;
}

bool puzzle_allows_first(const struct puzzle *puzzle, struct point move)
{
    const char *rest = strstr(puzzle->answer, "first=");
    if (!rest || strstr(puzzle->answer, "first-incomplete"))
        return true;
    struct point first;
    for (rest += strlen("first="); (rest = point_scan(rest + strspn(rest, " "), &first));) {
        if (point_equal(first, move))
            return true;
    }
    return false;
}

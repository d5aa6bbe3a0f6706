#include "server/exercise/puzzles.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/protocol/settings.h"
#include "common/protocol/setup.h"

const char *const PUZZLES[] = {
#include "server/exercise/puzzles.inc"
};

const int PUZZLE_COUNT = COUNT_OF(PUZZLES);

/* How many moves of the winner's each grade takes at most. A three leaves the defender a choice,
 * so a win by threes is harder to see than one by fours of the same length. */
static const int MOST_MOVES[PUZZLE_KIND_COUNT][MAX_GRADE - 1] = {
    [PUZZLE_BY_FOURS] = {1, 2, 3, 4, 5, 7, 9, 12, 16},
    [PUZZLE_BY_THREES] = {0, 0, 0, 3, 4, 5, 6, 8, 10},
};

int puzzle_grade(struct puzzle puzzle)
{
    int grade = 1;
    while (grade < MAX_GRADE && (puzzle.plies + 1) / 2 > MOST_MOVES[puzzle.kind][grade - 1])
        grade++;
    return grade;
}

/* From the end, since a search for a grade reads every line. */
struct puzzle puzzle_read(const char *line)
{
    const char *plies = strrchr(line, '=') + 1;
    const char *name = PUZZLE_KIND_NAMES[PUZZLE_BY_FOURS];
    bool is_by_fours = strncmp(plies - strlen(" plies=") - strlen(name), name, strlen(name)) == 0;
    return (struct puzzle){is_by_fours ? PUZZLE_BY_FOURS : PUZZLE_BY_THREES,
                           (int)strtol(plies, NULL, 10)};
}

void puzzle_write_position(struct buffer *out, const char *line)
{
    buffer_add_bytes(out, line, (size_t)(strstr(line, " kind=") - line));
}

bool puzzle_write(struct buffer *out, const struct game *game, struct puzzle puzzle)
{
    const struct rules *rules = &game->board.rules;
    buffer_printf(out, "rule=%s size=%d", RULE_NAMES[rules->rule], rules->width);
    if (rules->height != rules->width)
        buffer_printf(out, "x%d", rules->height);
    if (rules->k != DEFAULT_K)
        buffer_printf(out, " k=%d", rules->k);
    if (!setup_write(out, game, &(struct problem){0}))
        return false;
    buffer_printf(out, " kind=%s plies=%d", PUZZLE_KIND_NAMES[puzzle.kind], puzzle.plies);
    return true;
}

static bool fits(const char *line, enum rule rule, int grade)
{
    const char *name = RULE_NAMES[rule];
    return strncmp(line + strlen("rule="), name, strlen(name)) == 0 &&
           puzzle_grade(puzzle_read(line)) == grade;
}

int puzzles_find(enum rule rule, int grade, int skip)
{
    int found[COUNT_OF(PUZZLES)];
    int count = 0;
    for (int i = 0; i < PUZZLE_COUNT; i++)
        if (fits(PUZZLES[i], rule, grade))
            found[count++] = i;
    return count > 0 ? found[skip % count] : -1;
}

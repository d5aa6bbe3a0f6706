/* The built-in puzzles. Each is a line: a position, then "kind=vcf plies=5" or the like. */
#pragma once

#include "common/base/buffer.h"
#include "common/game/exercise.h"
#include "common/game/game.h"

struct puzzle {
    enum puzzle_kind kind;
    int plies; /* of the solver's line, down to the five */
};

extern const char *const PUZZLES[];
extern const int PUZZLE_COUNT;

/* From 1, a win in one move, to MAX_GRADE. */
int puzzle_grade(struct puzzle puzzle);

/* The two parts of a line that puzzle_write wrote. */
struct puzzle puzzle_read(const char *line);
void puzzle_write_position(struct buffer *out, const char *line);

/* The side to move in the game has the win. False unless the colours have taken turns. */
bool puzzle_write(struct buffer *out, const struct game *game, struct puzzle puzzle);

/* The index of a puzzle of that rule and grade; -1 if there is none.
 * Counting `skip` up from any number meets each of them once before any comes again. */
int puzzles_find(enum rule rule, int grade, int skip);

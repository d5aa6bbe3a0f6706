/* Gives the solver a second for each puzzle, and plays each win by threats out against the full
 * search, with the referee judging. */
#include "common/base/memory.h"
#include "tests/unit/five/puzzles.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { TABLE_BYTES = 64 << 20, SOLVE_MS = 1000, PLAY_OUT_SOLVE_MS = 20000, DEFENCE_MS = 200 };

static const char *const VERDICTS[] = {"win", "none", "unknown"};

struct window_board {
    const char *kind;
    int solved;
    int count;
};

static bool wins_against_the_search(struct five_engine *engine, const struct puzzle *puzzle,
                                    struct point move)
{
    struct board board = puzzle->board;
    for (int color = puzzle->color; boards_allow(&board, move, color);) {
        if (board_line_through(&board, move, color, NULL))
            return color == puzzle->color;
        board_set(&board, move, color);
        color = other_color(color);
        if (color == puzzle->color) {
            struct five_solution solution;
            five_solve(engine, &board, color, FIVE_THREES_AND_FOURS,
                       &(struct five_limits){.ms = PLAY_OUT_SOLVE_MS}, &solution);
            move = solution.verdict == FIVE_WIN ? solution.line.moves[0] : point_pass();
        } else {
            struct five_choice choice;
            five_search(engine, &board, color, &(struct five_limits){.ms = DEFENCE_MS}, &choice);
            move = choice.move;
        }
    }
    return false;
}

/* NULL if it is solved. */
static const char *find_fault(struct five_engine *engine, const struct puzzle *puzzle)
{
    bool is_by_threes = strcmp(puzzle->kind, "vct") == 0;
    struct five_solution solution;
    five_solve(engine, &puzzle->board, puzzle->color,
               is_by_threes ? FIVE_THREES_AND_FOURS : FIVE_FOURS_ONLY,
               &(struct five_limits){.ms = SOLVE_MS}, &solution);
    if (solution.verdict != (strcmp(puzzle->kind, "none") == 0 ? FIVE_NONE : FIVE_WIN))
        return VERDICTS[solution.verdict];
    if (solution.verdict == FIVE_NONE)
        return NULL;
    if (!boards_line_wins(puzzle->board, puzzle->color, &solution.line))
        return "the line does not win";
    if (!is_by_threes)
        return puzzle_allows_first(puzzle, solution.line.moves[0]) ? NULL : "a wrong first move";
    return wins_against_the_search(engine, puzzle, solution.line.moves[0]) ? NULL
                                                                           : "not played out";
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: bench_five_puzzles PUZZLES.tsv\n", stderr);
        return 2;
    }
    FILE *file = fopen(argv[1], "r");
    if (!file) {
        fprintf(stderr, "cannot read %s: %s\n", argv[1], strerror(errno));
        return EXIT_FAILURE;
    }
    struct five_engine *engine = five_engine_new(TABLE_BYTES);
    struct window_board tallies[] = {{.kind = "vcf"}, {.kind = "none"}, {.kind = "vct"}};
    for (struct puzzle puzzle; puzzle_read(file, &puzzle);) {
        const char *fault = find_fault(engine, &puzzle);
        if (fault)
            printf("%s: %s\n", puzzle.id, fault);
        for (int i = 0; i < COUNT_OF(tallies); i++) {
            bool counts = strcmp(tallies[i].kind, puzzle.kind) == 0;
            tallies[i].count += counts;
            tallies[i].solved += counts && !fault;
        }
    }
    for (int i = 0; i < COUNT_OF(tallies); i++)
        printf("%s: %d of %d\n", tallies[i].kind, tallies[i].solved, tallies[i].count);
    five_engine_free(engine);
    fclose(file);
    return EXIT_SUCCESS;
}

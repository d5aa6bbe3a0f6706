#include <stdio.h>
#include <stdlib.h>

#include "common/game/referee.h"
#include "common/protocol/points.h"
#include "server/engine/generic/exact.h"
#include "server/engine/generic/verdict.h"
#include "server/engine/lines.h"
#include "server/engine/programs/commands.h"
#include "server/engine/programs/diagram.h"
#include "server/engine/programs/input.h"

enum { USUAL_MOVE_MS = 2000, USUAL_SOLVE_MS = 10 * 1000, USUAL_LINES = 3, THREAT_SHARES = 10 };

struct query {
    struct search search;
    struct skill skill;
    int64_t ms;
    enum attack attack;
    int lines;
};

typedef bool answerer(struct query *query, struct buffer *line, struct buffer *out,
                      struct problem *problem);

static int answer_each_line(const struct arguments *arguments, struct query query, answerer *answer)
{
    arguments_expect_operands(arguments, 0, "its positions on standard input");
    query.search = arguments_search(arguments);
    struct input input = {0};
    struct buffer out = {0};
    int status = EXIT_SUCCESS;
    while (input_next(&input) && !ferror(stdout)) {
        struct problem problem;
        buffer_clear(&out);
        if (input.is_too_long || !answer(&query, &input.line, &out, &problem)) {
            buffer_printf(&out, "error: %s", input.is_too_long ? INPUT_TOO_LONG : problem.text);
            status = EXIT_FAILURE;
        }
        puts(buffer_text(&out));
        fflush(stdout);
    }
    buffer_free(&out);
    input_free(&input);
    search_free(&query.search);
    return status;
}

static bool list_fouls(struct query *query, struct buffer *line, struct buffer *out,
                       struct problem *problem)
{
    (void)query;
    struct position position;
    if (!diagram_read(line, RULE_RENJU, false, &position, problem))
        return false;
    const struct board *board = &position.board;
    for (int i = 0; i < board->rules.width * board->rules.height; i++) {
        struct point at = point_at(i / board->rules.height, i % board->rules.height);
        enum foul foul = board_get(board, at) ? FOUL_NONE : referee_foul(board, at, BLACK);
        if (foul != FOUL_NONE)
            buffer_printf(out, "%s%s:%s", out->length ? "," : "", point_name(at).text,
                          FOUL_NAMES[foul]);
    }
    if (out->length == 0)
        buffer_add(out, "-");
    return true;
}

int run_fouls(const struct arguments *arguments)
{
    return answer_each_line(arguments, (struct query){0}, list_fouls);
}

static bool choose_move(struct query *query, struct buffer *line, struct buffer *out,
                        struct problem *problem)
{
    struct position position;
    if (!diagram_read(line, RULE_FREESTYLE, true, &position, problem))
        return false;
    struct limits limits = limits_start(0, query->ms, NULL);
    struct point move = engine_move(&query->search, &position, query->skill, &limits);
    buffer_add(out, point_name(move).text);
    return true;
}

int run_move(const struct arguments *arguments)
{
    struct query query = {.skill = arguments_skill(arguments)};
    query.ms = arguments_number(arguments, "ms", 1, DAY_MS,
                                query.skill.level == LEVEL_FULL ? USUAL_MOVE_MS : 0);
    return answer_each_line(arguments, query, choose_move);
}

static bool rank_moves(struct query *query, struct buffer *line, struct buffer *out,
                       struct problem *problem)
{
    struct position position;
    if (!diagram_read(line, RULE_FREESTYLE, true, &position, problem))
        return false;
    struct limits limits = limits_start(0, query->ms, NULL);
    struct lines lines;
    lines_find(&query->search, &position, query->lines, &limits, NULL, NULL, &lines);
    for (int i = 0; i < lines.count; i++)
        buffer_printf(out, "%s%s:%d", i ? " " : "", point_name(lines.items[i].moves.moves[0]).text,
                      analysis_percent(lines.items[i].chance));
    return true;
}

int run_analyse(const struct arguments *arguments)
{
    struct query query = {.ms = arguments_number(arguments, "ms", 1, DAY_MS, USUAL_MOVE_MS),
                          .lines =
                              (int)arguments_number(arguments, "lines", 1, LINES_MAX, USUAL_LINES)};
    return answer_each_line(arguments, query, rank_moves);
}

static bool read_duel(struct buffer *line, struct position *position, struct problem *problem)
{
    return diagram_read(line, RULE_FREESTYLE, true, position, problem) &&
           (position->board.rules.players == 2 ||
            refuse(problem, ERROR_BAD_OPTION, "only a game between two players can be solved"));
}

static bool solve_by_threats(struct query *query, struct buffer *line, struct buffer *out,
                             struct problem *problem)
{
    static const char *const WORDS[] = {
        [FINDING_WIN] = "win ", [FINDING_NONE] = "none", [FINDING_UNKNOWN] = "unknown"};
    struct position position;
    if (!read_duel(line, &position, problem))
        return false;
    struct limits limits = limits_start(0, query->ms, NULL);
    struct variation win;
    buffer_add(out, WORDS[search_threats(&query->search, &position, query->attack, &limits, &win)]);
    points_write(out, win.moves, win.length);
    return true;
}

/* A win by threats settles it at once, and is the only hope on a large board. */
static enum exact_value find_value(struct query *query, const struct position *position,
                                   struct point *move)
{
    struct limits limits = limits_start(0, query->ms, NULL);
    bool is_large = board_empty_points(&position->board) > ENDGAME_MAX_POINTS;
    struct limits share = limits_share(&limits, is_large ? 1 : THREAT_SHARES, 0);
    struct variation win;
    if (search_threats(&query->search, position, query->attack, &share, &win) == FINDING_WIN) {
        *move = win.moves[0];
        return EXACT_WIN;
    }
    return exact_solve(position, EXACT_ANY_WAY, query->search.table_bytes, &limits, move);
}

static bool solve_exactly(struct query *query, struct buffer *line, struct buffer *out,
                          struct problem *problem)
{
    static const char *const WORDS[] = {[EXACT_UNKNOWN] = "unknown",
                                        [EXACT_LOSS] = "loss",
                                        [EXACT_DRAW] = "draw",
                                        [EXACT_WIN] = "win"};
    struct position position;
    if (!read_duel(line, &position, problem))
        return false;
    struct point move = point_pass();
    enum exact_value value = find_value(query, &position, &move);
    buffer_add(out, WORDS[value]);
    if (value == EXACT_DRAW || value == EXACT_WIN)
        buffer_printf(out, " %s", point_name(move).text);
    return true;
}

int run_solve(const struct arguments *arguments)
{
    bool is_exact = arguments_text(arguments, "exact");
    bool by_fours = arguments_text(arguments, "fours-only");
    if (is_exact && by_fours)
        arguments_refuse("--exact and --fours-only don't go together");
    struct query query = {.ms = arguments_number(arguments, "ms", 1, DAY_MS, USUAL_SOLVE_MS),
                          .attack = by_fours ? ATTACK_BY_FOURS : ATTACK_BY_THREES_AND_FOURS};
    return answer_each_line(arguments, query, is_exact ? solve_exactly : solve_by_threats);
}

static bool give_verdict(struct query *query, struct buffer *line, struct buffer *out,
                         struct problem *problem)
{
    static const char *const WORDS[] = {[NO_STONE] = "None", [BLACK] = "Black", [WHITE] = "White"};
    (void)query;
    int winner;
    if (!verdict_judge(line->bytes, &winner, problem))
        return false;
    buffer_add(out, WORDS[winner]);
    return true;
}

int run_verdict(const struct arguments *arguments)
{
    return answer_each_line(arguments, (struct query){0}, give_verdict);
}

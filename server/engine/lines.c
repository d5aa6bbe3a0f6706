#include "server/engine/lines.h"

#include <stdlib.h>

#include "server/engine/engine.h"
#include "server/engine/five/five.h"
#include "server/engine/levels/move_score.h"

enum { MOVES_PER_LINE = 2 }; /* that are judged, to choose the lines from */

static struct ranked_line line_of(const struct analysis *analysis)
{
    struct ranked_line line = {analysis->chance, analysis->win};
    if (line.moves.length == 0)
        line.moves = (struct variation){1, {analysis->move}};
    return line;
}

/* Plays the move. True if that ends the game, and the line is then complete. */
static bool begin_line(struct position *position, struct point move, struct ranked_line *line)
{
    *line = (struct ranked_line){1, {1, {move}}};
    if (board_line_through(&position->board, move, position->color, NULL))
        return true;
    position_play(position, move);
    line->chance = 0.5;
    return board_empty_points(&position->board) == 0;
}

static struct ranked_line judge_move(struct search *search, struct position position,
                                     struct point move, const struct limits *limits)
{
    struct ranked_line line;
    if (begin_line(&position, move, &line))
        return line;
    struct analysis answer;
    engine_analyse(search, &position, limits, &answer);
    line.chance = 1 - answer.chance;
    line.moves.moves[line.moves.length++] = answer.move;
    return line;
}

/* Keeps the best `count`. */
static void add_line(struct lines *lines, int count, const struct ranked_line *line)
{
    if (lines->count == count && line->chance <= lines->items[count - 1].chance)
        return;
    lines->count += lines->count < count;
    struct ranked_line *place = &lines->items[lines->count - 1];
    for (; place > lines->items && place[-1].chance < line->chance; place--)
        place[0] = place[-1];
    *place = *line;
}

/* The general searches know one move at a time, so the likeliest others are judged one by one. */
static void add_other_moves(struct search *search, const struct position *position, int count,
                            const struct limits *limits, struct lines *lines)
{
    struct point best = lines->items[0].moves.moves[0];
    int likely;
    struct scored_point *moves = move_score_rank(position, position->color, &likely);
    likely = likely < MOVES_PER_LINE * count ? likely : MOVES_PER_LINE * count;
    for (int i = 0; i < likely && !limits_is_late(limits); i++) {
        if (point_equal(moves[i].at, best) || !position_allows(position, moves[i].at))
            continue;
        struct limits share = limits_share(limits, likely - i, limits->max_nodes);
        struct ranked_line line = judge_move(search, *position, moves[i].at, &share);
        add_line(lines, count, &line);
    }
    free(moves);
}

void lines_find(struct search *search, const struct position *position, int count,
                const struct limits *limits, lines_report *report, void *context,
                struct lines *lines)
{
    if (five_supports(&position->board.rules)) {
        search_five_lines(search, position, count, limits, report, context, lines);
        return;
    }
    bool wants_others = count > 1 && position->board.rules.players == 2;
    struct limits share = limits_share(limits, wants_others ? 2 : 1, limits->max_nodes);
    struct analysis analysis;
    engine_analyse(search, position, &share, &analysis);
    *lines = (struct lines){.depth = 1, .count = 1, .items = {line_of(&analysis)}};
    if (wants_others)
        add_other_moves(search, position, count, limits, lines);
    if (report)
        report(lines, context);
}

void lines_judge(struct search *search, const struct position *position, const struct point *moves,
                 int count, const struct limits *limits, struct lines *lines)
{
    *lines = (struct lines){.depth = 1};
    for (int i = 0; i < count; i++) {
        struct position next = *position;
        struct ranked_line line;
        if (!begin_line(&next, moves[i], &line)) {
            struct limits share = limits_share(limits, count - i, limits->max_nodes);
            struct lines answers;
            lines_find(search, &next, 1, &share, NULL, NULL, &answers);
            const struct variation *rest = &answers.items[0].moves;
            line.chance = 1 - answers.items[0].chance;
            for (int j = 0; j < rest->length && line.moves.length < VARIATION_MAX; j++)
                line.moves.moves[line.moves.length++] = rest->moves[j];
            lines->depth = answers.depth >= lines->depth ? answers.depth + 1 : lines->depth;
        }
        add_line(lines, count, &line);
    }
}

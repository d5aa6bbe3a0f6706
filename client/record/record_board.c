#include "client/record/record_board.h"

#include <string.h>

#include "common/render/ascii_board.h"
#include "common/render/symbols.h"

struct drawing {
    const struct game *game;
    const char *symbols[MAX_PLAYERS + 1]; /* by colour */
    struct point last_move;
};

/* The players' own symbols are used only if they tell all the colours apart. */
static void choose_symbols(const struct record *record, bool ascii, const char **symbols)
{
    const struct game *game = &record->game;
    bool usable = true;
    for (int color = 1; color <= game->board.rules.players; color++) {
        symbols[color] = record->players[game->seats[color]].symbol;
        usable &= symbols[color][0] && !(ascii && symbols[color][1]);
        for (int other = 1; other < color; other++)
            usable &= strcmp(symbols[other], symbols[color]) != 0;
    }
    for (int color = 1; !usable && color <= MAX_PLAYERS; color++)
        symbols[color] = symbol_default(color);
}

static struct ascii_point get_point(const void *context, struct point at)
{
    const struct drawing *drawing = context;
    const struct run *line = &drawing->game->outcome.line;
    struct ascii_point point = {drawing->symbols[board_get(&drawing->game->board, at)],
                                .is_last_move = point_equal(at, drawing->last_move)};
    for (int i = 0; i < line->length; i++)
        point.is_in_winning_line |= point_equal(at, point_step(line->start, line->direction, i));
    return point;
}

void record_board_draw(struct buffer *out, const struct record *record, bool ascii)
{
    const struct game *game = &record->game;
    /* A diagram's stones are in no real order, so none of them is the last move. */
    bool has_moves = game->ply > record->game.setup_count;
    struct drawing drawing = {game, .last_move = has_moves ? game_last_point(game) : point_pass()};
    choose_symbols(record, ascii, drawing.symbols);
    for (int color = 1; color <= game->board.rules.players; color++) {
        const char *name = record->players[game->seats[color]].name;
        buffer_printf(out, "%s %s%s%s\n", drawing.symbols[color], record_color_name(color),
                      *name ? ": " : "", name);
    }
    ascii_board_write(out, &game->board.rules, ASCII_BOARD_RECORD, get_point, &drawing);
}

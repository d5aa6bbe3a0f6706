#include "client/study/engine_lines.h"

#include "client/study/diagram.h"
#include "common/game/referee.h"

enum { FIRST_PLY_OF_OFFERS = 3 };

/* How many fifth moves black will have to offer, if that is known already. */
static int offers_ahead(const struct game *game)
{
    return game->ply < FIRST_PLY_OF_OFFERS ? 0
                                           : opening_offers_ahead(game->step, game->offer_count);
}

static void write_question(struct buffer *out, const struct game *game, int lines)
{
    struct turn turn = game_turn(game);
    if (turn.kind == ACTION_PICK) {
        buffer_add(out, " only=");
        points_write(out, game->offers, game->offer_count);
    } else if (turn.kind == ACTION_SWAP && offers_ahead(game) > 0) {
        buffer_printf(out, " offers=%d", offers_ahead(game));
    } else {
        /* Several must be offered, or some will lie where the opening allows no stone. */
        bool needs_more = turn.kind == ACTION_OFFER || turn.inside || turn.outside;
        buffer_printf(out, " lines=%d", needs_more ? MAX_STUDY_LINES : lines);
    }
}

bool engine_lines_write_request(struct buffer *out, const struct game *game, int lines, int ms)
{
    const struct rules *rules = &game->board.rules;
    if (lines == 0 || rules->players != MIN_PLAYERS || game_is_over(game))
        return false;
    buffer_printf(out, "ANALYSE rule=%s size=%dx%d k=%d ms=%d", RULE_NAMES[rules->rule],
                  rules->width, rules->height, rules->k, ms);
    write_question(out, game, lines);
    if (diagram_write_position(out, game, &(struct problem){0}))
        return true;
    buffer_clear(out);
    return false;
}

const struct ranked_moves *engine_lines_at(const struct analysis_lines *analysis,
                                           const struct game *game, int index)
{
    struct turn turn = game_turn(game);
    for (int i = 0; i < analysis->count; i++) {
        struct point at = analysis->items[i].moves.items[0];
        if (board_get(&game->board, at) == NO_STONE &&
            referee_in_zone(&game->board.rules, &turn, at) && index-- == 0)
            return &analysis->items[i];
    }
    return NULL;
}

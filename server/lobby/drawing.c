#include "server/lobby/drawing.h"

#include <inttypes.h>
#include <string.h>

#include "common/game/referee.h"
#include "common/protocol/action_codec.h"
#include "common/render/ascii_board.h"
#include "server/lobby/clock.h"

static const char *const ENDINGS[END_REASON_COUNT] = {
    [END_LINE] = "with a line",
    [END_FOUL] = "because black played a foul",
    [END_RESIGN] = "by resignation",
    [END_TIME] = "on time",
    [END_ABANDONED] = "because the opponent is gone",
    [END_FULL] = "Drawn: the board is full",
    [END_AGREED] = "Drawn by agreement",
    [END_PASSES] = "Drawn: both passed",
    [END_ABORTED] = "The game was called off",
};

static struct ascii_point get_point(const void *context, struct point at)
{
    const struct lobby *lobby = context;
    const struct game *game = &lobby->game;
    int color = board_get(&game->board, at);
    if (color != NO_STONE)
        return (struct ascii_point){lobby->lineup[game->seats[color]].symbol,
                                    .is_last_move = point_equal(at, game_last_point(game))};
    bool is_foul = lobby->state == LOBBY_PLAYING &&
                   referee_foul(&game->board, at, game_turn(game).color) != FOUL_NONE;
    return (struct ascii_point){.glyph = is_foul ? "!" : NULL};
}

static void draw_seat(struct buffer *out, const struct lobby *lobby, int seat, int64_t now_ms)
{
    bool has_game = lobby->state != LOBBY_WAITING;
    const struct occupant *occupant =
        has_game ? &lobby->lineup[seat] : &lobby->seats[seat].occupant;
    buffer_printf(out, "Seat %d: %s %s", seat, occupant->symbol,
                  occupant->kind == SEAT_EMPTY ? "free" : occupant->name);
    if (has_game && lobby_seat_count(lobby) == 2)
        buffer_add(out, lobby->game.seats[BLACK] == seat ? ", black" : ", white");
    if (has_game && lobby->settings.clock.base_ms > 0) {
        int64_t seconds = clock_left_ms(lobby, seat, now_ms) / 1000;
        buffer_printf(out, ", %" PRId64 ":%02" PRId64, seconds / 60, seconds % 60);
    }
    buffer_printf(out, "%s%s\n", lobby->seats[seat].out ? ", out" : "",
                  lobby->seats[seat].away ? ", away" : "");
}

static void draw_turn(struct buffer *out, const struct lobby *lobby)
{
    struct turn turn = game_turn(&lobby->game);
    const char *name = lobby->lineup[turn.seat].name;
    if (turn.kind == ACTION_MOVE) {
        buffer_printf(out, "%s to move: MOVE %" PRId64 " POINT\n", name, lobby->id);
        return;
    }
    if (turn.kind == ACTION_OFFER) {
        buffer_printf(out, "%s to offer %d fifth moves: OFFER %" PRId64 " POINT,POINT\n", name,
                      turn.count, lobby->id);
        return;
    }
    struct buffer options = {0};
    turn_write_options(&options, &lobby->game);
    buffer_printf(out, "%s to choose among %s: CHOOSE %" PRId64 " OPTION\n", name, options.bytes,
                  lobby->id);
    buffer_free(&options);
}

static void draw_state(struct buffer *out, const struct lobby *lobby)
{
    const struct outcome *outcome = &lobby->game.outcome;
    if (lobby->state == LOBBY_WAITING)
        buffer_printf(out,
                      "Waiting for players: JOIN %" PRId64 ", or the creator's ADDAI %" PRId64 "\n",
                      lobby->id, lobby->id);
    else if (lobby->state == LOBBY_PLAYING)
        draw_turn(out, lobby);
    else if (outcome->winner == NO_SEAT)
        buffer_printf(out, "%s.\n", ENDINGS[outcome->reason]);
    else
        buffer_printf(out, "%s won %s.\n", lobby->lineup[outcome->winner].name,
                      ENDINGS[outcome->reason]);
}

void lobby_draw(struct buffer *out, const struct lobby *lobby, int64_t now_ms)
{
    ascii_board_write(out, &lobby->settings.rules, ASCII_BOARD_SERVER, get_point, lobby);
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++)
        draw_seat(out, lobby, seat, now_ms);
    draw_state(out, lobby);
}

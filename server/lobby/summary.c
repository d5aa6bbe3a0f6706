#include "server/lobby/summary.h"

#include <inttypes.h>

#include "common/record/record.h"

void summary_write_listed(struct buffer *out, const struct lobby *lobby, int watchers)
{
    buffer_printf(out, "LISTED %" PRId64 " state=%s", lobby->id, LOBBY_STATE_NAMES[lobby->state]);
    settings_write(out, &lobby->settings);
    const char *separator = " names=";
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++) {
        if (lobby->seats[seat].occupant.kind == SEAT_EMPTY)
            continue;
        buffer_printf(out, "%s%s", separator, lobby->seats[seat].occupant.name);
        separator = ",";
    }
    buffer_printf(out, " watchers=%d\n", watchers);
}

void summary_write_played(struct buffer *out, const struct lobby *lobby)
{
    const struct game *game = &lobby->game;
    settings_write(out, &lobby->settings);
    for (int color = 1; color <= lobby_seat_count(lobby); color++)
        buffer_printf(out, "%s%s", color == 1 ? " names=" : ",",
                      lobby->lineup[game->seats[color]].name);
    if (game->outcome.winner == NO_SEAT)
        buffer_add(out, " winner=none");
    else
        buffer_printf(out, " winner=%d", game_color_of(game, game->outcome.winner));
    buffer_printf(out, " reason=%s plies=%d", END_REASON_NAMES[game->outcome.reason], game->ply);
}

void summary_write_record(struct buffer *out, const struct lobby *lobby)
{
    struct record record = {
        .game = lobby->game,
        .clock = lobby->settings.clock,
        .rated = lobby->settings.rated,
    };
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++)
        record_set_player(&record, seat, lobby->lineup[seat].name, lobby->lineup[seat].symbol);
    record_set_date(&record, lobby->started_unix_seconds);
    record_write_text(out, &record);
}

#include "server/lobby/summary.h"

#include <string.h>

#include "common/record/record.h"
#include "server/lobby/clock.h"

void summary_write_listed(struct buffer *out, const struct lobby *lobby, int watchers)
{
    struct buffer names = {0}, bots = {0}, invited = {0};
    struct numbers ratings = {0};
    bool has_ratings = false;
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++) {
        const struct occupant *occupant = &lobby->seats[seat].occupant;
        if (lobby->seats[seat].is_invited)
            line_add_item(&invited, occupant->name);
        if (occupant->kind == SEAT_EMPTY)
            continue;
        line_add_item(&names, occupant->name);
        if (occupant->is_bot)
            line_add_item(&bots, occupant->name);
        ratings.items[ratings.count++] = occupant->rating;
        has_ratings |= occupant->rating != 0;
    }
    struct lobby_message listed = {.state = keyword_of(lobby->state),
                                   .settings.known = lobby->settings,
                                   .names = names.bytes,
                                   .watchers = watchers,
                                   .ply = lobby->game.ply,
                                   .ratings = has_ratings ? ratings : (struct numbers){0},
                                   .is_deserted =
                                       lobby->state == LOBBY_PLAYING && !clock_is_attended(lobby),
                                   .bots = bots.bytes,
                                   .invited = invited.bytes};
    message_write(out, &(struct message){MESSAGE_LISTED, lobby->id, .lobby = listed});
    buffer_free(&names);
    buffer_free(&bots);
    buffer_free(&invited);
}

void summary_write_played(struct buffer *out, const struct lobby *lobby)
{
    const struct game *game = &lobby->game;
    int winner = game->outcome.winner;
    struct buffer names = {0};
    for (int color = 1; color <= lobby_seat_count(lobby); color++)
        line_add_item(&names, lobby->lineup[game->seats[color]].name);
    struct played_message played = {
        .settings.known = lobby->settings,
        .names = names.bytes,
        .winner = keyword_of(winner == NO_SEAT ? NO_STONE : game_color_of(game, winner)),
        .reason = keyword_of(game->outcome.reason),
        .plies = game->ply,
    };
    message_write_keys(out, &(struct message){MESSAGE_PLAYED, .played = played});
    buffer_free(&names);
}

struct message summary_read_played(char *text)
{
    struct line line;
    struct message played;
    line_parse_arguments(&line, text, strlen(text), &(struct problem){0});
    message_read_keys(&line, MESSAGE_FORMATS[MESSAGE_PLAYED].verb, &played);
    return played;
}

void summary_write_record(struct buffer *out, const struct lobby *lobby)
{
    struct record record;
    record_init(&record, &lobby->game);
    record.clock = lobby->settings.clock;
    record.rated = lobby->settings.rated;
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++)
        record_set_player(&record, seat, lobby->lineup[seat].name, lobby->lineup[seat].symbol);
    record_set_date(&record, lobby->started_unix_seconds);
    record_write_text(out, &record);
    record_free(&record);
}

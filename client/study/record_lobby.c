#include "client/study/record_lobby.h"

#include <string.h>

#include "common/text/text.h"

static void copy_player(struct seat *seat, const struct record_player *player)
{
    size_t length = strnlen(player->name, sizeof seat->name - 1);
    while (text_fault(player->name, length))
        length--;
    *seat = (struct seat){.kind = SEAT_HUMAN};
    memcpy(seat->name, player->name, length);
    memcpy(seat->symbol, player->symbol, sizeof seat->symbol);
}

static struct lobby *lobby_of(const struct record *record, const struct game *game, bool is_claimed)
{
    struct lobby *lobby = lobby_new(0);
    lobby->settings = (struct settings){.rules = game->board.rules,
                                        .opening = game->opening,
                                        .clock = record->clock,
                                        .setup.turn = game->setup_turn,
                                        .rated = record->rated};
    for (int i = 0; i < game->setup_count; i++)
        lobby->settings.setup.counts[game->actions[i].color]++;
    lobby_clear_game(lobby);
    for (int i = 1; i <= game->board.rules.players; i++) {
        copy_player(&lobby->seats[i], &record->players[i]);
        lobby->seat_of_color[i] = game->seats[i];
    }
    for (int i = 0; i < game->action_count; i++) {
        const struct past_action *action = &game->actions[i];
        if (past_action_is_move(action))
            lobby_add_move(lobby, (struct move){action->at, action->color, action->seat});
    }
    memcpy(lobby->starters, lobby->seats, sizeof lobby->seats);
    lobby->outcome = game->outcome;
    lobby->state = game_is_over(game) || is_claimed ? LOBBY_OVER : LOBBY_PLAYING;
    return lobby;
}

struct lobby *record_lobby(const struct record *record, int end)
{
    if (end == tree_line_end(&record->tree, TREE_ROOT))
        return lobby_of(record, &record->game, record->claimed);
    struct game game;
    record_game_at(record, end, &game);
    struct lobby *lobby = lobby_of(record, &game, false);
    game_free(&game);
    return lobby;
}

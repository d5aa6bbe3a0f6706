#include "client/app/commands/records.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "client/app/commands/connect.h"
#include "client/app/commands/record_source.h"
#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/record/reader.h"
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

static struct lobby *lobby_of(const struct record *record)
{
    const struct game *game = &record->game;
    struct lobby *lobby = lobby_new(0);
    lobby->settings = (struct settings){.rules = game->board.rules,
                                        .opening = game->opening,
                                        .clock = record->clock,
                                        .rated = record->rated};
    lobby->settings.setup.turn = game->setup_turn;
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
    lobby->outcome = game->outcome;
    lobby->state = game_is_over(game) || record->claimed ? LOBBY_OVER : LOBBY_PLAYING;
    return lobby;
}

static void show(struct view *view, const struct record *record, int ply)
{
    struct buffer text = {0};
    record_write_text(&text, record);
    struct lobby *lobby = lobby_of(record);
    view_show_record(view, lobby, buffer_text(&text));
    view_go_to(view, ply);
    buffer_free(&text);
}

static void open_replay(struct command *command, struct record *record)
{
    show(&command->app->view, record, options_number(&command->options, OPTION_UNTIL, 0));
    record_free(record);
}

bool records_open_file(struct command *command, struct problem *problem)
{
    return record_source_open(command, open_replay, problem);
}

static void take_rules(struct options *options, const struct rules *rules)
{
    char text[sizeof "-2147483648x-2147483648"];
    options_set_default(options, OPTION_RULE, RULE_NAMES[rules->rule]);
    snprintf(text, sizeof text, "%dx%d", rules->width, rules->height);
    options_set_default(options, OPTION_SIZE, text);
    snprintf(text, sizeof text, "%d", rules->k);
    options_set_default(options, OPTION_K, text);
    snprintf(text, sizeof text, "%d", rules->players);
    options_set_default(options, OPTION_PLAYERS, text);
}

/* With another number of players, the same moves would be other colours' stones. */
static bool check_players(const struct options *options, int players, struct problem *problem)
{
    int wanted = options_number(options, OPTION_PLAYERS, players);
    return wanted == players ||
           refuse(problem, ERROR_BAD_OPTION, "the record is of a game for %d players, not %d",
                  players, wanted);
}

/* A diagram goes as moves if it can, since any server takes those, and a lobby can then be public.
 */
static bool write_start(struct buffer *out, struct record *record, int plies,
                        struct problem *problem)
{
    struct game *game = &record->game;
    struct points moves;
    if (record_moves(record, plies, &moves, problem)) {
        buffer_add(out, moves.count > 0 ? " moves=" : "");
        points_write(out, moves.items, moves.count);
        points_free(&moves);
        return true;
    }
    if (!game->setup_turn || plies > game->ply || (plies < 0 && record->is_cut_short))
        return false;
    game_rewind(game, plies < 0 ? game->action_count : plies);
    return setup_write(out, game, problem);
}

bool records_read_start(struct command *command, struct buffer *start, struct problem *problem)
{
    struct options *options = &command->options;
    struct record record;
    if (!record_source_load_from(command, &record, problem))
        return false;
    const struct rules *rules = &record.game.board.rules;
    take_rules(options, rules);
    bool is_read = check_players(options, rules->players, problem) &&
                   write_start(start, &record, options_number(options, OPTION_UNTIL, -1), problem);
    record_free(&record);
    return is_read;
}

bool records_looks_like_one(const char *text)
{
    struct point at;
    const char *rest = point_scan(text + strspn(text, "0123456789. "), &at);
    return (rest && point_scan(rest + strspn(rest, ", "), &at)) || strstr(text, "(;") ||
           strchr(text, '\n') || strstr(text, "size=") || strstr(text, "://");
}

bool records_is_first_line(const char *line)
{
    static const char *const STARTS[] = {"fiveline/", "(;", "Piskvorky", "["};
    for (int i = 0; i < COUNT_OF(STARTS); i++)
        if (strncmp(line, STARTS[i], strlen(STARTS[i])) == 0)
            return true;
    return false;
}

static bool show_pasted(struct command *command, struct problem *problem)
{
    (void)problem;
    show(&command->app->view, command->state, INT32_MAX);
    return true;
}

static void release_record(void *record)
{
    record_free(record);
}

/* Typed moves are taken to be under the rules of the board on show. */
bool records_open_pasted(struct command *command, struct problem *problem)
{
    const struct view *view = &command->app->view;
    const struct lobby *lobby = view_shown(view);
    bool is_in_play = lobby && lobby->my_seats && lobby->state != LOBBY_OVER && view->lobby;
    if (is_in_play && view->frontend->is_scripted)
        return refuse(problem, ERROR_SYNTAX, "that is not a move: give one a line");
    struct record record;
    if (!record_source_load_pasted(command, lobby ? &lobby->settings.rules : NULL, &record,
                                   problem))
        return false;
    *(struct record *)command_keep(command, sizeof record, release_record) = record;
    if (is_in_play)
        return command_confirm(command, show_pasted, "Look at that record? Your game will wait.");
    return show_pasted(command, problem);
}

static bool show_past_game(struct command *command, struct problem *problem)
{
    struct buffer text = {0};
    reply_take_text(command->reply, &text);
    struct record record;
    bool is_read = record_read(buffer_text(&text), text.length, NULL, &record, problem);
    if (is_read) {
        show(&command->app->view, &record, INT32_MAX);
        record_free(&record);
    }
    /* The full screen's list of games does not show their numbers. */
    if (is_read && command->app->frontend.type->shows_board)
        frontend_note(&command->app->frontend, NOTE_NEWS, "This is game %s.", command->arguments);
    buffer_free(&text);
    return is_read;
}

static bool request_past_game(struct command *command, struct problem *problem)
{
    return command_request(command, show_past_game, problem, "GAME %s", command->arguments);
}

static bool open_named(struct command *command, struct problem *problem)
{
    int64_t game;
    if (number_parse(command->arguments, 1, INT64_MAX, &game))
        return connect_if_need_be(command, request_past_game, problem);
    return record_source_parse(command, MODE_REPLAY, problem) &&
           records_open_file(command, problem);
}

bool records_replay(struct command *command, struct problem *problem)
{
    return command_need_arguments(command, open_named, "Which file?", problem);
}

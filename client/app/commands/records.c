#include "client/app/commands/records.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "client/app/commands/connect.h"
#include "client/app/commands/record_source.h"
#include "client/study/record_lobby.h"
#include "client/study/study_file.h"
#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/record/reader.h"
#include "common/text/text.h"

enum { OWN_START = -1, LAST_MOVE = INT32_MAX };

static void show_replay(struct view *view, const struct record *record, int ply)
{
    struct buffer text = {0};
    record_write_text(&text, record);
    struct lobby *lobby = record_lobby(record, tree_line_end(&record->tree, TREE_ROOT));
    view_show_record(view, lobby, buffer_text(&text));
    view_go_to(view, ply);
    buffer_free(&text);
    struct tree_contents more = tree_contents(&record->tree);
    if (more.has_variations || more.has_comments)
        record_source_tell(view->frontend, more.has_variations
                                               ? "it has variations, which /analyse shows\n"
                                               : "it has comments, which /analyse shows\n");
}

/* A bare line that has no result is a position to look at, rather than a game to go through. */
static bool is_a_position(const struct record *record)
{
    return record->tree.start == TREE_ROOT && !game_is_over(&record->game) && !record->claimed &&
           !tree_contents(&record->tree).has_variations;
}

static void show_study(struct command *command, struct record *record, int move)
{
    const struct options *options = &command->options;
    struct study *study = study_new(record);
    if (options->file && !options->guest)
        study_file_note_source(study, options->file);
    if (move == OWN_START && study->kept_path.length == 0 && is_a_position(&study->record))
        move = LAST_MOVE;
    if (move != OWN_START)
        study_go_to_move(study, move);
    study_keeper_open(&command->app->study_keeper, study);
}

/* As the command's mode says. The record is left zeroed. */
static void show(struct command *command, struct record *record, int move)
{
    if (command->options.mode == MODE_ANALYSE)
        show_study(command, record, move);
    else
        show_replay(&command->app->view, record, move);
    record_free(record);
}

static void show_file(struct command *command, struct record *record)
{
    show(command, record, options_number(&command->options, OPTION_UNTIL, OWN_START));
}

bool records_open_file(struct command *command, struct problem *problem)
{
    return record_source_open(command, show_file, problem);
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
    command->options.mode = view_study(&command->app->view) ? MODE_ANALYSE : MODE_REPLAY;
    show(command, command->state, LAST_MOVE);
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
    if (is_read)
        show(command, &record, LAST_MOVE);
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

bool records_open_named(struct command *command, enum mode mode, struct problem *problem)
{
    int64_t game;
    command->options.mode = mode;
    if (number_parse(command->arguments, 1, INT64_MAX, &game))
        return connect_if_need_be(command, request_past_game, problem);
    return record_source_parse(command, mode, problem) && records_open_file(command, problem);
}

static bool replay_named(struct command *command, struct problem *problem)
{
    return records_open_named(command, MODE_REPLAY, problem);
}

bool records_replay(struct command *command, struct problem *problem)
{
    return command_need_arguments(command, replay_named, "Which file?", problem);
}

#include "client/app/commands/records.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "client/app/commands/handlers.h"
#include "client/app/net.h"
#include "client/app/view.h"
#include "client/record/record_file.h"
#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/record/writer.h"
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
    lobby_clear_game(lobby);
    for (int i = 1; i <= game->board.rules.players; i++) {
        copy_player(&lobby->seats[i], &record->players[i]);
        lobby->seat_of_color[i] = game->seats[i];
    }
    for (int i = 0; i < game->action_count; i++) {
        const struct action *action = &game->actions[i];
        if (action_is_move(action))
            lobby_add_move(lobby, (struct move){action->at, action->color, action->seat});
    }
    lobby->outcome = game->outcome;
    lobby->state = game_is_over(game) || record->claimed ? LOBBY_OVER : LOBBY_PLAYING;
    return lobby;
}

/* Frees the record. */
static void show(struct app *app, struct record *record, int ply)
{
    struct buffer text = {0};
    record_write_text(&text, record);
    struct lobby *lobby = lobby_of(record);
    view_show_record(app, lobby, buffer_text(&text));
    app->view.ply = ply < lobby->ply ? ply : lobby->ply;
    buffer_free(&text);
    record_free(record);
}

/* Standard error would be lost behind the full screen. */
static void tell_guess(struct app *app, const char *note)
{
    if (app->frontend.shows_board)
        app_note(app, NOTE_NEWS, "Note: %s.", note);
    else
        fprintf(stderr, "fiveline: %s\n", note);
}

static bool load(struct app *app, const struct options *options, const char *source,
                 struct record *record)
{
    struct problem *problem = &app->problem;
    struct record_options assumed = {.encoding = options->values[OPTION_ENCODING]};
    for (enum option option = OPTION_RULE; option <= OPTION_PLAYERS; option++)
        if (options->values[option] && !record_file_read_option(&assumed, OPTION_SPECS[option].name,
                                                                options->values[option], problem))
            return false;
    struct buffer note = {0};
    int game = options_number(options, OPTION_GAME, 1);
    bool is_loaded = record_file_load(source, game, &assumed, record, &note, problem);
    if (note.length > 0)
        tell_guess(app, note.bytes);
    buffer_free(&note);
    if (!is_loaded)
        problem->code = ERROR_NOT_FOUND;
    return is_loaded;
}

bool records_open_file(struct app *app, const struct options *options)
{
    struct record record;
    if (!load(app, options, options->file, &record))
        return false;
    show(app, &record, options_number(options, OPTION_UNTIL, 0));
    return true;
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

bool records_read_start(struct app *app, struct options *options, struct points *moves)
{
    struct problem *problem = &app->problem;
    struct record record;
    if (!load(app, options, options->values[OPTION_FROM], &record))
        return false;
    const struct rules *rules = &record.game.board.rules;
    take_rules(options, rules);
    bool is_read = check_players(options, rules->players, problem) &&
                   record_moves(&record, options_number(options, OPTION_UNTIL, -1), moves, problem);
    record_free(&record);
    return is_read;
}

bool records_looks_like_one(const char *text)
{
    struct point at;
    const char *rest = point_scan(text + strspn(text, "0123456789. "), &at);
    return (rest && point_scan(rest + strspn(rest, ", "), &at)) || strstr(text, "(;") ||
           strchr(text, '\n') || strstr(text, "size=");
}

bool records_is_first_line(const char *line)
{
    static const char *const STARTS[] = {"fiveline/", "(;", "Piskvorky", "["};
    for (int i = 0; i < COUNT_OF(STARTS); i++)
        if (strncmp(line, STARTS[i], strlen(STARTS[i])) == 0)
            return true;
    return false;
}

/* Typed moves are taken to be under the rules of the board on show. */
bool records_open_pasted(struct app *app, const char *text)
{
    const struct lobby *lobby = view_shown(app);
    struct record_options assumed = {0};
    if (lobby) {
        const struct rules *rules = &lobby->settings.rules;
        assumed = record_options_from_rules(rules);
    }
    bool is_in_play = lobby && lobby->my_seats && lobby->state != LOBBY_OVER && app->view.lobby;
    if (is_in_play && app->frontend.is_scripted)
        return app_refuse(app, "that is not a move: give one a line");
    struct record record;
    if (!record_read(text, strlen(text), &assumed, &record, &app->problem))
        return false;
    if (is_in_play && !app_confirm(app, "Look at that record? Your game will wait."))
        record_free(&record);
    else
        show(app, &record, INT32_MAX);
    return true;
}

static bool open_past_game(struct app *app, int64_t game)
{
    if (!net_ensure(app) || !app_ask(app, "GAME %" PRId64, game))
        return false;
    struct buffer text = {0};
    app_reply_text(app, &text);
    struct record record;
    bool is_read = record_read(buffer_text(&text), text.length, NULL, &record, &app->problem);
    if (is_read)
        show(app, &record, INT32_MAX);
    buffer_free(&text);
    return is_read;
}

/* As a shell would have it: ~/ is the home folder. */
static void expand_home(struct buffer *path)
{
    const char *home = getenv("HOME");
    if (!home || strncmp(path->bytes, "~/", 2) != 0)
        return;
    struct buffer whole = {0};
    buffer_printf(&whole, "%s%s", home, path->bytes + 1);
    buffer_free(path);
    *path = whole;
}

bool records_replay(struct app *app, const char *arguments)
{
    struct buffer source = {0};
    int64_t game;
    bool is_open = dispatch_argument(app, arguments, "Which file?", &source);
    if (is_open && number_parse(source.bytes, 1, INT64_MAX, &game)) {
        is_open = open_past_game(app, game);
    } else if (is_open && strcmp(source.bytes, "-") == 0) {
        is_open = app_refuse(app, "standard input is in use; name a file");
    } else if (is_open) {
        expand_home(&source);
        is_open = records_open_file(app, &(struct options){.file = source.bytes});
    }
    buffer_free(&source);
    return is_open;
}

/* From the model alone, which does not keep an opening's decisions. */
static void write_from_lobby(struct buffer *text, const struct lobby *lobby)
{
    struct record record = {.clock = lobby->settings.clock};
    game_init(&record.game, &lobby->settings.rules, OPENING_FREE, lobby->seat_of_color);
    for (int i = 0; i < lobby->ply; i++) {
        const struct move *move = &lobby->moves[i];
        game_apply(&record.game, &(struct action){.kind = ACTION_MOVE,
                                                  .seat = lobby->seat_of_color[move->color],
                                                  .color = move->color,
                                                  .at = move->at});
    }
    record.game.outcome = lobby->outcome;
    for (int seat = 1; seat <= lobby->settings.rules.players; seat++)
        record_set_player(&record, seat, lobby->seats[seat].name, lobby->seats[seat].symbol);
    record_write_text(text, &record);
    record_free(&record);
}

static bool write_record(struct app *app, struct buffer *text)
{
    buffer_add(text, buffer_text(&app->view.record_text));
    if (app->view.lobby && app_ask(app, "RECORD %" PRId64, app->view.lobby))
        app_reply_text(app, text);
    const struct lobby *lobby = view_shown(app);
    if (lobby && text->length == 0)
        write_from_lobby(text, lobby);
    return text->length > 0 || app_refuse(app, "the game has gone");
}

bool records_show_moves(struct app *app, const char *arguments)
{
    (void)arguments;
    struct buffer text = {0};
    bool is_written = write_record(app, &text);
    if (is_written) {
        struct page page = {0};
        buffer_add(&page.title, "The record so far; paste it into fiveline, or give it to --from");
        page_add_lines(&page, text.bytes);
        app->frontend.show_page(app->frontend.self, &page);
    }
    buffer_free(&text);
    return is_written;
}

static void invent_name(struct buffer *path)
{
    char day[sizeof "2000-12-31"];
    struct tm today;
    strftime(day, sizeof day, "%Y-%m-%d", localtime_r(&(time_t){time(NULL)}, &today));
    for (int number = 1; number == 1 || access(path->bytes, F_OK) == 0; number++) {
        buffer_clear(path);
        buffer_printf(path, "fiveline-%s-%d.txt", day, number);
    }
}

bool records_save(struct app *app, const char *arguments)
{
    struct buffer text = {0};
    struct buffer path = {0};
    struct record record = {0};
    buffer_add(&path, arguments);
    if (*arguments)
        expand_home(&path);
    else
        invent_name(&path);
    bool is_read = write_record(app, &text) &&
                   record_read(text.bytes, text.length, NULL, &record, &app->problem);
    bool is_saved = is_read && record_file_save(path.bytes, &record, &app->problem);
    if (is_saved) {
        buffer_clear(&text);
        record_tell_omissions(&text, &record, record_format_for(path.bytes));
        app_note(app, NOTE_ANSWER, "Saved as %s.%s%s", path.bytes, text.length > 0 ? " Note: " : "",
                 buffer_text(&text));
    }
    if (is_read)
        record_free(&record);
    buffer_free(&text);
    buffer_free(&path);
    return is_saved;
}

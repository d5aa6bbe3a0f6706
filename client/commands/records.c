#include "client/commands/records.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "client/commands/handlers.h"
#include "client/record/record_file.h"
#include "client/session/connection.h"
#include "client/session/view.h"
#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/protocol/text.h"
#include "common/record/writer.h"

static void copy_player(struct seat *seat, const struct record_player *player)
{
    size_t length = strnlen(player->name, sizeof seat->name - 1);
    while (text_fault(player->name, length))
        length--;
    *seat = (struct seat){.kind = SEAT_HUMAN};
    memcpy(seat->name, player->name, length);
    memcpy(seat->symbol, player->symbol, sizeof seat->symbol);
}

static struct table *table_of(const struct record *record)
{
    const struct game *game = &record->game;
    struct table *table = table_new(0);
    table->settings = (struct settings){.rules = game->board.rules,
                                        .opening = game->opening,
                                        .clock = record->clock,
                                        .rated = record->rated};
    table_clear_game(table);
    for (int i = 1; i <= game->board.rules.players; i++) {
        copy_player(&table->seats[i], &record->players[i]);
        table->seat_of_color[i] = game->seats[i];
    }
    for (int i = 0; i < game->action_count; i++) {
        const struct action *action = &game->actions[i];
        if (action_is_move(action))
            table_add_move(table, (struct move){action->at, action->color, action->seat});
    }
    table->outcome = game->outcome;
    table->state = game_is_over(game) || record->claimed ? TABLE_OVER : TABLE_PLAYING;
    return table;
}

/* Frees the record. */
static void show(struct session *session, struct record *record, int ply)
{
    struct buffer text = {0};
    record_write_text(&text, record);
    struct table *table = table_of(record);
    view_show_record(session, table, buffer_text(&text));
    session->view.ply = ply < table->ply ? ply : table->ply;
    buffer_free(&text);
    record_free(record);
}

static bool load(const struct options *options, const char *source, struct record *record,
                 struct problem *problem)
{
    struct record_options assumed = {0};
    for (enum option option = OPTION_RULE; option <= OPTION_PLAYERS; option++)
        if (options->values[option] && !record_file_read_option(&assumed, OPTION_SPECS[option].name,
                                                                options->values[option], problem))
            return false;
    if (record_file_load(source, options_number(options, OPTION_GAME, 1), &assumed, record,
                         problem))
        return true;
    problem->code = ERROR_NOT_FOUND;
    return false;
}

bool records_open_file(struct session *session, const struct options *options)
{
    struct record record;
    if (!load(options, options->file, &record, &session->problem))
        return false;
    show(session, &record, options_number(options, OPTION_UNTIL, 0));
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

bool records_read_start(struct options *options, struct points *moves, struct problem *problem)
{
    struct record record;
    if (!load(options, options->values[OPTION_FROM], &record, problem))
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
bool records_open_pasted(struct session *session, const char *text)
{
    const struct table *table = view_table(session);
    struct record_options assumed = {0};
    if (table) {
        const struct rules *rules = &table->settings.rules;
        assumed = (struct record_options){true,          rules->rule, rules->width,
                                          rules->height, rules->k,    rules->players};
    }
    bool is_in_play = table && table->my_seats && table->state != TABLE_OVER && session->view.lobby;
    if (is_in_play && session->front.is_scripted)
        return session_refuse(session, "that is not a move: give one a line");
    struct record record;
    if (!record_read(text, strlen(text), &assumed, &record, &session->problem))
        return false;
    if (is_in_play && !session_confirm(session, "Look at that record? Your game will wait."))
        record_free(&record);
    else
        show(session, &record, INT32_MAX);
    return true;
}

static bool open_past_game(struct session *session, int64_t game)
{
    if (!connection_ensure(session) || !session_ask(session, "GAME %" PRId64, game))
        return false;
    struct buffer text = {0};
    session_reply_text(session, &text);
    struct record record;
    bool is_read = record_read(buffer_text(&text), text.length, NULL, &record, &session->problem);
    if (is_read)
        show(session, &record, INT32_MAX);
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

bool records_replay(struct session *session, const char *arguments)
{
    struct buffer source = {0};
    int64_t game;
    bool is_open = commands_argument(session, arguments, "Which file?", &source);
    if (is_open && number_parse(source.bytes, 1, INT64_MAX, &game)) {
        is_open = open_past_game(session, game);
    } else if (is_open && strcmp(source.bytes, "-") == 0) {
        is_open = session_refuse(session, "standard input is in use; name a file");
    } else if (is_open) {
        expand_home(&source);
        is_open = records_open_file(session, &(struct options){.file = source.bytes});
    }
    buffer_free(&source);
    return is_open;
}

/* From the model alone, which does not keep an opening's decisions. */
static void write_from_table(struct buffer *text, const struct table *table)
{
    struct record record = {.clock = table->settings.clock};
    game_init(&record.game, &table->settings.rules, OPENING_FREE, table->seat_of_color);
    for (int i = 0; i < table->ply; i++) {
        const struct move *move = &table->moves[i];
        game_apply(&record.game, &(struct action){.kind = ACTION_MOVE,
                                                  .seat = table->seat_of_color[move->color],
                                                  .color = move->color,
                                                  .at = move->at});
    }
    record.game.outcome = table->outcome;
    for (int seat = 1; seat <= table->settings.rules.players; seat++)
        record_set_player(&record, seat, table->seats[seat].name, table->seats[seat].symbol);
    record_write_text(text, &record);
    record_free(&record);
}

static bool write_record(struct session *session, struct buffer *text)
{
    buffer_add(text, buffer_text(&session->view.record_text));
    if (session->view.lobby && session_ask(session, "RECORD %" PRId64, session->view.lobby))
        session_reply_text(session, text);
    const struct table *table = view_table(session);
    if (table && text->length == 0)
        write_from_table(text, table);
    return text->length > 0 || session_refuse(session, "the game has gone");
}

bool records_show_moves(struct session *session, const char *arguments)
{
    (void)arguments;
    struct buffer text = {0};
    bool is_written = write_record(session, &text);
    if (is_written) {
        struct page page = {0};
        buffer_add(&page.title, "The record so far; paste it into fiveline, or give it to --from");
        page_add_lines(&page, text.bytes);
        session->front.show_page(session->front.self, &page);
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

bool records_save(struct session *session, const char *arguments)
{
    struct buffer text = {0};
    struct buffer path = {0};
    struct record record = {0};
    buffer_add(&path, arguments);
    if (*arguments)
        expand_home(&path);
    else
        invent_name(&path);
    bool is_read = write_record(session, &text) &&
                   record_read(text.bytes, text.length, NULL, &record, &session->problem);
    bool is_saved = is_read && record_file_save(path.bytes, &record, &session->problem);
    if (is_saved) {
        buffer_clear(&text);
        record_tell_omissions(&text, &record, record_format_for(path.bytes));
        session_note(session, NOTE_ANSWER, "Saved as %s.%s%s", path.bytes,
                     text.length > 0 ? " Note: " : "", buffer_text(&text));
    }
    if (is_read)
        record_free(&record);
    buffer_free(&text);
    buffer_free(&path);
    return is_saved;
}

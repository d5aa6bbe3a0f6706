/* Reading about tournaments, and saving them. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "client/app/commands/tournament.h"
#include "client/app/hall_page.h"
#include "client/config/folders.h"
#include "client/present/standings.h"
#include "client/record/record_file.h"
#include "common/base/memory.h"
#include "common/base/words.h"

static bool show(struct command *command, struct page *page, struct problem *problem)
{
    frontend_show_page(&command->app->frontend, page);
    return tournament_finish(command, problem);
}

bool tournament_show_list(struct command *command, struct problem *problem)
{
    const struct model *model = &command->app->model;
    struct page page = {0};
    buffer_add(&page.title, "Tournaments");
    for (int i = 0; i < model->tournament_count; i++)
        standings_add_tournament(&page, &model->tournaments[i]);
    if (page.count == 0)
        page_add(&page, NULL, "There is none yet.");
    page_add(&page, "/tournament create", "Organise one");
    return show(command, &page, problem);
}

bool tournament_show_standings(struct command *command, struct problem *problem)
{
    const struct hall *hall = &command->app->hall;
    struct page page = {0};
    hall_page_write_title(&page.title, hall);
    standings_add_table(&page, &hall->table, hall->net->login.name, 0);
    return show(command, &page, problem);
}

bool tournament_show_player(struct command *command, struct problem *problem)
{
    const struct hall *hall = &command->app->hall;
    const struct table_row *player = cross_table_find(&hall->table, command->arguments);
    if (!player)
        return refuse(problem, ERROR_NOT_FOUND, "%s has not entered", command->arguments);
    struct page page = {0};
    hall_page_build_player(hall, player, &page);
    return show(command, &page, problem);
}

/* "win,loss" as "1-0". */
static void write_score(struct buffer *out, const char *results)
{
    static const char *const SCORES[][2] = {
        {"win,loss", "1-0"},
        {"loss,win", "0-1"},
        {"draw,draw", "a draw"},
        {"playing,playing", "being played"},
        {"walkover,forfeit", "1-0 by forfeit"},
        {"forfeit,walkover", "0-1 by forfeit"},
        {"forfeit,forfeit", "0-0 by forfeit"},
    };
    for (int i = 0; i < COUNT_OF(SCORES); i++)
        if (strcmp(results, SCORES[i][0]) == 0)
            results = SCORES[i][1];
    buffer_add(out, results);
}

static void add_game(struct page *page, const struct hall *hall, const struct paired_message *game)
{
    struct buffer text = {0}, command = {0};
    int length = (int)strcspn(game->names, ",");
    buffer_printf(&text, "Round %d: %.*s - %s, ", game->round, length, game->names,
                  game->names + length + (game->names[length] != '\0'));
    write_score(&text, game->results);
    if (*game->was) {
        buffer_add(&text, ", corrected from ");
        write_score(&text, game->was);
    }
    if (game->lobby)
        buffer_printf(&command, "/watch %" PRId64 "%s", game->lobby, hall_code_key(hall).text);
    else if (game->game)
        buffer_printf(&command, "/replay %" PRId64, game->game);
    page_add(page, command.bytes, "%s", text.bytes);
    buffer_free(&text);
    buffer_free(&command);
}

/* What has come so far, of an answer in several pages. */
struct pages {
    int64_t after;
    struct page games;
    struct buffer text;
    enum export_format format;
};

static void release_pages(void *state)
{
    struct pages *pages = state;
    page_free(&pages->games);
    buffer_free(&pages->text);
}

static bool has_next_page(struct command *command)
{
    struct pages *pages = command->state;
    bool has_next = command->reply->ok.next > pages->after;
    pages->after = has_next ? command->reply->ok.next : 0;
    return has_next;
}

static command_step take_games;

static bool ask_for_games(struct command *command, struct problem *problem)
{
    const struct pages *pages = command->state;
    const char *round = command->options.values[OPTION_ROUND];
    return tournament_request(command, take_games, problem, "games", " after=%" PRId64 "%s%s%s",
                              pages->after, round ? " round=" : "", round ? round : "",
                              hall_code_key(&command->app->hall).text);
}

static bool take_games(struct command *command, struct problem *problem)
{
    struct page *page = &((struct pages *)command->state)->games;
    for (const struct message *row; (row = reply_take_row(command->reply, MESSAGE_PAIRED));)
        add_game(page, &command->app->hall, &row->paired);
    if (has_next_page(command))
        return ask_for_games(command, problem);
    if (page->count == 0)
        page_add(page, NULL, "There is no game to show.");
    hall_page_write_title(&page->title, &command->app->hall);
    return show(command, page, problem);
}

bool tournament_show_games(struct command *command, struct problem *problem)
{
    command_keep(command, sizeof(struct pages), release_pages);
    return ask_for_games(command, problem);
}

static command_step take_file;

static bool ask_for_file(struct command *command, struct problem *problem)
{
    const struct pages *pages = command->state;
    return tournament_request(command, take_file, problem, "export",
                              " format=%s after=%" PRId64 "%s", EXPORT_FORMAT_NAMES[pages->format],
                              pages->after, hall_code_key(&command->app->hall).text);
}

static bool show_file(struct command *command, struct problem *problem)
{
    struct page page = {0};
    page_add_lines(&page, buffer_text(&((struct pages *)command->state)->text));
    return show(command, &page, problem);
}

static bool save_file(struct command *command, struct problem *problem)
{
    struct pages *pages = command->state;
    struct buffer path = {0};
    folder_add_path(&path, command->arguments);
    buffer_printf(&path, ".%s", EXPORT_FORMAT_NAMES[pages->format]);
    bool is_saved = record_file_save_text(path.bytes, &pages->text, problem);
    buffer_free(&path);
    buffer_clear(&pages->text);
    return is_saved;
}

static bool take_file(struct command *command, struct problem *problem)
{
    struct pages *pages = command->state;
    const char *name = command->arguments;
    reply_take_text(command->reply, &pages->text);
    if (has_next_page(command))
        return ask_for_file(command, problem);
    if (command->options.values[OPTION_FORMAT])
        return show_file(command, problem);
    if (!save_file(command, problem))
        return false;
    if (++pages->format < EXPORT_FORMAT_COUNT)
        return ask_for_file(command, problem);
    frontend_note(&command->app->frontend, NOTE_ANSWER, "Saved %s.csv, %s.trf and %s.sgf.", name,
                  name, name);
    return tournament_finish(command, problem);
}

bool tournament_export_files(struct command *command, struct problem *problem)
{
    const char *format = command->options.values[OPTION_FORMAT];
    struct pages *pages = command_keep(command, sizeof *pages, release_pages);
    char name[LABEL_BYTES];
    if (format)
        pages->format =
            (enum export_format)words_find(EXPORT_FORMAT_NAMES, EXPORT_FORMAT_COUNT, format);
    else if (command->options.guest)
        return refuse(problem, ERROR_DENIED,
                      "a guest has no files; format=csv, trf or sgf shows one");
    snprintf(name, sizeof name, "tournament-%" PRId64, command->app->hall.tournament.id);
    if (!*command->arguments)
        command_set_arguments(command, name);
    return ask_for_file(command, problem);
}

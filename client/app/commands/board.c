/* The game on show, written out: as a board, in words, or as a record. */
#include "client/app/commands/board.h"

#include <inttypes.h>

#include "client/app/commands/table.h"
#include "client/config/folders.h"
#include "client/config/profile.h"
#include "client/present/describe.h"
#include "client/record/record_file.h"
#include "client/study/annotate.h"
#include "client/study/study_file.h"
#include "common/record/writer.h"

static bool show_board(struct command *command, struct problem *problem)
{
    struct app *app = command->app;
    if (*command->arguments) {
        bool is_on;
        if (!switch_parse(command->arguments, &is_on, problem))
            return false;
        profile_set("board", is_on ? "yes" : "no");
        frontend_note(&app->frontend, NOTE_ANSWER, "The board is printed %s.",
                      is_on ? "after every move" : "when you ask");
        return true;
    }
    struct page page = {0};
    view_write_board(&app->view, &page);
    frontend_show_page(&app->frontend, &page);
    return true;
}

static bool list_stones(struct command *command, struct problem *problem)
{
    (void)problem;
    const struct view *view = &command->app->view;
    struct page page = {0};
    view_write_stones(view, &page);
    frontend_show_page(view->frontend, &page);
    return true;
}

/* From the model alone, which does not keep an opening's decisions. */
static void write_from_lobby(struct buffer *text, const struct lobby *lobby)
{
    struct game game;
    lobby_game_at(lobby, lobby->ply, &game);
    struct record record;
    record_init(&record, &game);
    game_free(&game);
    record.clock = lobby->settings.clock;
    for (int seat = 1; seat <= lobby->settings.rules.players; seat++)
        record_set_player(&record, seat, lobby->seats[seat].name, lobby->seats[seat].symbol);
    record_write_text(text, &record);
    record_free(&record);
}

bool board_fetch_record(struct command *command, command_step *next, struct problem *problem)
{
    int64_t id = command->app->view.lobby;
    if (!id)
        return next(command, problem);
    command->otherwise = next;
    return command_request(command, next, problem, "RECORD %" PRId64, id);
}

/* In the step after board_fetch_record. */
static bool write_record(struct command *command, struct buffer *text, struct problem *problem)
{
    const struct view *view = &command->app->view;
    if (view_study(view))
        record_write_text(text, &view_study(view)->record);
    buffer_add(text, buffer_text(&view->record_text));
    if (command->reply)
        reply_take_text(command->reply, text);
    if (text->length == 0 && view_shown(view))
        write_from_lobby(text, view_shown(view));
    return text->length > 0 || refuse(problem, ERROR_NOT_FOUND, "the game has gone");
}

static bool show_record(struct command *command, struct problem *problem)
{
    struct buffer text = {0};
    bool is_written = write_record(command, &text, problem);
    if (is_written) {
        struct page page = {0};
        buffer_add(&page.title, "The record so far; paste it into fiveline, or give it to --from");
        page_add_lines(&page, text.bytes);
        frontend_show_page(&command->app->frontend, &page);
    }
    buffer_free(&text);
    return is_written;
}

static bool show_moves(struct command *command, struct problem *problem)
{
    return board_fetch_record(command, show_record, problem);
}

static bool save_as_named(struct command *command, const struct record *record,
                          struct problem *problem)
{
    struct buffer path = {0};
    struct buffer omissions = {0};
    struct study *study = view_study(&command->app->view);
    if (*command->arguments)
        folder_add_path(&path, command->arguments);
    else if (study && study->saved_path.length > 0)
        buffer_add(&path, study->saved_path.bytes);
    else
        study_file_invent_name(&path, "fiveline-");
    bool is_saved = study ? study_file_save(study, path.bytes, problem)
                          : record_file_save(path.bytes, record, problem);
    if (is_saved) {
        record_tell_omissions(&omissions, record, record_format_for(path.bytes));
        frontend_note(&command->app->frontend, NOTE_ANSWER, "Saved as %s.%s%s", path.bytes,
                      omissions.length > 0 ? " Note: " : "", buffer_text(&omissions));
    }
    buffer_free(&omissions);
    buffer_free(&path);
    return is_saved;
}

bool board_take_record(struct command *command, struct record *record, struct problem *problem)
{
    const struct review *review = &command->app->model.review;
    struct buffer text = {0};
    bool is_read = write_record(command, &text, problem) &&
                   record_read(text.bytes, text.length, NULL, record, problem);
    buffer_free(&text);
    if (is_read && review->is_complete && review->count == record->game.ply + 1)
        annotate_line(record, tree_line_end(&record->tree, TREE_ROOT), review);
    return is_read;
}

static bool save_record(struct command *command, struct problem *problem)
{
    struct record record;
    if (!board_take_record(command, &record, problem))
        return false;
    bool is_saved = save_as_named(command, &record, problem);
    record_free(&record);
    return is_saved;
}

static bool save(struct command *command, struct problem *problem)
{
    const struct study *study = view_study(&command->app->view);
    return study ? save_as_named(command, &study->record, problem)
                 : board_fetch_record(command, save_record, problem);
}

const struct command_row BOARD_COMMANDS[] = {
    {"board", "[on|off]", NEEDS_BOARD, show_board,
     .help = "print the board; with on, after every move", FOR_PLAIN_MODE | OPEN_TO_GUESTS},
    {"stones", "", NEEDS_BOARD, list_stones, .help = "list the stones in words", OPEN_TO_GUESTS},
    {"moves", "", NEEDS_BOARD, show_moves, .help = "show the record, ready to paste back",
     OPEN_TO_GUESTS},
    {"save", "[FILE]", NEEDS_BOARD, save, .help = "save as text, or as .sgf, .psq or .pos"},
    {0},
};

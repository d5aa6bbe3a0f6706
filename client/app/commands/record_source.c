#include "client/app/commands/record_source.h"

#include <stdio.h>
#include <string.h>

#include "client/config/folders.h"
#include "client/record/record_file.h"
#include "common/record/notation.h"
#include "common/text/text.h"

enum { MAX_LISTED_GAMES = 1000 };

bool record_source_is_option(const char *word)
{
    bool has_dashes = strncmp(word, "--", 2) == 0;
    const char *name = has_dashes ? word + 2 : word;
    size_t length = strcspn(name, "= ");
    return (has_dashes || name[length] == '=') && options_find(name, length) >= 0;
}

/* A file's name may have spaces, and our own format has tags that look like options. */
static size_t source_length(const char *arguments)
{
    const char *space =
        notation_starts_with(arguments, NATIVE_MARK) ? NULL : strchr(arguments, ' ');
    while (space && !record_source_is_option(space + 1))
        space = strchr(space + 1, ' ');
    return space ? (size_t)(space - arguments) : strlen(arguments);
}

bool record_source_parse(struct command *command, enum mode mode, struct problem *problem)
{
    size_t length = source_length(command->arguments);
    struct buffer typed = {0};
    struct buffer path = {0};
    buffer_add_bytes(&typed, command->arguments, length);
    if (command->options.guest)
        buffer_add(&path, buffer_text(&typed));
    else
        folder_add_path(&path, buffer_text(&typed));
    buffer_free(&typed);
    command->options.file = path.bytes;
    if (strcmp(path.bytes, "-") == 0)
        return refuse(problem, ERROR_ILLEGAL, "standard input is in use; name a file");
    return options_parse_text(&command->options, mode, command->arguments + length, problem);
}

/* Standard error would be lost behind the full screen. */
void record_source_tell(struct frontend *frontend, const char *sentences)
{
    for (int length; *sentences; sentences += length + 1) {
        length = (int)strcspn(sentences, "\n");
        if (frontend->type->shows_board)
            frontend_note(frontend, NOTE_NEWS, "Note: %.*s.", length, sentences);
        else
            fprintf(stderr, "fiveline: %.*s\n", length, sentences);
    }
}

static void list_games(struct command *command, const struct record_report *report)
{
    const struct options *options = &command->options;
    struct page page = {0};
    struct buffer choice = {0};
    buffer_printf(&page.title, "Choose one of the file's %d games", report->game_count);
    const char *line = report->games.bytes;
    for (int game = 1; game <= report->game_count && game <= MAX_LISTED_GAMES; game++) {
        int length = (int)strcspn(line, "\n");
        buffer_clear(&choice);
        buffer_printf(&choice, "/%s %s game=%d", MODE_NAMES[options->mode], options->file, game);
        options_write(&choice, options, OPTION_RULE, OPTION_PLAYERS);
        options_write(&choice, options, OPTION_ENCODING, OPTION_EACH_LINE);
        page_add(&page, choice.bytes, "%.*s", length, line);
        line += length + 1;
    }
    if (report->game_count > MAX_LISTED_GAMES)
        page_add(&page, NULL, "For a later one, give game=N after the file's name.");
    buffer_free(&choice);
    frontend_show_page(&command->app->frontend, &page);
}

static void tell_report(struct frontend *frontend, struct record_report *report)
{
    if (report->game_count > 1)
        buffer_printf(&report->notes, "this is the first of %d games; --game N opens another\n",
                      report->game_count);
    record_source_tell(frontend, buffer_text(&report->notes));
    record_report_free(report);
}

static void report_fault(struct record_report *report, const struct record *record)
{
    if (record->violation.text[0])
        buffer_printf(&report->notes, "the game %s at %s\n",
                      record->is_cut_short ? "stops" : "breaks a rule", record->violation.text);
}

static bool load(const struct options *options, const char *source, struct record *record,
                 struct record_report *report, struct problem *problem)
{
    struct record_options assumed = {.encoding = options->values[OPTION_ENCODING],
                                     .is_each_line = options->values[OPTION_EACH_LINE] != NULL};
    *record = (struct record){0};
    for (enum option option = OPTION_RULE; option <= OPTION_PLAYERS; option++)
        if (options->values[option] && !record_file_read_option(&assumed, OPTION_SPECS[option].name,
                                                                options->values[option], problem))
            return false;
    int game = options_number(options, OPTION_GAME, GAME_UNCHOSEN);
    if (!options->guest)
        return record_file_load(source, game, &assumed, record, report, problem);
    struct record_reader *reader = record_reader_open(source, strlen(source), &assumed);
    return record_pick(reader, game, record, report, problem) ||
           refuse(problem, ERROR_DENIED,
                  "files cannot be opened over ssh, and that is not a record: %s", problem->text);
}

bool record_source_open(struct command *command, record_opener *open, struct problem *problem)
{
    struct frontend *frontend = &command->app->frontend;
    const char *file = command->options.file;
    struct record_report report = {0};
    struct record record;
    bool is_loaded = load(&command->options, file, &record, &report, problem);
    if (is_loaded) {
        report_fault(&report, &record);
        open(command, &record);
    }
    bool can_reopen = strcmp(file, "-") != 0 && !text_fault(file, strlen(file));
    if (report.game_count > 1 && frontend->type->shows_board && can_reopen)
        list_games(command, &report);
    tell_report(frontend, &report);
    return is_loaded;
}

bool record_source_load_from(struct command *command, struct record *record,
                             struct problem *problem)
{
    const struct options *options = &command->options;
    struct record_report report = {0};
    bool is_loaded = load(options, options->values[OPTION_FROM], record, &report, problem);
    tell_report(&command->app->frontend, &report);
    return is_loaded;
}

bool record_source_load_pasted(struct command *command, const struct rules *rules,
                               struct record *record, struct problem *problem)
{
    const char *text = command->arguments;
    struct record_options assumed = {0};
    struct record_report report = {0};
    if (rules)
        assumed = record_options_from_rules(rules);
    bool is_loaded =
        record_pick(record_reader_open(text, strlen(text), &assumed), 1, record, &report, problem);
    report_fault(&report, record);
    tell_report(&command->app->frontend, &report);
    return is_loaded;
}

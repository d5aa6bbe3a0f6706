#include "client/record/record_command.h"

#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/record/record_board.h"
#include "client/record/record_file.h"
#include "common/base/memory.h"
#include "common/base/words.h"
#include "common/record/writer.h"
#include "common/text/text.h"

enum { EXIT_USAGE = 2, NO_FORMAT = -1, EVERY_GAME = 0 };

enum verb { VERB_CHECK, VERB_CONVERT, VERB_LIST, VERB_SHOW, VERB_COUNT };

static const char *const VERB_NAMES[VERB_COUNT] = {"check", "convert", "list", "show"};

static const char HELP[] =
    "Usage: fiveline record check FILE...\n"
    "       fiveline record convert FILE... --to text|pos|sgf|psq\n"
    "       fiveline record list FILE...\n"
    "       fiveline record show FILE...\n"
    "\n"
    "  check     replay each game under the rules, and print its result\n"
    "  convert   write each game in another format, to standard output\n"
    "  list      number the games, with their results and players\n"
    "  show      print each game's last position\n"
    "\n"
    "FILE holds fiveline's text, typed moves, SGF, psq, PlayOK games, a RenLib\n"
    "library or position, share links or Gomocup's openings. It may also be - for\n"
    "standard input, or the record itself.\n"
    "\n"
    "  --game N        only that game of each file\n"
    "  --ascii         draw the stones in ASCII\n"
    "For files that do not say:\n"
    "  --rule RULE     " RULE_CHOICES "\n"
    "  --size N|WxH    15 unless told\n"
    "  --k N           how many in a row win; 5 unless told\n"
    "  --players N     for typed moves; 2 unless told\n"
    "  --encoding NAME such as windows-1251 or shift_jis; iconv -l lists them\n"
    "  --each-line     each line of typed moves is a game\n"
    "\n"
    "Examples:\n"
    "  fiveline record check --rule renju games/*.sgf\n"
    "  fiveline record convert game.psq --to sgf > game.sgf\n"
    "  fiveline record show \"h8 i9 j10\"\n";

static const struct option OPTIONS[] = {
    {"to", required_argument, NULL, 'v'},   {"game", required_argument, NULL, 'v'},
    {"rule", required_argument, NULL, 'v'}, {"size", required_argument, NULL, 'v'},
    {"k", required_argument, NULL, 'v'},    {"players", required_argument, NULL, 'v'},
    {"name", required_argument, NULL, 'i'}, {"symbol", required_argument, NULL, 'i'},
    {"plain", no_argument, NULL, 'i'},      {"ascii", no_argument, NULL, 'a'},
    {"help", no_argument, NULL, 'h'},       {"encoding", required_argument, NULL, 'v'},
    {"each-line", no_argument, NULL, 'e'},  {0},
};

struct job {
    enum verb verb;
    struct record_options options;
    int format;
    int only_game;
    bool ascii;
    bool wants_help;

    const char *file;
    int game; /* its number in the file */
    int games_done;
    bool failed;
};

static void print_error(const char *text)
{
    struct buffer clean = {0};
    text_add_cleaned(&clean, text, strlen(text));
    fflush(stdout);
    fprintf(stderr, "fiveline record: %s\n", buffer_text(&clean));
    buffer_free(&clean);
}

static void tell(const struct job *job, const char *text)
{
    struct buffer line = {0};
    buffer_printf(&line, "%s: ", strcmp(job->file, "-") == 0 ? "standard input" : job->file);
    if (job->game > 1)
        buffer_printf(&line, "game %d: ", job->game);
    buffer_add(&line, text);
    print_error(line.bytes);
    buffer_free(&line);
}

static void tell_each(const struct job *job, const char *sentences)
{
    char *copy = memory_copy_text(sentences);
    for (char *rest = copy, *sentence; (sentence = strsep(&rest, "\n")) && *sentence;)
        tell(job, sentence);
    free(copy);
}

static bool read_value(struct job *job, const char *key, const char *value, struct problem *problem)
{
    struct line line = {.verb = "", .fields = {{key, value}}, .field_count = 1};
    if (line_read_keyword(&line, "to", RECORD_FORMAT_NAMES, RECORD_FORMAT_COUNT, &job->format,
                          problem) &&
        line_read_int(&line, "game", 1, INT_MAX, &job->only_game, problem) &&
        record_file_read_option(&job->options, key, value, problem))
        return true;
    if (strncmp(problem->text, key, strlen(key)) == 0)
        return refuse(problem, ERROR_BAD_OPTION, "--%s", problem->text);
    return refuse(problem, ERROR_BAD_OPTION, "--%s: %s", key, problem->text);
}

static bool read_options(struct job *job, int argc, char **argv, struct problem *problem)
{
    optind = 0;
    for (int kind, index; (kind = getopt_long(argc, argv, ":h", OPTIONS, &index)) != -1;) {
        if (kind == ':')
            return refuse(problem, ERROR_SYNTAX, "%s needs a value", argv[optind - 1]);
        if (kind == '?' && optopt && strncmp(argv[optind - 1], "--", 2) != 0)
            return refuse(problem, ERROR_SYNTAX, "there is no option -%c", optopt);
        if (kind == '?')
            return refuse(problem, ERROR_SYNTAX, "there is no option %s", argv[optind - 1]);
        if (kind == 'v' && !read_value(job, OPTIONS[index].name, optarg, problem))
            return false;
        job->ascii |= kind == 'a';
        job->options.is_each_line |= kind == 'e';
        job->wants_help |= kind == 'h';
    }
    return true;
}

/* Leaves optind at the first file. */
static bool read_verb(struct job *job, int argc, char **argv, struct problem *problem)
{
    int verb = optind < argc ? words_find(VERB_NAMES, VERB_COUNT, argv[optind++]) : -1;
    if (verb < 0)
        return refuse(problem, ERROR_SYNTAX, "say what to do: check, convert, list or show");
    job->verb = (enum verb)verb;
    if (optind == argc)
        return refuse(problem, ERROR_SYNTAX, "name a file, or - for standard input");
    if (verb == VERB_CONVERT && job->format == NO_FORMAT)
        return refuse(problem, ERROR_SYNTAX, "convert needs --to text, pos, sgf or psq");
    if (verb != VERB_CONVERT && job->format != NO_FORMAT)
        return refuse(problem, ERROR_SYNTAX, "--to goes with convert");
    return true;
}

static void write_result(struct buffer *out, const struct record *record)
{
    const struct outcome *outcome = &record->game.outcome;
    const char *result = record_result_name(record);
    buffer_printf(out, "result=%s moves=%d", record->claimed ? "open" : result, record->game.ply);
    if (record->claimed)
        buffer_printf(out, " claimed=%s", result);
    if (outcome->reason != END_NONE)
        buffer_printf(out, " reason=%s", END_REASON_NAMES[outcome->reason]);
    if (outcome->foul != FOUL_NONE)
        buffer_printf(out, " foul=%s", FOUL_NAMES[outcome->foul]);
    buffer_add(out, "\n");
}

static bool convert(const struct job *job, const struct record *record, struct buffer *out,
                    struct problem *problem)
{
    enum record_format format = (enum record_format)job->format;
    if (job->games_done > 0 && format == RECORD_PSQ)
        return refuse(problem, ERROR_ILLEGAL, "a psq file holds one game; choose it with --game");
    if (job->games_done > 0 && format == RECORD_TEXT)
        buffer_add(out, "\n");
    if (!record_write(out, record, format, problem))
        return false;
    struct buffer omissions = {0};
    record_tell_omissions(&omissions, record, format);
    if (omissions.length > 0)
        tell(job, omissions.bytes);
    buffer_free(&omissions);
    return true;
}

static bool describe(const struct job *job, const struct record *record, struct buffer *out,
                     struct problem *problem)
{
    if (job->verb == VERB_LIST) {
        record_pick_describe(out, job->game, record, problem);
        return true;
    }
    if (job->verb == VERB_CHECK ? record->violation.text[0]
                                : job->verb == VERB_CONVERT && record->is_cut_short)
        return refuse(problem, ERROR_ILLEGAL, "%s", record->violation.text);
    if (record->violation.text[0])
        tell(job, record->violation.text);
    if (job->verb == VERB_CONVERT)
        return convert(job, record, out, problem);
    if (job->verb == VERB_SHOW) {
        buffer_add(out, job->games_done > 0 ? "\n" : "");
        record_board_draw(out, record, job->ascii);
    }
    write_result(out, record);
    return true;
}

static void do_game(struct job *job, const struct record *record, struct problem *problem)
{
    struct buffer out = {0};
    if (record && describe(job, record, &out, problem)) {
        fputs(buffer_text(&out), stdout);
        job->games_done++;
    } else {
        tell(job, problem->text);
        job->failed = true;
    }
    buffer_free(&out);
}

static void do_every_game(struct job *job, struct record_reader *reader, struct buffer *note)
{
    struct record record;
    struct problem problem;
    enum record_status status;
    for (job->game = 1; (status = record_reader_next(reader, &record, &problem)) != RECORD_END;
         job->game++) {
        tell_each(job, record_reader_notes(reader));
        do_game(job, status == RECORD_BAD ? NULL : &record, &problem);
        record_free(&record);
    }
    record_reader_describe_guess(reader, note);
    record_reader_close(reader);
}

static bool do_games(struct job *job, struct record_report *report, struct problem *problem)
{
    if (job->only_game == EVERY_GAME) {
        struct record_reader *reader = record_file_open(job->file, &job->options, problem);
        if (reader)
            do_every_game(job, reader, &report->notes);
        return reader != NULL;
    }
    struct record record;
    if (!record_file_load(job->file, job->only_game, &job->options, &record, report, problem))
        return false;
    job->game = job->only_game;
    do_game(job, &record, problem);
    record_free(&record);
    return true;
}

static void do_file(struct job *job)
{
    struct record_report report = {0};
    struct problem problem;
    if (!do_games(job, &report, &problem)) {
        print_error(problem.text);
        job->failed = true;
    }
    job->game = EVERY_GAME;
    tell_each(job, buffer_text(&report.notes));
    record_report_free(&report);
}

int record_command_main(int argc, char **argv)
{
    struct job job = {.format = NO_FORMAT};
    struct problem problem;
    if (!read_options(&job, argc, argv, &problem) ||
        (!job.wants_help && !read_verb(&job, argc, argv, &problem))) {
        problem_describe(&problem, problem.code, "%s (see fiveline record --help)", problem.text);
        print_error(problem.text);
        return EXIT_USAGE;
    }
    if (job.wants_help)
        fputs(HELP, stdout);
    for (int i = optind; !job.wants_help && i < argc; i++) {
        job.file = argv[i];
        do_file(&job);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "fiveline record: cannot write the output: %s\n", strerror(errno));
        return EXIT_FAILURE;
    }
    return job.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

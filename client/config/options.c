#include "client/config/options.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "client/config/presets.h"
#include "client/config/tournament_options.h"
#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/base/words.h"
#include "common/game/exercise.h"
#include "common/protocol/protocol.h"
#include "common/protocol/tournament_terms.h"
#include "common/text/decode.h"
#include "common/text/name.h"
#include "common/text/text.h"

enum {
    OPENED = 1 << MODE_HOST | 1 << MODE_NEW,
    WITH_AI = OPENED | 1 << MODE_AI | 1 << MODE_DEMO,
    WITH_PEOPLE = OPENED | 1 << MODE_PLAY | 1 << MODE_CHALLENGE,
    GAMES = WITH_AI | WITH_PEOPLE | 1 << MODE_LOCAL,
    FILES = 1 << MODE_REPLAY | 1 << MODE_ANALYSE,
    RECORDS = GAMES | FILES,
    JOINS = 1 << MODE_JOIN | 1 << MODE_WATCH,
    TOURNAMENT = 1 << MODE_TOURNAMENT,
    ANYWHERE = (1 << MODE_COUNT) - 1,
    REMOTE = ANYWHERE & ~(1 << MODE_HOST),
};

const char *const MODE_NAMES[MODE_COUNT] = {
    "menu",   "ai",   "local",     "demo",       "host",    "new",   "join",  "watch",
    "replay", "play", "challenge", "tournament", "analyse", "learn", "puzzle"};

const struct option_spec OPTION_SPECS[OPTION_COUNT] = {
    {"rule", "RULE", 1 << MODE_PUZZLE | RECORDS | FOR_GUESTS | TOURNAMENT, .help = RULE_CHOICES},
    {"size", "N|WxH", RECORDS | FOR_GUESTS | TOURNAMENT,
     .help = "the board, 3 to 100 a side; 15 unless told"},
    {"k", "N", RECORDS | FOR_GUESTS | TOURNAMENT, .help = "how many in a row win; 5 unless told"},
    {"players", "N", RECORDS | FOR_GUESTS, .help = "2 to 8"},
    {"opening", "NAME", GAMES | 1 << MODE_ANALYSE | FOR_GUESTS | TOURNAMENT,
     .help = "free, center, pro, swap, swap2, rif, soosyrv8 and more"},
    {"clock", "5+3", GAMES | FOR_GUESTS | TOURNAMENT, .help = "minutes each, plus seconds a move"},
    {"first", "SEAT", GAMES | FOR_GUESTS, .help = "the seat that moves first; random unless told"},
    {"private", NULL, OPENED | 1 << MODE_CHALLENGE | FOR_GUESTS | TOURNAMENT,
     .help = "leave the lobby unlisted, and give it a code"},
    {"rated", NULL, WITH_PEOPLE | FOR_GUESTS | TOURNAMENT,
     .help = "a rated game, between two accounts"},
    {"preset", "NAME", GAMES | FOR_GUESTS | TOURNAMENT,
     .help = "gomoku, renju, swap2, caro, tic-tac-toe or party"},
    {"as", "COLOUR", (GAMES & ~(1 << MODE_DEMO)) | FOR_GUESTS, .help = "black, white or random"},
    {"from", "RECORD", GAMES | FOR_GUESTS,
     .help = "carry on from a file, or from moves such as \"h8 i9\""},
    {"until", "N", RECORDS | FOR_GUESTS, 0, INT32_MAX, "stop the record after move N"},
    {"game", "N", RECORDS | FOR_GUESTS, 1, INT32_MAX, "which game of a file that has several"},
    {"encoding", "NAME", RECORDS, .help = "a record's encoding, such as windows-1251"},
    {"each-line", NULL, RECORDS, .help = "each line of a file's typed moves is a game"},
    {"level", "N", WITH_AI | FOR_GUESTS | TOURNAMENT, MIN_LEVEL, MAX_LEVEL,
     "the AI's strength, 1 to 10; 4 unless told"},
    {"skill", "N|auto", WITH_AI | FOR_GUESTS,
     .help = "a finer ladder, 1 to 25; auto finds your strength"},
    {"exact", "N", WITH_AI | FOR_GUESTS, 0, MAX_EXACT,
     "the AI is perfect once N or fewer points are empty"},
    {"seed", "N", WITH_AI | FOR_GUESTS, 0, INT32_MAX, "make the AI's choices repeat"},
    {"engine", "NAME", WITH_AI | FOR_GUESTS | TOURNAMENT,
     .help = "an outside AI that the server offers"},
    {"ais", "N", OPENED | FOR_GUESTS, 0, MAX_PLAYERS - 1, "fill that many seats with AIs"},
    {"names", "A,B", (1 << MODE_LOCAL) | FOR_GUESTS, .help = "the people at this keyboard"},
    {"listen", "HOST:PORT", 1 << MODE_HOST | TOURNAMENT,
     .help = "where to host; :5515 unless told"},
    {"ssh", NULL, 1 << MODE_HOST | TOURNAMENT,
     .help = "let friends in with ssh, and nothing installed"},
    {"ssh-listen", "HOST:PORT", 1 << MODE_HOST | TOURNAMENT,
     .help = "where; port 5522 unless told"},
    {"code", "CODE", JOINS | FOR_GUESTS | TOURNAMENT, .help = "a private lobby's code"},
    {"best", NULL, 1 << MODE_WATCH | FOR_GUESTS,
     .help = "watch the most interesting game, then the next"},
    {"bots", NULL, 1 << MODE_PLAY | FOR_GUESTS, .help = "let play pair you with a program"},
    {"system", "NAME", TOURNAMENT | FOR_GUESTS, .help = "swiss, or roundrobin"},
    {"rounds", "N", TOURNAMENT | FOR_GUESTS, 1, MAX_ROUNDS, "of a Swiss; 5 unless told"},
    {"pause", "SECONDS", TOURNAMENT | FOR_GUESTS,
     .help = "between rounds, or manual; 30 unless told"},
    {"round", "N", TOURNAMENT | FOR_GUESTS, 1, MAX_ROUNDS, "which round to list or correct"},
    {"format", "NAME", TOURNAMENT | FOR_GUESTS, .help = "print the export: csv, trf or sgf"},
    {"lesson", "N", 1 << MODE_LEARN | FOR_GUESTS, 1, INT32_MAX,
     "which lesson; your next unless told"},
    {"grade", "N", 1 << MODE_PUZZLE | FOR_GUESTS, 1, MAX_GRADE,
     "how hard a puzzle, 1 to 10; yours unless told"},
    {"server", "HOST[:PORT]", REMOTE, .help = "use that server"},
    {"tls", NULL, REMOTE, .help = "connect with TLS, as tls://HOST does; port 5516"},
    {"fingerprint", "SHA256", REMOTE, .help = "trust this certificate alone; implies --tls"},
    {"allow-cleartext", NULL, ANYWHERE, .help = "send a password without TLS"},
    {"name", "NAME", ANYWHERE | FOR_GUESTS, .help = "your name, which is remembered"},
    {"symbol", "CHARACTER", ANYWHERE | FOR_GUESTS, .help = "your stone"},
    {"ascii", NULL, ANYWHERE | FOR_GUESTS, .help = "draw with ASCII only"},
    {"plain", NULL, ANYWHERE | FOR_GUESTS, .help = "lines only, for screen readers and pipes"},
    {"bell", NULL, ANYWHERE | FOR_GUESTS, .help = "ring when your turn comes"},
};

void options_release(struct options *options)
{
    for (int option = 0; option < OPTION_COUNT; option++)
        free(options->values[option]);
    free(options->file);
    free(options->invited);
    free(options->words);
    *options = (struct options){0};
}

void options_set(struct options *options, enum option option, const char *value)
{
    char *copy = value ? memory_copy_text(value) : NULL;
    free(options->values[option]);
    options->values[option] = copy;
}

void options_copy(struct options *copy, const struct options *options)
{
    copy->mode = options->mode;
    copy->guest = options->guest;
    for (enum option option = 0; option < OPTION_COUNT; option++)
        options_set(copy, option, options->values[option]);
    copy->file = options->file ? memory_copy_text(options->file) : NULL;
    copy->invited = options->invited ? memory_copy_text(options->invited) : NULL;
    copy->lobby = options->lobby;
    copy->verb = options->verb;
    copy->tournament = options->tournament;
    copy->words = options->words ? memory_copy_text(options->words) : NULL;
}

void options_set_default(struct options *options, enum option option, const char *value)
{
    if (!options->values[option])
        options_set(options, option, value);
}

int options_number(const struct options *options, enum option option, int otherwise)
{
    number_parse_int(options->values[option], 0, INT32_MAX, &otherwise);
    return otherwise;
}

bool options_skill_is_auto(const struct options *options)
{
    const char *skill = options->values[OPTION_SKILL];
    return skill && strcasecmp(skill, "auto") == 0;
}

void options_write(struct buffer *out, const struct options *options, enum option first,
                   enum option last)
{
    for (enum option option = first; option <= last; option++)
        if (options->values[option])
            buffer_printf(out, " %s=%s", OPTION_SPECS[option].name, options->values[option]);
}

bool options_settings(const struct options *options, struct settings *settings,
                      struct problem *problem)
{
    struct buffer text = {0};
    buffer_add(&text, "CREATE");
    options_write(&text, options, 0, LAST_CREATE_OPTION);
    struct line line;
    bool is_sound = line_parse(&line, text.bytes, text.length, problem) &&
                    settings_read(&line, settings, problem);
    buffer_free(&text);
    return is_sound;
}

bool options_endpoint(const struct options *options, struct endpoint *endpoint,
                      struct problem *problem)
{
    char *const *values = options->values;
    return endpoint_parse(values[OPTION_SERVER], values[OPTION_TLS], values[OPTION_FINGERPRINT],
                          endpoint, problem);
}

int options_find(const char *name, size_t length)
{
    for (int option = 0; option < OPTION_COUNT; option++)
        if (strlen(OPTION_SPECS[option].name) == length &&
            strncasecmp(OPTION_SPECS[option].name, name, length) == 0)
            return option;
    return -1;
}

/* Takes "name" or "name=value". A value that is needed and not there is the next word. */
static bool take_option(struct options *options, const char *text, char **words, int *next,
                        struct problem *problem)
{
    size_t length = strcspn(text, "=");
    int option = options_find(text, length);
    if (option < 0)
        return refuse(problem, ERROR_BAD_OPTION, "there is no option --%.*s", (int)length, text);
    const struct option_spec *spec = &OPTION_SPECS[option];
    const char *value = text[length] ? text + length + 1 : spec->argument ? words[*next] : "yes";
    if (!value || !*value)
        return refuse(problem, ERROR_BAD_OPTION, "--%s needs a value", spec->name);
    *next += !text[length] && spec->argument;
    if (!spec->argument && strcmp(value, "yes") != 0 && strcmp(value, "no") != 0)
        return refuse(problem, ERROR_BAD_OPTION, "--%s takes no value", spec->name);
    options_set(options, (enum option)option, spec->argument || *value == 'y' ? value : NULL);
    return true;
}

static void add_invited(struct options *options, const char *names)
{
    struct buffer list = {0};
    buffer_add(&list, options->invited ? options->invited : "");
    for (size_t length; *(names += strspn(names, ",")); names += length) {
        length = strcspn(names, ",");
        buffer_printf(&list, "%s%.*s", list.length > 0 ? "," : "", (int)length, names);
    }
    free(options->invited);
    options->invited = list.bytes;
}

static bool take_word(struct options *options, const char *word, struct problem *problem)
{
    if (options->mode == MODE_TOURNAMENT)
        return tournament_options_take_word(options, word, problem);
    bool joins = JOINS >> options->mode & 1;
    if (joins && !options->lobby &&
        number_parse(word + (*word == '#'), 1, INT64_MAX, &options->lobby))
        return true;
    if ((joins || options->mode == MODE_PLAY) && !options->lobby && !options->values[OPTION_SERVER])
        options_set(options, OPTION_SERVER, word);
    else if (options->mode == MODE_LEARN && !options->values[OPTION_LESSON])
        options_set(options, OPTION_LESSON, word);
    else if (options->mode == MODE_CHALLENGE)
        add_invited(options, word);
    else if ((FILES >> options->mode & 1) && !options->file)
        options->file = memory_copy_text(word);
    else if (options->mode == MODE_MENU)
        return refuse(problem, ERROR_BAD_OPTION, "there is no command \"%s\"", word);
    else
        return refuse(problem, ERROR_BAD_OPTION, "%s does not know what to do with \"%s\"",
                      MODE_NAMES[options->mode], word);
    return true;
}

static bool check_name(const char *name, struct problem *problem)
{
    return name_check(name, problem) && name_check_unreserved(name, problem);
}

static bool check_skill(const struct options *options, struct problem *problem)
{
    char *const *values = options->values;
    if (values[OPTION_LEVEL] || values[OPTION_ENGINE])
        return refuse(problem, ERROR_BAD_OPTION, "give --skill or --%s, not both",
                      values[OPTION_LEVEL] ? "level" : "engine");
    return options_skill_is_auto(options) ||
           number_parse_int(values[OPTION_SKILL], MIN_SKILL, MAX_SKILL, &(int){0}) ||
           refuse(problem, ERROR_BAD_OPTION, "skill is auto or a number from %d to %d, not \"%s\"",
                  MIN_SKILL, MAX_SKILL, values[OPTION_SKILL]);
}

static bool check_value(const struct options *options, enum option option, struct problem *problem)
{
    const struct option_spec *spec = &OPTION_SPECS[option];
    const char *value = options->values[option];
    int number;
    if (options->guest && !(spec->modes & FOR_GUESTS))
        return guest_refuse(problem, "--", spec->name);
    if (!(spec->modes >> options->mode & 1))
        return refuse(problem, ERROR_BAD_OPTION, "--%s does not go with %s", spec->name,
                      MODE_NAMES[options->mode]);
    if (spec->max > 0 && !number_parse_int(value, spec->min, spec->max, &number))
        return refuse(problem, ERROR_BAD_OPTION, "%s is a number from %d to %d, not \"%s\"",
                      spec->name, spec->min, spec->max, value);
    if (option == OPTION_NAME)
        return check_name(value, problem);
    if (option == OPTION_SKILL)
        return check_skill(options, problem);
    if (option == OPTION_SYMBOL)
        return symbol_check(value, problem);
    bool may_have_spaces = option == OPTION_FROM || option == OPTION_NAMES ||
                           option == OPTION_FINGERPRINT || option == OPTION_CODE;
    if (option != OPTION_FROM &&
        (text_fault(value, strlen(value)) || (!may_have_spaces && strchr(value, ' '))))
        return refuse(problem, ERROR_BAD_OPTION, "--%s takes one word", spec->name);
    return true;
}

/* The names also say how many play, unless that is given. */
static bool complete_names(struct options *options, const char *names, struct problem *problem)
{
    char *copy = memory_copy_text(names);
    char *rest;
    int count = 0;
    bool are_sound = true;
    for (char *name = strtok_r(copy, ", ", &rest); name; name = strtok_r(NULL, ", ", &rest)) {
        are_sound = are_sound && check_name(name, problem);
        count++;
    }
    free(copy);
    int seats = options_number(options, OPTION_PLAYERS, MAX_PLAYERS);
    if (are_sound && (count == 0 || count > seats))
        return refuse(problem, ERROR_BAD_OPTION, "there are %d names for %d seats", count, seats);
    if (count > MIN_PLAYERS && !options->values[OPTION_PLAYERS])
        options_set(options, OPTION_PLAYERS, (char[]){(char)('0' + count), '\0'});
    return are_sound;
}

static bool check_game(const struct options *options, struct problem *problem)
{
    static const char *const COLORS[] = {"black", "white", "random"};
    char *const *values = options->values;
    if (values[OPTION_AS] && words_find(COLORS, COUNT_OF(COLORS), values[OPTION_AS]) < 0)
        return refuse(problem, ERROR_BAD_OPTION, "--as is black, white or random, not \"%s\"",
                      values[OPTION_AS]);
    if (values[OPTION_AS] && values[OPTION_FIRST])
        return refuse(problem, ERROR_BAD_OPTION, "give --as or --first, not both");
    if (options->file && values[OPTION_OPENING])
        return refuse(problem, ERROR_BAD_OPTION, "a record has its own opening");
    if (values[OPTION_FROM] || options->file || options->mode == MODE_REPLAY)
        return !values[OPTION_ENCODING] || text_check_encoding(values[OPTION_ENCODING], problem);
    if (values[OPTION_ENCODING] || values[OPTION_EACH_LINE])
        return refuse(problem, ERROR_BAD_OPTION, "--encoding and --each-line need --from");
    if (values[OPTION_UNTIL] || values[OPTION_GAME])
        return refuse(problem, ERROR_BAD_OPTION, "--until and --game need --from");
    struct settings settings;
    if (!options_settings(options, &settings, problem))
        return false;
    if (options_number(options, OPTION_AIS, 0) >= settings.rules.players)
        return refuse(problem, ERROR_BAD_OPTION, "%s AIs leave you no seat among %d",
                      values[OPTION_AIS], settings.rules.players);
    return true;
}

static bool check_places(const struct options *options, struct problem *problem)
{
    char *const *values = options->values;
    struct endpoint endpoint;
    if (options->mode == MODE_REPLAY && !options->file)
        return refuse(problem, ERROR_BAD_OPTION, "replay needs a file, or the moves themselves");
    if (options->mode == MODE_CHALLENGE && !options->invited)
        return refuse(problem, ERROR_BAD_OPTION, "challenge needs a player's name");
    if (values[OPTION_BEST] && options->lobby)
        return refuse(problem, ERROR_BAD_OPTION, "give --best or a lobby, not both");
    if (values[OPTION_SSH_LISTEN] &&
        !address_parse(values[OPTION_SSH_LISTEN], 0, &endpoint.address, problem))
        return false;
    if (values[OPTION_LISTEN])
        return address_parse(values[OPTION_LISTEN], DEFAULT_PORT, &endpoint.address, problem);
    if (values[OPTION_SERVER])
        return options_endpoint(options, &endpoint, problem);
    if (values[OPTION_TLS] || values[OPTION_FINGERPRINT])
        return refuse(problem, ERROR_BAD_OPTION, "TLS needs the server's name");
    return true;
}

static bool complete(struct options *options, struct problem *problem)
{
    /* `fiveline --size 19` can only mean a game against the AI. */
    for (enum option option = 0; option < OPTION_COUNT; option++)
        if (options->mode == MODE_MENU && options->values[option] &&
            !(OPTION_SPECS[option].modes >> MODE_MENU & 1))
            options->mode = MODE_AI;
    for (enum option option = 0; option < OPTION_COUNT; option++)
        if (options->values[option] && !check_value(options, option, problem))
            return false;
    if (options->mode == MODE_TOURNAMENT && !tournament_options_check(options, problem))
        return false;
    const char *names = options->invited ? options->invited : options->values[OPTION_NAMES];
    return (!names || complete_names(options, names, problem)) &&
           (!options->values[OPTION_PRESET] || preset_apply(options, problem)) &&
           check_game(options, problem) && check_places(options, problem);
}

/* words ends with NULL. Inside the program, the dashes of --key=value may be left out. */
static bool parse(struct options *options, char **words, bool is_typed, struct problem *problem)
{
    int next = 0;
    while (words[next] && strcmp(words[next], "--") != 0) {
        const char *word = words[next++];
        int mode = strcasecmp(word, "analyze") == 0 ? MODE_ANALYSE
                                                    : words_find(MODE_NAMES, MODE_COUNT, word);
        bool is_taken = true;
        if (strncmp(word, "--", 2) == 0)
            is_taken = take_option(options, word + 2, words, &next, problem);
        else if (is_typed && strchr(word, '='))
            is_taken = take_option(options, word, words, &next, problem);
        else if (word[0] == '-' && word[1] && options->mode != MODE_TOURNAMENT)
            return refuse(problem, ERROR_BAD_OPTION, "there is no option %s", word);
        else if (!is_typed && options->mode == MODE_MENU && mode >= 0)
            options->mode = (enum mode)mode;
        else
            is_taken = take_word(options, word, problem);
        if (!is_taken)
            return false;
    }
    /* After "--", nothing is an option. */
    while (words[next] && words[++next])
        if (!take_word(options, words[next], problem))
            return false;
    return complete(options, problem);
}

bool options_parse_argv(struct options *options, int argc, char **argv, struct problem *problem)
{
    return parse(options, argv + (argc > 0), false, problem);
}

bool options_parse_text(struct options *options, enum mode mode, const char *text,
                        struct problem *problem)
{
    char *copy = memory_copy_text(text);
    char **words = memory_alloc(strlen(text) + 1, sizeof *words);
    char *rest;
    int count = 0;
    for (char *word = strtok_r(copy, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        words[count++] = word;
    options->mode = mode;
    bool is_sound = parse(options, words, true, problem);
    free(words);
    free(copy);
    return is_sound;
}

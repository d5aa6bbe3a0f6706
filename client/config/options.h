/* What the user asked to do. One table reads `fiveline ai --level 6` on the command line and
 * `/ai level=6` inside the program. Zeroed options are the menu's. */
#pragma once

#include "client/config/endpoint.h"
#include "client/config/guest.h"
#include "common/protocol/settings.h"

enum mode {
    MODE_MENU,
    MODE_AI,
    MODE_LOCAL,
    MODE_DEMO,
    MODE_HOST,
    MODE_NEW,
    MODE_JOIN,
    MODE_WATCH,
    MODE_REPLAY,
    MODE_PLAY,
    MODE_CHALLENGE,
    MODE_TOURNAMENT,
    MODE_ANALYSE,
    MODE_LEARN,
    MODE_PUZZLE,
    MODE_COUNT
};

#define DEFAULT_TOURNAMENT_CLOCK "5+3"

enum tournament_verb {
    VERB_LIST,
    VERB_CREATE,
    VERB_JOIN,
    VERB_WATCH,
    VERB_LEAVE,
    VERB_STANDINGS,
    VERB_GAMES,
    VERB_PLAYER,
    VERB_EXPORT,
    VERB_START,
    VERB_ADDAI,
    VERB_REMOVE,
    VERB_CORRECT,
    VERB_SAY,
    VERB_END,
    TOURNAMENT_VERB_COUNT
};

enum option {
    /* These are CREATE's keys. */
    OPTION_RULE,
    OPTION_SIZE,
    OPTION_K,
    OPTION_PLAYERS,
    OPTION_OPENING,
    OPTION_CLOCK,
    OPTION_FIRST,
    OPTION_PRIVATE,
    OPTION_RATED,

    OPTION_PRESET,
    OPTION_AS,
    OPTION_FROM,
    OPTION_UNTIL,
    OPTION_GAME,
    OPTION_ENCODING,
    OPTION_EACH_LINE,
    OPTION_LEVEL,
    OPTION_SKILL,
    OPTION_EXACT,
    OPTION_SEED,
    OPTION_ENGINE,
    OPTION_AIS,
    OPTION_NAMES,
    OPTION_LISTEN,
    OPTION_SSH,
    OPTION_SSH_LISTEN,
    OPTION_CODE,
    OPTION_BEST,
    OPTION_BOTS,
    OPTION_SYSTEM,
    OPTION_ROUNDS,
    OPTION_PAUSE,
    OPTION_ROUND,
    OPTION_FORMAT,
    OPTION_LESSON,
    OPTION_GRADE,
    OPTION_SERVER,
    OPTION_TLS,
    OPTION_FINGERPRINT,
    OPTION_ALLOW_CLEARTEXT,
    OPTION_NAME,
    OPTION_SYMBOL,
    OPTION_ASCII,
    OPTION_PLAIN,
    OPTION_BELL,
    OPTION_COUNT,
    LAST_CREATE_OPTION = OPTION_RATED,
};

/* Among an option's modes: it names no file, program or other server, so a guest may give it. */
enum { FOR_GUESTS = 1 << MODE_COUNT };

struct option_spec {
    const char *name;
    const char *argument; /* NULL for a flag */
    unsigned modes;       /* a bit for each mode that takes it */
    int min;              /* a number's range, if max is not 0 */
    int max;
    const char *help;
};

extern const char *const MODE_NAMES[MODE_COUNT];
extern const struct option_spec OPTION_SPECS[OPTION_COUNT];

struct options {
    const struct guest *guest; /* NULL unless they are a guest's; set before they are parsed */
    enum mode mode;
    char *values[OPTION_COUNT]; /* owned; NULL if not given, "yes" for a flag */
    char *file;                 /* owned; what to replay or analyse */
    char *invited;              /* owned; whom to challenge, with commas between */
    int64_t lobby;              /* what to join or watch, or 0 */

    enum tournament_verb verb;
    int64_t tournament; /* or 0 */
    char *words;        /* owned; what follows those two, or NULL */
    int word_count;     /* of those, and the verb */
};

/* These two take zeroed options, which must be freed whatever the result. */
bool options_parse_argv(struct options *options, int argc, char **argv, struct problem *problem);
bool options_parse_text(struct options *options, enum mode mode, const char *text,
                        struct problem *problem);

/* The copy is taken to be zeroed. */
void options_copy(struct options *copy, const struct options *options);

void options_release(struct options *options);

/* The option of that name, or -1. */
int options_find(const char *name, size_t length);

/* NULL unsets it. */
void options_set(struct options *options, enum option option, const char *value);

/* The same, unless the option has a value. */
void options_set_default(struct options *options, enum option option, const char *value);

int options_number(const struct options *options, enum option option, int otherwise);

/* Whether the AI is to play at the user's strength: --skill auto. */
bool options_skill_is_auto(const struct options *options);

/* Writes " key=value" for each option from first to last that is set. */
void options_write(struct buffer *out, const struct options *options, enum option first,
                   enum option last);

/* Whether a command line with these prints its answer and ends. */
bool options_run_once(const struct options *options);

/* The game that the options describe, without --from. */
bool options_settings(const struct options *options, struct settings *settings,
                      struct problem *problem);

/* Where --server, --tls and --fingerprint lead, or else a fingerprint that is remembered. */
bool options_endpoint(const struct options *options, struct endpoint *endpoint,
                      struct problem *problem);
